#include "TribunalGASMirrorComponent.h"

#include "AbilitySystemComponent.h"
#include "AbilitySystemGlobals.h"
#include "GameFramework/Actor.h"
#include "TribunalLog.h"
#include "TribunalReads.h"

namespace
{
/** The attributes that "Name" or "Set.Name" could mean. */
TArray<FGameplayAttribute> FindAttributesNamed(UAbilitySystemComponent& System, const FString& Wanted)
{
	TArray<FGameplayAttribute> Found;
	System.GetAllAttributes(Found);
	Found.RemoveAll(
		[&Wanted](const FGameplayAttribute& Attribute)
		{
			const FString Name = Attribute.GetName();
			return Wanted != Name && Wanted != GetNameSafe(Attribute.GetAttributeSetClass()) + TEXT(".") + Name;
		});
	return Found;
}
}

void UTribunalGASMirrorComponent::TickComponent(
	float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	FindAbilitySystem();
	FindAttributes();
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	WarnOfModifiers();

	if (!UTribunalReads::IsCharacterReady(GetOwner()))
	{
		ReleaseTags();
		return;
	}
	for (const FGameplayTag& Tag : MirroredTags)
	{
		MirrorTag(Tag);
	}
}

void UTribunalGASMirrorComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	// An Ability System component on the player state outlives a pawn.
	ReleaseTags();
	AbilitySystem.Reset();
	Super::EndPlay(EndPlayReason);
}

void UTribunalGASMirrorComponent::FindAbilitySystem()
{
	UAbilitySystemComponent* Found = UAbilitySystemGlobals::GetAbilitySystemComponentFromActor(GetOwner(), true);
	if (Found != AbilitySystem.Get())
	{
		ReleaseTags();
		AbilitySystem = Found;
		// One that goes away again, as a corpse's does, is no mistake.
		bToldOfMissingSystem = true;
	}
	// On a client, the actor that has it may just be late.
	if (!Found && !bToldOfMissingSystem && GetNetMode() != NM_Client && UTribunalReads::IsCharacterReady(GetOwner()))
	{
		bToldOfMissingSystem = true;
		UE_LOG(LogTribunal, Error, TEXT("%s has no Ability System component to mirror into."), *GetOwner()->GetName());
	}
}

void UTribunalGASMirrorComponent::FindAttributes()
{
	// Attribute sets come and go during play, and GAS asserts on an attribute whose set is absent.
	UAbilitySystemComponent* System = AbilitySystem.Get();
	for (const FTribunalMirror& Mirror : Mirrors)
	{
		if (!ShouldWriteVariable(Mirror.Variable) || ReadVariable(Mirror.Variable).IsSet())
		{
			continue;
		}
		const TArray<FGameplayAttribute> Found = FindAttributesNamed(*System, Mirror.Variable.ToString());
		if (Found.Num() == 1)
		{
			Attributes.Add(Mirror.Variable, Found[0]);
		}
	}
}

bool UTribunalGASMirrorComponent::ShouldWriteVariable(FName Variable) const
{
	return AbilitySystem.IsValid() && GetNetMode() != NM_Client;
}

TOptional<double> UTribunalGASMirrorComponent::ReadVariable(FName Variable) const
{
	const FGameplayAttribute* Attribute = Attributes.Find(Variable);
	if (!Attribute || !AbilitySystem.IsValid() || !AbilitySystem->HasAttributeSetForAttribute(*Attribute))
	{
		return {};
	}
	return static_cast<double>(AbilitySystem->GetNumericAttributeBase(*Attribute));
}

void UTribunalGASMirrorComponent::WriteVariable(FName Variable, double Value)
{
	// Most values have no exact float. Writing one again in each frame would fire GAS's delegates in each frame.
	const FGameplayAttribute Attribute = Attributes.FindRef(Variable);
	const float Rounded = static_cast<float>(Value);
	if (AbilitySystem->GetNumericAttributeBase(Attribute) != Rounded)
	{
		AbilitySystem->SetNumericAttributeBase(Attribute, Rounded);
	}
}

void UTribunalGASMirrorComponent::WarnOfModifiers()
{
	if (!UTribunalReads::IsCharacterReady(GetOwner()))
	{
		return;
	}
	for (const TPair<FName, FGameplayAttribute>& Entry : Attributes)
	{
		const TOptional<double> Base = ReadVariable(Entry.Key);
		if (!Base.IsSet() || ModifiedAttributes.Contains(Entry.Key))
		{
			continue;
		}
		const double Current = static_cast<double>(AbilitySystem->GetNumericAttribute(Entry.Value));
		if (Current != Base.GetValue())
		{
			ModifiedAttributes.Add(Entry.Key);
			UE_LOG(LogTribunal, Warning,
				TEXT("GAS shows %g for %s.%s, whose mirrored value is %g. A Gameplay Effect or a clamp still acts on "
					 "it, and Tribunal knows nothing of that."),
				Current, *GetOwner()->GetName(), *Entry.Key.ToString(), Base.GetValue());
		}
	}
}

void UTribunalGASMirrorComponent::MirrorTag(const FGameplayTag& Tag)
{
	UAbilitySystemComponent* System = AbilitySystem.Get();
	if (!System || !Tag.IsValid())
	{
		return;
	}
	const int32 Wanted = UTribunalReads::HoldsGameplayTag(GetOwner(), Tag) ? 1 : 0;
	const int32* Given = TagCounts.Find(Tag);
	const TOptional<int32> Expected = Given ? TOptional<int32>(*Given) : TOptional<int32>();
	TagCounts.Add(Tag, Wanted);

	// GAS counts a tag together with those below it, so the tag's own count shows only in how far the write moves that.
	const int32 Before = System->GetTagCount(Tag);
	System->SetLooseGameplayTagCount(Tag, Wanted);
	const int32 Found = Wanted + Before - System->GetTagCount(Tag);

	if (Expected.IsSet() && Found != Expected.GetValue())
	{
		FTribunalLegacyWriteEvent Write;
		Write.Variable = Tag.GetTagName();
		Write.Written = Found;
		Write.Restored = Wanted;
		ReportLegacyWrite(Write);
	}
}

void UTribunalGASMirrorComponent::ReleaseTags()
{
	// A listener of GAS may destroy the actor, which comes back here.
	const TMap<FGameplayTag, int32> Given = TagCounts;
	TagCounts.Reset();
	for (const TPair<FGameplayTag, int32>& Entry : Given)
	{
		if (Entry.Value != 0 && AbilitySystem.IsValid())
		{
			AbilitySystem->SetLooseGameplayTagCount(Entry.Key, 0);
		}
	}
}

TArray<FTribunalMirror> UTribunalGASMirrorComponent::GetListedMirrors() const
{
	TArray<FTribunalMirror> Listed = Super::GetListedMirrors();
	for (const FGameplayTag& Tag : MirroredTags)
	{
		FTribunalMirror& Mirror = Listed.AddDefaulted_GetRef();
		Mirror.Value = Tag.GetTagName();
		Mirror.Variable = Tag.GetTagName();
	}
	return Listed;
}

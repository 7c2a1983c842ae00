#include "RealmsGASActor.h"

#include "AbilitySystemComponent.h"
#include "TribunalComponent.h"
#include "TribunalGASMirrorComponent.h"

void URealmsOldSet::PreAttributeBaseChange(const FGameplayAttribute& Attribute, float& NewValue) const
{
	if (Attribute.GetName() == TEXT("OldHealth"))
	{
		NewValue = FMath::Min(NewValue, OldMaxHealth.GetCurrentValue());
	}
}

ARealmsGASActor::ARealmsGASActor()
{
	bReplicates = true;
	AbilitySystem = CreateDefaultSubobject<UAbilitySystemComponent>(TEXT("AbilitySystem"));
	OldSet = CreateDefaultSubobject<URealmsOldSet>(TEXT("OldSet"));
	Tribunal = CreateDefaultSubobject<UTribunalComponent>(TEXT("Tribunal"));
	Tribunal->Archetype = TEXT("Goblin");

	Mirror = CreateDefaultSubobject<UTribunalGASMirrorComponent>(TEXT("Mirror"));
	Mirror->KeptFor = TEXT("the old HUD");
	FTribunalMirror Entry;
	Entry.Value = TEXT("Health");
	Entry.Variable = TEXT("OldHealth");
	Mirror->Mirrors.Add(Entry);
	Entry.bMaximum = true;
	Entry.Variable = TEXT("RealmsOldSet.OldMaxHealth");
	Mirror->Mirrors.Add(Entry);
}

void ARealmsGASActor::BeginPlay()
{
	// The tag may not exist yet when the constructor runs.
	Mirror->MirroredTags.Add(FGameplayTag::RequestGameplayTag(TEXT("State.Stunned")));
	Super::BeginPlay();
}

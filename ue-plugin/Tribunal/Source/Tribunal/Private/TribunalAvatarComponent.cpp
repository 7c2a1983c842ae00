#include "TribunalAvatarComponent.h"

#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Components/CapsuleComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/Controller.h"
#include "GameFramework/DamageType.h"
#include "Net/UnrealNetwork.h"
#include "TribunalActions.h"
#include "TribunalLog.h"
#include "TribunalReads.h"
#include "TribunalRequests.h"
#include "TribunalSession.h"
#include "TribunalSettings.h"

namespace
{
/** The name that the settings give to the class, or to the nearest of its parents. */
FName DamageTypeOf(const UDamageType* DamageType)
{
	for (const UClass* Class = DamageType ? DamageType->GetClass() : nullptr; Class; Class = Class->GetSuperClass())
	{
		for (const TPair<TSoftClassPtr<UDamageType>, FName>& Entry : GetDefault<UTribunalSettings>()->DamageTypes)
		{
			if (Entry.Key.Get() == Class)
			{
				return Entry.Value;
			}
		}
	}
	return FName();
}
}

UTribunalAvatarComponent::UTribunalAvatarComponent()
{
	SetIsReplicatedByDefault(true);
}

void UTribunalAvatarComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(UTribunalAvatarComponent, PublicView);
}

void UTribunalAvatarComponent::BeginPlay()
{
	Super::BeginPlay();
	GetOwner()->OnTakeAnyDamage.AddUniqueDynamic(this, &UTribunalAvatarComponent::HandleAnyDamage);
	if (FTribunalSession* Session = GetNetMode() == NM_Client ? FTribunalSession::Of(this) : nullptr)
	{
		Session->OnReplicaRestarted.AddUObject(this, &UTribunalAvatarComponent::OnRep_PublicView);
	}
	OnRep_PublicView();
}

void UTribunalAvatarComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	FTribunalSession* Session = FTribunalSession::Find(this);
	if (Session && GetEntity() != 0)
	{
		if (Session->Peer.IsAuthority())
		{
			Session->Peer.Execute(FTribunalPeer::MakeRequest(TRIBUNAL_REQUEST_DETACH_AVATAR, GetEntity()));
			Session->Dispatcher.Drain();
		}
		Session->Dispatcher.Dismiss(*this);
	}
	PublicView = FTribunalPacket();
	Super::EndPlay(EndPlayReason);
}

void UTribunalAvatarComponent::OnRep_PublicView()
{
	// What arrives before play begins is taken up then, when handlers are bound.
	FTribunalSession* Session = HasBegunPlay() && GetNetMode() == NM_Client ? FTribunalSession::Of(this) : nullptr;
	if (!Session)
	{
		return;
	}
	const uint64 Viewed = Session->Network.Apply(PublicView);
	if (Viewed != GetEntity())
	{
		Session->Dispatcher.Dismiss(*this);
		if (Viewed != 0 && HasBegunPlay())
		{
			Session->Roster.Link(Viewed, *this);
		}
	}
	Session->Dispatcher.Drain();
}

void UTribunalAvatarComponent::MulticastCues_Implementation(const FTribunalPacket& Cues)
{
	// A multicast runs on the server too, which has played these from its own events.
	FTribunalSession* Session = GetNetMode() == NM_Client ? FTribunalSession::Of(this) : nullptr;
	if (Session)
	{
		Session->Network.Apply(Cues);
		Session->Dispatcher.Drain();
	}
}

void UTribunalAvatarComponent::HandleAnyDamage(
	AActor* DamagedActor, float Damage, const UDamageType* DamageType, AController* InstigatedBy, AActor* DamageCauser)
{
	if (bTakeEngineDamage)
	{
		FTribunalContext Context;
		// Unreal's damage lands even if whoever set it off is gone.
		AActor* Behind = IsValid(InstigatedBy) ? InstigatedBy : DamageCauser;
		Context.Instigator = IsValid(Behind) ? Behind : nullptr;
		Context.Causer = DamageCauser;
		FTribunalResult Result;
		UTribunalActions::DealDamage(DamagedActor, Damage, DamageTypeOf(DamageType), Context, Result);
	}
}

void UTribunalAvatarComponent::NotifyStateChanged()
{
	ACharacter* Body = Cast<ACharacter>(GetOwner());
	if (!Body || !Body->GetCharacterMovement())
	{
		return;
	}
	if (bDriveMovementSpeed)
	{
		UpdateSpeed(*Body);
	}
	if (bFreezeWhenDead)
	{
		UpdateFreeze(*Body);
	}
}

void UTribunalAvatarComponent::UpdateSpeed(ACharacter& Body)
{
	FTribunalSession* Session = FTribunalSession::Of(this);
	if (!Session)
	{
		return;
	}
	// The rules need not have the attribute, and an observer is not told it.
	const FName Name = GetDefault<UTribunalSettings>()->MovementSpeedAttribute;
	const TribunalId Attribute = Session->GetRules().FindId(TRIBUNAL_KIND_ATTRIBUTE, Name);
	const TOptional<double> Percent = Session->Peer.ReadValue(GetEntity(), TRIBUNAL_READ_ATTRIBUTE, Attribute);
	if (!Percent.IsSet())
	{
		return;
	}

	const float Scale = static_cast<float>(FMath::Max(Percent.GetValue(), 0.0) / 100.0);
	if (Scale == SpeedScale)
	{
		return;
	}
	SpeedScale = Scale;
	UCharacterMovementComponent& Movement = *Body.GetCharacterMovement();
	WalkSpeed.Rescale(Movement.MaxWalkSpeed, Scale);
	CrouchSpeed.Rescale(Movement.MaxWalkSpeedCrouched, Scale);
	SwimSpeed.Rescale(Movement.MaxSwimSpeed, Scale);
	FlySpeed.Rescale(Movement.MaxFlySpeed, Scale);
}

void UTribunalAvatarComponent::FSpeed::Rescale(float& Maximum, float Scale)
{
	if (Maximum != Scaled)
	{
		Full = Maximum;
	}
	Scaled = Full * Scale;
	Maximum = Scaled;
}

void UTribunalAvatarComponent::UpdateFreeze(ACharacter& Body)
{
	const bool bDead = UTribunalReads::IsDead(&Body);
	UCapsuleComponent* Capsule = Body.GetCapsuleComponent();
	if (bDead == CollisionInLife.IsSet() || !Capsule)
	{
		return;
	}
	// A change of collision raises overlaps at once, so it comes last.
	if (bDead)
	{
		CollisionInLife = Capsule->GetCollisionEnabled();
		Body.GetCharacterMovement()->StopMovementImmediately();
		Body.GetCharacterMovement()->DisableMovement();
		Capsule->SetCollisionEnabled(ECollisionEnabled::NoCollision);
	}
	else
	{
		const ECollisionEnabled::Type Collision = CollisionInLife.GetValue();
		CollisionInLife.Reset();
		Body.GetCharacterMovement()->SetDefaultMovementMode();
		Capsule->SetCollisionEnabled(Collision);
	}
}

void UTribunalAvatarComponent::NotifyAbility(ETribunalAbilityStep Step, const FTribunalAbilityEvent& Event)
{
	const FTribunalMontage* Entry = Montages.FindByPredicate(
		[&Event](const FTribunalMontage& Candidate) { return Candidate.Ability == Event.Ability; });
	if (!Entry || !Entry->Montage)
	{
		return;
	}
	if (Step == ETribunalAbilityStep::Started)
	{
		StartMontage(*Entry->Montage, Event);
		return;
	}

	const bool bRanItsCourse = Event.Ending == ETribunalEnding::Completed && !Entry->bStopWhenCompleted;
	const bool bIsOver =
		Step == ETribunalAbilityStep::RolledBack || (Step == ETribunalAbilityStep::Ended && !bRanItsCourse);
	UAnimInstance* Animation = FindAnimInstance();
	if (bIsOver && Animation && MontageActivations.FindRef(Entry->Montage.Get()) == Event.Activation)
	{
		MontageActivations.Remove(Entry->Montage.Get());
		Animation->Montage_Stop(Entry->Montage->GetDefaultBlendOutTime(), Entry->Montage);
	}
}

UAnimInstance* UTribunalAvatarComponent::FindAnimInstance() const
{
	const ACharacter* Body = Cast<ACharacter>(GetOwner());
	const USkeletalMeshComponent* Skeleton =
		Body ? Body->GetMesh() : GetOwner()->FindComponentByClass<USkeletalMeshComponent>();
	return Skeleton ? Skeleton->GetAnimInstance() : nullptr;
}

void UTribunalAvatarComponent::StartMontage(UAnimMontage& Montage, const FTribunalAbilityEvent& Event)
{
	UAnimInstance* Animation = FindAnimInstance();
	if (!Animation || Animation->Montage_Play(&Montage, static_cast<float>(Event.Rate)) <= 0.0f)
	{
		UE_LOG(LogTribunal, Warning,
			TEXT("The montage %s of %s did not start on %s. Check its mesh's Anim Class and skeleton."),
			*Montage.GetName(), *Event.Ability.ToString(), *GetOwner()->GetName());
		ReportMontageFault(Event.Activation, ETribunalStop::Fail);
		return;
	}
	MontageActivations.Add(&Montage, Event.Activation);
	FOnMontageBlendingOutStarted BlendingOut;
	BlendingOut.BindUObject(this, &UTribunalAvatarComponent::HandleMontageBlendingOut, Event.Activation);
	Animation->Montage_SetBlendingOutDelegate(BlendingOut, &Montage);
}

void UTribunalAvatarComponent::HandleMontageBlendingOut(
	UAnimMontage* Montage, bool bInterrupted, FTribunalHandle Activation)
{
	if (bInterrupted)
	{
		ReportMontageFault(Activation, ETribunalStop::Interrupt);
	}
}

void UTribunalAvatarComponent::ReportMontageFault(FTribunalHandle Activation, ETribunalStop How)
{
	// A client's animation decides nothing. If the activation has ended, the core refuses, and that is that.
	if (bReportMontageFaults && GetNetMode() != NM_Client)
	{
		FTribunalResult Result;
		UTribunalRequests::StopActivation(this, Activation, How, Result);
	}
}

#include "TestGame.h"

#include "Engine/World.h"
#include "Net/UnrealNetwork.h"
#include "StandInReflection.h"
#include "TimerManager.h"
#include "TribunalActions.h"
#include "TribunalComponent.h"
#include "TribunalPickupComponent.h"
#include "TribunalSubsystem.h"
#include "TribunalTargetComponent.h"

void ALegacyCharacter::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(ALegacyCharacter, SharedHealth);
}

void UDelayedStrike::OnStarted_Implementation(const FTribunalAbilityEvent& Event)
{
	Began = Event;
	FTimerHandle Timer;
	GetWorld()->GetTimerManager().SetTimer(Timer, this, &UDelayedStrike::Strike, 1.0f);
}

void UDelayedStrike::Strike()
{
	OnStrike.Broadcast(Began);
	FTribunalResult Result;
	UTribunalActions::DealDamage(Began.Aim.Actor.Get(), 10.0, FName(), GetContext(), Result);
	Finish();
}

void UDelayedStrike::OnEnded_Implementation(const FTribunalAbilityEvent& Event)
{
	OnCleanUp.Broadcast(Event);
}

bool UTestCalls::StartWithRules(UWorld* World, const TArray<FTestRuleFile>& Files, int64 Seed)
{
	TArray<FTribunalRuleFile> Converted;
	for (const FTestRuleFile& File : Files)
	{
		Converted.Add(
			{File.Name, StandIn::FromHex(StandIn::Narrow(File.Hex)), static_cast<FTribunalRuleFile::EKind>(File.Kind)});
	}
	return World->GetSubsystem<UTribunalSubsystem>()->StartWithRules(Converted, static_cast<uint64>(Seed));
}

int64 UTestCalls::HandleOf(AActor* Actor)
{
	if (const UTribunalComponent* Character = Actor->FindComponentByClass<UTribunalComponent>())
	{
		return static_cast<int64>(Character->GetEntity());
	}
	if (const UTribunalPickupComponent* Pickup = Actor->FindComponentByClass<UTribunalPickupComponent>())
	{
		return static_cast<int64>(Pickup->GetPickup());
	}
	const UTribunalTargetComponent* Target = Actor->FindComponentByClass<UTribunalTargetComponent>();
	return Target ? static_cast<int64>(Target->GetTarget()) : 0;
}

#include "TribunalInputComponent.h"

#include "EnhancedInputComponent.h"
#include "GameFramework/Pawn.h"
#include "InputAction.h"
#include "TribunalIntents.h"
#include "TribunalLog.h"
#include "TribunalReads.h"
#include "TribunalSession.h"

void UTribunalInputComponent::BeginPlay()
{
	Super::BeginPlay();
	APawn* Body = Cast<APawn>(GetOwner());
	if (!Body)
	{
		UE_LOG(LogTribunal, Error, TEXT("%s is not a pawn, so its Tribunal Input component does nothing."),
			*GetOwner()->GetName());
		return;
	}
	Body->ReceiveRestartedDelegate.AddUniqueDynamic(this, &UTribunalInputComponent::HandleRestarted);
	HandleRestarted(Body);
}

void UTribunalInputComponent::HandleRestarted(APawn* RestartedPawn)
{
	// Only a local player's pawn has one. It is new after each possession, but a pawn may restart more often.
	UInputComponent* PawnInput = RestartedPawn->InputComponent;
	if (!PawnInput || PawnInput == BoundInput.Get())
	{
		return;
	}
	UEnhancedInputComponent* Enhanced = Cast<UEnhancedInputComponent>(PawnInput);
	if (!Enhanced)
	{
		UE_LOG(LogTribunal, Error,
			TEXT("%s does not use Enhanced Input. Set Default Input Component Class in Project Settings > Input."),
			*RestartedPawn->GetName());
		return;
	}
	BoundInput = Enhanced;
	for (const FTribunalInputBinding& Binding : Bindings)
	{
		if (const UInputAction* Action = Binding.Action)
		{
			Enhanced->BindAction(Action, ETriggerEvent::Started, this, &UTribunalInputComponent::HandlePress,
				Binding.Ability, Binding.Input);
			Enhanced->BindAction(Action, ETriggerEvent::Completed, this, &UTribunalInputComponent::HandleRelease,
				Binding.Ability, Binding.Input);
			Enhanced->BindAction(Action, ETriggerEvent::Canceled, this, &UTribunalInputComponent::HandleRelease,
				Binding.Ability, Binding.Input);
		}
	}
}

void UTribunalInputComponent::HandlePress(FName Ability, FName Input)
{
	FTribunalResult Result;
	if (Ability.IsNone())
	{
		UTribunalIntents::PressInput(GetOwner(), Input, ChooseAim(Ability, Input), Result);
	}
	else
	{
		UTribunalIntents::PressAbility(GetOwner(), Ability, ChooseAim(Ability, Input), Result);
	}
}

void UTribunalInputComponent::HandleRelease(FName Ability, FName Input)
{
	FTribunalResult Result;
	if (Ability.IsNone())
	{
		UTribunalIntents::ReleaseInput(GetOwner(), Input, Result);
	}
	else
	{
		UTribunalIntents::ReleaseAbility(GetOwner(), Ability, Result);
	}
}

FTribunalAim UTribunalInputComponent::ChooseAim(FName Ability, FName Input) const
{
	const FTribunalSession* Session = FTribunalSession::Of(this);
	if (!Session)
	{
		return FTribunalAim();
	}
	// Of the abilities that share an input, the first that needs an aim decides.
	const FTribunalRuleSet& Rules = Session->GetRules();
	for (const FTribunalAbilityInfo& Granted : UTribunalReads::GetAbilities(GetOwner()))
	{
		const TribunalDefinition Definition =
			Rules.GetDefinition(TRIBUNAL_KIND_ABILITY, Rules.FindId(TRIBUNAL_KIND_ABILITY, Granted.Ability));
		const bool bIsMeant = Ability.IsNone() ? Rules.GetName(TRIBUNAL_KIND_INPUT, Definition.input) == Input
											   : Granted.Ability == Ability;
		if (!bIsMeant || Definition.targeting == TRIBUNAL_TARGET_SELF)
		{
			continue;
		}
		if (Definition.targeting == TRIBUNAL_TARGET_DIRECTION)
		{
			return UTribunalReads::AimAtVector(CastChecked<APawn>(GetOwner())->GetBaseAimRotation().Vector());
		}
		return Definition.targeting == TRIBUNAL_TARGET_POINT ? UTribunalReads::AimAtVector(AimPoint)
															 : UTribunalReads::AimAtActor(AimTarget.Get());
	}
	return FTribunalAim();
}

#include "RealmsPlayerController.h"

#include "Engine/LocalPlayer.h"
#include "EnhancedInputComponent.h"
#include "EnhancedInputSubsystems.h"
#include "GameFramework/Pawn.h"
#include "InputAction.h"
#include "InputMappingContext.h"
#include "RealmsArena.h"
#include "TribunalInteractorComponent.h"

void ARealmsPlayerController::SetupInputComponent()
{
	Super::SetupInputComponent();
	UEnhancedInputComponent* Enhanced = Cast<UEnhancedInputComponent>(InputComponent);
	UEnhancedInputLocalPlayerSubsystem* Mappings =
		ULocalPlayer::GetSubsystem<UEnhancedInputLocalPlayerSubsystem>(GetLocalPlayer());
	if (!Enhanced || !Mappings || Controls)
	{
		return;
	}
	Controls = NewObject<UInputMappingContext>(this);

	const auto AddWalk = [this, Enhanced](const FKey& Key, const FVector& Direction) {
		Enhanced->BindAction(AddAction(Key), ETriggerEvent::Triggered, this, &ARealmsPlayerController::Walk, Direction);
	};
	AddWalk(EKeys::W, FVector(1.0, 0.0, 0.0));
	AddWalk(EKeys::S, FVector(-1.0, 0.0, 0.0));
	AddWalk(EKeys::D, FVector(0.0, 1.0, 0.0));
	AddWalk(EKeys::A, FVector(0.0, -1.0, 0.0));

	const UInputAction* Befriend = AddAction(EKeys::LeftShift);
	Enhanced->BindAction(Befriend, ETriggerEvent::Started, this, &ARealmsPlayerController::AimAtAllies, true);
	Enhanced->BindAction(Befriend, ETriggerEvent::Completed, this, &ARealmsPlayerController::AimAtAllies, false);

	const UInputAction* UseAction = AddAction(EKeys::F);
	Enhanced->BindAction(UseAction, ETriggerEvent::Started, this, &ARealmsPlayerController::Use, true);
	Enhanced->BindAction(UseAction, ETriggerEvent::Completed, this, &ARealmsPlayerController::Use, false);

	AddAbilityInput(EKeys::LeftMouseButton, TEXT("Primary"));
	AddAbilityInput(EKeys::RightMouseButton, TEXT("Secondary"));
	AddAbilityInput(EKeys::Q, TEXT("Skill"));
	AddAbilityInput(EKeys::E, TEXT("Ultimate"));
	AddAbilityInput(EKeys::SpaceBar, TEXT("Dodge"));

	Mappings->AddMappingContext(Controls, 0);
}

UInputAction* ARealmsPlayerController::AddAction(const FKey& Key)
{
	// The mapping context keeps it alive.
	UInputAction* Action = NewObject<UInputAction>(this);
	Controls->MapKey(Action, Key);
	return Action;
}

void ARealmsPlayerController::AddAbilityInput(const FKey& Key, FName Input)
{
	FTribunalInputBinding& Binding = AbilityBindings.AddDefaulted_GetRef();
	Binding.Action = AddAction(Key);
	Binding.Input = Input;
}

void ARealmsPlayerController::Walk(FVector Direction)
{
	// The floor has no walls.
	APawn* Hero = GetPawn();
	if (Hero && FVector::DotProduct(Hero->GetActorLocation(), Direction) < ARealmsArena::Radius)
	{
		Hero->AddMovementInput(Direction);
	}
}

void ARealmsPlayerController::Use(bool bIsDown)
{
	const APawn* Hero = GetPawn();
	UTribunalInteractorComponent* Interactor =
		Hero ? Hero->FindComponentByClass<UTribunalInteractorComponent>() : nullptr;
	if (Interactor && bIsDown)
	{
		Interactor->Press();
	}
	else if (Interactor)
	{
		Interactor->Release();
	}
}

void ARealmsPlayerController::AimAtAllies(bool bAim)
{
	bAimingAtAllies = bAim;
}

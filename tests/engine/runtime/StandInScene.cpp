// Places, walking and keys: what a game needs of the engine, and the plugin does not.

#include "Components/CapsuleComponent.h"
#include "Components/StaticMeshComponent.h"
#include "Engine/LocalPlayer.h"
#include "EngineUtils.h"
#include "EnhancedInputComponent.h"
#include "EnhancedInputSubsystems.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/PlayerController.h"
#include "GameFramework/WorldSettings.h"

#include <cmath>
#include <numbers>

const FLinearColor FLinearColor::Black(0.0f, 0.0f, 0.0f);
const FLinearColor FLinearColor::Green(0.0f, 1.0f, 0.0f);
const FLinearColor FLinearColor::Red(1.0f, 0.0f, 0.0f);
const FLinearColor FLinearColor::White(1.0f, 1.0f, 1.0f);
const FLinearColor FLinearColor::Yellow(1.0f, 1.0f, 0.0f);

double FVector::Size() const
{
	return std::sqrt(DotProduct(*this, *this));
}

FRotator FVector::Rotation() const
{
	FRotator Rotator;
	Rotator.StandInDirection = GetSafeNormal();
	return Rotator;
}

FRotator::FRotator(double Pitch, double Yaw, double Roll)
{
	const double Up = Pitch * std::numbers::pi / 180.0;
	const double Around = Yaw * std::numbers::pi / 180.0;
	StandInDirection = FVector(std::cos(Up) * std::cos(Around), std::cos(Up) * std::sin(Around), std::sin(Up));
}

AWorldSettings* UWorld::GetWorldSettings()
{
	const TActorIterator<AWorldSettings> Found(this);
	return Found ? *Found : SpawnActor<AWorldSettings>();
}

void AActor::FinishSpawning(const FTransform& Transform)
{
	StandInLocation = Transform.StandInLocation;
	PostInitializeComponents();
	StandInFinishSpawning();
}

bool AActor::SetActorLocation(const FVector& NewLocation)
{
	StandInLocation = NewLocation;
	const UCapsuleComponent* Capsule = FindComponentByClass<UCapsuleComponent>();
	for (TActorIterator<AActor> It(GetWorld()); It && Capsule; ++It)
	{
		constexpr float Touching = 60.0f;
		const UStaticMeshComponent* Shape = It->FindComponentByClass<UStaticMeshComponent>();
		const bool bTouches = Capsule->bStandInCollides && GetDistanceTo(*It) <= Touching;
		if (Shape && Shape->bStandInOverlaps && bTouches != Overlaps.Contains(*It))
		{
			StandInOverlap(*It, bTouches);
		}
	}
	return true;
}

void ACharacter::Tick(float DeltaSeconds)
{
	const FVector Direction = std::exchange(StandInMovementInput, {}).GetSafeNormal();
	const UCharacterMovementComponent* Movement = GetCharacterMovement();
	const bool bIsDriven = GetController() || Movement->bRunPhysicsWithNoController;
	if (HasAuthority() && bIsDriven && Movement->bStandInMoves)
	{
		SetActorLocation(GetActorLocation() + Direction * static_cast<double>(Movement->MaxWalkSpeed * DeltaSeconds));
	}
}

void APlayerController::StandInInitInput()
{
	if (!InputComponent)
	{
		InputComponent = NewObject<UEnhancedInputComponent>(this);
		SetupInputComponent();
	}
}

void APlayerController::StandInKey(FName Key, ETriggerEvent Event)
{
	const auto* Mappings = ULocalPlayer::GetSubsystem<UEnhancedInputLocalPlayerSubsystem>(GetLocalPlayer());
	for (const UInputMappingContext* Context : Mappings->StandInContexts)
	{
		for (const AActor* Listener : TArray<const AActor*>{this, GetPawn()})
		{
			if (Listener && Listener->InputComponent)
			{
				Cast<UEnhancedInputComponent>(Listener->InputComponent)
					->StandInTrigger(Context->StandInActions.FindRef(Key), Event);
			}
		}
	}
}

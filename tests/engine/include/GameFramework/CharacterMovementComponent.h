#pragma once

#include "Components/ActorComponent.h"
#include "CharacterMovementComponent.generated.h"

UCLASS()
class UCharacterMovementComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	void StopMovementImmediately() {}
	void DisableMovement() { bStandInMoves = false; }
	void SetDefaultMovementMode() { bStandInMoves = true; }

	UPROPERTY()
	float MaxWalkSpeed = 600.0f;
	float MaxWalkSpeedCrouched = 300.0f;
	float MaxSwimSpeed = 300.0f;
	float MaxFlySpeed = 600.0f;
	UPROPERTY()
	bool bStandInMoves = true;

	// ALS.
	bool bOrientRotationToMovement = false;
	bool bRunPhysicsWithNoController = false;
};

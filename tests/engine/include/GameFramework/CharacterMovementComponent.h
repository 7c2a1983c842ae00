#pragma once

#include "Components/ActorComponent.h"
#include "CharacterMovementComponent.generated.h"

UCLASS()
class UCharacterMovementComponent : public UActorComponent // [ALS]
{
	GENERATED_BODY()

public:
	void StopMovementImmediately() {} // [recalled]
	void DisableMovement() { bStandInMoves = false; } // [STUB]
	void SetDefaultMovementMode() { bStandInMoves = true; } // [recalled]

	UPROPERTY()
	float MaxWalkSpeed = 600.0f; // [STUB]
	float MaxWalkSpeedCrouched = 300.0f; // [STUB]
	float MaxSwimSpeed = 300.0f; // [STUB]
	float MaxFlySpeed = 600.0f; // [STUB]
	UPROPERTY()
	bool bStandInMoves = true;

	bool bOrientRotationToMovement = false; // [ALS]
	bool bRunPhysicsWithNoController = false; // [ALS]
};

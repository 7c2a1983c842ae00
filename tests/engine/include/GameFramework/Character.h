#pragma once

#include "GameFramework/Pawn.h"
#include "Character.generated.h"

class UCapsuleComponent;
class UCharacterMovementComponent;
class USkeletalMeshComponent;

UCLASS()
class ACharacter : public APawn
{
	GENERATED_BODY()

public:
	ACharacter();

	UCapsuleComponent* GetCapsuleComponent() const;
	UCharacterMovementComponent* GetCharacterMovement() const;
	USkeletalMeshComponent* GetMesh() const;

	virtual void Tick(float DeltaSeconds) override;
};

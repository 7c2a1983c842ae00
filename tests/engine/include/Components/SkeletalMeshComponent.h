#pragma once

#include "Components/SceneComponent.h"
#include "SkeletalMeshComponent.generated.h"

class UAnimInstance;

UCLASS()
class USkeletalMeshComponent : public USceneComponent
{
	GENERATED_BODY()

public:
	USkeletalMeshComponent();

	UFUNCTION()
	UAnimInstance* GetAnimInstance() const { return StandInAnimation; }

	UPROPERTY()
	TObjectPtr<UAnimInstance> StandInAnimation;
};

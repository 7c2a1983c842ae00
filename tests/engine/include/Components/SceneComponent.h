#pragma once

#include "Components/ActorComponent.h"
#include "SceneComponent.generated.h"

UCLASS()
class USceneComponent : public UActorComponent // [ALS]
{
	GENERATED_BODY()

public:
	void SetVisibility(bool bNewVisibility, bool bPropagateToChildren = false) { bVisible = bNewVisibility; } // [STUB]

	// Cesium, but for the three of the relative transform, which are in the Python stub. Nothing is drawn here.
	void SetupAttachment(USceneComponent* InParent) { check(InParent && InParent != this); }
	void SetMobility(EComponentMobility::Type NewMobility) {}
	void SetRelativeLocation(FVector NewLocation) {}
	void SetRelativeRotation(FRotator NewRotation) {}
	void SetRelativeScale3D(FVector NewScale3D) {}

private:
	UPROPERTY()
	bool bVisible = true;
};

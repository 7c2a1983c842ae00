#pragma once

#include "Components/ActorComponent.h"
#include "SceneComponent.generated.h"

UCLASS()
class USceneComponent : public UActorComponent // [ALS]
{
	GENERATED_BODY()

public:
	void SetVisibility(bool bNewVisibility, bool bPropagateToChildren = false) { bVisible = bNewVisibility; } // [STUB]

	// Nothing is drawn here.
	void SetupAttachment(USceneComponent* InParent) { check(InParent && InParent != this); } // [CES]
	void SetMobility(EComponentMobility::Type NewMobility) {} // [CES]
	void SetRelativeLocation(FVector NewLocation) {} // [STUB]
	void SetRelativeRotation(FRotator NewRotation) {} // [STUB]
	void SetRelativeScale3D(FVector NewScale3D) {} // [STUB]

private:
	UPROPERTY()
	bool bVisible = true;
};

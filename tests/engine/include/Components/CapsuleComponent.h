#pragma once

#include "Components/SceneComponent.h"
#include "CapsuleComponent.generated.h"

UCLASS()
class UCapsuleComponent : public USceneComponent
{
	GENERATED_BODY()

public:
	ECollisionEnabled::Type GetCollisionEnabled() const
	{
		return bStandInCollides ? ECollisionEnabled::QueryAndPhysics : ECollisionEnabled::NoCollision;
	}
	void SetCollisionEnabled(ECollisionEnabled::Type NewType)
	{
		bStandInCollides = NewType != ECollisionEnabled::NoCollision;
	}

	UPROPERTY()
	bool bStandInCollides = true;
};

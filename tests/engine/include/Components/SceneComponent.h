#pragma once

#include "Components/ActorComponent.h"
#include "SceneComponent.generated.h"

UCLASS()
class USceneComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	void SetVisibility(bool bNewVisibility, bool bPropagateToChildren = false) { bVisible = bNewVisibility; }

private:
	UPROPERTY()
	bool bVisible = true;
};

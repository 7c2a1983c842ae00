#pragma once

#include "Components/SceneComponent.h"
#include "DirectionalLightComponent.generated.h"

// The Python stub.
UCLASS()
class UDirectionalLightComponent : public USceneComponent
{
	GENERATED_BODY()

public:
	float Intensity = 10.0f;
};

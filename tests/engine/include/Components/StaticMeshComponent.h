#pragma once

#include "Components/SceneComponent.h"
#include "StaticMeshComponent.generated.h"

class UStaticMesh;

UCLASS()
class UStaticMeshComponent : public USceneComponent
{
	GENERATED_BODY()

public:
	// Cesium.
	void SetStaticMesh(UStaticMesh* NewMesh) {}
	// GASDocumentation.
	void SetCollisionProfileName(FName ProfileName) {}
	// Recalled.
	void SetGenerateOverlapEvents(bool bInGenerateOverlapEvents) { bStandInOverlaps = bInGenerateOverlapEvents; }

	bool bStandInOverlaps = false;
};

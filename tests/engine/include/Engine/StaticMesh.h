#pragma once

#include "UObject/Object.h"
#include "StaticMesh.generated.h"

// Cesium.
UCLASS()
class UStaticMesh : public UObject
{
	GENERATED_BODY()
};

#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "RealmsArena.generated.h"

class UDirectionalLightComponent;
class UStaticMeshComponent;

/** A floor at height 0, and a light: what a map would hold, if the sample had one. */
UCLASS()
class REALMS_API ARealmsArena : public AActor
{
	GENERATED_BODY()

public:
	ARealmsArena();

	/** How far from the middle a hero may walk. The floor reaches farther. */
	static constexpr double Radius = 2500.0;

private:
	UPROPERTY()
	TObjectPtr<UStaticMeshComponent> Floor;

	UPROPERTY()
	TObjectPtr<UDirectionalLightComponent> Sun;
};

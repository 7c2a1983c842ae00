#pragma once

#include "GameFramework/GameModeBase.h"
#include "WorldSettings.generated.h"

UCLASS()
class AWorldSettings : public AActor // [STUB]
{
	GENERATED_BODY()

public:
	TSubclassOf<AGameModeBase> DefaultGameMode; // [STUB]
};

#pragma once

#include "GameFramework/GameModeBase.h"
#include "WorldSettings.generated.h"

// The Python stub.
UCLASS()
class AWorldSettings : public AActor
{
	GENERATED_BODY()

public:
	TSubclassOf<AGameModeBase> DefaultGameMode;
};

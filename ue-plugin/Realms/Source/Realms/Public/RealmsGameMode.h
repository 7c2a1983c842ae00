#pragma once

#include "CoreMinimal.h"
#include "GameFramework/GameModeBase.h"
#include "RealmsGameMode.generated.h"

class ARealmsEnemy;

/** Fills an empty map with an arena, pickups, targets and waves of enemies, and gives each player the next hero. */
UCLASS()
class REALMS_API ARealmsGameMode : public AGameModeBase
{
	GENERATED_BODY()

public:
	ARealmsGameMode();

	virtual void StartPlay() override;
	virtual void Tick(float DeltaSeconds) override;

	/** The engine calls this when a player joins, and Tribunal when a respawn is due. */
	virtual void RestartPlayer(AController* NewPlayer) override;

private:
	void SpawnWave();

	/** The archetypes that players are given, in the order of their joining. */
	UPROPERTY(Config)
	TArray<FName> Heroes;

	/** The archetypes of each wave. */
	UPROPERTY(Config)
	TArray<FName> Enemies;

	UPROPERTY(Config)
	TArray<FName> Pickups;

	UPROPERTY(Config)
	TArray<FName> Targets;

	TArray<TWeakObjectPtr<ARealmsEnemy>> Wave;
	int32 HeroesChosen = 0;
};

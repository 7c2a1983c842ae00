#pragma once

#include "GameFramework/Controller.h"
#include "PlayerController.generated.h"

class ULocalPlayer;

UCLASS()
class APlayerController : public AController
{
	GENERATED_BODY()

public:
	APlayerController() { bReplicates = true; }

	virtual bool IsLocalController() const override { return StandInLocalPlayer != nullptr; }
	virtual UNetConnection* GetNetConnection() const override { return StandInConnection; }
	ULocalPlayer* GetLocalPlayer() const { return StandInLocalPlayer; }

	UPROPERTY()
	TObjectPtr<ULocalPlayer> StandInLocalPlayer;
	UPROPERTY()
	TObjectPtr<UNetConnection> StandInConnection;
};

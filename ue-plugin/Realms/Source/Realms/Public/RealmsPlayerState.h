#pragma once

#include "CoreMinimal.h"
#include "GameFramework/PlayerState.h"
#include "RealmsPlayerState.generated.h"

class UTribunalComponent;

/** Owns a player's character, which so outlives each pawn. */
UCLASS()
class REALMS_API ARealmsPlayerState : public APlayerState
{
	GENERATED_BODY()

public:
	ARealmsPlayerState();

private:
	UPROPERTY()
	TObjectPtr<UTribunalComponent> Tribunal;
};

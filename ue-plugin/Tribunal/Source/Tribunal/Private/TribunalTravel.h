#pragma once

#include "CoreMinimal.h"
#include "Subsystems/GameInstanceSubsystem.h"
#include "TribunalTravel.generated.h"

class APlayerState;
class FTribunalPeer;
class UWorld;

/** Holds players' progress between the end of one character and the start of their next, since it outlives each map. */
UCLASS()
class UTribunalTravel : public UGameInstanceSubsystem
{
	GENERATED_BODY()

public:
	static UTribunalTravel* Of(const UWorld* World);

	/** What the same player is known by on the next map. Empty if there is nothing, as for a bot. */
	static FString IdentifyPlayer(const APlayerState& State);

	void Depart(const FString& PlayerKey, FTribunalPeer& Peer, uint64 Entity);
	void Arrive(const FString& PlayerKey, FTribunalPeer& Peer, uint64 Entity);
	void Forget() { Carried.Reset(); }

private:
	struct FCarried
	{
		FString PlayerKey;
		TArray<uint8> Save;
	};

	/** Oldest first. */
	TArray<FCarried> Carried;
};

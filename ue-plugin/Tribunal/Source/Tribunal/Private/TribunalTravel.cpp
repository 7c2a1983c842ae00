#include "TribunalTravel.h"

#include "Engine/GameInstance.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"
#include "GameFramework/PlayerState.h"
#include "Kismet/GameplayStatics.h"
#include "TribunalLog.h"
#include "TribunalPeer.h"

UTribunalTravel* UTribunalTravel::Of(const UWorld* World)
{
	const UGameInstance* Instance = World ? World->GetGameInstance() : nullptr;
	return Instance ? Instance->GetSubsystem<UTribunalTravel>() : nullptr;
}

FString UTribunalTravel::IdentifyPlayer(const APlayerState& State)
{
	// A local player comes first, since two who share a screen may share an id. Never the name, which a client chooses.
	const int32 LocalIndex = UGameplayStatics::GetPlayerControllerID(Cast<APlayerController>(State.GetOwner()));
	if (LocalIndex != INDEX_NONE)
	{
		return FString::Printf(TEXT("local player %d"), LocalIndex);
	}
	return State.GetUniqueId().IsValid() ? TEXT("player ") + State.GetUniqueId().ToString() : FString();
}

void UTribunalTravel::Depart(const FString& PlayerKey, FTribunalPeer& Peer, uint64 Entity)
{
	FCarried Leaving;
	Leaving.PlayerKey = PlayerKey;
	if (Peer.ExportCharacter(Entity, Leaving.Save) != TRIBUNAL_OK)
	{
		UE_LOG(
			LogTribunal, Warning, TEXT("The progress of %s cannot be carried: %s"), *PlayerKey, *Peer.GetLastError());
		return;
	}
	Carried.RemoveAll([&PlayerKey](const FCarried& Earlier) { return Earlier.PlayerKey.Equals(PlayerKey); });
	Carried.Add(Leaving);

	// Travel that is not seamless looks just like a logout, so those who never come back are held too.
	constexpr int32 MostCarried = 4096;
	if (Carried.Num() > MostCarried)
	{
		Carried.RemoveAt(0);
	}
}

void UTribunalTravel::Arrive(const FString& PlayerKey, FTribunalPeer& Peer, uint64 Entity)
{
	const int32 Index =
		Carried.IndexOfByPredicate([&PlayerKey](const FCarried& Held) { return Held.PlayerKey.Equals(PlayerKey); });
	if (Index == INDEX_NONE)
	{
		return;
	}
	TArray<FString> Problems;
	if (Peer.ImportCharacter(Entity, Carried[Index].Save, Problems) != TRIBUNAL_OK)
	{
		Problems.Add(Peer.GetLastError());
	}
	for (const FString& Problem : Problems)
	{
		UE_LOG(LogTribunal, Warning, TEXT("In the progress that %s carried here: %s"), *PlayerKey, *Problem);
	}
	Carried.RemoveAt(Index);
}

#include "TribunalSaves.h"

#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "TribunalCall.h"
#include "TribunalTravel.h"

ETribunalOutcome UTribunalSaves::ExportCharacter(AActor* Target, TArray<uint8>& Save, FTribunalResult& Result)
{
	Save.Reset();
	const auto Export = [&Save](FTribunalPeer& Peer, uint64 Entity) { return Peer.ExportCharacter(Entity, Save); };
	return FTribunalCall(TEXT("Export Character"), 0, Target).On(Target).ExecuteWith(Export, Result);
}

ETribunalOutcome UTribunalSaves::ImportCharacter(
	AActor* Target, const TArray<uint8>& Save, TArray<FString>& Mismatches, FTribunalResult& Result)
{
	Mismatches.Reset();
	const auto Import = [&](FTribunalPeer& Peer, uint64 Entity)
	{ return Peer.ImportCharacter(Entity, Save, Mismatches); };
	return FTribunalCall(TEXT("Import Character"), 0, Target).On(Target).ExecuteWith(Import, Result);
}

ETribunalOutcome UTribunalSaves::ExportInteractions(
	const UObject* WorldContextObject, TArray<uint8>& Save, FTribunalResult& Result)
{
	Save.Reset();
	const auto Export = [&Save](FTribunalPeer& Peer, uint64)
	{ return Peer.Receive(Save, &FTribunalApi::tribunal_world_export_interactions); };
	return FTribunalCall(TEXT("Export Interactions"), 0, WorldContextObject).ExecuteWith(Export, Result);
}

ETribunalOutcome UTribunalSaves::ImportInteractions(
	const UObject* WorldContextObject, const TArray<uint8>& Save, TArray<FString>& Mismatches, FTribunalResult& Result)
{
	Mismatches.Reset();
	const auto Import = [&](FTribunalPeer& Peer, uint64) { return Peer.ImportInteractions(Save, Mismatches); };
	return FTribunalCall(TEXT("Import Interactions"), 0, WorldContextObject).ExecuteWith(Import, Result);
}

void UTribunalSaves::ForgetCarriedCharacters(const UObject* WorldContextObject)
{
	if (UTribunalTravel* Travel = UTribunalTravel::Of(WorldContextObject ? WorldContextObject->GetWorld() : nullptr))
	{
		Travel->Forget();
	}
}

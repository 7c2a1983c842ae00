#pragma once

#include "CoreMinimal.h"
#include "UObject/Class.h"
#include "TribunalPacket.generated.h"

class UPackageMap;

/**
 * Bytes that the core wants carried: a view, an intent or cues. They travel whole, because Unreal patches a bare
 * replicated array element by element, which tears under loss.
 */
USTRUCT()
struct TRIBUNAL_API FTribunalPacket
{
	GENERATED_BODY()

	UPROPERTY()
	TArray<uint8> Bytes;

	bool NetSerialize(FArchive& Ar, UPackageMap* Map, bool& bOutSuccess);
	bool operator==(const FTribunalPacket& Other) const { return Bytes == Other.Bytes; }
};

template <>
struct TStructOpsTypeTraits<FTribunalPacket> : public TStructOpsTypeTraitsBase2<FTribunalPacket>
{
	enum
	{
		WithNetSerializer = true,
		WithIdenticalViaEquality = true,
	};
};

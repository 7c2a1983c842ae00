#pragma once

#include "GameFramework/Actor.h"
#include "PlayerState.generated.h"

class APawn;

USTRUCT()
struct FUniqueNetIdRepl
{
	GENERATED_BODY()

	bool IsValid() const { return !StandInText.IsEmpty(); }
	FString ToString() const { return StandInText; }

	UPROPERTY()
	FString StandInText;
};

UCLASS()
class APlayerState : public AActor
{
	GENERATED_BODY()

public:
	APlayerState();

	APawn* GetPawn() const { return PawnPrivate; }
	const FUniqueNetIdRepl& GetUniqueId() const { return StandInUniqueId; }

	StandIn::TDynamicMulticast<APlayerState*, APawn*, APawn*> OnPawnSet;

	void StandInSetPawn(APawn* NewPawn);
	FUniqueNetIdRepl StandInUniqueId;

private:
	UPROPERTY()
	TObjectPtr<APawn> PawnPrivate;
};

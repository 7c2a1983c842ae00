#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "TribunalTypes.h"
#include "RealmsProjectile.generated.h"

/** Flies straight, and reports whom it touches. How often it hits, how hard and for how long is the payload's. */
UCLASS()
class REALMS_API ARealmsProjectile : public AActor
{
	GENERATED_BODY()

public:
	ARealmsProjectile();

	/** Server: sets it going. The direction has length 1. */
	void Carry(FTribunalHandle InPayload, const FVector& InDirection, int32 InFoeTeam);

	virtual void Tick(float DeltaSeconds) override;

private:
	FTribunalHandle Payload;
	FVector Direction = FVector::ZeroVector;
	int32 FoeTeam = 0;
};

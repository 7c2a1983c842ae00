#include "RealmsProjectile.h"

#include "RealmsCharacter.h"
#include "RealmsShapes.h"
#include "TribunalReads.h"
#include "TribunalRequests.h"

ARealmsProjectile::ARealmsProjectile()
{
	PrimaryActorTick.bCanEverTick = true;
	bReplicates = true;
	SetReplicatingMovement(true);
	RealmsShapes::Add(*this, TEXT("Cube"), FVector(1.2, 0.1, 0.1));
}

void ARealmsProjectile::Carry(FTribunalHandle InPayload, const FVector& InDirection, int32 InFoeTeam)
{
	Payload = InPayload;
	Direction = InDirection;
	FoeTeam = InFoeTeam;
}

void ARealmsProjectile::Tick(float DeltaSeconds)
{
	Super::Tick(DeltaSeconds);
	if (!HasAuthority())
	{
		return;
	}
	const auto IsMine = [this](const FTribunalPayloadInfo& Info) { return Info.Payload == Payload; };
	if (!UTribunalReads::GetPayloads(this).ContainsByPredicate(IsMine))
	{
		Destroy();
		return;
	}

	constexpr double Speed = 1500.0;
	constexpr float Reach = 80.0f;
	SetActorLocation(GetActorLocation() + Direction * (Speed * DeltaSeconds));
	for (ARealmsCharacter* Foe : ARealmsCharacter::FindLiving(*this, FoeTeam))
	{
		if (GetDistanceTo(Foe) <= Reach)
		{
			FTribunalResult Result;
			UTribunalRequests::ReportPayloadHit(Payload, Foe, this, {}, Result);
		}
	}
}

#include "RealmsPickup.h"

#include "Components/StaticMeshComponent.h"
#include "Engine/World.h"
#include "RealmsShapes.h"
#include "TribunalPickupComponent.h"

ARealmsPickup::ARealmsPickup()
{
	bReplicates = true;
	UStaticMeshComponent* Shape = RealmsShapes::Add(*this, TEXT("Sphere"), FVector(0.5, 0.5, 0.5));
	Shape->SetCollisionProfileName(TEXT("OverlapAllDynamic"));
	Shape->SetGenerateOverlapEvents(true);
	Pickup = CreateDefaultSubobject<UTribunalPickupComponent>(TEXT("Pickup"));
}

ARealmsPickup* ARealmsPickup::Spawn(UWorld& World, FName Kind, const FVector& Location)
{
	// Deferred, because the kind is read when play begins.
	const FTransform Place(Location);
	ARealmsPickup* Spawned = World.SpawnActorDeferred<ARealmsPickup>(StaticClass(), Place);
	if (Spawned)
	{
		Spawned->Pickup->Kind = Kind;
		Spawned->FinishSpawning(Place);
	}
	return Spawned;
}

void ARealmsPickup::BeginPlay()
{
	Pickup->OnAvailabilityChanged.AddUniqueDynamic(this, &ARealmsPickup::HandleAvailabilityChanged);
	Super::BeginPlay();
}

void ARealmsPickup::HandleAvailabilityChanged(const FTribunalPickupEvent& Event)
{
	ShownKind = Event.bAvailable ? Event.Kind : FName();
}

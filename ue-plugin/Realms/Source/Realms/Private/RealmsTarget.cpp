#include "RealmsTarget.h"

#include "Engine/World.h"
#include "RealmsPickup.h"
#include "RealmsShapes.h"
#include "TribunalTargetComponent.h"

ARealmsTarget::ARealmsTarget()
{
	bReplicates = true;
	RealmsShapes::Add(*this, TEXT("Cube"), FVector(0.8, 0.8, 0.8));
	Target = CreateDefaultSubobject<UTribunalTargetComponent>(TEXT("Target"));
}

void ARealmsTarget::Spawn(UWorld& World, FName InKind, const FVector& Location)
{
	const FTransform Place(Location);
	if (ARealmsTarget* Spawned = World.SpawnActorDeferred<ARealmsTarget>(StaticClass(), Place))
	{
		Spawned->Target->Kind = InKind;
		Spawned->FinishSpawning(Place);
	}
}

void ARealmsTarget::BeginPlay()
{
	Target->OnRaised.AddUniqueDynamic(this, &ARealmsTarget::HandleRaised);
	Super::BeginPlay();
}

FString ARealmsTarget::Describe() const
{
	return Target->Kind.ToString() + TEXT(": ") + Target->GetVariant(FName()).ToString();
}

void ARealmsTarget::HandleRaised(const FTribunalTargetEvent& Event)
{
	// The lever gives up the key to the chest, and the rest give food.
	const FName Prize = Event.Name == TEXT("Event.Lever") ? TEXT("IronKey") : TEXT("Roast");
	ARealmsPickup::Spawn(*GetWorld(), Prize, GetActorLocation() + FVector(150.0, 0.0, 0.0));
}

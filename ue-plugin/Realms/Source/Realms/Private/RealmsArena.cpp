#include "RealmsArena.h"

#include "Components/DirectionalLightComponent.h"
#include "Components/SceneComponent.h"
#include "Components/StaticMeshComponent.h"
#include "RealmsShapes.h"

ARealmsArena::ARealmsArena()
{
	bReplicates = true;
	bAlwaysRelevant = true;
	SetRootComponent(CreateDefaultSubobject<USceneComponent>(TEXT("Root")));

	Floor = RealmsShapes::Add(*this, TEXT("Cube"), FVector(60.0, 60.0, 1.0));
	Floor->SetRelativeLocation(FVector(0.0, 0.0, -50.0));
	Floor->SetCollisionProfileName(TEXT("BlockAll"));

	Sun = CreateDefaultSubobject<UDirectionalLightComponent>(TEXT("Sun"));
	Sun->SetupAttachment(GetRootComponent());
	Sun->SetMobility(EComponentMobility::Movable);
	Sun->SetRelativeRotation(FRotator(-50.0, 30.0, 0.0));
	Sun->Intensity = 3.0f;
}

#include "RealmsShapes.h"

#include "Components/StaticMeshComponent.h"
#include "Engine/StaticMesh.h"
#include "GameFramework/Actor.h"
#include "UObject/ConstructorHelpers.h"

UStaticMeshComponent* RealmsShapes::Add(AActor& Actor, const TCHAR* ShapeName, const FVector& Scale)
{
	const FString Path = FString::Printf(TEXT("/Engine/BasicShapes/%s.%s"), ShapeName, ShapeName);
	const ConstructorHelpers::FObjectFinder<UStaticMesh> Asset(*Path);

	UStaticMeshComponent* Shape = Actor.CreateDefaultSubobject<UStaticMeshComponent>(ShapeName);
	Shape->SetStaticMesh(Asset.Object);
	Shape->SetRelativeScale3D(Scale);
	Shape->SetCollisionProfileName(TEXT("NoCollision"));
	if (USceneComponent* Root = Actor.GetRootComponent())
	{
		Shape->SetupAttachment(Root);
	}
	else
	{
		Actor.SetRootComponent(Shape);
	}
	return Shape;
}

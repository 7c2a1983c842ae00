#pragma once

#include "CoreMinimal.h"

class AActor;
class UStaticMeshComponent;

namespace RealmsShapes
{
/**
 * For an actor's constructor: adds one of the engine's basic shapes, such as "Cube", which is 100 cm across before it
 * is scaled. It collides with nothing. In an actor that has no root yet, it becomes the root.
 */
UStaticMeshComponent* Add(AActor& Actor, const TCHAR* ShapeName, const FVector& Scale);
}

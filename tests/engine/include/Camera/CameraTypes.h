#pragma once

#include "CoreMinimal.h"

// ALS.
struct FMinimalViewInfo
{
	FVector Location;
	FRotator Rotation;
};

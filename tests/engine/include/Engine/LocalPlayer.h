#pragma once

#include "UObject/Object.h"
#include "LocalPlayer.generated.h"

UCLASS()
class ULocalPlayer : public UObject
{
	GENERATED_BODY()
};

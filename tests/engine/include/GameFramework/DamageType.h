#pragma once

#include "UObject/Object.h"
#include "DamageType.generated.h"

UCLASS()
class UDamageType : public UObject
{
	GENERATED_BODY()
};

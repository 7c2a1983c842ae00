#pragma once

#include "UObject/Object.h"
#include "InputAction.generated.h"

UENUM()
enum class ETriggerEvent : uint8 // [ALS]
{
	Triggered,
	Started,
	Canceled,
	Completed,
};

UCLASS()
class UInputAction : public UObject // [ALS]
{
	GENERATED_BODY()
};

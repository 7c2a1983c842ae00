#pragma once

#include "UObject/Object.h"
#include "InputAction.generated.h"

UENUM()
enum class ETriggerEvent : uint8
{
	Triggered,
	Started,
	Canceled,
	Completed,
};

UCLASS()
class UInputAction : public UObject
{
	GENERATED_BODY()
};

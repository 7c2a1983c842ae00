#pragma once

#include "InputAction.h"
#include "InputCoreTypes.h"
#include "InputMappingContext.generated.h"

UCLASS()
class UInputMappingContext : public UObject
{
	GENERATED_BODY()

public:
	// Epic: UInputMappingContext. Here a key has one action.
	void MapKey(const UInputAction* Action, FKey ToKey)
	{
		StandInActions.Add(ToKey.StandInName, const_cast<UInputAction*>(Action));
	}

	UPROPERTY()
	TMap<FName, TObjectPtr<UInputAction>> StandInActions;
};

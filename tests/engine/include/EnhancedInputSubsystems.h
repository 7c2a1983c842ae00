#pragma once

#include "InputMappingContext.h"
#include "EnhancedInputSubsystems.generated.h"

UCLASS()
class UEnhancedInputLocalPlayerSubsystem : public UObject
{
	GENERATED_BODY()

public:
	// ALS.
	void AddMappingContext(UInputMappingContext* MappingContext, int32 Priority)
	{
		StandInContexts.Add(MappingContext);
	}

	UPROPERTY()
	TArray<TObjectPtr<UInputMappingContext>> StandInContexts;
};

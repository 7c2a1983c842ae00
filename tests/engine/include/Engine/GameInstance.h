#pragma once

#include "Subsystems/GameInstanceSubsystem.h"
#include "GameInstance.generated.h"

UCLASS()
class UGameInstance : public UObject
{
	GENERATED_BODY()

public:
	template <typename T>
	T* GetSubsystem() const
	{
		return static_cast<T*>(StandInSubsystems.Find(T::StaticClass()));
	}

	UPROPERTY()
	FStandInSubsystems StandInSubsystems;
};

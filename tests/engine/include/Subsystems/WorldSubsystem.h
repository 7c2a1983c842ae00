#pragma once

#include "Engine/EngineTypes.h"
#include "Subsystems/Subsystem.h"
#include "WorldSubsystem.generated.h"

struct TStatId
{
};

#define RETURN_QUICK_DECLARE_CYCLE_STAT(Name, Group) return TStatId()

UCLASS(Abstract)
class UWorldSubsystem : public USubsystem
{
	GENERATED_BODY()

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const { return true; }
};

UCLASS(Abstract)
class UTickableWorldSubsystem : public UWorldSubsystem
{
	GENERATED_BODY()

public:
	virtual void Tick(float DeltaTime) {}
	virtual TStatId GetStatId() const = 0;
};

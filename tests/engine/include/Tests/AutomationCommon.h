#pragma once

#include "Engine/World.h"

// Epic: FTestWorldWrapper. Recalled: beginning play makes the game mode that the world's settings name.
struct FTestWorldWrapper
{
	~FTestWorldWrapper();

	bool CreateTestWorld(EWorldType::Type WorldType);
	bool BeginPlayInTestWorld();
	bool TickTestWorld(float DeltaTime);
	UWorld* GetTestWorld() const { return TestWorld; }

private:
	UWorld* TestWorld = nullptr;
};

#pragma once

#include "Engine/World.h"

// Beginning play makes the game mode that the world's settings name.
struct FTestWorldWrapper // [Epic]
{
	~FTestWorldWrapper();

	bool CreateTestWorld(EWorldType::Type WorldType); // [Epic]
	bool BeginPlayInTestWorld(); // [Epic]
	bool TickTestWorld(float DeltaTime); // [Epic]
	UWorld* GetTestWorld() const { return TestWorld; } // [Epic]

private:
	UWorld* TestWorld = nullptr;
};

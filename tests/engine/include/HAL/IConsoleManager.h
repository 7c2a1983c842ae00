#pragma once

#include "CoreMinimal.h"

class UWorld;

using FConsoleCommandWithWorldArgsAndOutputDeviceDelegate =
	TDelegate<void(const TArray<FString>&, UWorld*, FOutputDevice&)>; // [recalled]

class FAutoConsoleCommandWithWorldArgsAndOutputDevice // [recalled]
{
public:
	FAutoConsoleCommandWithWorldArgsAndOutputDevice(
		const TCHAR* Name, const TCHAR* Help, const FConsoleCommandWithWorldArgsAndOutputDeviceDelegate& Command);
};

#pragma once

#include "CoreMinimal.h"

class IPlugin // [RST]
{
public:
	FString GetBaseDir() const { return StandInFolder; } // [RST]

	FString StandInFolder;
};

class IPluginManager // [RST]
{
public:
	static IPluginManager& Get(); // [RST]
	TSharedPtr<IPlugin> FindPlugin(const FString& Name); // [RST]
};

#pragma once

#include "CoreMinimal.h"

class FPaths
{
public:
	static FString ProjectDir();
	static bool IsRelative(const FString& Path) { return !Path.StartsWith(TEXT("/")); }
	static bool FileExists(const FString& Path);
	static FString ConvertRelativePathToFull(const FString& Path);
	template <typename... PartTypes>
	static FString Combine(const PartTypes&... Parts)
	{
		return StandInCombine({FString(Parts)...});
	}

private:
	static FString StandInCombine(const TArray<FString>& Parts);
};

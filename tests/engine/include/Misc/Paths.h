#pragma once

#include "CoreMinimal.h"

class FPaths // [RST]
{
public:
	static FString ProjectDir(); // [CES]
	static FString ProjectSavedDir() { return ProjectDir() + TEXT("Saved/"); } // [SEN]
	static FString GetCleanFilename(const FString& Path); // [SEN]
	static bool IsRelative(const FString& Path) { return !Path.StartsWith(TEXT("/")); } // [recalled]
	static bool FileExists(const FString& Path); // [RST]
	static FString ConvertRelativePathToFull(const FString& Path); // [RST]
	template <typename... PartTypes>
	static FString Combine(const PartTypes&... Parts) // [RST]
	{
		return StandInCombine({FString(Parts)...});
	}

private:
	static FString StandInCombine(const TArray<FString>& Parts);
};

#pragma once

#include "CoreMinimal.h"

constexpr uint32 FILEREAD_Silent = 2;

class IFileManager
{
public:
	static IFileManager& Get();
	void FindFiles(TArray<FString>& FileNames, const TCHAR* Pattern, bool bFiles, bool bDirectories);
};

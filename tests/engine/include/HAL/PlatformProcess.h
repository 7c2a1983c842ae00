#pragma once

#include "CoreTypes.h"

struct FPlatformProcess
{
	static void* GetDllHandle(const TCHAR* Path);
	static void* GetDllExport(void* Library, const TCHAR* Name);
};

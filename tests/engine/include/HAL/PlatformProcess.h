#pragma once

#include "CoreTypes.h"

struct FPlatformProcess // [RST]
{
	static void* GetDllHandle(const TCHAR* Path); // [RST]
	static void* GetDllExport(void* Library, const TCHAR* Name); // [RST]
};

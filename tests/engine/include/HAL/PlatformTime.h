#pragma once

#include "CoreTypes.h"

struct FPlatformTime
{
	static double Seconds();
	static uint64 Cycles64();
};

#pragma once

#include "CoreTypes.h"

struct FPlatformTime // [ALS]
{
	static double Seconds(); // [RST]
	static uint64 Cycles64(); // [recalled]
};

#pragma once

#include "CoreMinimal.h"

struct FEditorDelegates
{
	static inline TMulticastDelegate<void(const bool)> PreBeginPIE;
};

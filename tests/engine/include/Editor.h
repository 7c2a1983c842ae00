#pragma once

#include "CoreMinimal.h"

struct FEditorDelegates // [CES]
{
	static inline TMulticastDelegate<void(const bool)> PreBeginPIE; // [CES]
};

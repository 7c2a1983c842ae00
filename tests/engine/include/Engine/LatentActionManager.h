#pragma once

#include "CoreMinimal.h"

struct FLatentActionManager
{
	void RemoveActionsForObject(TWeakObjectPtr<UObject> Object) {}
};

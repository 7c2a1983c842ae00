#pragma once

#include "CoreMinimal.h"

// Cesium. There are no assets here, so nothing checks the path.
struct ConstructorHelpers
{
	template <typename T>
	struct FObjectFinder
	{
		explicit FObjectFinder(const TCHAR* ObjectToFind) {}

		T* Object = nullptr;
	};
};

#pragma once

#include "Components/Widget.h"
#include "WidgetTree.generated.h"

UCLASS()
class UWidgetTree : public UObject
{
	GENERATED_BODY()

public:
	template <typename T>
	T* ConstructWidget()
	{
		return NewObject<T>(this);
	}

	UPROPERTY()
	TObjectPtr<UWidget> RootWidget;
};

#pragma once

#include "UObject/Object.h"
#include "Widget.generated.h"

class SWidget
{
};

struct FGeometry
{
};

UCLASS(Abstract)
class UWidget : public UObject
{
	GENERATED_BODY()

protected:
	virtual TSharedRef<SWidget> RebuildWidget() { return MakeShared<SWidget>(); }
};

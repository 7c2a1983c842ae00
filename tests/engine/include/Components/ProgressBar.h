#pragma once

#include "Components/Widget.h"
#include "ProgressBar.generated.h"

UCLASS()
class UProgressBar : public UWidget
{
	GENERATED_BODY()

public:
	UFUNCTION()
	float GetPercent() const { return Percent; }
	void SetPercent(float InPercent) { Percent = InPercent; }

private:
	float Percent = 0.0f;
};

#pragma once

#include "CoreMinimal.h"

class FMessageLog // [ALS]
{
public:
	FMessageLog(const FName& LogName) {}
	void SuppressLoggingToOutputLog(bool bSuppress = true) {} // [recalled]
	void NewPage(const FText& Label); // [recalled]
	void Error(const FText& Message); // [recalled]
	void Warning(const FText& Message); // [ALS]
	void Notify(const FText& Message); // [recalled]
};

#pragma once

#include "CoreMinimal.h"

class FMessageLog
{
public:
	FMessageLog(const FName& LogName) {}
	void SuppressLoggingToOutputLog(bool bSuppress = true) {}
	void NewPage(const FText& Label);
	void Error(const FText& Message);
	void Warning(const FText& Message);
	void Notify(const FText& Message);
};

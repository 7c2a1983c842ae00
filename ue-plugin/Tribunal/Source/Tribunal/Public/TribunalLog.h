#pragma once

#include "CoreMinimal.h"

/** At Verbose it tells of every refusal, and at VeryVerbose of every event: `log LogTribunal VeryVerbose`. */
TRIBUNAL_API DECLARE_LOG_CATEGORY_EXTERN(LogTribunal, Log, All);

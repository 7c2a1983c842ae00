#pragma once

// The header tool reads these. The compiler sees only what GENERATED_BODY stands for, which X.generated.h defines.
#define UCLASS(...)
#define USTRUCT(...)
#define UENUM(...)
#define UMETA(...)
#define UPROPERTY(...)
#define UFUNCTION(...)
#define UPARAM(...)
#define GENERATED_BODY() STAND_IN_BODY(STAND_IN_FILE, __LINE__)

#define STAND_IN_BODY(File, Line) STAND_IN_PASTE(File, Line)
#define STAND_IN_PASTE(File, Line) File##_##Line

class UClass;

namespace StandIn
{
struct FType;
}

enum EObjectFlags
{
	RF_ClassDefaultObject = 1
};

enum EClassFlags
{
	CLASS_Abstract = 1
};

enum EPropertyFlags
{
	CPF_Net = 1
};

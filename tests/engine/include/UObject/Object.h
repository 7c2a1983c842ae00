#pragma once

#include "CoreMinimal.h"
#include "UObject/Class.h"
#include "Object.generated.h"

class FLifetimeProperty;
class UWorld;

UCLASS()
class UObject // [ALS]
{
	GENERATED_BODY()

public:
	UObject();
	virtual ~UObject() = default;
	UE_NONCOPYABLE(UObject);

	UClass* GetClass() const { return Class; } // [RST]
	UObject* GetOuter() const { return OuterObject; } // [RST]
	UFUNCTION()
	FString GetName() const { return ObjectName; } // [ALS]
	bool HasAnyFlags(EObjectFlags Flags) const { return bStandInIsDefault; } // [RST]
	virtual UWorld* GetWorld() const { return GetOuter() ? GetOuter()->GetWorld() : nullptr; } // [ALS]
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const {} // [ALS]

	template <typename T>
	T* CreateDefaultSubobject(FName SubobjectName) // [RST]
	{
		return static_cast<T*>(StandInNew(T::StaticClass(), this, SubobjectName.ToString()));
	}

	static UObject* StandInNew(const UClass* NewClass, UObject* NewOuter, const FString& NewName = FString());
	static UObject* StandInDefault(const UClass* OfClass);

	uint32 StandInNumber = 0;
	bool bStandInIsDefault = false;
	bool bStandInIsRoot = false;
	bool bStandInIsGarbage = false;

private:
	UClass* Class = nullptr;
	UPROPERTY()
	TObjectPtr<UObject> OuterObject;
	FString ObjectName;
};

inline bool IsValid(const UObject* Object) // [ALS]
{
	return Object && !Object->bStandInIsGarbage;
}

inline FString GetNameSafe(const UObject* Object) // [GASD]
{
	return Object ? Object->GetName() : FString(TEXT("None"));
}

template <typename T, typename FromType>
auto* Cast(FromType* Object) // [ALS]
{
	using ResultType = std::conditional_t<std::is_const_v<FromType>, const T, T>;
	const UObject* Base = Object;
	const bool bMatches = Base && Base->GetClass()->IsChildOf(T::StaticClass());
	return bMatches ? static_cast<ResultType*>(const_cast<UObject*>(Base)) : nullptr;
}

template <typename T, typename FromType>
auto* CastChecked(FromType* Object) // [CES]
{
	check(Cast<T>(Object));
	return Cast<T>(Object);
}

template <typename T>
T* NewObject(UObject* Outer = nullptr, const UClass* Class = T::StaticClass()) // [ALS]
{
	return CastChecked<T>(UObject::StandInNew(Class, Outer));
}

template <typename T>
const T* GetDefault() // [ALS]
{
	return static_cast<const T*>(UObject::StandInDefault(T::StaticClass()));
}

// In the engine a class is an object, whose name has no prefix.
inline FString GetNameSafe(const UClass* Class) // [recalled]
{
	return Class ? FString(StandIn::Widen(Class->StandInName.substr(1)).c_str()) : FString(TEXT("None"));
}

template <typename T, typename FromType>
T* Cast(const TObjectPtr<FromType>& Object) // [recalled]
{
	return Cast<T>(Object.Get());
}

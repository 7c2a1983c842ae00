#pragma once

#include "UObject/Object.h"

namespace StandIn
{
struct FConversion;
}

class FProperty
{
public:
	bool HasAnyPropertyFlags(uint64 Flags) const { return bStandInReplicates; }
	template <typename T>
	T* ContainerPtrToValuePtr(UObject* Container) const
	{
		return static_cast<T*>(StandInAddress(Container));
	}

	const char* StandInName;
	void* (*StandInAddress)(void* Container);
	const StandIn::FConversion* StandInConversion;
	bool bStandInReplicates;
	/** Its ReplicatedUsing function, or null. */
	const char* StandInNotify;

	static FProperty* StandInFind(const UClass* Class, FName Name);
};

class FNumericProperty : public FProperty
{
public:
	bool IsFloatingPoint() const;
	double GetFloatingPointPropertyValue(const void* Data) const;
	int64 GetSignedIntPropertyValue(const void* Data) const;
	void SetFloatingPointPropertyValue(void* Data, double Value) const;
	void SetIntPropertyValue(void* Data, int64 Value) const;

	static FNumericProperty* StandInFind(const UClass* Class, FName Name);
};

template <typename T>
T* FindFProperty(const UClass* Class, FName Name)
{
	return T::StandInFind(Class, Name);
}

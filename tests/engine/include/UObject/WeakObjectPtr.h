#pragma once

#include "CoreTypes.h"

class UObject;

namespace StandIn
{
/** Numbers are never reused. Both give null for 0, and for an object that has been destroyed. */
uint32 NumberOf(const UObject* Object);
UObject* FindLive(uint32 Number);
}

class FWeakObjectPtr
{
public:
	FWeakObjectPtr(const UObject* Object = nullptr)
		: StandInNumber(StandIn::NumberOf(Object))
	{
	}
	UObject* Get() const { return StandIn::FindLive(StandInNumber); }
	bool IsValid() const { return Get() != nullptr; }

	uint32 StandInNumber;
};

template <typename T>
class TWeakObjectPtr
{
public:
	TWeakObjectPtr(std::nullptr_t = nullptr) {}
	template <typename OtherType>
	requires std::is_convertible_v<OtherType*, T*> TWeakObjectPtr(OtherType* Object)
		: Weak(Object)
	{
	}

	T* Get() const { return reinterpret_cast<T*>(Weak.Get()); }
	bool IsValid() const { return Weak.IsValid(); }
	void Reset() { Weak = nullptr; }
	bool operator==(const TWeakObjectPtr& Other) const { return Get() == Other.Get(); }
	T* operator->() const
	{
		check(IsValid());
		return Get();
	}

private:
	FWeakObjectPtr Weak;
};

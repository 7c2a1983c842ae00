#pragma once

#include "CoreTypes.h"

#include <optional>

template <typename T>
class TOptional // [CES]
{
public:
	TOptional() = default;
	TOptional(const T& Value)
		: Held(Value)
	{
	}

	bool IsSet() const { return Held.has_value(); } // [CES]
	void Reset() { Held.reset(); } // [ALS]
	const T& Get(const T& Default) const { return IsSet() ? *Held : Default; } // [ALS]
	const T* operator->() const { return &GetValue(); }
	const T& GetValue() const // [ALS]
	{
		check(IsSet());
		return *Held;
	}

private:
	std::optional<T> Held;
};

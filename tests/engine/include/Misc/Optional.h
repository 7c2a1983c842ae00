#pragma once

#include "CoreTypes.h"

#include <optional>

template <typename T>
class TOptional
{
public:
	TOptional() = default;
	TOptional(const T& Value)
		: Held(Value)
	{
	}

	bool IsSet() const { return Held.has_value(); }
	void Reset() { Held.reset(); }
	const T& Get(const T& Default) const { return IsSet() ? *Held : Default; }
	const T* operator->() const { return &GetValue(); }
	const T& GetValue() const
	{
		check(IsSet());
		return *Held;
	}

private:
	std::optional<T> Held;
};

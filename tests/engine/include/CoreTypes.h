#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

// As in the engine, and unlike <stdint.h> on Linux, the 64-bit types are long long, and TCHAR has 16 bits.
using uint8 = unsigned char;
using int32 = int;
using uint32 = unsigned int;
using int64 = long long;
using uint64 = unsigned long long;
using ANSICHAR = char;
using TCHAR = char16_t;

#define TEXT(Literal) u##Literal
#define PLATFORM_WINDOWS 0
#define MAX_int32 2147483647
#define THIRD_PARTY_INCLUDES_START
#define THIRD_PARTY_INCLUDES_END
#define UE_NONCOPYABLE(Type) \
	Type(const Type&) = delete; \
	Type& operator=(const Type&) = delete
#define check(Condition) ((Condition) ? void() : StandIn::Abort(#Condition))

constexpr int32 INDEX_NONE = -1;
extern uint64 GFrameCounter;

namespace StandIn
{
/** What would crash or assert in the engine. */
[[noreturn]] void Abort(const char* Why);
}

template <typename T>
std::remove_reference_t<T>&& MoveTemp(T&& Value)
{
	static_assert(std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>);
	return static_cast<std::remove_reference_t<T>&&>(Value);
}

template <typename T>
struct TGuardValue
{
	TGuardValue(T& InTarget, const T& Value)
		: Target(InTarget)
		, Old(InTarget)
	{
		Target = Value;
	}
	~TGuardValue() { Target = Old; }

private:
	T& Target;
	T Old;
};

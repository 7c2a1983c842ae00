#pragma once

#include "CoreMinimal.h"

// UE5Coro.
enum class EAutomationTestFlags
{
	ProductFilter
};

constexpr EAutomationTestFlags EAutomationTestFlags_ApplicationContextMask = {};

constexpr EAutomationTestFlags operator|(EAutomationTestFlags A, EAutomationTestFlags B)
{
	return A;
}

// Cesium and UE5Coro. Recalled: the overloads of TestEqual. The engine's allow a small difference between reals.
class FAutomationTestBase
{
public:
	FAutomationTestBase(const TCHAR* Name, EAutomationTestFlags Flags);
	virtual ~FAutomationTestBase() = default;

	virtual bool RunTest(const FString& Parameters) = 0;

	void AddError(const FString& Error) { StandInErrors.Add(Error); }
	void AddExpectedError(const FString& Pattern) { StandInExpected.Add(Pattern); }
	bool TestTrue(const TCHAR* What, bool bValue) { return TestEqual(What, bValue ? 1 : 0, 1); }
	bool TestFalse(const TCHAR* What, bool bValue) { return TestEqual(What, bValue ? 1 : 0, 0); }
	bool TestEqual(const TCHAR* What, int32 Actual, int32 Expected) { return Compare(What, Actual, Expected); }
	bool TestEqual(const TCHAR* What, float Actual, float Expected) { return Compare(What, Actual, Expected); }
	bool TestEqual(const TCHAR* What, double Actual, double Expected) { return Compare(What, Actual, Expected); }

	TArray<FString> StandInErrors;
	TArray<FString> StandInExpected;

private:
	bool Compare(const TCHAR* What, double Actual, double Expected);
};

#define IMPLEMENT_SIMPLE_AUTOMATION_TEST(Class, Name, Flags) \
	class Class : public FAutomationTestBase \
	{ \
	public: \
		Class() \
			: FAutomationTestBase(TEXT(Name), Flags) \
		{ \
		} \
		virtual bool RunTest(const FString& Parameters) override; \
	}; \
	static Class Class##Instance;

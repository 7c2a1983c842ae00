#pragma once

#include "CoreMinimal.h"
#include "Misc/AutomationTest.h"
#include "Tests/AutomationCommon.h"

class APlayerController;

#define REALMS_TEST(Class, Name) \
	IMPLEMENT_SIMPLE_AUTOMATION_TEST( \
		Class, Name, EAutomationTestFlags_ApplicationContextMask | EAutomationTestFlags::ProductFilter)

/** The sample, playing standalone. Its first wave is out of sight of where the heroes start. */
class FRealmsTestWorld
{
public:
	/** Begins play, and lets the first hero join. If that fails the test fails, and must return. */
	bool Start(FAutomationTestBase& Test);

	void Wait(double Seconds);
	UWorld& GetWorld() const { return *Wrapper.GetTestWorld(); }

	APlayerController* Player = nullptr;

private:
	FTestWorldWrapper Wrapper;
};

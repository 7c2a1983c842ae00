#include "Engine/World.h"
#include "GameplayTagContainer.h"
#include "RealmsTestWorld.h"
#include "TribunalNames.h"
#include "TribunalRules.h"
#include "TribunalSubsystem.h"

REALMS_TEST(FRealmsRulesLoadTest, "Tribunal.Rules.TheLibraryLoadsTheProjectsRules")
bool FRealmsRulesLoadTest::RunTest(const FString& Parameters)
{
	for (const FTribunalProblem& Problem : FTribunalRules::Check())
	{
		AddError(Problem.Text);
	}
	TestTrue(TEXT("Dropdowns have the rules' names"), UTribunalNames::Abilities().Contains(FString(TEXT("Dodge"))));
	TestTrue(TEXT("The rules' tags are Gameplay Tags"),
		FGameplayTag::RequestGameplayTag(TEXT("State.Stunned"), false).IsValid());
	return true;
}

REALMS_TEST(FRealmsBrokenRulesTest, "Tribunal.Rules.BrokenRulesGiveOneError")
bool FRealmsBrokenRulesTest::RunTest(const FString& Parameters)
{
	FTestWorldWrapper Wrapper;
	if (!TestTrue(TEXT("A world is made"), Wrapper.CreateTestWorld(EWorldType::Game)))
	{
		return false;
	}
	FTribunalRuleFile File;
	File.Name = TEXT("broken.toml");
	File.Bytes.Add(static_cast<uint8>('['));

	AddExpectedError(TEXT("Tribunal is off in this world"));
	UTribunalSubsystem* Subsystem = Wrapper.GetTestWorld()->GetSubsystem<UTribunalSubsystem>();
	TestFalse(TEXT("It starts"), Subsystem->StartWithRules({File}, 1));
	FString Error;
	TestFalse(TEXT("It runs"), Subsystem->IsRunning(Error));
	TestTrue(TEXT("The error names the file"), Error.Contains(TEXT("broken.toml")));
	return true;
}

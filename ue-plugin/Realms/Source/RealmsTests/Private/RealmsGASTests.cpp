#include "AbilitySystemComponent.h"
#include "Engine/World.h"
#include "RealmsGASActor.h"
#include "RealmsTestWorld.h"
#include "TribunalActions.h"
#include "TribunalReads.h"
#include "UObject/UnrealType.h"

REALMS_TEST(FRealmsGASAttributeTest, "Tribunal.GAS.AnAttributeFollowsAndAWriteIsOverwritten")
bool FRealmsGASAttributeTest::RunTest(const FString& Parameters)
{
	FRealmsTestWorld Game;
	if (!Game.Start(*this))
	{
		return false;
	}
	ARealmsGASActor* Old = Game.GetWorld().SpawnActor<ARealmsGASActor>();
	const FGameplayAttribute OldHealth(FindFProperty<FProperty>(URealmsOldSet::StaticClass(), TEXT("OldHealth")));

	FTribunalResult Result;
	UTribunalActions::DealDamage(Old, 1.0, FName(), FTribunalContext(), Result);
	const float Health = static_cast<float>(UTribunalReads::GetCharacterValue(Old, TEXT("Health")));
	Game.Wait(0.1);
	TestTrue(TEXT("It has health"), Health > 1.0f);
	TestEqual(TEXT("The mirror"), Old->AbilitySystem->GetNumericAttribute(OldHealth), Health);

	AddExpectedError(TEXT("Something wrote 1 to"));
	Old->AbilitySystem->SetNumericAttributeBase(OldHealth, 1.0f);
	Game.Wait(0.1);
	TestEqual(TEXT("The mirror after a write"), Old->AbilitySystem->GetNumericAttribute(OldHealth), Health);
	TestEqual(TEXT("Tribunal's value after a write"),
		static_cast<float>(UTribunalReads::GetCharacterValue(Old, TEXT("Health"))), Health);
	return true;
}

REALMS_TEST(FRealmsGASTagTest, "Tribunal.GAS.ATagFollowsAndAWriteIsOverwritten")
bool FRealmsGASTagTest::RunTest(const FString& Parameters)
{
	FRealmsTestWorld Game;
	if (!Game.Start(*this))
	{
		return false;
	}
	ARealmsGASActor* Old = Game.GetWorld().SpawnActor<ARealmsGASActor>();
	const FGameplayTag Stunned = FGameplayTag::RequestGameplayTag(TEXT("State.Stunned"));

	FTribunalResult Result;
	UTribunalActions::ApplyEffect(Old, TEXT("Stun"), {}, FTribunalContext(), Result);
	Game.Wait(0.1);
	TestEqual(TEXT("The count while it is stunned"), Old->AbilitySystem->GetTagCount(Stunned), 1);
	UTribunalActions::RemoveEffect(Old, TEXT("Stun"), 0, false, FTribunalContext(), Result);
	Game.Wait(0.1);
	TestEqual(TEXT("The count after that"), Old->AbilitySystem->GetTagCount(Stunned), 0);

	AddExpectedError(TEXT("Something wrote 1 to"));
	Old->AbilitySystem->AddLooseGameplayTag(Stunned);
	Game.Wait(0.1);
	TestEqual(TEXT("The count after a write"), Old->AbilitySystem->GetTagCount(Stunned), 0);
	TestFalse(TEXT("The write reached Tribunal"), UTribunalReads::HoldsGameplayTag(Old, Stunned));
	return true;
}

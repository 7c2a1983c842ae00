#include "RealmsTestWorld.h"

#include "Engine/World.h"
#include "GameFramework/WorldSettings.h"
#include "RealmsGameMode.h"
#include "RealmsPlayerController.h"
#include "TribunalReads.h"

bool FRealmsTestWorld::Start(FAutomationTestBase& Test)
{
	if (!Test.TestTrue(TEXT("A world is made"), Wrapper.CreateTestWorld(EWorldType::Game)))
	{
		return false;
	}
	GetWorld().GetWorldSettings()->DefaultGameMode = ARealmsGameMode::StaticClass();
	if (!Test.TestTrue(TEXT("Play begins"), Wrapper.BeginPlayInTestWorld() && GetWorld().GetAuthGameMode()))
	{
		return false;
	}
	Player = GetWorld().SpawnActor<ARealmsPlayerController>();
	GetWorld().GetAuthGameMode()->RestartPlayer(Player);
	Wait(0.1);
	return Test.TestTrue(TEXT("The hero is ready"), Player->GetPawn() && UTribunalReads::IsCharacterReady(Player));
}

void FRealmsTestWorld::Wait(double Seconds)
{
	constexpr double FrameSeconds = 0.02;
	for (double Waited = 0.0; Waited < Seconds; Waited += FrameSeconds)
	{
		Wrapper.TickTestWorld(static_cast<float>(FrameSeconds));
	}
}

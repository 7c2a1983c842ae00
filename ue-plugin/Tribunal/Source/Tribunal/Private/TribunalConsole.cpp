#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "HAL/IConsoleManager.h"
#include "TribunalComponent.h"
#include "TribunalMirrorComponent.h"
#include "TribunalReads.h"
#include "TribunalSession.h"
#include "TribunalSubsystem.h"

// A command runs in the world where it is typed, so on a client it shows what that client is told.

namespace
{
void PrintLines(FOutputDevice& Output, const FString& Text)
{
	TArray<FString> Lines;
	Text.ParseIntoArrayLines(Lines);
	for (const FString& Line : Lines)
	{
		Output.Log(Line);
	}
}

/** The world's session. If there is none, it prints why. */
FTribunalSession* SessionForCommand(UWorld* World, FOutputDevice& Output)
{
	UTribunalSubsystem* Subsystem = World ? World->GetSubsystem<UTribunalSubsystem>() : nullptr;
	FString Error = TEXT("it runs only during play");
	if (!Subsystem || !Subsystem->IsRunning(Error))
	{
		PrintLines(Output, TEXT("Tribunal is off: ") + Error);
	}
	return FTribunalSession::Of(World);
}

/** The characters whose avatar or owner has the text in its name. With no text, all of them. */
TArray<AActor*> FindCharactersByName(const FTribunalSession& Session, const FString& Text)
{
	TArray<AActor*> Found;
	for (const uint64 Entity : Session.Roster.GetEntities())
	{
		AActor* Actor = Session.Roster.GetActor(Entity);
		const UTribunalComponent* Component = UTribunalReads::FindTribunalComponent(Actor);
		if (UTribunalReads::IsCharacterReady(Actor) &&
			(Text.IsEmpty() || Actor->GetName().Contains(Text) ||
				(Component && Component->GetOwner()->GetName().Contains(Text))))
		{
			Found.Add(Actor);
		}
	}
	return Found;
}

void RunInspect(const TArray<FString>& Arguments, UWorld* World, FOutputDevice& Output)
{
	const FTribunalSession* Session = SessionForCommand(World, Output);
	if (!Session)
	{
		return;
	}
	const TArray<AActor*> Characters = FindCharactersByName(*Session, FString::Join(Arguments, TEXT(" ")));
	for (const AActor* Actor : Characters)
	{
		PrintLines(Output, UTribunalReads::InspectCharacter(Actor));
	}
	if (Characters.IsEmpty())
	{
		Output.Log(TEXT("No character matches."));
	}
}

void RunMirrors(const TArray<FString>& Arguments, UWorld* World, FOutputDevice& Output)
{
	const TArray<FString> Lines = UTribunalMirrorComponent::ListMirrors(World);
	PrintLines(Output, Lines.IsEmpty() ? FString(TEXT("There are no mirrors.")) : FString::Join(Lines, TEXT("\n")));
}

const FAutoConsoleCommandWithWorldArgsAndOutputDevice InspectCommand(TEXT("Tribunal.Inspect"),
	TEXT("Tribunal.Inspect [part of an actor's name]: prints all that this machine knows of those characters."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateStatic(&RunInspect));

const FAutoConsoleCommandWithWorldArgsAndOutputDevice MirrorsCommand(TEXT("Tribunal.Mirrors"),
	TEXT("Lists the values that are mirrored into old variables, and for whom."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateStatic(&RunMirrors));
}

#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "HAL/IConsoleManager.h"
#include "TribunalComponent.h"
#include "TribunalMirrorComponent.h"
#include "TribunalReads.h"
#include "TribunalRecorder.h"
#include "TribunalReload.h"
#include "TribunalSession.h"
#include "TribunalStudies.h"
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

/** Asks a question, in which every character is called by its actor's name. Gives the answer or the error. */
FString AskWhy(FTribunalSession& Session, uint64 Entity, const FString& About, uint64 Target)
{
	const TArray<uint64> Entities = Session.Roster.GetEntities();
	TArray<TArray<ANSICHAR>> Texts;
	for (const uint64 Each : Entities)
	{
		const FString Name = GetNameSafe(Session.Roster.GetActor(Each));
		const FTCHARToUTF8 Utf8(*Name);
		Texts.AddDefaulted_GetRef().Append(reinterpret_cast<const ANSICHAR*>(Utf8.Get()), Utf8.Length());
	}
	TArray<TribunalName> Names;
	for (int32 Index = 0; Index < Entities.Num(); ++Index)
	{
		TribunalName Name = TribunalAbi::Sized<TribunalName>();
		Name.handle = Entities[Index];
		Name.text = Texts[Index].GetData();
		Name.length = static_cast<uint32_t>(Texts[Index].Num());
		Names.Add(Name);
	}
	const FTCHARToUTF8 AboutUtf8(*About);
	TribunalQuestion Question = TribunalAbi::Sized<TribunalQuestion>();
	Question.format = TRIBUNAL_FORMAT_TEXT;
	Question.entity = Entity;
	Question.target = Target;
	Question.about = reinterpret_cast<const char*>(AboutUtf8.Get());
	Question.about_length = static_cast<uint32_t>(AboutUtf8.Length());
	Question.names = Names.GetData();
	Question.name_count = static_cast<uint32_t>(Names.Num());
	const FString Answer = Session.Peer.ReceiveText(&FTribunalApi::tribunal_world_explain, &Question);
	return Answer.IsEmpty() ? Session.Peer.GetLastError() : Answer;
}

void RunExplain(const TArray<FString>& Arguments, UWorld* World, FOutputDevice& Output)
{
	FTribunalSession* Session = SessionForCommand(World, Output);
	if (!Session)
	{
		return;
	}
	if (!Session->Peer.IsAuthority())
	{
		Output.Log(TEXT("Only the server can explain. Tribunal.Inspect shows what this client is told."));
		return;
	}
	if (Arguments.IsEmpty())
	{
		Output.Log(TEXT("Say whom to explain, as in: Tribunal.Explain goblin death"));
		return;
	}
	const bool bHasTarget = Arguments.Num() >= 4 && Arguments[Arguments.Num() - 2] == FString(TEXT("on"));
	const TArray<AActor*> Characters = FindCharactersByName(*Session, Arguments[0]);
	const TArray<AActor*> Targets = bHasTarget ? FindCharactersByName(*Session, Arguments.Last()) : TArray<AActor*>();
	if (Characters.IsEmpty() || (bHasTarget && Targets.Num() != 1))
	{
		Output.Log(Characters.IsEmpty() ? TEXT("No character matches.") : TEXT("The target must match one character."));
		return;
	}
	TArray<FString> Words;
	for (int32 Index = 1; Index < Arguments.Num() - (bHasTarget ? 2 : 0); ++Index)
	{
		Words.Add(Arguments[Index]);
	}
	const uint64 Target = bHasTarget ? FTribunalRoster::EntityOf(Targets[0]) : 0;
	for (const AActor* Actor : Characters)
	{
		const FString Answer =
			AskWhy(*Session, FTribunalRoster::EntityOf(Actor), FString::Join(Words, TEXT(" ")), Target);
		PrintLines(Output, Actor->GetName() + TEXT(":\n") + Answer);
	}
}

void RunMirrors(const TArray<FString>& Arguments, UWorld* World, FOutputDevice& Output)
{
	const TArray<FString> Lines = UTribunalMirrorComponent::ListMirrors(World);
	PrintLines(Output, Lines.IsEmpty() ? FString(TEXT("There are no mirrors.")) : FString::Join(Lines, TEXT("\n")));
}

/** A command that only a server can carry out. It takes the words after its name, and gives what to print. */
template <FString (*Command)(FTribunalSession&, const FString&)>
void RunOnServer(const TArray<FString>& Arguments, UWorld* World, FOutputDevice& Output)
{
	if (FTribunalSession* Session = SessionForCommand(World, Output))
	{
		const FString Words = FString::Join(Arguments, TEXT(" "));
		PrintLines(Output,
			Session->Peer.IsAuthority() ? Command(*Session, Words) : FString(TEXT("Only the server can do this.")));
	}
}

FString FileNameFrom(const FString& Words)
{
	return Words.IsEmpty() ? FString(TEXT("World")) : Words;
}

FString RunSnapshot(FTribunalSession& Session, const FString& Words)
{
	return TribunalRecorder::SaveSnapshot(Session, FileNameFrom(Words));
}

FString RunRestore(FTribunalSession& Session, const FString& Words)
{
	return Session.Rewind.Restore(FileNameFrom(Words));
}

FString RunRecord(FTribunalSession& Session, const FString& Words)
{
	if (Words == FString(TEXT("stop")))
	{
		TribunalRecorder::Stop(Session);
		return TEXT("Recording has stopped.");
	}
	constexpr double UsualMinutes = 10.0;
	const double Minutes = Words.IsEmpty() ? UsualMinutes : FCString::Atod(*Words);
	if (!(Minutes > 0.0))
	{
		return TEXT("Give the minutes to keep, or 'stop'.");
	}
	TribunalRecorder::Start(Session, Minutes);
	return FString::Printf(TEXT("Keeping the last %.1f minutes. Tribunal.SaveRecording writes them."), Minutes);
}

FString RunSaveRecording(FTribunalSession& Session, const FString& Words)
{
	return TribunalRecorder::SaveRecording(Session, FileNameFrom(Words));
}

FString RunReplay(FTribunalSession& Session, const FString& Words)
{
	return TribunalRecorder::Replay(Session, FileNameFrom(Words));
}

FString RunReport(FTribunalSession& Session, const FString& Words)
{
	return TribunalStudies::Report(Session, FileNameFrom(Words));
}

FString RunCompare(FTribunalSession& Session, const FString& Words)
{
	return TribunalStudies::Compare(Session, FileNameFrom(Words));
}

FString RunToScenario(FTribunalSession& Session, const FString& Words)
{
	return TribunalStudies::ToScenario(Session, FileNameFrom(Words));
}

FString RunReload(FTribunalSession& Session, const FString& Words)
{
	return FTribunalReload::OnServer(Session);
}

const FAutoConsoleCommandWithWorldArgsAndOutputDevice SnapshotCommand(TEXT("Tribunal.Snapshot"),
	TEXT("Tribunal.Snapshot [name]: writes the server's whole world to Saved/Tribunal."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateStatic(&RunOnServer<&RunSnapshot>));

const FAutoConsoleCommandWithWorldArgsAndOutputDevice RestoreCommand(TEXT("Tribunal.Restore"),
	TEXT("Tribunal.Restore [name]: takes a standalone game back to its latest snapshot of that name."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateStatic(&RunOnServer<&RunRestore>));

const FAutoConsoleCommandWithWorldArgsAndOutputDevice RecordCommand(TEXT("Tribunal.Record"),
	TEXT("Tribunal.Record [minutes]: has the server keep its last minutes, 10 unless given. 'stop' ends that."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateStatic(&RunOnServer<&RunRecord>));

const FAutoConsoleCommandWithWorldArgsAndOutputDevice SaveRecordingCommand(TEXT("Tribunal.SaveRecording"),
	TEXT("Tribunal.SaveRecording [name]: writes what the server has kept to Saved/Tribunal."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateStatic(&RunOnServer<&RunSaveRecording>));

const FAutoConsoleCommandWithWorldArgsAndOutputDevice ReplayCommand(TEXT("Tribunal.Replay"),
	TEXT("Tribunal.Replay [name]: says whether a recording in Saved/Tribunal plays as it was recorded."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateStatic(&RunOnServer<&RunReplay>));

const FAutoConsoleCommandWithWorldArgsAndOutputDevice ReportCommand(TEXT("Tribunal.Report"),
	TEXT("Tribunal.Report [name]: draws a recording in Saved/Tribunal as a web page beside it."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateStatic(&RunOnServer<&RunReport>));

const FAutoConsoleCommandWithWorldArgsAndOutputDevice CompareCommand(TEXT("Tribunal.Compare"),
	TEXT("Tribunal.Compare [name]: says what the rules in play change in a recording in Saved/Tribunal."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateStatic(&RunOnServer<&RunCompare>));

const FAutoConsoleCommandWithWorldArgsAndOutputDevice ToScenarioCommand(TEXT("Tribunal.ToScenario"),
	TEXT("Tribunal.ToScenario [name]: writes a recording in Saved/Tribunal as a scenario beside it."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateStatic(&RunOnServer<&RunToScenario>));

const FAutoConsoleCommandWithWorldArgsAndOutputDevice BalanceCommand(TEXT("Tribunal.Balance"),
	TEXT("Tribunal.Balance [name]: fights as a balance file in Saved/Tribunal says, or else all archetypes in pairs."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateStatic(&RunOnServer<&TribunalStudies::Balance>));

const FAutoConsoleCommandWithWorldArgsAndOutputDevice ReloadCommand(TEXT("Tribunal.Reload"),
	TEXT("Reads the rules again on the server and its clients, and says what did not carry over."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateStatic(&RunOnServer<&RunReload>));

const FAutoConsoleCommandWithWorldArgsAndOutputDevice InspectCommand(TEXT("Tribunal.Inspect"),
	TEXT("Tribunal.Inspect [part of an actor's name]: prints all that this machine knows of those characters."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateStatic(&RunInspect));

const FAutoConsoleCommandWithWorldArgsAndOutputDevice ExplainCommand(TEXT("Tribunal.Explain"),
	TEXT(
		"Tribunal.Explain WHO [an attribute, a resource, an ability [on WHO], hit or death]: on the server, says why."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateStatic(&RunExplain));

const FAutoConsoleCommandWithWorldArgsAndOutputDevice MirrorsCommand(TEXT("Tribunal.Mirrors"),
	TEXT("Lists the values that are mirrored into old variables, and for whom."),
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate::CreateStatic(&RunMirrors));
}

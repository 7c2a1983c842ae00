#include "Runtime/TribunalSession.h"

#include "Components/TribunalLogin.h"
#include "Debug/TribunalRecorder.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "TribunalAvatarComponent.h"
#include "TribunalComponent.h"
#include "TribunalLog.h"
#include "TribunalSettings.h"
#include "TribunalSubsystem.h"

namespace
{
UTribunalSubsystem* SubsystemOf(const UObject* WorldContext)
{
	const UWorld* World = WorldContext ? WorldContext->GetWorld() : nullptr;
	return World ? World->GetSubsystem<UTribunalSubsystem>() : nullptr;
}
}

FTribunalSession* FTribunalSession::Of(const UObject* WorldContext)
{
	UTribunalSubsystem* Found = SubsystemOf(WorldContext);
	if (!Found)
	{
		return nullptr;
	}
	Found->StartOnce();
	return Found->Session && Found->Session->Peer.IsWorking() ? Found->Session.Get() : nullptr;
}

FTribunalSession* FTribunalSession::Find(const UObject* WorldContext)
{
	const UTribunalSubsystem* Found = SubsystemOf(WorldContext);
	return Found ? Found->Session.Get() : nullptr;
}

FTribunalSession::FTribunalSession(
	UTribunalSubsystem& InSubsystem, const TSharedPtr<FTribunalRuleSet>& Rules, uint64 Seed)
	: Peer(Rules, InSubsystem.GetWorld()->GetNetMode() != NM_Client, Seed)
	, Dispatcher(*this)
	, Broadcaster(*this)
	, Network(*this)
	, Rewind(*this)
	, Subsystem(InSubsystem)
{
	Peer.Call(&FTribunalApi::tribunal_advance, TribunalAbi::ToMicroseconds(GetWorld().GetTimeSeconds()), 0);
	if (!Peer.IsAuthority())
	{
		return;
	}
	Peer.Call(&FTribunalApi::tribunal_world_enable_pages);
	const double RecordMinutes = GetDefault<UTribunalSettings>()->RecordMinutes;
	if (RecordMinutes > 0.0)
	{
		TribunalRecorder::Start(*this, RecordMinutes);
	}
#if !UE_BUILD_SHIPPING
	// For Tribunal.Explain.
	constexpr int32 RememberedEntries = 8192;
	Peer.Call(&FTribunalApi::tribunal_world_keep_history, RememberedEntries);
#endif
}

UWorld& FTribunalSession::GetWorld() const
{
	return *Subsystem.GetWorld();
}

void FTribunalSession::Tick()
{
	Dispatcher.BeginFrame();
	for (const uint64 Entity : Registry.GetEntities())
	{
		NotePosition(Entity);
	}
	SendPositions();
	OnBeforeAdvance.Broadcast();
	Advance();
	const FSimpleMulticastDelegate Due = OnNextTick;
	OnNextTick = FSimpleMulticastDelegate();
	Due.Broadcast();
	if (bBodiesChanged)
	{
		bBodiesChanged = false;
		OnBodiesChanged.Broadcast();
	}
	Network.Tick();
}

void FTribunalSession::ResumeClock()
{
	TimeRewound = TribunalAbi::ToMicroseconds(GetWorld().GetTimeSeconds()) - Peer.GetTime();
}

uint64 FTribunalSession::GetWorldTime() const
{
	return TribunalAbi::ToMicroseconds(GetWorld().GetTimeSeconds()) - TimeRewound;
}

void FTribunalSession::Advance()
{
	// The core stops at each respawn, so that the new life begins at its exact time however long the frame is. When it
	// stops for any other reason it has done enough for one frame, and catches up in the next.
	const uint64 Time = GetWorldTime();
	bool bStoppedForRespawn = true;
	while (bStoppedForRespawn)
	{
		const TribunalStatus Status = Peer.Call(&FTribunalApi::tribunal_advance, Time, TRIBUNAL_STOP_AT_RESPAWN);
		const uint64 RespawnsBefore = Dispatcher.GetRespawnsDue();
		Dispatcher.Drain();
		bStoppedForRespawn = Status == TRIBUNAL_UNFINISHED && Dispatcher.GetRespawnsDue() != RespawnsBefore;
	}
}

void FTribunalSession::End()
{
	for (const uint64 Entity : Registry.GetEntities())
	{
		const TSharedPtr<FTribunalCharacterRecord> Record = Registry.Find(Entity);
		if (Record && Record->Component.IsValid())
		{
			Record->Component->Login->KeepForNextWorld(*this);
		}
		Broadcaster.UnlinkAll(Entity);
	}
}

void FTribunalSession::SetAvatar(uint64 Entity, UTribunalAvatarComponent& Avatar)
{
	bBodiesChanged = true;
	const TSharedPtr<FTribunalCharacterRecord> Record = Registry.Find(Entity);
	if (!Record || Record->GetAvatar() == &Avatar)
	{
		return;
	}
	UTribunalAvatarComponent* Previous = Record->GetAvatar();
	Registry.Link(Entity, Avatar);
	FTribunalNetwork::SetPublicView(Avatar, *Record);
	ReportPosition(Entity);
	if (Previous)
	{
		FTribunalNetwork::SetPublicView(*Previous, FTribunalCharacterRecord());
		Broadcaster.Unlink(*Previous);
	}
}

void FTribunalSession::WarnUnlessReplicated(const AActor& Actor) const
{
	if (!Actor.GetIsReplicated() && GetWorld().GetNetMode() != NM_Standalone)
	{
		UE_LOG(LogTribunal, Warning,
			TEXT("%s does not replicate, so clients will know nothing of it. Turn on Replicates."), *Actor.GetName());
	}
}

void FTribunalSession::TurnAway(const FString& Why)
{
	Peer.Fail(Why);
	Subsystem.OnTurnedAway.Broadcast(Why);
}

bool FTribunalSession::ChecksRange() const
{
	return Peer.IsAuthority() || GetDefault<UTribunalSettings>()->bCheckRangeOnClients;
}

void FTribunalSession::ReportPosition(uint64 Entity)
{
	NotePosition(Entity);
	SendPositions();
}

void FTribunalSession::NotePosition(uint64 Entity)
{
	const TSharedPtr<FTribunalCharacterRecord> Record = Registry.Find(Entity);
	const UTribunalAvatarComponent* Avatar = Record && Record->bReady ? Record->GetAvatar() : nullptr;
	if (!Avatar || !ChecksRange())
	{
		return;
	}
	const FVector Location = Avatar->GetOwner()->GetActorLocation();
	if (Record->Position.IsSet() && Record->Position.GetValue() == Location)
	{
		return;
	}
	Record->Position = Location;
	TribunalPosition Position = TribunalAbi::Sized<TribunalPosition>();
	Position.entity = Entity;
	Position.point = TribunalAbi::ToPoint(Location);
	UnsentPositions.Add(Position);
}

void FTribunalSession::SendPositions()
{
	if (!UnsentPositions.IsEmpty())
	{
		size_t Skipped = 0;
		Peer.Call(&FTribunalApi::tribunal_set_positions, UnsentPositions.GetData(), UnsentPositions.Num(), &Skipped);
		UnsentPositions.Reset();
	}
}

TribunalId FTribunalSession::FindIdOrWarn(TribunalKind Kind, FName Name)
{
	constexpr int32 MostWarnings = 256;
	const TribunalId Id = GetRules().FindId(Kind, Name);
	if (Id == 0 && UnknownNames.Num() < MostWarnings && !UnknownNames.Contains(Name))
	{
		UnknownNames.Add(Name);
		UE_LOG(LogTribunal, Warning, TEXT("A read gives nothing: %s."), *GetRules().DescribeUnknown(Kind, Name));
	}
	return Id;
}

FTribunalRefusal FTribunalSession::ToRefusal(const TribunalRefusal& Refusal) const
{
	FTribunalRefusal Converted;
	if (Refusal.reason == TRIBUNAL_REASON_NONE)
	{
		return Converted;
	}
	const FTribunalRuleSet& Rules = GetRules();
	Converted.Reason = static_cast<ETribunalReason>(Refusal.reason);
	Converted.Amount = Refusal.amount;
	Converted.Message = TribunalAbi::ReceiveText(Rules.GetApi().tribunal_describe_refusal, Rules.GetHandle(), &Refusal);
	switch (Refusal.detail)
	{
	case TRIBUNAL_DETAIL_TAG:
	case TRIBUNAL_DETAIL_MISSING_TAG:
		Converted.Name = Rules.GetName(TRIBUNAL_KIND_TAG, Refusal.id);
		break;
	case TRIBUNAL_DETAIL_SHORT:
		Converted.Name = Rules.GetName(TRIBUNAL_KIND_RESOURCE, Refusal.id);
		break;
	case TRIBUNAL_DETAIL_PARAM:
		Converted.Name = Rules.GetName(TRIBUNAL_KIND_PARAM, Refusal.id);
		break;
	case TRIBUNAL_DETAIL_TIME_LEFT:
		Converted.Amount = TribunalAbi::ToSeconds(Refusal.time_left_us);
		break;
	default:
		break;
	}
	return Converted;
}

FTribunalAim FTribunalSession::ToAim(const TribunalAim& Aim) const
{
	FTribunalAim Converted;
	if (Aim.kind == TRIBUNAL_AIM_ENTITY)
	{
		Converted.Kind = ETribunalAimKind::Actor;
		Converted.Actor = Registry.GetActor(Aim.entity);
	}
	else if (Aim.kind == TRIBUNAL_AIM_POINT)
	{
		Converted.Kind = ETribunalAimKind::Vector;
		Converted.Vector = FVector(Aim.point.x, Aim.point.y, Aim.point.z);
	}
	return Converted;
}

FTribunalHandle FTribunalSession::ToHandle(uint64 Handle)
{
	FTribunalHandle Converted;
	Converted.Bits = static_cast<int64>(Handle);
	return Converted;
}

#pragma once

#include "CoreMinimal.h"
#include "Abi/TribunalPeer.h"
#include "Debug/TribunalRewind.h"
#include "Runtime/TribunalBroadcaster.h"
#include "Runtime/TribunalDispatcher.h"
#include "Runtime/TribunalNetwork.h"
#include "Runtime/TribunalRegistry.h"
#include "TribunalTypes.h"

class UTribunalSubsystem;
class UWorld;

/** Tribunal, running in one world. It ties its parts together, and the subsystem owns it. */
class FTribunalSession
{
public:
	/** The session of the object's world, started if need be. Null if Tribunal does not work there. */
	static FTribunalSession* Of(const UObject* WorldContext);

	/** The same without starting one, and even if it has failed: for cleaning up. */
	static FTribunalSession* Find(const UObject* WorldContext);

	FTribunalSession(UTribunalSubsystem& InSubsystem, const TSharedPtr<FTribunalRuleSet>& Rules, uint64 Seed);
	UE_NONCOPYABLE(FTribunalSession);

	void Tick();

	/** Where the next tick will take the core's clock, in microseconds. */
	uint64 GetWorldTime() const;

	/** Has the core's clock go on from where a restore has put it. */
	void ResumeClock();

	/** Ends the characters whose actors outlive the world, as a player state does in seamless travel. */
	void End();

	/** Server: makes this the one body that hears a character's events and carries its public view. */
	void SetAvatar(uint64 Entity, UTribunalAvatarComponent& Avatar);

	/** Server: logs it if clients will never hear of this actor. */
	void WarnUnlessReplicated(const AActor& Actor) const;

	/** Client: stops for good, and tells the game why it cannot play on this server. */
	void TurnAway(const FString& Why);

	/** Whether this machine judges range, and so tells the core where characters are. */
	bool ChecksRange() const;

	/** Tells the core where a character's avatar is, if it has moved. */
	void ReportPosition(uint64 Entity);

	/** The id of a name that a read was given. One that the rules lack gives 0, and is logged once. */
	TribunalId FindIdOrWarn(TribunalKind Kind, FName Name);

	FTribunalRefusal ToRefusal(const TribunalRefusal& Refusal) const;
	FTribunalAim ToAim(const TribunalAim& Aim) const;
	static FTribunalHandle ToHandle(uint64 Handle);

	UTribunalSubsystem& GetSubsystem() const { return Subsystem; }
	UWorld& GetWorld() const;
	const FTribunalRuleSet& GetRules() const { return Peer.GetRules(); }

	FTribunalPeer Peer;
	FTribunalRegistry Registry;
	FTribunalDispatcher Dispatcher;
	FTribunalBroadcaster Broadcaster;
	FTribunalNetwork Network;
	FTribunalRewind Rewind;

	/** A character has a new body or a new life, so it may overlap something that has not seen it. Once a frame. */
	FSimpleMulticastDelegate OnBodiesChanged;
	bool bBodiesChanged = false;

	/** Client: it has new rules and knows nothing, so each component gives its view again. */
	FSimpleMulticastDelegate OnReplicaRestarted;

	/** Whether any actor's state has been parked in this world. */
	bool bHasParked = false;
	/** The paths of placed actors that have been destroyed. */
	TSet<FString> DestroyedActors;

	/** Each binding is called once, when the clock has next moved. */
	FSimpleMulticastDelegate OnNextTick;

	/** Once a frame, before the clock moves: the time to report what has moved. */
	FSimpleMulticastDelegate OnBeforeAdvance;

private:
	void Advance();
	void NotePosition(uint64 Entity);
	void SendPositions();

	UTribunalSubsystem& Subsystem;
	TSet<FName> UnknownNames;
	/** Those that have been noted, so that a frame's go to the core in one call. */
	TArray<TribunalPosition> UnsentPositions;
	/** How far restores have put the core's clock behind the world's, in microseconds. */
	uint64 TimeRewound = 0;
};

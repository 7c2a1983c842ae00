#pragma once

#include "CoreMinimal.h"
#include "TribunalPacket.h"
#include "UObject/WeakObjectPtr.h"

class FTribunalSession;
class UTribunalAvatarComponent;
class UTribunalComponent;
class UWorld;

/** Moves the core's bytes to and from the components that Unreal replicates. It reads none of them. */
class FTribunalNetwork
{
public:
	/** How long an actor outlasts its character or pickup, so that its last view can arrive. */
	static constexpr float LastViewSeconds = 1.0f;

	explicit FTribunalNetwork(FTribunalSession& InSession);
	~FTribunalNetwork();
	UE_NONCOPYABLE(FTribunalNetwork);

	/** Sends what this frame has changed. */
	void Tick();

	/** Server: makes this avatar the one that carries a character's public view, or with no bytes, ends that. */
	static void SetPublicView(UTribunalAvatarComponent& Avatar, const TArray<uint8>& Bytes);
	/** Server: checks the handshake of the client that owns the component, and lets it control the character. */
	void Admit(UTribunalComponent& Component, const FTribunalPacket& Hello);
	void ReceiveIntent(const UTribunalComponent& Component, const FTribunalPacket& Intent);

	/** Client: a player state that may turn out to be this client's own. */
	void AddPlayer(UTribunalComponent& Component);
	/** Client: gives the subject of a view or of cues, or 0 if they were not taken. */
	uint64 Apply(const FTribunalPacket& Packet);
	void SendIntents();
	/** Client: its connection was dropped, and it has a new replica. */
	void SayHelloAgain() { OwnPlayer.Reset(); }
	/** Client: the owner of this character is gone. */
	void Forget(uint64 Entity);

private:
	void PublishUpdates();
	void Publish(uint32 Channel, uint64 Subject, const FTribunalPacket& Packet);
	void SayHello();
	void ForgetUnseen();
	void HandleReplayScrub(UWorld* ScrubbedWorld);

	FTribunalSession& Session;
	TArray<TWeakObjectPtr<UTribunalComponent>> Players;
	/** The component through which this client has said hello, and sends its intents. */
	TWeakObjectPtr<UTribunalComponent> OwnPlayer;
	FDelegateHandle ScrubHandle;
	bool bWarnedOfBadBytes = false;
};

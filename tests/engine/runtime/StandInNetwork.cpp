#include "StandInNetwork.h"

#include "Engine/LocalPlayer.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"
#include "Net/UnrealNetwork.h"
#include "StandInProcess.h"
#include "UObject/UObjectIterator.h"

namespace StandIn
{
static AActor& ActorOf(UObject& Object)
{
	UActorComponent* Component = Cast<UActorComponent>(&Object);
	return Component ? *Component->GetOwner() : *CastChecked<AActor>(&Object);
}

static void RunOn(UObject* Object, const char* Name, const FValue& Arguments = {})
{
	FValue Results;
	if (IsValid(Object))
	{
		Object->GetClass()->StandInType->FindFunction(Name)->Invoke(Object, Arguments, Results);
	}
}

void SendRpc(UObject* Self, const char* Name, const FValue& Arguments)
{
	const FFunction& Function = *Self->GetClass()->StandInType->FindFunction(Name);
	UNetConnection* Owning = ActorOf(*Self).GetNetConnection();
	const bool bOnClient = Self->GetWorld()->GetNetMode() == NM_Client;
	const bool bLeaves =
		bOnClient ? Function.Route == FFunction::Server : Function.Route == FFunction::Client && Owning;
	if (bLeaves && Owning)
	{
		Owning->SendRpc(*Self, Function, Arguments);
	}
	else if (bLeaves)
	{
		WriteLog(ELogVerbosity::Warning, TEXT("no owning connection for ") + ToString(Name));
	}
	else
	{
		if (Function.Route == FFunction::NetMulticast && !bOnClient)
		{
			for (UNetConnection* Connection : UNetConnection::Of(Self->GetWorld()))
			{
				Connection->SendRpc(*Self, Function, Arguments);
			}
		}
		RunOn(Self, Name, Arguments);
	}
}
}

TArray<UNetConnection*> UNetConnection::Of(const UWorld* World)
{
	TArray<UNetConnection*> Connections;
	for (UObject* Object : StandIn::ObjectsOf(StaticClass()))
	{
		UNetConnection* Connection = Cast<UNetConnection>(Object);
		if (Connection->Server == World || Connection->Client == World)
		{
			Connections.Add(Connection);
		}
	}
	return Connections;
}

UObject* UNetConnection::CopyOf(UObject* Original) const
{
	const auto Found = Copies.find(StandIn::NumberOf(Original));
	return Found == Copies.end() ? nullptr : StandIn::FindLive(Found->second);
}

bool UNetConnection::IsLost()
{
	Seed = static_cast<int64>(static_cast<uint64>(Seed) * 6364136223846793005ull + 1442695040888963407ull);
	return static_cast<double>(static_cast<uint64>(Seed) >> 40) < Loss * (1 << 24);
}

bool UNetConnection::Send(std::deque<FMessage>& Queue, bool bIsReliable, const std::function<void()>& Deliver)
{
	double Arrives = StandIn::Process().Seconds + Latency;
	while (IsLost())
	{
		if (!bIsReliable)
		{
			return false;
		}
		check(Loss < 1.0);
		Arrives += 2.0 * Latency;
	}
	Queue.push_back({Arrives, Deliver});
	return true;
}

void UNetConnection::SendRpc(UObject& Object, const StandIn::FFunction& Function, const StandIn::FValue& Arguments)
{
	const char* Name = Function.Name;
	const uint32 Actor = StandIn::ActorOf(Object).StandInNumber;
	if (Function.Route == StandIn::FFunction::Server)
	{
		const auto OriginalOf = [this](uint32 Copy)
		{
			const auto Found =
				std::find_if(Copies.begin(), Copies.end(), [Copy](const auto& Pair) { return Pair.second == Copy; });
			return Found == Copies.end() ? 0 : Found->first;
		};
		Send(Channels[OriginalOf(Actor)].ToServer, Function.bIsReliable,
			[this, Name, Arguments, Original = OriginalOf(Object.StandInNumber)]()
			{
				UObject* Target = StandIn::FindLive(Original);
				StandIn::RunOn(
					Target && StandIn::ActorOf(*Target).GetNetConnection() == this ? Target : nullptr, Name, Arguments);
			});
		return;
	}

	FChannel& Channel = Channels[Actor];
	const auto Deliver = [this, Name, Arguments, Original = Object.StandInNumber]()
	{ StandIn::RunOn(StandIn::FindLive(Copies[Original]), Name, Arguments); };
	constexpr size_t MulticastsInUpdate = 2;
	if (Function.Route == StandIn::FFunction::NetMulticast && !Function.bIsReliable)
	{
		if (Channel.bIsOpen && Channel.Multicasts.size() < MulticastsInUpdate)
		{
			Channel.Multicasts.push_back(Deliver);
		}
	}
	else if (Channel.bIsOpen)
	{
		Send(Channel.ToClient, Function.bIsReliable, Deliver);
	}
}

bool UNetConnection::IsRelevant(const AActor* Actor) const
{
	const bool bIsAnothersController = Cast<APlayerController>(Actor) && Actor != Controller;
	return Actor && Actor->GetIsReplicated() && !bIsAnothersController &&
		!Withheld.Contains(StandIn::ToString(Actor->GetClass()->StandInName));
}

void UNetConnection::Replicate(UWorld& World)
{
	const TArray<UNetConnection*> Connections = Of(&World);
	for (UNetConnection* Connection : Connections)
	{
		Connection->CloseChannels();
	}
	for (AActor* Actor : World.StandInActors)
	{
		const bool bIsDue = Actor->StandInNextNetUpdate <= World.GetTimeSeconds();
		if (bIsDue)
		{
			Actor->StandInNextNetUpdate = World.GetTimeSeconds() + 1.0 / Actor->GetNetUpdateFrequency();
		}
		for (UNetConnection* Connection : Connections)
		{
			if (Connection->IsRelevant(Actor) && (bIsDue || !Connection->Channels[Actor->StandInNumber].bIsOpen))
			{
				Connection->SendUpdate(*Actor);
			}
		}
	}
}

void UNetConnection::CloseChannels()
{
	// What had not been sent by then is never sent. A client cannot tell destruction from a loss of relevancy.
	for (auto& Entry : Channels)
	{
		FChannel& Channel = Entry.second;
		if (Channel.bIsOpen && !IsRelevant(Cast<AActor>(StandIn::FindLive(Entry.first))))
		{
			Channel.bIsOpen = false;
			Channel.Sent.clear();
			Channel.Multicasts.clear();
			Send(Channel.ToClient, true,
				[this, Original = Entry.first]()
				{
					if (AActor* Copy = Cast<AActor>(StandIn::FindLive(Copies[Original])))
					{
						Copy->Destroy();
					}
				});
		}
	}
}

UNetConnection::FPart UNetConnection::FindChanges(UObject& Object, const AActor& Actor, FChannel& Channel)
{
	FPart Part = {Object.StandInNumber, Object.GetClass(), Object.GetName(), {}};
	TArray<FLifetimeProperty> Replicated;
	Object.GetLifetimeReplicatedProps(Replicated);
	for (const FLifetimeProperty& Lifetime : Replicated)
	{
		const FProperty& Property = *Part.Class->StandInType->FindProperty(Lifetime.StandInName);
		check(Property.bStandInReplicates);
		if (Withheld.Contains(StandIn::ToString(Lifetime.StandInName)) ||
			(Lifetime.StandInCondition == COND_OwnerOnly && Actor.GetNetConnection() != this))
		{
			continue;
		}
		const StandIn::FValue Value = Property.StandInConversion->Write(Property.StandInAddress(&Object));
		FSent& Sent = Channel.Sent[{Part.Original, Lifetime.StandInName}];
		const bool bWasLost = Sent.LossNoticedAt.IsSet() && Sent.LossNoticedAt.GetValue() <= StandIn::Process().Seconds;
		if (bWasLost || !(Sent.Value == Value))
		{
			Sent = {Value, {}};
			Part.Properties.Add(Lifetime.StandInName, Value);
		}
	}
	return Part;
}

void UNetConnection::SendUpdate(AActor& Actor)
{
	FChannel& Channel = Channels[Actor.StandInNumber];
	std::vector<FPart> Parts = {FindChanges(Actor, Actor, Channel)};
	for (UActorComponent* Component : Actor.StandInComponents)
	{
		if (Component->GetIsReplicated())
		{
			Parts.push_back(FindChanges(*Component, Actor, Channel));
		}
	}
	const auto Multicasts = std::exchange(Channel.Multicasts, {});
	if (Multicasts.empty() &&
		std::all_of(Parts.begin(), Parts.end(), [](const FPart& Part) { return Part.Properties.Items.empty(); }))
	{
		return;
	}

	const bool bOpens = !std::exchange(Channel.bIsOpen, true);
	const auto Deliver = [this, Parts, Multicasts]()
	{
		ReceiveUpdate(Parts);
		for (const auto& Multicast : Multicasts)
		{
			Multicast();
		}
	};
	if (!Send(Channel.ToClient, bOpens, Deliver))
	{
		for (const FPart& Part : Parts)
		{
			for (const StandIn::FValue& Lost : Part.Properties.Items)
			{
				Channel.Sent[{Part.Original, Lost.Key}].LossNoticedAt = StandIn::Process().Seconds + 2.0 * Latency;
			}
		}
	}
}

UObject* UNetConnection::MakeCopy(const FPart& Part, AActor* ActorCopy)
{
	if (!ActorCopy)
	{
		AActor* Spawned = Client->StandInSpawn(Part.Class, nullptr);
		if (APlayerController* Own = Cast<APlayerController>(Spawned))
		{
			Own->StandInConnection = this;
			Own->StandInLocalPlayer = NewObject<ULocalPlayer>();
		}
		return Spawned;
	}
	const auto* Default = ActorCopy->StandInComponents.FindByPredicate(
		[&Part](const UActorComponent* Component) { return Component->GetName() == Part.Name; });
	if (Default)
	{
		return Default->Get();
	}
	UActorComponent* Added = NewObject<UActorComponent>(ActorCopy, Part.Class);
	Added->RegisterComponent();
	return Added;
}

const char* UNetConnection::SetProperty(UObject& Copy, const StandIn::FValue& Value)
{
	StandIn::FValue Local = Value;
	Unresolved.erase({Copy.StandInNumber, Value.Key});
	if (Value.Kind == StandIn::FValue::EKind::Object)
	{
		Local = StandIn::FValue::OfObject(StandIn::FindLive(Copies[static_cast<uint32>(Value.Integer)]), true);
		if (Local.Kind == StandIn::FValue::EKind::Null)
		{
			Unresolved[{Copy.StandInNumber, Value.Key}] = Value;
		}
	}
	const FProperty& Property = *Copy.GetClass()->StandInType->FindProperty(Value.Key);
	void* Address = Property.StandInAddress(&Copy);
	const bool bChanges = !(Property.StandInConversion->Write(Address) == Local);
	Property.StandInConversion->Read(Local, Address);
	return bChanges ? Property.StandInNotify : nullptr;
}

void UNetConnection::ReceiveUpdate(const std::vector<FPart>& Parts)
{
	// Every property is set before any notify is called, and those come before a new actor begins play.
	AActor* ActorCopy = nullptr;
	std::vector<std::pair<UObject*, const char*>> Notifies;
	for (const FPart& Part : Parts)
	{
		UObject* Copy = StandIn::FindLive(Copies[Part.Original]);
		Copy = Copy ? Copy : MakeCopy(Part, ActorCopy);
		Copies[Part.Original] = Copy->StandInNumber;
		ActorCopy = &StandIn::ActorOf(*Copy);
		for (const StandIn::FValue& Value : Part.Properties.Items)
		{
			if (const char* Notify = SetProperty(*Copy, Value))
			{
				Notifies.push_back({Copy, Notify});
			}
		}
	}
	for (const auto& Notify : Notifies)
	{
		StandIn::RunOn(Notify.first, Notify.second);
	}
	if (IsValid(ActorCopy))
	{
		ActorCopy->StandInFinishSpawning();
	}
}

void UNetConnection::RetryUnresolved()
{
	for (const auto& Entry : std::exchange(Unresolved, {}))
	{
		UObject* Copy = StandIn::FindLive(Entry.first.first);
		if (const char* Notify = Copy ? SetProperty(*Copy, Entry.second) : nullptr)
		{
			StandIn::RunOn(Copy, Notify);
		}
	}
}

void UNetConnection::Receive(const UWorld& World)
{
	const bool bIsClient = &World == Client;
	for (auto& Entry : Channels)
	{
		std::deque<FMessage>& Queue = bIsClient ? Entry.second.ToClient : Entry.second.ToServer;
		while (!Queue.empty() && Queue.front().Arrives <= StandIn::Process().Seconds)
		{
			const FMessage Message = Queue.front();
			Queue.pop_front();
			Message.Deliver();
		}
	}
	if (bIsClient)
	{
		RetryUnresolved();
	}
}

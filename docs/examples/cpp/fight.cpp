// A knight and a troll fight to the death through Tribunal's shared library.
// Usage: fight RULES.toml

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>

#include "tribunal.h"

// Calls a function that writes text, again with more room if need be.
template <typename Call>
static std::string Text(Call Write)
{
	std::string Result(128, '\0');
	size_t Length = 0;
	if (Write(Result.data(), Result.size(), &Length) == TRIBUNAL_SHORT_BUFFER)
	{
		Result.resize(Length);
		Write(Result.data(), Result.size(), &Length);
	}
	Result.resize(Length);
	return Result;
}

// Stops at an error. Otherwise gives whether there was a result.
static bool Check(TribunalStatus Status)
{
	if (Status >= TRIBUNAL_ERROR_NULL_POINTER)
	{
		std::fprintf(stderr, "%s\n", Text(tribunal_last_error).c_str());
		std::exit(1);
	}
	return Status == TRIBUNAL_OK;
}

template <typename Struct>
static Struct Sized()
{
	Struct Value{};
	Value.size = sizeof Value;
	return Value;
}

static void AddFile(TribunalLoader* Loader, TribunalSourceKind Kind, const std::string& Path)
{
	std::ifstream File(Path, std::ios::binary);
	if (!File)
	{
		std::fprintf(stderr, "cannot read %s\n", Path.c_str());
		std::exit(1);
	}
	const std::string Bytes(std::istreambuf_iterator<char>(File), {});
	Check(tribunal_loader_add(
		Loader, Kind, Path.data(), Path.size(), reinterpret_cast<const uint8_t*>(Bytes.data()), Bytes.size()));
}

static TribunalRules* Load(const std::string& Path)
{
	TribunalLoader* Loader = nullptr;
	Check(tribunal_loader_new(&Loader));
	AddFile(Loader, TRIBUNAL_SOURCE_RULES, Path);
	const auto Wanted = [&](auto... Buffer) { return tribunal_loader_wanted(Loader, Buffer...); };
	for (std::string Import = Text(Wanted); !Import.empty(); Import = Text(Wanted))
	{
		AddFile(Loader, TRIBUNAL_SOURCE_IMPORT, Import);
	}
	TribunalRules* Rules = nullptr;
	Check(tribunal_loader_load(Loader, &Rules));
	tribunal_loader_free(Loader);
	return Rules;
}

static TribunalId Find(const TribunalRules* Rules, TribunalKind Kind, std::string_view Name)
{
	TribunalId Id = 0;
	Check(tribunal_rules_find(Rules, Kind, Name.data(), Name.size(), &Id));
	return Id;
}

static TribunalName Spawn(
	TribunalPeer* World, const TribunalRules* Rules, std::string_view Archetype, TribunalHostId Actor)
{
	auto Request = Sized<TribunalRequest>();
	Request.kind = TRIBUNAL_REQUEST_SPAWN;
	Request.id = Find(Rules, TRIBUNAL_KIND_ARCHETYPE, Archetype);
	Request.owner = Request.host = Actor;
	auto Outcome = Sized<TribunalOutcome>();
	Check(tribunal_execute(World, &Request, &Outcome));

	auto Fighter = Sized<TribunalName>();
	Fighter.handle = Outcome.handle;
	Fighter.text = Archetype.data();
	Fighter.length = static_cast<uint32_t>(Archetype.size());
	return Fighter;
}

// A refusal is no error: the ability is on cooldown, or its owner is out of breath.
static void Attack(TribunalPeer* World, TribunalId Input, TribunalHandle Attacker, TribunalHandle Target)
{
	auto Request = Sized<TribunalRequest>();
	Request.kind = TRIBUNAL_REQUEST_ACTIVATE;
	Request.entity = Attacker;
	Request.input = Input;
	Request.aim.kind = TRIBUNAL_AIM_ENTITY;
	Request.aim.entity = Target;
	auto Outcome = Sized<TribunalOutcome>();
	Check(tribunal_execute(World, &Request, &Outcome));
}

int main(int ArgumentCount, char** Arguments)
{
	if (ArgumentCount != 2 || tribunal_abi_version() != TRIBUNAL_ABI_VERSION)
	{
		std::fprintf(stderr, "usage: fight RULES.toml, with a library of ABI version %d\n", TRIBUNAL_ABI_VERSION);
		return 2;
	}
	TribunalRules* Rules = Load(Arguments[1]);
	const auto Options = Sized<TribunalPeerOptions>();
	TribunalPeer* World = nullptr;
	Check(tribunal_peer_new(Rules, &Options, &World));

	const TribunalName Fighters[] = {Spawn(World, Rules, "Knight", 1), Spawn(World, Rules, "Troll", 2)};
	const TribunalId Input = Find(Rules, TRIBUNAL_KIND_INPUT, "Attack");
	const auto Describe = [&](auto... Buffer) { return tribunal_describe_event(World, Fighters, 2, Buffer...); };

	bool bSomeoneDied = false;
	for (uint64_t NowUs = 0; !bSomeoneDied && NowUs < 60'000'000; NowUs += 50'000)
	{
		Check(tribunal_advance(World, NowUs, 0));
		Attack(World, Input, Fighters[0].handle, Fighters[1].handle);
		Attack(World, Input, Fighters[1].handle, Fighters[0].handle);
		for (auto Event = Sized<TribunalEvent>(); Check(tribunal_poll_event(World, &Event));)
		{
			std::printf("%5.2fs  %s\n", static_cast<double>(Event.time_us) / 1e6, Text(Describe).c_str());
			bSomeoneDied |= Event.kind == TRIBUNAL_EVENT_DIED;
		}
	}
	const TribunalId Health = Find(Rules, TRIBUNAL_KIND_RESOURCE, "Health");
	for (const TribunalName& Fighter : Fighters)
	{
		double Left = 0;
		Check(tribunal_read_value(World, Fighter.handle, TRIBUNAL_READ_RESOURCE, Health, &Left));
		std::printf("%.*s has %g Health\n", static_cast<int>(Fighter.length), Fighter.text, Left);
	}
	tribunal_peer_free(World);
	tribunal_rules_free(Rules);
}

#pragma once

enum ENetMode
{
	NM_Standalone,
	NM_DedicatedServer,
	NM_ListenServer,
	NM_Client
};

enum ELevelTick
{
	LEVELTICK_All
};

enum ETickingGroup
{
	TG_DuringPhysics,
	TG_PostUpdateWork
};

struct FActorComponentTickFunction
{
	bool bCanEverTick = false;
	ETickingGroup TickGroup = TG_DuringPhysics;
};

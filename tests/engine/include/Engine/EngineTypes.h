#pragma once

namespace EEndPlayReason // [CES]
{
enum Type
{
	Destroyed,
	LevelTransition
};
}

namespace EWorldType // [ALS]
{
enum Type
{
	Game,
	Editor,
	PIE
};
}

namespace ECollisionEnabled // [ALS]
{
enum Type
{
	NoCollision,
	QueryAndPhysics
};
}

namespace EComponentMobility // [CES]
{
enum Type
{
	Movable
};
}

enum class ESpawnActorCollisionHandlingMethod // [GASD]
{
	Undefined,
	AdjustIfPossibleButAlwaysSpawn
};

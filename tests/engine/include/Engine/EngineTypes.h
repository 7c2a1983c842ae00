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

// Cesium.
namespace EComponentMobility
{
enum Type
{
	Movable
};
}

// GASDocumentation.
enum class ESpawnActorCollisionHandlingMethod
{
	Undefined,
	AdjustIfPossibleButAlwaysSpawn
};

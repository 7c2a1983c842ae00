#pragma once

namespace EEndPlayReason
{
enum Type
{
	Destroyed,
	LevelTransition
};
}

namespace EWorldType
{
enum Type
{
	Game,
	Editor,
	PIE
};
}

namespace ECollisionEnabled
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

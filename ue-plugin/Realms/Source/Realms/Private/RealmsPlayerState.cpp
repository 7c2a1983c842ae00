#include "RealmsPlayerState.h"

#include "RealmsCharacter.h"
#include "TribunalComponent.h"

ARealmsPlayerState::ARealmsPlayerState()
{
	// The game mode chooses the archetype, before the first pawn.
	Tribunal = CreateDefaultSubobject<UTribunalComponent>(TEXT("Tribunal"));
	Tribunal->StartingTeam = ARealmsCharacter::HeroTeam;
}

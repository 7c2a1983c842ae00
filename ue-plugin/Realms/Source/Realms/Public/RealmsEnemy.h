#pragma once

#include "CoreMinimal.h"
#include "RealmsCharacter.h"
#include "RealmsEnemy.generated.h"

class UTribunalComponent;

/** Walks up to the nearest hero in sight, and uses whichever of its abilities the rules allow. */
UCLASS()
class REALMS_API ARealmsEnemy : public ARealmsCharacter
{
	GENERATED_BODY()

public:
	ARealmsEnemy();

	/** Server: makes an enemy of one of the rules' archetypes. */
	static ARealmsEnemy* Spawn(UWorld& World, FName Archetype, const FVector& Location);

	virtual void Tick(float DeltaSeconds) override;

protected:
	virtual void BeginPlay() override;

private:
	void Attack(AActor& Victim);

	UFUNCTION()
	void HandleLootDue(const FTribunalDeathEvent& Event);

	UPROPERTY()
	TObjectPtr<UTribunalComponent> Tribunal;
};

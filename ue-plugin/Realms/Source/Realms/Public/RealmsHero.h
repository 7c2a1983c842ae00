#pragma once

#include "CoreMinimal.h"
#include "RealmsCharacter.h"
#include "RealmsHero.generated.h"

class UTribunalInputComponent;
class UTribunalInteractorComponent;
class UTribunalTargetComponent;

/** A player's pawn, for one life. The character itself belongs to the player state. */
UCLASS()
class REALMS_API ARealmsHero : public ARealmsCharacter
{
	GENERATED_BODY()

public:
	ARealmsHero();

	/** Whom the next press aims at. Only the local player's hero has anyone. */
	AActor* GetAimTarget() const;

	virtual void Tick(float DeltaSeconds) override;
	virtual void CalcCamera(float DeltaTime, FMinimalViewInfo& OutResult) override;
	virtual FRotator GetBaseAimRotation() const override;

protected:
	virtual void SetupPlayerInputComponent(UInputComponent* PlayerInputComponent) override;

private:
	AActor* FindMostHurtHero() const;

	UPROPERTY()
	TObjectPtr<UTribunalInputComponent> Intents;

	UPROPERTY()
	TObjectPtr<UTribunalInteractorComponent> Interactor;

	/** Lets an ally revive it. */
	UPROPERTY()
	TObjectPtr<UTribunalTargetComponent> Revival;
};

#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "TribunalEvents.h"
#include "RealmsPickup.generated.h"

class UTribunalPickupComponent;

/** A potion or some food. The component does the collecting, the hiding and the coming back. */
UCLASS()
class REALMS_API ARealmsPickup : public AActor
{
	GENERATED_BODY()

public:
	ARealmsPickup();

	/** Server: lays down one of the rules' pickups. */
	static ARealmsPickup* Spawn(UWorld& World, FName Kind, const FVector& Location);

	/** Its name in the rules, on any machine. None while it is not there. */
	FName GetShownKind() const { return ShownKind; }

protected:
	virtual void BeginPlay() override;

private:
	UFUNCTION()
	void HandleAvailabilityChanged(const FTribunalPickupEvent& Event);

	UPROPERTY()
	TObjectPtr<UTribunalPickupComponent> Pickup;

	FName ShownKind;
};

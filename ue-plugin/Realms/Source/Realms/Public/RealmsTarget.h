#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "TribunalInteractionTypes.h"
#include "RealmsTarget.generated.h"

class UTribunalTargetComponent;

/** A chest, a shrine, a lever or a gate. The rules say what it does; this only shows it and hands out the loot. */
UCLASS()
class REALMS_API ARealmsTarget : public AActor
{
	GENERATED_BODY()

public:
	ARealmsTarget();

	/** Server: puts up one of the rules' targets. */
	static void Spawn(UWorld& World, FName InKind, const FVector& Location);

	/** Its kind and its variant, on any machine. */
	FString Describe() const;

protected:
	virtual void BeginPlay() override;

private:
	UFUNCTION()
	void HandleRaised(const FTribunalTargetEvent& Event);

	UPROPERTY()
	TObjectPtr<UTribunalTargetComponent> Target;
};

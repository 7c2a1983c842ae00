#pragma once

#include "Engine/EngineBaseTypes.h"
#include "Engine/EngineTypes.h"
#include "UObject/Object.h"
#include "ActorComponent.generated.h"

class AActor;

UCLASS(Abstract)
class UActorComponent : public UObject
{
	GENERATED_BODY()

public:
	UActorComponent();

	UFUNCTION()
	AActor* GetOwner() const;
	ENetMode GetNetMode() const;
	bool HasBegunPlay() const { return bHasBegunPlay; }
	bool GetIsReplicated() const { return bReplicates; }
	void RegisterComponent();
	virtual void BeginPlay() { bHasBegunPlay = true; }
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) { bHasBegunPlay = false; }
	virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) {}

	FActorComponentTickFunction PrimaryComponentTick;

protected:
	void SetIsReplicatedByDefault(const bool bNewReplicates) { bReplicates = bNewReplicates; }

private:
	bool bHasBegunPlay = false;
	bool bReplicates = false;
};

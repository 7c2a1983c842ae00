#pragma once

#include "GameFramework/Actor.h"
#include "Controller.generated.h"

class APawn;
class APlayerState;

UCLASS()
class AController : public AActor
{
	GENERATED_BODY()

public:
	UFUNCTION()
	APawn* GetPawn() const { return Pawn; }
	template <typename T>
	T* GetPlayerState() const
	{
		return Cast<T>(PlayerState.Get());
	}
	virtual bool IsLocalController() const { return GetNetMode() != NM_Client; }
	UFUNCTION()
	void Possess(APawn* InPawn);
	UFUNCTION()
	void UnPossess();
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

	UPROPERTY(Replicated)
	TObjectPtr<APlayerState> PlayerState;
	StandIn::TDynamicMulticast<APawn*, APawn*> OnPossessedPawnChanged;

protected:
	virtual void Destroyed() override;

private:
	UFUNCTION()
	void OnRep_Pawn();

	UPROPERTY(ReplicatedUsing = OnRep_Pawn)
	TObjectPtr<APawn> Pawn;
	TWeakObjectPtr<APawn> AnnouncedPawn;
};

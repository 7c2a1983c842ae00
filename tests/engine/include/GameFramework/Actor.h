#pragma once

#include "Components/ActorComponent.h"
#include "Actor.generated.h"

class AController;
class UDamageType;
class UInputComponent;
class UNetConnection;
class USceneComponent;

UCLASS()
class AActor : public UObject
{
	GENERATED_BODY()

public:
	AActor();

	AActor* GetOwner() const { return Owner; }
	void SetOwner(AActor* NewOwner) { Owner = NewOwner; }
	ENetMode GetNetMode() const;
	virtual UNetConnection* GetNetConnection() const { return Owner ? Owner->GetNetConnection() : nullptr; }
	bool GetIsReplicated() const { return bReplicates; }
	float GetNetUpdateFrequency() const { return NetUpdateFrequency; }
	void SetNetUpdateFrequency(float Frequency) { NetUpdateFrequency = Frequency; }
	void ForceNetUpdate() { StandInNextNetUpdate = 0.0; }
	FVector GetActorLocation() const { return StandInLocation; }
	UFUNCTION()
	USceneComponent* GetRootComponent() const { return RootComponent; }
	void GetOverlappingActors(TArray<AActor*>& Overlapping) const;
	void SetLifeSpan(float Seconds);
	UFUNCTION()
	bool Destroy();
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;
	template <typename T>
	T* FindComponentByClass() const
	{
		return static_cast<T*>(StandInFindComponent(T::StaticClass()));
	}

	StandIn::TDynamicMulticast<AActor*, float, const UDamageType*, AController*, AActor*> OnTakeAnyDamage;
	StandIn::TDynamicMulticast<AActor*, AActor*> OnActorBeginOverlap;
	StandIn::TDynamicMulticast<AActor*, AActor*> OnActorEndOverlap;
	UPROPERTY()
	TObjectPtr<UInputComponent> InputComponent;

	UFUNCTION()
	UActorComponent* StandInFindComponent(UClass* ComponentClass) const;
	UFUNCTION()
	void StandInOverlap(AActor* Other, bool bOverlaps);
	UFUNCTION()
	void StandInFinishSpawning();
	void StandInEndPlay(EEndPlayReason::Type Reason);

	UPROPERTY(Replicated)
	FVector StandInLocation;
	UPROPERTY()
	TArray<TObjectPtr<UActorComponent>> StandInComponents;
	TOptional<double> StandInDiesAt;
	double StandInNextNetUpdate = 0.0;
	bool bStandInInPlay = false;

protected:
	virtual void BeginPlay();
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason);
	virtual void Destroyed() { StandInEndPlay(EEndPlayReason::Destroyed); }

	UPROPERTY()
	bool bReplicates = false;
	UPROPERTY()
	TObjectPtr<USceneComponent> RootComponent;

private:
	UPROPERTY(Replicated)
	TObjectPtr<AActor> Owner;
	TArray<TWeakObjectPtr<AActor>> Overlaps;
	float NetUpdateFrequency = 100.0f;
	bool bActorIsBeingDestroyed = false;
};

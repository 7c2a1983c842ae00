#pragma once

#include "Components/ActorComponent.h"
#include "Actor.generated.h"

class AController;
class UDamageType;
class UInputComponent;
class UNetConnection;
class USceneComponent;
struct FMinimalViewInfo;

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

	// Narxim.
	bool HasAuthority() const { return GetNetMode() != NM_Client; }
	// ALS.
	FRotator GetActorRotation() const { return FRotator(0.0, 0.0, 0.0); }
	virtual void Tick(float DeltaSeconds) {}
	virtual void CalcCamera(float DeltaTime, FMinimalViewInfo& OutResult) {}
	virtual void PostInitializeComponents() {}
	FActorComponentTickFunction PrimaryActorTick;
	// Cesium. Here a character overlaps a shape that asks for it when their middles are near.
	bool SetActorLocation(const FVector& NewLocation);
	void SetRootComponent(USceneComponent* NewRoot) { RootComponent = NewRoot; }
	// GASDocumentation.
	void FinishSpawning(const FTransform& Transform);
	bool bAlwaysRelevant = false;
	// Recalled.
	float GetDistanceTo(const AActor* Other) const
	{
		return static_cast<float>((Other->StandInLocation - StandInLocation).Size());
	}
	void SetReplicatingMovement(bool bInReplicateMovement) {}
	ESpawnActorCollisionHandlingMethod SpawnCollisionHandlingMethod = ESpawnActorCollisionHandlingMethod::Undefined;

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

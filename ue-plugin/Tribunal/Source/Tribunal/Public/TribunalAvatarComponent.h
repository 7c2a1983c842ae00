#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "TribunalEventsComponent.h"
#include "TribunalPacket.h"
#include "UObject/ObjectKey.h"
#include "TribunalAvatarComponent.generated.h"

class ACharacter;
class AController;
class UAnimInstance;
class UAnimMontage;
class UDamageType;

/** The animation of one ability. */
USTRUCT(BlueprintType)
struct TRIBUNAL_API FTribunalMontage
{
	GENERATED_BODY()

	/** The ability that plays it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tribunal",
		meta = (GetOptions = "Tribunal.TribunalNames.Abilities"))
	FName Ability;

	/** Played on every machine, at the ability's rate. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tribunal")
	TObjectPtr<UAnimMontage> Montage = nullptr;

	/** Stops it when the ability completes, as a loop needs. Any other ending always stops it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tribunal")
	bool bStopWhenCompleted = false;
};

/**
 * A character's body. It carries what everyone may see of the character, plays its montages, scales its movement, and
 * turns Unreal's Apply Damage into Tribunal's.
 *
 * Add one to a pawn or an enemy to set it up or to bind its events. A body that has none is given one.
 */
UCLASS(ClassGroup = "Tribunal", meta = (BlueprintSpawnableComponent))
class TRIBUNAL_API UTribunalAvatarComponent : public UTribunalEventsComponent
{
	GENERATED_BODY()

public:
	UTribunalAvatarComponent();

	/** The montage of each ability. Timing stays with the rules: no notify decides anything. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tribunal", meta = (TitleProperty = "Ability"))
	TArray<FTribunalMontage> Montages;

	/** On the server, a montage that does not start fails its ability, and one that is interrupted interrupts it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tribunal")
	bool bReportMontageFaults = true;

	/**
	 * Scales a Character's maximum speeds whenever the MovementSpeed attribute changes. A speed that your code sets
	 * holds as it is until then. A client hears of a change a little late, which can cause a movement correction.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Tribunal")
	bool bDriveMovementSpeed = true;

	/** While a Character is dead, turns off its movement and its capsule's collision. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Tribunal")
	bool bFreezeWhenDead = true;

	/** Passes Unreal's Apply Damage on to Deal Damage. The project settings choose the damage type. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tribunal")
	bool bTakeEngineDamage = true;

	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

protected:
	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;
	virtual void NotifyStateChanged() override;
	virtual void NotifyAbility(ETribunalAbilityStep Step, const FTribunalAbilityEvent& Event) override;

private:
	friend class FTribunalNetwork;

	/** One of a Character's maximum speeds. */
	struct FSpeed
	{
		void Rescale(float& Maximum, float Scale);

		float Full = 0.0f;
		/** What it was last set to here. If it is something else now, the game has chosen a new full speed. */
		float Scaled = 0.0f;
	};

	void UpdateSpeed(ACharacter& Body);
	void UpdateFreeze(ACharacter& Body);

	UAnimInstance* FindAnimInstance() const;
	void StartMontage(UAnimMontage& Montage, const FTribunalAbilityEvent& Event);
	void HandleMontageBlendingOut(UAnimMontage* Montage, bool bInterrupted, FTribunalHandle Activation);
	void ReportMontageFault(FTribunalHandle Activation, ETribunalStop How);

	UFUNCTION()
	void HandleAnyDamage(AActor* DamagedActor, float Damage, const UDamageType* DamageType, AController* InstigatedBy,
		AActor* DamageCauser);

	UFUNCTION()
	void OnRep_PublicView();

	UFUNCTION(NetMulticast, Unreliable)
	void MulticastCues(const FTribunalPacket& Cues);

	/** Empty once another body has taken over. */
	UPROPERTY(Transient, ReplicatedUsing = OnRep_PublicView)
	FTribunalPacket PublicView;

	/** The activation that last started each montage. Only that one may stop it. */
	TMap<TObjectKey<UAnimMontage>, FTribunalHandle> MontageActivations;

	FSpeed WalkSpeed;
	FSpeed CrouchSpeed;
	FSpeed SwimSpeed;
	FSpeed FlySpeed;
	float SpeedScale = 1.0f;

	TOptional<ECollisionEnabled::Type> CollisionInLife;
};

#pragma once

#include "CoreMinimal.h"
#include "AttributeSet.h"
#include "GameplayTagContainer.h"
#include "TribunalMirrorComponent.h"
#include "TribunalGASMirrorComponent.generated.h"

class UAbilitySystemComponent;

/**
 * For a project that is leaving GAS: copies a character's values and tags into its Ability System component, one way,
 * in every frame. A write to either never reaches Tribunal; it is reported and overwritten. Put it on the actor that
 * owns the Ability System component.
 *
 * Here a mirror's Variable names a GAS attribute: Health, or HealthSet.Health if two sets have one. The server writes
 * its base value, and GAS replicates it.
 */
UCLASS(ClassGroup = "Tribunal", meta = (BlueprintSpawnableComponent))
class TRIBUNALGAS_API UTribunalGASMirrorComponent : public UTribunalMirrorComponent
{
	GENERATED_BODY()

public:
	/** Each is a loose tag while the character holds it, or a tag below it. Every machine sets its own. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Tribunal")
	TArray<FGameplayTag> MirroredTags;

	virtual void TickComponent(
		float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

protected:
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;
	virtual bool ShouldWriteVariable(FName Variable) const override;
	virtual TOptional<double> ReadVariable(FName Variable) const override;
	virtual void WriteVariable(FName Variable, double Value) override;
	virtual TArray<FTribunalMirror> GetListedMirrors() const override;

private:
	void FindAbilitySystem();
	void FindAttributes();
	void WarnOfModifiers();
	void MirrorTag(const FGameplayTag& Tag);
	void ReleaseTags();

	TWeakObjectPtr<UAbilitySystemComponent> AbilitySystem;

	/** A property, because an attribute refers to its set's class, which may be a Blueprint. */
	UPROPERTY(Transient)
	TMap<FName, FGameplayAttribute> Attributes;

	/** The count that each tag was last given. */
	TMap<FGameplayTag, int32> TagCounts;

	TSet<FName> ModifiedAttributes;
	bool bToldOfMissingSystem = false;
};

#pragma once

#include "CoreMinimal.h"
#include "AttributeSet.h"
#include "GameFramework/Actor.h"
#include "RealmsGASActor.generated.h"

class UAbilitySystemComponent;
class UTribunalComponent;
class UTribunalGASMirrorComponent;

/** An attribute set from before Tribunal. As most do, it cuts health at its maximum. */
UCLASS()
class URealmsOldSet : public UAttributeSet
{
	GENERATED_BODY()

public:
	virtual void PreAttributeBaseChange(const FGameplayAttribute& Attribute, float& NewValue) const override;

	UPROPERTY()
	FGameplayAttributeData OldHealth;

	UPROPERTY()
	FGameplayAttributeData OldMaxHealth;
};

/** A goblin that still has an Ability System component, into which its health and its stun are mirrored. */
UCLASS()
class ARealmsGASActor : public AActor
{
	GENERATED_BODY()

public:
	ARealmsGASActor();

	UPROPERTY()
	TObjectPtr<UAbilitySystemComponent> AbilitySystem;

	UPROPERTY()
	TObjectPtr<URealmsOldSet> OldSet;

	UPROPERTY()
	TObjectPtr<UTribunalComponent> Tribunal;

	UPROPERTY()
	TObjectPtr<UTribunalGASMirrorComponent> Mirror;

protected:
	virtual void BeginPlay() override;
};

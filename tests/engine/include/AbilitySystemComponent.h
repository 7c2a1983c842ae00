#pragma once

#include "AttributeSet.h"
#include "Components/ActorComponent.h"
#include "GameplayTagContainer.h"
#include "AbilitySystemComponent.generated.h"

// Its attributes do not replicate here.
UCLASS()
class UAbilitySystemComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	// Epic: GetAllAttributes. Recalled: the sets are those that are subobjects of the owner.
	void GetAllAttributes(TArray<FGameplayAttribute>& OutAttributes);

	// Narxim. Recalled: a write asserts that the attribute's set is there.
	bool HasAttributeSetForAttribute(FGameplayAttribute Attribute) const;
	float GetNumericAttribute(const FGameplayAttribute& Attribute) const;
	float GetNumericAttributeBase(const FGameplayAttribute& Attribute) const;
	void SetNumericAttributeBase(const FGameplayAttribute& Attribute, float NewBaseValue);

	// Cog. Epic's FGameplayTagCountContainer says that a tag's count includes those below it.
	UFUNCTION()
	int32 GetTagCount(FGameplayTag TagToCheck) const;
	// GASDocumentation.
	UFUNCTION()
	void AddLooseGameplayTag(const FGameplayTag& GameplayTag);
	// Narxim. Recalled: it sets the count of exactly this tag, and does not replicate unless asked to.
	UFUNCTION()
	void SetLooseGameplayTagCount(const FGameplayTag& GameplayTag, int32 NewCount);

	/** Each would fire the attribute's delegates. */
	UPROPERTY()
	int32 StandInWrites = 0;

private:
	UAttributeSet* FindSet(const FGameplayAttribute& Attribute) const;
	FGameplayAttributeData& GetData(const FGameplayAttribute& Attribute) const;

	TMap<FName, int32> TagCounts;
};

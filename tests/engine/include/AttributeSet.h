#pragma once

#include "UObject/UnrealType.h"
#include "AttributeSet.generated.h"

// Epic: FGameplayAttributeData.
USTRUCT()
struct FGameplayAttributeData
{
	GENERATED_BODY()

	float GetCurrentValue() const { return StandInBase + StandInModifier; }

	UPROPERTY()
	float StandInBase = 0.0f;
	/** What a lasting Gameplay Effect adds. */
	UPROPERTY()
	float StandInModifier = 0.0f;
};

// Epic: FGameplayAttribute, as of 4.26. Cog makes one from a property in 5.x.
USTRUCT()
struct FGameplayAttribute
{
	GENERATED_BODY()

	FGameplayAttribute(FProperty* NewProperty = nullptr)
		: StandInProperty(NewProperty)
	{
	}

	FString GetName() const;
	UClass* GetAttributeSetClass() const;

	const FProperty* StandInProperty;
};

UCLASS()
class UAttributeSet : public UObject
{
	GENERATED_BODY()

public:
	// Narxim.
	virtual void PreAttributeBaseChange(const FGameplayAttribute& Attribute, float& NewValue) const {}
};

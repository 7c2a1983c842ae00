#pragma once

#include "CoreMinimal.h"
#include "GameplayTagContainer.generated.h"

USTRUCT()
struct FGameplayTag
{
	GENERATED_BODY()

	static FGameplayTag RequestGameplayTag(const FName& Name, bool bErrorIfNotFound = true);
	FName GetTagName() const { return TagName; }

	// Recalled.
	bool IsValid() const { return !TagName.IsNone(); }
	bool operator==(const FGameplayTag& Other) const { return TagName == Other.TagName; }

private:
	UPROPERTY()
	FName TagName;
};

USTRUCT()
struct FGameplayTagContainer
{
	GENERATED_BODY()

	void AddTag(const FGameplayTag& Tag);

private:
	UPROPERTY()
	TArray<FGameplayTag> GameplayTags;
};

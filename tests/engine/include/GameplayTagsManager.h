#pragma once

#include "GameplayTagContainer.h"

class UGameplayTagsManager
{
public:
	static UGameplayTagsManager& Get();
	bool IsValidGameplayTagString(const FString& Text) { return !Text.Contains(TEXT(" ")); }
	FGameplayTag AddNativeGameplayTag(FName Name, const FString& Comment);

	TSet<FName> StandInTags;
};

#pragma once

class AActor;
class UAbilitySystemComponent;

class UAbilitySystemGlobals // [COG]
{
public:
	// Here there is no IAbilitySystemInterface to ask first.
	static UAbilitySystemComponent* GetAbilitySystemComponentFromActor(
		const AActor* Actor, bool LookForComponent); // [COG]
};

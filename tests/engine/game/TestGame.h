#pragma once

#include "Blueprint/UserWidget.h"
#include "GameFramework/Character.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "TribunalHostAbility.h"
#include "TestGame.generated.h"

// What a game would write in C++ or in a Blueprint, for the tests that need more than a class's defaults.

/** A character from before Tribunal, with variables of its own. */
UCLASS()
class ALegacyCharacter : public ACharacter
{
	GENERATED_BODY()

public:
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

	UPROPERTY()
	float OldHealth = -1.0f;
	UPROPERTY()
	int32 OldMaxHealth = -1;
	UPROPERTY(Replicated)
	double SharedHealth = -1.0;
};

/** Waits a second, deals 10 damage to its target, and completes. */
UCLASS()
class UDelayedStrike : public UTribunalHostAbility
{
	GENERATED_BODY()

public:
	UPROPERTY()
	FTribunalAbilityEventDelegate OnStrike;
	UPROPERTY()
	FTribunalAbilityEventDelegate OnCleanUp;

protected:
	virtual void OnStarted_Implementation(const FTribunalAbilityEvent& Event) override;
	virtual void OnEnded_Implementation(const FTribunalAbilityEvent& Event) override;

private:
	void Strike();

	FTribunalAbilityEvent Began;
};

UCLASS()
class UTestOverlay : public UUserWidget
{
	GENERATED_BODY()
};

USTRUCT()
struct FTestRuleFile
{
	GENERATED_BODY()

	UPROPERTY()
	FString Name;
	UPROPERTY()
	FString Hex;
	/** An FTribunalRuleFile::EKind. */
	UPROPERTY()
	uint8 Kind = 0;
};

/** The plugin's C++ functions that are not nodes. */
UCLASS()
class UTestCalls : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	UFUNCTION()
	static bool StartWithRules(UWorld* World, const TArray<FTestRuleFile>& Files, int64 Seed);
	/** The core's handle for the character, pickup or target that an actor is; 0 if it is none. */
	UFUNCTION()
	static int64 HandleOf(AActor* Actor);
};

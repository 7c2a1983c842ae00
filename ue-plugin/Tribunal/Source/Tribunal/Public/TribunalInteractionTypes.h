#pragma once

#include "CoreMinimal.h"
#include "GameplayTagContainer.h"
#include "TribunalEvents.h"
#include "TribunalInteractionTypes.generated.h"

class AActor;
class UTribunalTargetComponent;

/** A press on a command. Take one from a prompt, or on the server make one. */
USTRUCT(BlueprintType)
struct TRIBUNAL_API FTribunalPress
{
	GENERATED_BODY()

	/** On what. */
	UPROPERTY(BlueprintReadWrite, Category = "Tribunal")
	TWeakObjectPtr<UTribunalTargetComponent> Target;

	/** Where on it. None is its first point. */
	UPROPERTY(BlueprintReadWrite, Category = "Tribunal")
	FName Point;

	/** Which command. */
	UPROPERTY(BlueprintReadWrite, Category = "Tribunal")
	FName Command;

	/** Stands for what the player saw the point offer. Unless 0, the press is refused if that has changed. */
	UPROPERTY(BlueprintReadWrite, Category = "Tribunal")
	int64 Layout = 0;

	/** Whether From counts. */
	UPROPERTY(BlueprintReadWrite, Category = "Tribunal")
	bool bHasFrom = false;

	/** Where the player's own machine had the character. */
	UPROPERTY(BlueprintReadWrite, Category = "Tribunal")
	FVector From = FVector::ZeroVector;
};

/** One command, as it stands for one character. */
USTRUCT(BlueprintType)
struct TRIBUNAL_API FTribunalPromptLine
{
	GENERATED_BODY()

	/** What to send to use it. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	FTribunalPress Press;

	/** Its `text`. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	FText Text;

	/** Whether a press would be taken, or the character is at it. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	bool bAvailable = false;

	/** Why not. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	FTribunalRefusal Refusal;

	/** The same for the player to read. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	FText FailureText;

	/** How many seconds it must be held. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	double HoldTime = 0.0;

	/** How often it must be pressed. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	int32 Taps = 1;

	/** The seconds left of the cooldown that ends last, the character's own included. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	double CooldownLeft = 0.0;

	/** That cooldown's whole length. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	double CooldownTotal = 0.0;

	/** From 0 to 1. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	double Progress = 0.0;

	/** Those who are at it. One who is not relevant to this client is None. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	TArray<TObjectPtr<AActor>> Participants;

	/** How many it takes. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	int32 Quorum = 1;
};

/** One page of what a point offers to a character. */
USTRUCT(BlueprintType)
struct TRIBUNAL_API FTribunalPrompt
{
	GENERATED_BODY()

	/** None while nothing has the focus. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	TWeakObjectPtr<UTribunalTargetComponent> Target;

	/** The point. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	FName Point;

	/** The variant that it shows. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	FName Variant;

	/** From 0. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	int32 Page = 0;

	/** How many there are. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	int32 Pages = 0;

	/** In the order of the rules. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	TArray<FTribunalPromptLine> Lines;
};

/** A target, a point or a command, as it is for all. */
USTRUCT(BlueprintType)
struct TRIBUNAL_API FTribunalPartInfo
{
	GENERATED_BODY()

	/** Whether the target is in play here, and has such a part. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	bool bKnown = false;

	/** Whether this very part is enabled. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	bool bEnabled = false;

	/** The seconds left of this very part's cooldown. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	double CooldownLeft = 0.0;

	/** For a point: the variant that it shows. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	FName Variant;

	/** For a point: whether an override chose that. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	bool bOverridden = false;

	/** For a point: how many are using it. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	int32 Interactors = 0;
};

/** A character's part in a command began or ended, or its press was refused. */
USTRUCT(BlueprintType)
struct TRIBUNAL_API FTribunalInteractionEvent : public FTribunalEvent
{
	GENERATED_BODY()

	/** With what. None if that has gone. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	TWeakObjectPtr<UTribunalTargetComponent> Target;

	/** Where on it. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	FName Point;

	/** Which command. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	FName Command;

	/** Completed, Canceled or Failed, once it has ended. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	ETribunalEnding Ending = ETribunalEnding::None;

	/** Why it failed, or was refused. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	FTribunalRefusal Refusal;

	/** For a refusal: what the player chose, beside what the server saw. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	FString Diagnosis;
};

/** Something happened to a target. Actor is the interactor, if there is one. */
USTRUCT(BlueprintType)
struct TRIBUNAL_API FTribunalTargetEvent : public FTribunalEvent
{
	GENERATED_BODY()

	/** Which. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	TWeakObjectPtr<UTribunalTargetComponent> Target;

	/** For a variant: the point that shows it. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	FName Point;

	/** The variant, or the tag that was raised. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	FName Name;

	/** For a raised tag: the Gameplay Tag of that name, if the project has one. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	FGameplayTag GameplayTag;

	/** This machine has only just learned of the target: snap to the state, and play no animation. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	bool bInitial = false;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FTribunalInteractionEventDelegate, const FTribunalInteractionEvent&, Event);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FTribunalTargetEventDelegate, const FTribunalTargetEvent&, Event);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FTribunalPromptDelegate, const FTribunalPrompt&, Prompt);

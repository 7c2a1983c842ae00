#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "TribunalInteractionTypes.h"
#include "TribunalInteractions.generated.h"

/** Interactions for any character. A player uses a Tribunal Interactor component instead. */
UCLASS()
class TRIBUNAL_API UTribunalInteractions : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Server only. Has a character press a command. It is tested as a player's press is. */
	UFUNCTION(BlueprintCallable, Category = "Tribunal|Server|Targets",
		meta = (ExpandEnumAsExecs = "ReturnValue", DefaultToSelf = "Actor"))
	static ETribunalOutcome Interact(AActor* Actor, const FTribunalPress& Press, FTribunalResult& Result);

	/** Server only. Ends a character's interaction. Release cancels a hold, and ends nothing between taps. */
	UFUNCTION(BlueprintCallable, Category = "Tribunal|Server|Targets",
		meta = (ExpandEnumAsExecs = "ReturnValue", DefaultToSelf = "Actor"))
	static ETribunalOutcome StopInteraction(AActor* Actor, ETribunalStop How, FTribunalResult& Result);

	/** A page of what a point, or else the first, offers to a character. Pages wrap round; a size of 0 gives all. */
	UFUNCTION(BlueprintPure, Category = "Tribunal|Targets", meta = (DefaultToSelf = "Actor"))
	static FTribunalPrompt GetPromptFor(AActor* Actor, UTribunalTargetComponent* Target,
		UPARAM(meta = (GetOptions = "Tribunal.TribunalNames.Points")) FName Point, int32 Page, int32 PageSize);
};

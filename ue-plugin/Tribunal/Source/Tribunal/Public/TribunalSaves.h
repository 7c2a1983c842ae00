#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "TribunalTypes.h"
#include "TribunalSaves.generated.h"

class AActor;

/**
 * A character's progress: its level, its abilities and their ranks, its attributes of lifetime "saved", and its gear.
 * It is kept by name, so a save still opens after the rules have changed. Map travel needs none of these nodes.
 */
UCLASS()
class TRIBUNAL_API UTribunalSaves : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Server only. Gives a character's progress as bytes, to keep in a save game. */
	UFUNCTION(BlueprintCallable, Category = "Tribunal|Server|Saves", meta = (ExpandEnumAsExecs = "ReturnValue"))
	static ETribunalOutcome ExportCharacter(AActor* Target, TArray<uint8>& Save, FTribunalResult& Result);

	/**
	 * Server only. Replaces a character's progress with a save's. Mismatches has a line for each thing that today's
	 * rules have no place for; the next export still holds those. Damaged bytes are refused as Unavailable.
	 */
	UFUNCTION(BlueprintCallable, Category = "Tribunal|Server|Saves", meta = (ExpandEnumAsExecs = "ReturnValue"))
	static ETribunalOutcome ImportCharacter(
		AActor* Target, const TArray<uint8>& Save, TArray<FString>& Mismatches, FTribunalResult& Result);

	/** Server only. Gives the state of every target that has a Save Id as bytes, to keep in a save game. */
	UFUNCTION(BlueprintCallable, Category = "Tribunal|Server|Saves",
		meta = (ExpandEnumAsExecs = "ReturnValue", WorldContext = "WorldContextObject"))
	static ETribunalOutcome ExportInteractions(
		const UObject* WorldContextObject, TArray<uint8>& Save, FTribunalResult& Result);

	/**
	 * Server only. Gives the targets that have begun play their saved state. Mismatches has a line for each entry that
	 * matched nothing. Damaged bytes are refused as Unavailable.
	 */
	UFUNCTION(BlueprintCallable, Category = "Tribunal|Server|Saves",
		meta = (ExpandEnumAsExecs = "ReturnValue", WorldContext = "WorldContextObject"))
	static ETribunalOutcome ImportInteractions(const UObject* WorldContextObject, const TArray<uint8>& Save,
		TArray<FString>& Mismatches, FTribunalResult& Result);

	/** Drops the progress that players are carrying from earlier maps. Call it in the menu, before a new game. */
	UFUNCTION(BlueprintCallable, Category = "Tribunal|Server|Saves", meta = (WorldContext = "WorldContextObject"))
	static void ForgetCarriedCharacters(const UObject* WorldContextObject);
};

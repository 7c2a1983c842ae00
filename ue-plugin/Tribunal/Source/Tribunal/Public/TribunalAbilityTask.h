#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintAsyncActionBase.h"
#include "TribunalEvents.h"
#include "TribunalEventsComponent.h"
#include "TribunalAbilityTask.generated.h"

class AActor;

/**
 * Sends a player's press as an intent, and follows it to its end. Either Started fires, and later Ended, or Refused
 * does. When the server refuses what a client had predicted, all three do: Started, Ended and then Refused.
 *
 * In C++, bind the three events and then call Activate.
 */
UCLASS()
class TRIBUNAL_API UTribunalAbilityTask : public UBlueprintAsyncActionBase
{
	GENERATED_BODY()

public:
	/** The ability began: at once if it is predicted, and otherwise when the server says so. */
	UPROPERTY(BlueprintAssignable, Category = "Tribunal")
	FTribunalAbilityEventDelegate Started;

	/** It was refused, here or by the server. Nothing was spent. */
	UPROPERTY(BlueprintAssignable, Category = "Tribunal")
	FTribunalAbilityEventDelegate Refused;

	/** It is over. The event's Ending says how. */
	UPROPERTY(BlueprintAssignable, Category = "Tribunal")
	FTribunalAbilityEventDelegate Ended;

	/** Asks to start an ability of the player's own character, and follows it to its end. Works on any machine. */
	UFUNCTION(BlueprintCallable, Category = "Tribunal|Intents",
		meta = (BlueprintInternalUseOnly = "true", DefaultToSelf = "Actor"))
	static UTribunalAbilityTask* UseAbility(AActor* Actor,
		UPARAM(meta = (GetOptions = "Tribunal.TribunalNames.Abilities")) FName Ability, FTribunalAim Aim);

	/** Asks to start the first eligible ability that has this `input`, and follows it to its end. Works on any machine.
	 */
	UFUNCTION(BlueprintCallable, Category = "Tribunal|Intents",
		meta = (BlueprintInternalUseOnly = "true", DefaultToSelf = "Actor"))
	static UTribunalAbilityTask* UseInput(
		AActor* Actor, UPARAM(meta = (GetOptions = "Tribunal.TribunalNames.Inputs")) FName Input, FTribunalAim Aim);

	virtual void Activate() override;

private:
	friend class UTribunalComponent;

	void Follow(ETribunalAbilityStep Step, const FTribunalAbilityEvent& Event);
	/** Whether nothing more will be heard. */
	bool IsOver() const;
	/** The character is gone, so no answer will come. */
	void Abandon();
	void Refuse(const FTribunalRefusal& Refusal);

	TWeakObjectPtr<AActor> User;
	FName ChosenName;
	FTribunalAim ChosenAim;
	bool bByInput = false;

	uint32 IntentNumber = 0;
	bool bSent = false;
	bool bStarted = false;
	bool bAwaitsServer = false;
	bool bEnded = false;
	bool bFinished = false;
	/** The frame of a rollback. If the server refused, that is told in the same one. */
	TOptional<uint64> RolledBackInFrame;
};

#pragma once

#include "CoreMinimal.h"
#include "TribunalEvents.h"
#include "UObject/Object.h"
#include "TribunalHostAbility.generated.h"

class AActor;

/**
 * The script of an ability with `duration = "host"`, for what the rules cannot say. Name the class in a Tribunal
 * component's Host Abilities. The server makes one object for each activation, after the cost is paid.
 *
 * Give Get Context to every request, and call Finish when done. The core still ends the ability on death, interruption
 * and its timeout. After any ending, the script's delays and timers are dropped and its context is refused.
 */
UCLASS(Abstract, Blueprintable, BlueprintType)
class TRIBUNAL_API UTribunalHostAbility : public UObject
{
	GENERATED_BODY()

public:
	/** Ends the ability. Release completes it. Once it has ended, this does nothing. */
	UFUNCTION(BlueprintCallable, Category = "Tribunal|Abilities")
	void Finish(ETribunalStop How = ETribunalStop::Release);

	/** Makes a request count as this activation's, with its owner, rank and parameters. */
	UFUNCTION(BlueprintPure, Category = "Tribunal|Abilities")
	FTribunalContext GetContext() const;

	/** The body of the character that uses the ability. */
	UFUNCTION(BlueprintPure, Category = "Tribunal|Abilities")
	AActor* GetAvatar() const;

	virtual UWorld* GetWorld() const override;

protected:
	/** The ability began. The event has its aim. */
	UFUNCTION(BlueprintNativeEvent, Category = "Tribunal|Abilities")
	void OnStarted(const FTribunalAbilityEvent& Event);

	/** The ability is over, whatever the cause. Called once: undo here what was made outside Tribunal. */
	UFUNCTION(BlueprintNativeEvent, Category = "Tribunal|Abilities")
	void OnEnded(const FTribunalAbilityEvent& Event);

private:
	friend class UTribunalComponent;

	void Begin(const FTribunalAbilityEvent& Event);
	void End(const FTribunalAbilityEvent& Event);

	FTribunalAbilityEvent Start;
};

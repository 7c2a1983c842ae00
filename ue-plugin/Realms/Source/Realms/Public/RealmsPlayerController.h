#pragma once

#include "CoreMinimal.h"
#include "GameFramework/PlayerController.h"
#include "InputCoreTypes.h"
#include "TribunalInputComponent.h"
#include "RealmsPlayerController.generated.h"

class UInputAction;
class UInputMappingContext;

/** Makes the input actions and their keys, which a real game keeps as assets, and walks the hero. */
UCLASS()
class REALMS_API ARealmsPlayerController : public APlayerController
{
	GENERATED_BODY()

public:
	/** An action for each `input` of the rules, for a hero's Tribunal Input component. */
	const TArray<FTribunalInputBinding>& GetAbilityBindings() const { return AbilityBindings; }

	bool IsAimingAtAllies() const { return bAimingAtAllies; }

protected:
	virtual void SetupInputComponent() override;

private:
	UInputAction* AddAction(const FKey& Key);
	void AddAbilityInput(const FKey& Key, FName Input);

	void Walk(FVector Direction);
	void AimAtAllies(bool bAim);
	void Use(bool bIsDown);

	UPROPERTY(Transient)
	TObjectPtr<UInputMappingContext> Controls;

	UPROPERTY(Transient)
	TArray<FTribunalInputBinding> AbilityBindings;

	bool bAimingAtAllies = false;
};

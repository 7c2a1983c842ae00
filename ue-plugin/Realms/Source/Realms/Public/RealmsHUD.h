#pragma once

#include "CoreMinimal.h"
#include "GameFramework/HUD.h"
#include "TribunalEvents.h"
#include "TribunalInfo.h"
#include "RealmsHUD.generated.h"

/** Draws the player's resources, abilities and effects, and labels in the world. It only reads. */
UCLASS()
class REALMS_API ARealmsHUD : public AHUD
{
	GENERATED_BODY()

public:
	virtual void DrawHUD() override;

protected:
	virtual void BeginPlay() override;

private:
	void DrawSheet();
	void DrawPrompt(float& Top);
	void DrawLabels();
	void DrawMeter(const FTribunalValueInfo& Info, float Left, float Top, float Width, float Height);

	/** Writes a line of the sheet, and moves down to the next. */
	void WriteLine(const FString& Text, float& Top);

	/** Writes above a point in the world, and gives the place on the screen. Nothing if it is behind the camera. */
	TOptional<FVector> WriteAt(const FVector& Location, const FString& Text, const FLinearColor& Color);

	UFUNCTION()
	void HandleResource(const FTribunalValueInfo& Info);

	UFUNCTION()
	void HandleDamage(const FTribunalDamageEvent& Event);

	struct FDamageNumber
	{
		FVector Location;
		FString Text;
		double ShownAt;
	};

	TMap<FName, FTribunalValueInfo> Resources;
	TArray<FDamageNumber> DamageNumbers;
};

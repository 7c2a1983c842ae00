#pragma once

#include "GameFramework/PlayerController.h"
#include "HUD.generated.h"

UCLASS()
class AHUD : public AActor
{
	GENERATED_BODY()

public:
	// Recalled.
	virtual void DrawHUD() {}
	// Epic: AHUD. Recalled: the defaults of DrawText's other parameters.
	void DrawRect(FLinearColor RectColor, float ScreenX, float ScreenY, float ScreenW, float ScreenH) {}
	void DrawText(const FString& Text, FLinearColor TextColor, float ScreenX, float ScreenY) { Written.Add(Text); }
	// The Python stub. Here everything is in front of the camera.
	FVector Project(FVector Location) const { return {Location.Y, -Location.X, 1.0}; }
	APlayerController* GetOwningPlayerController() const { return Cast<APlayerController>(GetOwner()); }
	APawn* GetOwningPawn() const { return GetOwningPlayerController()->GetPawn(); }

	/** Draws a frame, and gives its text. */
	UFUNCTION()
	TArray<FString> StandInDraw()
	{
		DrawHUD();
		return std::exchange(Written, {});
	}

private:
	TArray<FString> Written;
};

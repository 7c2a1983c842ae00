#pragma once

#include "Components/Widget.h"
#include "Templates/SubclassOf.h"
#include "UserWidget.generated.h"

class APlayerController;
class UWidgetTree;

UCLASS(Abstract)
class UUserWidget : public UWidget
{
	GENERATED_BODY()

public:
	APlayerController* GetOwningPlayer() const { return StandInPlayer.Get(); }
	UFUNCTION()
	bool IsInViewport() const { return bStandInIsRoot; }
	UFUNCTION()
	bool AddToPlayerScreen(int32 ZOrder = 0);
	UFUNCTION()
	void RemoveFromParent();

	UPROPERTY()
	TObjectPtr<UWidgetTree> WidgetTree;

	UFUNCTION()
	static UUserWidget* StandInCreate(APlayerController* Player, UClass* WidgetClass);
	void StandInTick(float DeltaTime) { NativeTick(FGeometry(), DeltaTime); }
	TWeakObjectPtr<APlayerController> StandInPlayer;

protected:
	virtual void NativeConstruct() {}
	virtual void NativeDestruct() {}
	virtual void NativeTick(const FGeometry& MyGeometry, float InDeltaTime) {}
};

template <typename T>
T* CreateWidget(APlayerController* Player, TSubclassOf<UUserWidget> Class)
{
	return Cast<T>(UUserWidget::StandInCreate(Player, Class));
}

#include "RealmsHUD.h"

#include "Engine/World.h"
#include "EngineUtils.h"
#include "GameFramework/PlayerController.h"
#include "RealmsHero.h"
#include "RealmsPickup.h"
#include "RealmsTarget.h"
#include "TribunalInteractorComponent.h"
#include "TribunalReads.h"
#include "TribunalSubsystem.h"
#include "TribunalViewModel.h"

namespace
{
constexpr float SheetMargin = 20.0f;
constexpr float SheetLineHeight = 20.0f;
constexpr double DamageNumberSeconds = 1.0;

FLinearColor ColorOfResource(FName Resource)
{
	if (Resource == TEXT("Health"))
	{
		return FLinearColor(0.6f, 0.05f, 0.05f);
	}
	return Resource == TEXT("Mana") ? FLinearColor(0.05f, 0.15f, 0.6f) : FLinearColor(0.4f, 0.35f, 0.05f);
}

/** What stands over a character's head: what it is, and what it is doing. */
FString DescribeCharacter(const AActor* Actor)
{
	FString Text = UTribunalReads::GetCharacterInfo(Actor).Archetype.ToString();
	for (const FTribunalActivationInfo& Activation : UTribunalReads::GetActivations(Actor))
	{
		Text += TEXT(": ") + Activation.Ability.ToString();
	}
	return Text;
}
}

void ARealmsHUD::BeginPlay()
{
	Super::BeginPlay();
	// The view model is the controller's, so these watches outlast every pawn and need not wait for the first.
	if (UTribunalViewModel* Model = UTribunalViewModel::GetViewModel(GetOwningPlayerController()))
	{
		FTribunalWatchDelegate Event;
		Event.BindDynamic(this, &ARealmsHUD::HandleResource);
		for (const TCHAR* Resource : {TEXT("Health"), TEXT("Mana"), TEXT("Stamina"), TEXT("Bullets")})
		{
			Model->Watch(Resource, Event);
		}
	}
	GetWorld()->GetSubsystem<UTribunalSubsystem>()->OnAnyDamaged.AddUniqueDynamic(this, &ARealmsHUD::HandleDamage);
}

void ARealmsHUD::HandleResource(const FTribunalValueInfo& Info)
{
	Resources.Add(Info.Name, Info);
}

void ARealmsHUD::HandleDamage(const FTribunalDamageEvent& Event)
{
	const double Now = GetWorld()->GetTimeSeconds();
	DamageNumbers.RemoveAll([Now](const FDamageNumber& Old) { return Now - Old.ShownAt > DamageNumberSeconds; });
	if (const AActor* Victim = Event.Actor.Get())
	{
		FString Text = FString::Printf(TEXT("%.0f"), Event.Lost);
		for (const FName& Roll : Event.Rolls)
		{
			Text += TEXT(" ") + Roll.ToString();
		}
		DamageNumbers.Add({Victim->GetActorLocation(), Text, Now});
	}
}

void ARealmsHUD::DrawHUD()
{
	Super::DrawHUD();
	DrawLabels();
	DrawSheet();
}

void ARealmsHUD::DrawSheet()
{
	float Top = SheetMargin;
	FString Error;
	if (!GetWorld()->GetSubsystem<UTribunalSubsystem>()->IsRunning(Error))
	{
		WriteLine(TEXT("Tribunal is off: ") + Error, Top);
		return;
	}

	const AActor* Me = GetOwningPlayerController();
	const FTribunalCharacterInfo Info = UTribunalReads::GetCharacterInfo(Me);
	WriteLine(TEXT("WASD walks. Mouse buttons, Q and E act. Space dodges. Shift aims at allies."), Top);
	if (Info.Life == ETribunalLife::Waiting)
	{
		WriteLine(FString::Printf(TEXT("Back in %.1f s"), Info.RespawnsIn), Top);
	}
	DrawPrompt(Top);
	for (const TPair<FName, FTribunalValueInfo>& Entry : Resources)
	{
		const FTribunalValueInfo& Resource = Entry.Value;
		if (Resource.bKnown)
		{
			DrawMeter(Resource, SheetMargin, Top, 240.0f, SheetLineHeight - 2.0f);
			WriteLine(
				FString::Printf(TEXT("%s %.0f / %.0f"), *Entry.Key.ToString(), Resource.Value, Resource.Maximum), Top);
		}
	}
	for (const FTribunalAbilityInfo& Ability : UTribunalReads::GetAbilities(Me))
	{
		const FString Wait = FString::Printf(TEXT(" in %.1f s"), Ability.CooldownLeft);
		WriteLine(Ability.Ability.ToString() + (Ability.CooldownLeft > 0.0 ? Wait : FString()), Top);
	}
	for (const FTribunalEffectInfo& Effect : UTribunalReads::GetEffects(Me))
	{
		if (!Effect.bInfinite)
		{
			WriteLine(
				FString::Printf(TEXT("%s x%d for %.1f s"), *Effect.Effect.ToString(), Effect.Stacks, Effect.TimeLeft),
				Top);
		}
	}
}

void ARealmsHUD::DrawPrompt(float& Top)
{
	const APawn* Hero = GetOwningPawn();
	const UTribunalInteractorComponent* Interactor =
		Hero ? Hero->FindComponentByClass<UTribunalInteractorComponent>() : nullptr;
	const FTribunalPrompt Prompt = Interactor ? Interactor->GetPrompt() : FTribunalPrompt();
	for (const FTribunalPromptLine& Line : Prompt.Lines)
	{
		FString Text = TEXT("F: ") + Line.Text.ToString();
		if (!Line.bAvailable)
		{
			Text += TEXT(" - ") + Line.FailureText.ToString();
		}
		else if (Line.HoldTime > 0.0)
		{
			Text += FString::Printf(
				TEXT(" - %d of %d holding, %.0f%%"), Line.Participants.Num(), Line.Quorum, Line.Progress * 100.0);
		}
		WriteLine(Text, Top);
	}
}

void ARealmsHUD::DrawLabels()
{
	const ARealmsHero* Hero = Cast<ARealmsHero>(GetOwningPawn());
	const AActor* Target = Hero ? Hero->GetAimTarget() : nullptr;
	for (TActorIterator<ARealmsCharacter> It(GetWorld()); It; ++It)
	{
		const FTribunalValueInfo Health = UTribunalReads::GetValueInfo(*It, TEXT("Health"));
		const FLinearColor Color = *It == Target ? FLinearColor::Yellow : FLinearColor::White;
		const TOptional<FVector> Place =
			Health.bKnown ? WriteAt(It->GetActorLocation(), DescribeCharacter(*It), Color) : TOptional<FVector>();
		if (Place.IsSet())
		{
			DrawMeter(Health, static_cast<float>(Place->X), static_cast<float>(Place->Y) - 8.0f, 60.0f, 6.0f);
		}
	}
	for (TActorIterator<ARealmsPickup> It(GetWorld()); It; ++It)
	{
		if (!It->GetShownKind().IsNone())
		{
			WriteAt(It->GetActorLocation(), It->GetShownKind().ToString(), FLinearColor::Green);
		}
	}
	for (TActorIterator<ARealmsTarget> It(GetWorld()); It; ++It)
	{
		WriteAt(It->GetActorLocation(), It->Describe(), FLinearColor::White);
	}
	for (const FDamageNumber& Number : DamageNumbers)
	{
		const double Age = GetWorld()->GetTimeSeconds() - Number.ShownAt;
		if (Age <= DamageNumberSeconds)
		{
			WriteAt(Number.Location + FVector(0.0, 0.0, 60.0 + 150.0 * Age), Number.Text, FLinearColor::Red);
		}
	}
}

void ARealmsHUD::DrawMeter(const FTribunalValueInfo& Info, float Left, float Top, float Width, float Height)
{
	const float Fraction = static_cast<float>(FMath::Min(Info.Fraction, 1.0));
	DrawRect(FLinearColor::Black, Left, Top, Width, Height);
	DrawRect(ColorOfResource(Info.Name), Left, Top, Width * Fraction, Height);
}

void ARealmsHUD::WriteLine(const FString& Text, float& Top)
{
	DrawText(Text, FLinearColor::White, SheetMargin + 4.0f, Top);
	Top += SheetLineHeight;
}

TOptional<FVector> ARealmsHUD::WriteAt(const FVector& Location, const FString& Text, const FLinearColor& Color)
{
	const FVector Place = Project(Location + FVector(0.0, -40.0, 140.0));
	if (Place.Z <= 0.0)
	{
		return {};
	}
	DrawText(Text, Color, static_cast<float>(Place.X), static_cast<float>(Place.Y));
	return Place;
}

#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "TribunalMirrorComponent.generated.h"

/** One value that is copied out of Tribunal. */
USTRUCT(BlueprintType)
struct TRIBUNAL_API FTribunalMirror
{
	GENERATED_BODY()

	/** The resource or attribute to copy. */
	UPROPERTY(
		EditAnywhere, BlueprintReadWrite, Category = "Tribunal", meta = (GetOptions = "Tribunal.TribunalNames.Values"))
	FName Value;

	/** Copies the resource's maximum instead. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tribunal")
	bool bMaximum = false;

	/** The float or integer variable of this actor that receives it. An integer is rounded up, so 0 means 0. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Tribunal")
	FName Variable;
};

/** Old code wrote to a mirror. */
USTRUCT(BlueprintType)
struct TRIBUNAL_API FTribunalLegacyWriteEvent
{
	GENERATED_BODY()

	/** The variable that it wrote to. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	FName Variable;

	/** What it wrote, which never reached Tribunal. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	double Written = 0.0;

	/** What the variable holds again. */
	UPROPERTY(BlueprintReadOnly, Category = "Tribunal")
	double Restored = 0.0;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FTribunalLegacyWriteEventDelegate, const FTribunalLegacyWriteEvent&, Event);

/**
 * For a project in migration: copies a character's values into its actor's old variables, one way, in every frame. A
 * write to such a variable never reaches Tribunal; it is reported and overwritten.
 *
 * To mirror into another store, derive from it and override its protected functions.
 */
UCLASS(ClassGroup = "Tribunal", meta = (BlueprintSpawnableComponent))
class TRIBUNAL_API UTribunalMirrorComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UTribunalMirrorComponent();

	/** The person or system that still needs these mirrors. It is named in the list and in each report. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Tribunal")
	FString KeptFor;

	/** What is copied where. Maximums are written first. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Tribunal", meta = (TitleProperty = "Variable"))
	TArray<FTribunalMirror> Mirrors;

	/** Something else wrote to a mirror. The log tells of the first such write to each variable, and this of all. */
	UPROPERTY(BlueprintAssignable, Category = "Tribunal")
	FTribunalLegacyWriteEventDelegate OnLegacyWrite;

	/** A line for each mirror in the world, with whom it is kept for. The console's Tribunal.Mirrors prints the same.
	 */
	UFUNCTION(BlueprintCallable, Category = "Tribunal|Migration", meta = (WorldContext = "WorldContextObject"))
	static TArray<FString> ListMirrors(const UObject* WorldContextObject);

	virtual void TickComponent(
		float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

protected:
	/** Whether this machine writes the variable. A client leaves alone one that the server replicates. */
	virtual bool ShouldWriteVariable(FName Variable) const;

	/** Nothing if there is no such variable, which is logged once. */
	virtual TOptional<double> ReadVariable(FName Variable) const;

	/** Called only for a variable that could be read. */
	virtual void WriteVariable(FName Variable, double Value);

	/** What List Mirrors tells of. */
	virtual TArray<FTribunalMirror> GetListedMirrors() const { return Mirrors; }

	/** Counts, logs and broadcasts a write that has been overwritten. */
	void ReportLegacyWrite(const FTribunalLegacyWriteEvent& Write);

private:
	struct FVariableState
	{
		/** What was read back after the last write, so that rounding is not taken for a write. */
		TOptional<double> Held;
		int32 LegacyWrites = 0;
		bool bReportedMissing = false;
	};

	TArray<FTribunalLegacyWriteEvent> FindLegacyWrites() const;
	void WriteMirrors(bool bMaximums);
	FString DescribeKeeper() const;

	TMap<FName, FVariableState> States;
};

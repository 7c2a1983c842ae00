use super::*;

const HEADER: &str = r#"
UENUM(BlueprintType)
enum class EDemoOutcome : uint8
{
    /** It worked. */
    Done,
    Refused,
};

/** A hit. */
USTRUCT(BlueprintType)
struct FDemoHit
{
    GENERATED_BODY()

    UPROPERTY(BlueprintReadOnly, Category = "Demo")
    double Amount = 0.0;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FDemoHitDelegate, const FDemoHit&, Hit);

UCLASS(meta = (BlueprintSpawnableComponent))
class UDemoShield : public UActorComponent
{
    GENERATED_BODY()

public:
    /** Stops a hit,
     * or | tries to. */
    UFUNCTION(BlueprintCallable, Category = "Demo", meta = (ExpandEnumAsExecs = "ReturnValue"))
    EDemoOutcome StopHit(AActor* Source, FDemoHit& Rest);

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Demo")
    bool bRaised = true;

    UPROPERTY(BlueprintAssignable, Category = "Demo")
    FDemoHitDelegate OnHit;

    UPROPERTY()
    int32 Hidden = 0;
};

const FAutoConsoleCommand DropCommand(TEXT("Demo.Drop"), TEXT("Drops " "it."), Drop);
"#;

fn with_surface<T>(header: &str, look: impl FnOnce(&Surface) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Demo.Build.cs"), "").unwrap();
    std::fs::write(folder.path().join("Demo.h"), header).unwrap();
    look(&Surface::read(&[Tree::load(folder.path()).unwrap()]))
}

/// The baseline of `HEADER`, extended after one edit to it.
fn baseline_after(old: &str, new: &str) -> Result<String> {
    assert!(HEADER.contains(old), "{old}");
    let released = with_surface(HEADER, |surface| baseline::extend("", surface))?;
    with_surface(&HEADER.replace(old, new), |surface| baseline::extend(&released, surface))
}

#[test]
fn the_committed_reference_is_fresh_and_the_baseline_holds() -> Result<()> {
    generated::refresh(generate(&workspace::root(), false)?, true, TASK)
}

#[test]
fn a_change_that_would_break_a_saved_blueprint_is_refused() {
    for (old, new, broken) in [
        ("StopHit", "BlockHit", "call UDemoShield.StopHit("),
        ("AActor* Source", "AActor* Attacker", "AActor* Source"),
        ("AActor* Source", "APawn* Source", "AActor* Source"),
        ("BlueprintCallable", "BlueprintPure", "call UDemoShield.StopHit("),
        (r#"ExpandEnumAsExecs = "ReturnValue""#, "", "ExpandEnumAsExecs=ReturnValue"),
        ("BlueprintReadWrite", "BlueprintReadOnly", "write UDemoShield.bRaised: bool"),
        ("EditAnywhere", "EditDefaultsOnly", "edit per instance UDemoShield.bRaised"),
        ("bRaised = true", "bRaised = false", "default UDemoShield.bRaised = true"),
        ("double Amount", "int32 Amount", "read FDemoHit.Amount: double"),
        ("FDemoHit&, Hit)", "FDemoHit&, Blow)", "multicast FDemoHitDelegate("),
        ("Refused,", "Late,\nRefused,", "entry EDemoOutcome.Refused = 1"),
        ("public UActorComponent", "public UObject", "type UDemoShield is UActorComponent"),
        ("Demo.Drop", "Demo.Lower", "command Demo.Drop"),
    ] {
        let error = baseline_after(old, new).expect_err(new).to_string();
        assert!(error.contains(broken), "{new}: {error}");
    }
}

#[test]
fn additions_join_the_baseline() {
    for (old, new, added) in [
        ("Refused,", "Refused,\nLate,", "entry EDemoOutcome.Late = 2"),
        ("UPROPERTY()", "UPROPERTY(BlueprintReadOnly)", "read UDemoShield.Hidden: int32"),
        ("BlueprintReadOnly", "BlueprintReadWrite", "write FDemoHit.Amount: double"),
    ] {
        assert!(baseline_after(old, new).unwrap().contains(added), "{added}");
    }
}

#[test]
fn what_blueprints_cannot_see_may_change() {
    let baseline = baseline_after("int32 Hidden", "float Secret").unwrap();
    assert!(!baseline.contains("Hidden") && !baseline.contains("Secret"));
}

#[test]
fn the_reference_gives_pins_and_comments_as_the_editor_shows_them() {
    let [(_, nodes), (_, components), (_, types)] = with_surface(HEADER, reference::pages);
    let hit = "[Demo Hit](types.md#demo-hit)";
    let stop = format!(
        "| **Stop Hit** | Source (Actor) | *Done*, *Refused*, Rest ({hit}) | Stops a hit, or \\| tries to. |"
    );
    assert!(components.contains(&stop), "{components}");
    assert!(
        components.contains("| Raised | Boolean | true | edit, read, write |\n"),
        "{components}"
    );
    assert!(components.contains(&format!("| On Hit | {hit} |\n")), "{components}");
    assert!(types.contains("| Done | It worked. |\n| Refused |  |\n"), "{types}");
    assert!(types.contains("A hit.\n") && types.contains("| Amount | Float | read |\n"), "{types}");
    assert!(nodes.contains("| `Demo.Drop` | Drops it. |"), "{nodes}");
}

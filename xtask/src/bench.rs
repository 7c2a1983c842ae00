//! `cargo xtask bench`: builds and runs the benchmark, and sets its figures beside their targets.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

use anyhow::{Context, Result};
use serde_json::{Map, Value};
use xshell::cmd;

use crate::workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Print one object with the ratios and counts
    #[arg(long)]
    json: bool,
}

enum Target {
    AtLeast(f64),
    AtMost(f64),
    None,
}

type Figure = (&'static str, f64, Target);

pub fn run(args: &Args) -> Result<()> {
    let (shell, target) = (workspace::shell()?, workspace::target_folder()?);
    cmd!(shell, "cargo build --release --package tribunal-ffi --package tribunal-workloads")
        .run()?;
    let library = target.join("release").join(format!("{DLL_PREFIX}tribunal{DLL_SUFFIX}"));
    let (counts, apart) = (target.join("release").join("counts"), target.join("bench"));
    let counts = cmd!(shell, "{counts}").read()?;
    let studio = target.join("release").join("studio");
    let studio: Value = serde_json::from_str(&cmd!(shell, "{studio}").read()?)?;
    let manifest = "tests/bench/Cargo.toml";
    let timings = cmd!(
        shell,
        "cargo run --release --manifest-path {manifest} --target-dir {apart} {library}"
    );
    let timings: Value = serde_json::from_str(&timings.read()?)?;
    let figures = figures(&timings, &counts).zip(studio_figures(&studio));
    let (mut figures, of_studio) = figures.context("the benchmark left a figure out")?;
    figures.extend(of_studio);
    if args.json {
        let number = |value: f64| match (value * 100.0).round() / 100.0 {
            whole if whole.fract() == 0.0 => Value::from(whole as u64),
            rounded => Value::from(rounded),
        };
        let all = figures.iter().map(|(key, value, _)| ((*key).to_owned(), number(*value)));
        println!("{}", Value::Object(all.collect()));
    } else {
        print_tables(&timings, &studio, &figures);
    }
    Ok(())
}

fn figures(timings: &Value, counts: &str) -> Option<Vec<Figure>> {
    use Target::{AtLeast, AtMost};
    let to_ours = |job: &str, who: &str| {
        Some(timings[job][who].as_f64()? / timings[job]["tribunal"].as_f64()?)
    };
    let (bytes, allocations) = counts.split_once(' ')?;
    Some(vec![
        ("damage", to_ours("damage", "bevy_gauge")?, AtLeast(6.0)),
        ("buff", to_ours("buff", "bevy_alchemy")?, AtLeast(5.0)),
        ("ticking", to_ours("ticking", "bevy_alchemy")?, AtLeast(20.0)),
        ("idle", to_ours("idle", "bevy_alchemy")?, AtLeast(5_000.0)),
        ("cast", to_ours("damage", "tribunal, cast")?, Target::None),
        ("abi", to_ours("damage", "tribunal, C ABI")?, AtMost(2.0)),
        ("abi_floor", to_ours("damage", "floor of the C ABI")?, Target::None),
        ("scale", to_ours("battle", "tribunal, 100,000")? / 10.0, AtMost(2.0)),
        ("bytes_per_entity", bytes.parse().ok()?, AtMost(700.0)),
        ("allocations", allocations.parse().ok()?, AtMost(0.0)),
    ])
}

fn studio_figures(studio: &Value) -> Option<Vec<Figure>> {
    use Target::{AtLeast, AtMost};
    let targets = [
        ("mob_bytes_large", AtMost(1_000.0)),
        ("replica_mob_bytes_large", AtMost(1_000.0)),
        ("recording_median", Target::None),
        ("recording_p99", AtMost(5.0)),
        ("recording_worst", AtMost(10.0)),
        ("recording_seconds", AtLeast(300.0)),
        ("snapshot_bytes_large", AtMost(6e6)),
        ("deaths_ratio", AtMost(2.0)),
        ("payload_ratio", AtMost(2.0)),
        ("moving_recording_median", Target::None),
        ("moving_recording_p99", AtMost(5.0)),
        ("moving_recording_worst", AtMost(10.0)),
        ("moving_recording_seconds", Target::None),
    ];
    targets.into_iter().map(|(key, target)| Some((key, studio[key].as_f64()?, target))).collect()
}

fn print_tables(timings: &Value, studio: &Value, figures: &[Figure]) {
    let none = Map::new();
    for (job, times) in timings.as_object().unwrap_or(&none) {
        println!("{job}");
        for (who, time) in times.as_object().unwrap_or(&none) {
            println!("  {who:<44}{:>12}", spell(time.as_f64().unwrap_or(f64::NAN)));
        }
    }
    if let Some(step_ns) = timings["battle"]["tribunal"].as_f64() {
        println!("\nentities of battle in 1 ms of a 60 Hz frame: {:.0}\n", 1e10 / step_ns);
    }
    println!("studio");
    let others = studio.as_object().unwrap_or(&none).iter();
    for (key, value) in others.filter(|(key, _)| figures.iter().all(|shown| shown.0 != *key)) {
        let value = value.as_f64().unwrap_or(f64::NAN);
        let shown = if key.contains("bytes") { format!("{value:.0}") } else { spell(value) };
        println!("  {key:<44}{shown:>12}");
    }
    println!();
    for (key, value, target) in figures {
        let verdict = |met: bool| if met { "met" } else { "MISSED" };
        let target = match target {
            Target::AtLeast(bound) => format!("   at least {bound}: {}", verdict(value >= bound)),
            Target::AtMost(bound) => format!("   at most {bound}: {}", verdict(value <= bound)),
            Target::None => String::new(),
        };
        println!("{key:<26}{value:>12.2}{target}");
    }
}

fn spell(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1e4 => format!("{nanoseconds:.1} ns"),
        ..1e6 => format!("{:.1} µs", nanoseconds / 1e3),
        _ => format!("{:.2} ms", nanoseconds / 1e6),
    }
}

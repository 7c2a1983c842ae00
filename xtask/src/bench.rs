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
}

type Figure = (&'static str, f64, Target);

pub fn run(args: &Args) -> Result<()> {
    let (shell, target) = (workspace::shell()?, workspace::target_folder()?);
    cmd!(shell, "cargo build --release --package tribunal-ffi --package tribunal-workloads")
        .run()?;
    let library = target.join("release").join(format!("{DLL_PREFIX}tribunal{DLL_SUFFIX}"));
    let (counts, apart) = (target.join("release").join("counts"), target.join("bench"));
    let counts = cmd!(shell, "{counts}").read()?;
    let manifest = "tests/bench/Cargo.toml";
    let timings = cmd!(
        shell,
        "cargo run --release --manifest-path {manifest} --target-dir {apart} {library}"
    );
    let timings: Value = serde_json::from_str(&timings.read()?)?;
    let figures = figures(&timings, &counts).context("the benchmark left a figure out")?;
    if args.json {
        let number = |value: f64| match (value * 100.0).round() / 100.0 {
            whole if whole.fract() == 0.0 => Value::from(whole as u64),
            rounded => Value::from(rounded),
        };
        let all = figures.iter().map(|(key, value, _)| ((*key).to_owned(), number(*value)));
        println!("{}", Value::Object(all.collect()));
    } else {
        print_tables(&timings, &figures);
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
        ("damage", to_ours("damage", "bevy_gauge")?, AtLeast(15.0)),
        ("buff", to_ours("buff", "bevy_alchemy")?, AtLeast(12.0)),
        ("ticking", to_ours("ticking", "bevy_alchemy")?, AtLeast(25.0)),
        ("idle", to_ours("idle", "bevy_alchemy")?, AtLeast(1_000.0)),
        ("cast", to_ours("damage", "tribunal, cast")?, AtMost(4.0)),
        ("abi", to_ours("damage", "tribunal, C ABI")?, AtMost(2.0)),
        ("scale", to_ours("battle", "tribunal, 100,000")? / 10.0, AtMost(2.0)),
        ("bytes_per_entity", bytes.parse().ok()?, AtMost(700.0)),
        ("allocations", allocations.parse().ok()?, AtMost(0.0)),
    ])
}

fn print_tables(timings: &Value, figures: &[Figure]) {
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
    for (key, value, target) in figures {
        let (wording, bound, met) = match target {
            Target::AtLeast(bound) => ("at least", bound, value >= bound),
            Target::AtMost(bound) => ("at most", bound, value <= bound),
        };
        let verdict = if met { "met" } else { "MISSED" };
        println!("{key:<18}{value:>10.2}   {wording} {bound}: {verdict}");
    }
}

fn spell(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1e4 => format!("{nanoseconds:.1} ns"),
        ..1e6 => format!("{:.1} µs", nanoseconds / 1e3),
        _ => format!("{:.2} ms", nanoseconds / 1e6),
    }
}

//! `cargo xtask mutate`: makes small wrong changes to the core, and lists those that nothing catches.
//!
//! Building once for each mutant, as cargo-mutants does, would take hours. Here one build holds them
//! all behind switches, and each is tried only against the runs that it makes a difference to.

mod build;
mod plant;
#[cfg(test)]
mod switch;
mod trial;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::{parallel, workspace};

#[derive(clap::Args)]
pub struct Args {
    /// Folders and files below rust-core/core/src
    #[arg(default_values = ["damage", "life", "ability", "interaction"])]
    modules: Vec<String>,

    /// Another folder of scenarios to play
    #[arg(long, value_name = "FOLDER")]
    scenarios: Vec<PathBuf>,

    /// How many of the simulator's seeds to play
    #[arg(long, default_value_t = 10)]
    seeds: u32,

    /// Play the seeds alone, and count the mutants that each checker catches
    #[arg(long, conflicts_with = "scenarios")]
    simulator: bool,

    /// How long a mutant is tried, quickest run first, before it counts as missed
    #[arg(long, default_value_t = 3)]
    seconds: u64,

    /// Try only the mutants that the last run missed
    #[arg(long)]
    again: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let folder = workspace::target_folder()?.join("mutate");
    let built = build::build(&folder, &args.modules, !args.simulator)?;
    let mut trials = trial::seeds(&built, args.seeds);
    if !args.simulator {
        let mut folders =
            ["tests/scenarios", "docs/examples"].map(|it| workspace::root().join(it)).to_vec();
        for folder in &args.scenarios {
            folders.push(std::path::absolute(folder)?);
        }
        trials.extend(trial::tests(&built)?);
        trials.extend(trial::scenarios(&built, &folders)?);
    }
    let baselines =
        parallel::map(&trials, trial::Trial::baseline).into_iter().collect::<Result<Vec<_>>>()?;
    let mut trials: Vec<_> = trials.iter().zip(baselines).collect();
    trials.sort_by_key(|(_, baseline)| baseline.took);

    let last_misses = folder.join("missed.txt");
    let wanted = args.again.then(|| fs::read_to_string(&last_misses)).transpose()?;
    let mutants = built.mutants.iter().enumerate().filter(|(_, it)| it.compiles);
    let mutants = mutants.map(|(number, it)| {
        let (file, line) = (it.file.display(), it.mutant.lines.start);
        (number, format!("{file}:{line}: {}: {}", it.mutant.change, it.code))
    });
    let mutants: Vec<_> =
        mutants.filter(|(_, name)| wanted.as_ref().is_none_or(|all| all.contains(name))).collect();
    eprintln!("{} mutants, {} runs to catch them with", mutants.len(), trials.len());

    let verdicts = parallel::map(&mutants, |(number, name)| -> Result<Option<String>> {
        let mut meeting =
            trials.iter().filter(|(_, baseline)| baseline.meets.contains(number)).peekable();
        let excuse = if meeting.peek().is_some() { "missed" } else { "not met" };
        let deadline = Instant::now() + Duration::from_secs(args.seconds);
        let caught = meeting
            .take_while(|_| Instant::now() < deadline)
            .find_map(|(trial, baseline)| trial.catches(*number, baseline).transpose());
        if caught.is_none() {
            println!("{excuse}: {name}");
        }
        caught.transpose()
    });
    let (mut missed, mut by_checker) = (Vec::new(), BTreeMap::<String, u32>::new());
    for ((_, name), verdict) in mutants.iter().zip(verdicts) {
        match verdict? {
            Some(printed) => *by_checker.entry(checker(&printed).to_owned()).or_default() += 1,
            None => missed.push(name.as_str()),
        }
    }
    if args.simulator {
        by_checker.iter().for_each(|(checker, count)| println!("{count:>6}  {checker}"));
    }
    fs::write(last_misses, missed.join("\n"))?;
    println!("{} caught, {} missed", mutants.len() - missed.len(), missed.len());
    Ok(())
}

/// The checker that the simulator names in its first line.
fn checker(printed: &str) -> &str {
    printed.lines().next().and_then(|line| line.split(": ").nth(1)).unwrap_or("no answer")
}

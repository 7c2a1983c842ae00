//! `cargo xtask mutate`: makes small wrong changes to the core, and lists those that nothing catches.
//!
//! Building once for each mutant, as cargo-mutants does, would take hours. Here one build holds them
//! all behind switches, and each run is tried against those that make a difference to it.

mod build;
mod plant;
#[cfg(test)]
mod switch;
mod trial;

use std::collections::BTreeMap;
use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::OnceLock;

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

    /// How many groups to deal the mutants into; those in one group can hide each other
    #[arg(long, default_value = "7")]
    groups: NonZeroUsize,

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
    let is_wanted = |it: &build::Planted| {
        it.compiles && wanted.as_ref().is_none_or(|all| all.lines().any(|line| line == it.name))
    };
    // For each mutant, what the run that caught it printed.
    let numbers = (0..built.mutants.len()).filter(|number| is_wanted(&built.mutants[*number]));
    let verdicts: BTreeMap<usize, OnceLock<String>> =
        numbers.map(|it| (it, OnceLock::new())).collect();
    eprintln!("{} mutants, {} runs to catch them with", verdicts.len(), trials.len());
    let try_out = |(trial, baseline): &(&trial::Trial, trial::Baseline)| -> Result<()> {
        let is_free = |number: &usize| verdicts.get(number).is_some_and(|it| it.get().is_none());
        // Neighbours change the same code, so they are dealt into different groups.
        for group in 0..args.groups.get() {
            let is_dealt = |number: &usize| *number % args.groups == group && is_free(number);
            let dealt: Vec<usize> = baseline.meets.iter().copied().filter(is_dealt).collect();
            for (number, printed) in trial.catches(&dealt, baseline)? {
                verdicts[&number].get_or_init(|| printed);
            }
        }
        Ok(())
    };
    parallel::map(&trials, try_out).into_iter().collect::<Result<()>>()?;

    let (mut missed, mut by_checker) = (Vec::new(), BTreeMap::<&str, u32>::new());
    for (number, verdict) in &verdicts {
        if let Some(printed) = verdict.get() {
            *by_checker.entry(checker(printed)).or_default() += 1;
        } else {
            let is_met = trials.iter().any(|(_, baseline)| baseline.meets.contains(number));
            let name = built.mutants[*number].name.as_str();
            println!("{}: {name}", if is_met { "missed" } else { "not met" });
            missed.push(name);
        }
    }
    if args.simulator {
        by_checker.iter().for_each(|(checker, count)| println!("{count:>6}  {checker}"));
    }
    fs::write(last_misses, missed.join("\n"))?;
    println!("{} caught, {} missed", verdicts.len() - missed.len(), missed.len());
    Ok(())
}

/// The checker that the simulator names in its first line.
fn checker(printed: &str) -> &str {
    printed.lines().next().and_then(|line| line.split(": ").nth(1)).unwrap_or("no answer")
}

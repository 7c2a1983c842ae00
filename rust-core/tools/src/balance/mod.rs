//! Fights archetypes against each other over many seeds.

mod compare;
mod condition;
mod constant;
mod estimate;
mod experiment;
mod fight;
mod notes;
mod output;
mod plan;
mod ranking;
mod repertoire;
mod results;
mod sweep;
mod tactics;
mod tally;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{panic, thread};

pub use experiment::{against, sweep};
use fight::Fight;
pub use output::Format;
pub use plan::{FILE, MAX_SEEDS, Plan};
pub use results::Results;
pub use sweep::{MAX_STEPS, Sweep};
use tally::Tally;
use tribunal_core::Diagnostics;

use crate::Part;

const MAX_FIGHTS: u64 = 10_000_000;
const MAX_JOBS: usize = 1_024;

/// Why there are no results.
pub enum Failure {
    /// What was asked cannot be done.
    Call(String),
    /// The other rules, which the text names, do not load or do not fit the balance file.
    Rules(String, Diagnostics),
    /// A fight could not be played.
    Fight(String),
}

/// Sets the seeds, and each parameter that the plan lacks. Gives a note for each of those.
pub fn complete(plan: &mut Plan, seeds: Option<u32>) -> Result<Vec<String>, String> {
    plan.seeds = seeds.unwrap_or(plan.seeds);
    check_size(plan.fights())?;
    let missing = plan.fill_params();
    let note = |param| format!("note: `params` has no {}, so it is 0", plan.rules.name(param));
    Ok(missing.into_iter().map(note).collect())
}

fn check_size(fights: u64) -> Result<u64, String> {
    if fights > MAX_FIGHTS {
        return Err(format!("that is {fights} fights, and the most is {MAX_FIGHTS}"));
    }
    Ok(fights)
}

/// Fights them all, on one thread for each core unless `jobs` is given. `on_fight` is called after
/// each, with how many there are in all.
pub fn fight_all(
    plan: &Plan,
    jobs: Option<NonZeroUsize>,
    on_fight: impl Fn(u64) + Sync,
) -> Result<Results, String> {
    Ok(Results::of(plan, tally_all(plan, jobs, || on_fight(plan.fights()))?))
}

/// A fight depends on its matchup and seed alone, and tallies add up the same in any order, so it
/// does not matter which thread takes which.
fn tally_all(
    plan: &Plan,
    jobs: Option<NonZeroUsize>,
    on_fight: impl Fn() + Sync,
) -> Result<Vec<Tally>, String> {
    let jobs = jobs.or(thread::available_parallelism().ok()).map_or(1, usize::from).min(MAX_JOBS);
    let (next, seeds) = (AtomicU64::new(0), u64::from(plan.seeds));
    let blank = || plan.matchups.iter().map(|_| Tally::default()).collect::<Vec<_>>();
    let work = || {
        let mut tallies = blank();
        while let number = next.fetch_add(1, Ordering::Relaxed)
            && number < plan.fights()
        {
            let (place, seed) = ((number / seeds) as usize, (number % seeds) as u32);
            match Fight::new(plan, &plan.matchups[place], seed, false).and_then(Fight::play) {
                Ok((tally, _)) => tallies[place].add(tally),
                Err(why) => {
                    next.store(plan.fights(), Ordering::Relaxed);
                    return Err((number, format!("{}, seed {seed}: {why}", plan.title(place))));
                }
            }
            on_fight();
        }
        Ok(tallies)
    };
    let outcomes: Vec<_> = thread::scope(|scope| {
        // A thread that the system refuses only leaves more for the others.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let workers: Vec<_> = (0..jobs).map_while(spawn).collect();
        let joined =
            workers.into_iter().map(|it| it.join().unwrap_or_else(|why| panic::resume_unwind(why)));
        joined.chain(std::iter::once_with(work)).collect()
    });
    if let Some((_, why)) = outcomes.iter().filter_map(|outcome| outcome.as_ref().err()).min() {
        return Err(why.clone());
    }
    let mut totals = blank();
    for tallies in outcomes.into_iter().flatten() {
        totals.iter_mut().zip(tallies).for_each(|(total, tally)| total.add(tally));
    }
    Ok(totals)
}

/// The recording of each matchup's first fight.
pub fn recordings(plan: &Plan) -> impl Iterator<Item = Result<Part, String>> {
    plan.matchups.iter().enumerate().map(|(place, matchup)| {
        let (_, world) = Fight::new(plan, matchup, 0, true)?.play()?;
        let title = plan.title(place).to_lowercase();
        let words = title.split(|letter: char| !letter.is_ascii_alphanumeric());
        let slug: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let name = format!("{}-{:.60}.recording", place + 1, slug.join("-"));
        Ok((name, world.recording().unwrap_or_default()))
    })
}

//! The figures that every format shows.

use std::cmp::Reverse;

use tribunal_core::{Cause, Num, Time};

use super::compare::Comparison;
use super::estimate::Estimate;
use super::notes;
use super::plan::Plan;
use super::ranking::{self, Standing};
use super::sweep::Curves;
use super::tally::{End, Outcome, Tally};
use crate::report::means;

/// What a plan's fights came to.
pub struct Results {
    pub(super) matchups: Vec<Matchup>,
    pub(super) ranking: Vec<Standing>,
    /// What may make the figures mislead.
    pub warnings: Vec<String>,
    pub(super) assumptions: Vec<String>,
    /// What each fighter without priorities of its own does.
    pub(super) defaults: Vec<String>,
    pub(super) experiment: Option<Experiment>,
}

/// The same fights under other rules.
pub enum Experiment {
    Against(Comparison),
    Sweep(Curves),
}

pub struct Matchup {
    pub title: String,
    /// In the order of their seeds.
    pub outcomes: Vec<Outcome>,
    pub draws: usize,
    pub timeouts: usize,
    pub sides: [Side; 2],
}

pub struct Side {
    pub name: String,
    pub wins: usize,
    pub win_rate: Estimate,
    /// In how many fights it killed an opponent.
    pub fights_with_kill: usize,
    /// The seconds that its wins took, at [`PERCENTILES`]; `None` if it has none.
    pub time_to_kill: Option<[f64; 5]>,
    /// The most damage first.
    pub abilities: Vec<Ability>,
}

pub const PERCENTILES: [usize; 5] = [0, 10, 50, 90, 100];

/// Means for one fight.
pub struct Ability {
    pub fighter: String,
    pub name: String,
    /// An effect's row has none of these three.
    pub uses: Option<f64>,
    pub canceled: Option<f64>,
    pub interrupted: Option<f64>,
    pub damage: f64,
    /// Of its side's damage, from 0 to 1.
    pub share: f64,
    pub healing: f64,
}

impl Results {
    pub(super) fn of(plan: &Plan, tallies: Vec<Tally>) -> Self {
        let mut warnings = notes::warnings(plan, &tallies);
        let matchups = matchups(plan, tallies);
        warnings.extend(notes::timeouts(&matchups));
        Self {
            ranking: ranking::of(plan, &matchups),
            matchups,
            warnings,
            assumptions: notes::assumptions(plan),
            defaults: notes::defaults(plan),
            experiment: None,
        }
    }
}

pub fn matchups(plan: &Plan, tallies: Vec<Tally>) -> Vec<Matchup> {
    let matchup = |(place, mut tally): (usize, Tally)| {
        tally.outcomes.sort_unstable_by_key(|it| it.seed);
        let count = |end| tally.outcomes.iter().filter(|it| it.end == end).count();
        Matchup {
            title: plan.title(place),
            draws: count(End::Drawn),
            timeouts: count(End::TimedOut),
            sides: [0, 1].map(|number| side(plan, place, &tally, number)),
            outcomes: tally.outcomes,
        }
    };
    tallies.into_iter().enumerate().map(matchup).collect()
}

fn side(plan: &Plan, matchup: usize, tally: &Tally, number: usize) -> Side {
    let wins = tally.outcomes.iter().filter(|it| it.is_won_by(number));
    let mut times: Vec<_> = wins.map(|it| it.length).collect();
    times.sort_unstable();
    let mut output: Vec<_> =
        tally.output.iter().filter(|((side, ..), _)| *side == number).collect();
    output.sort_by_key(|(_, output)| Reverse((output.damage, output.healing)));
    let total = output.iter().map(|(_, output)| output.damage).sum::<i128>().max(1);
    let fights = f64::from(plan.seeds);
    let abilities = output.into_iter().map(|((_, fighter, ability, effect), output)| {
        let mut cause = Cause::default();
        (cause.ability, cause.effect) = (*ability, *effect);
        let count = |count| ability.filter(|_| effect.is_none()).map(|_| count as f64 / fights);
        let amount = |steps| steps as f64 / Num::SCALE as f64 / fights;
        Ability {
            fighter: plan.fighters[*fighter].name.clone(),
            name: means(&plan.rules, cause),
            uses: count(output.uses),
            canceled: count(output.canceled),
            interrupted: count(output.interrupted),
            damage: amount(output.damage),
            share: output.damage as f64 / total as f64,
            healing: amount(output.healing),
        }
    });
    Side {
        name: plan.side_name(&plan.matchups[matchup][number]),
        wins: times.len(),
        win_rate: Estimate::rate(times.len(), tally.outcomes.len()),
        fights_with_kill: tally.outcomes.iter().filter(|it| it.killed[number]).count(),
        time_to_kill: (!times.is_empty()).then(|| PERCENTILES.map(|it| percentile(&times, it))),
        abilities: abilities.collect(),
    }
}

/// By nearest rank, in seconds.
fn percentile(sorted: &[Time], percent: usize) -> f64 {
    sorted[(sorted.len() * percent).div_ceil(100).saturating_sub(1)].seconds().to_f64()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spread_is_by_nearest_rank() {
        let times: Vec<_> = (1..=20).map(|seconds| Time::from_millis(seconds * 1_000)).collect();
        assert_eq!(PERCENTILES.map(|it| percentile(&times, it)), [1.0, 2.0, 10.0, 18.0, 20.0]);
    }
}

//! The figures that every format shows.

use std::cmp::Reverse;

use tribunal_core::{Cause, Num, Time};

use super::plan::Plan;
use super::tally::Tally;
use crate::report::means;

pub struct Matchup {
    pub title: String,
    pub fights: u64,
    pub draws: u64,
    pub timeouts: u64,
    pub sides: [Side; 2],
}

pub struct Side {
    pub name: String,
    pub wins: u64,
    /// From 0 to 1.
    pub win_rate: f64,
    /// Where the true rate lies, with 95% confidence.
    pub likely: [f64; 2],
    /// The seconds that its wins took, at [`PERCENTILES`]; `None` if it has none.
    pub time_to_kill: Option<[f64; 5]>,
    /// The most damage first.
    pub abilities: Vec<Ability>,
}

pub const PERCENTILES: [usize; 5] = [0, 10, 50, 90, 100];

pub struct Ability {
    pub fighter: String,
    pub name: String,
    /// For each fight. An effect's row has none.
    pub uses: Option<f64>,
    /// For each fight.
    pub damage: f64,
    /// Of its side's damage, from 0 to 1.
    pub share: f64,
}

pub fn of(plan: &Plan, tallies: Vec<Tally>) -> Vec<Matchup> {
    let matchup = |(place, tally): (usize, Tally)| Matchup {
        title: plan.title(place),
        fights: plan.seeds.into(),
        draws: tally.draws,
        timeouts: tally.timeouts,
        sides: [0, 1].map(|number| side(plan, place, &tally, number)),
    };
    tallies.into_iter().enumerate().map(matchup).collect()
}

fn side(plan: &Plan, matchup: usize, tally: &Tally, number: usize) -> Side {
    let (mut times, fights) = (tally.wins[number].clone(), f64::from(plan.seeds));
    times.sort_unstable();
    let mut output: Vec<_> =
        tally.output.iter().filter(|((side, ..), _)| *side == number).collect();
    output.sort_by_key(|(_, output)| Reverse(output.damage));
    let total = output.iter().map(|(_, output)| output.damage).sum::<i128>().max(1);
    let abilities = output.into_iter().map(|((_, fighter, ability, effect), output)| {
        let mut cause = Cause::default();
        (cause.ability, cause.effect) = (*ability, *effect);
        Ability {
            fighter: plan.fighters[*fighter].name.clone(),
            name: means(&plan.rules, cause),
            uses: ability.filter(|_| effect.is_none()).map(|_| output.uses as f64 / fights),
            damage: output.damage as f64 / Num::SCALE as f64 / fights,
            share: output.damage as f64 / total as f64,
        }
    });
    let win_rate = times.len() as f64 / fights;
    Side {
        name: plan.side_name(&plan.matchups[matchup][number]),
        wins: times.len() as u64,
        win_rate,
        likely: wilson_interval(win_rate, fights),
        time_to_kill: (!times.is_empty()).then(|| PERCENTILES.map(|it| percentile(&times, it))),
        abilities: abilities.collect(),
    }
}

/// By nearest rank, in seconds.
fn percentile(sorted: &[Time], percent: usize) -> f64 {
    sorted[(sorted.len() * percent).div_ceil(100).saturating_sub(1)].seconds().to_f64()
}

/// Unlike rate ± error, it stays honest at 0% and 100%.
fn wilson_interval(rate: f64, count: f64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let weight = Z * Z / count;
    let margin = Z * ((rate * (1.0 - rate) + weight / 4.0) / count).sqrt();
    [-margin, margin].map(|it| ((rate + weight / 2.0 + it) / (1.0 + weight)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spread_and_the_interval_are_the_usual_ones() {
        let times: Vec<_> = (1..=20).map(|seconds| Time::from_millis(seconds * 1_000)).collect();
        assert_eq!(PERCENTILES.map(|it| percentile(&times, it)), [1.0, 2.0, 10.0, 18.0, 20.0]);
        let rounded = |rate, count| wilson_interval(rate, count).map(|it| (it * 1e3).round());
        assert_eq!([rounded(0.5, 100.0), rounded(0.0, 10.0)], [[404.0, 596.0], [0.0, 278.0]]);
    }
}

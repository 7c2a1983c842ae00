//! Who is best, when every side has fought every other.

use std::collections::BTreeMap;

use super::estimate::Estimate;
use super::plan::Plan;
use super::results::Matchup;

/// The place of a matchup, and one of its two sides.
pub type Corner = (usize, usize);

pub struct Standing {
    pub name: String,
    /// From 1. Equal scores share one.
    pub rank: usize,
    /// Its mean score against all the others.
    pub score: Estimate,
    /// Where it met each of the ranking, in that order; `None` for itself.
    pub met: Vec<Option<Corner>>,
}

/// The best first. It is empty unless there are three sides or more, and all pairs of them met.
pub fn of(plan: &Plan, matchups: &[Matchup]) -> Vec<Standing> {
    // For each side, as its sorted fighters, where it met each other one.
    let mut sides = BTreeMap::<Vec<usize>, BTreeMap<Vec<usize>, Corner>>::new();
    for (place, matchup) in plan.matchups.iter().enumerate() {
        let mut pair = matchup.clone();
        pair.iter_mut().for_each(|side| side.sort_unstable());
        for side in (0..2).filter(|_| pair[0] != pair[1]) {
            let met = sides.entry(pair[side].clone()).or_default();
            met.entry(pair[1 - side].clone()).or_insert((place, side));
        }
    }
    if sides.len() < 3 || sides.values().any(|met| met.len() + 1 < sides.len()) {
        return Vec::new();
    }
    let scored = sides.iter().map(|(side, met)| {
        let score = Estimate::score(&scores(matchups, met.values().copied()));
        // Sums that are equal but for their rounding are a tie.
        (-(score.value * 1e9).round() as i64, plan.side_name(side), score, side)
    });
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
    let standings = scored.iter().map(|(order, name, score, side)| Standing {
        name: name.clone(),
        rank: 1 + scored.partition_point(|other| other.0 < *order),
        score: *score,
        met: scored.iter().map(|(.., other)| sides[*side].get(*other).copied()).collect(),
    });
    standings.collect()
}

/// For each seed, the mean score from these corners.
pub fn scores(matchups: &[Matchup], corners: impl Iterator<Item = Corner>) -> Vec<f64> {
    let (mut sums, mut count) = (vec![0.0; matchups[0].outcomes.len()], 0.0);
    for (place, side) in corners {
        sums.iter_mut().zip(&matchups[place].outcomes).for_each(|(sum, it)| *sum += it.score(side));
        count += 1.0;
    }
    sums.into_iter().map(|sum| sum / count).collect()
}

//! What changed from other rules to these. Each seed is fought under both, and the two are set
//! against each other, so that luck which they share does not blur the change.

use super::estimate::{Estimate, mean};
use super::ranking;
use super::results::{Matchup, Results};
use super::tally::Outcome;
use crate::seconds;

pub struct Comparison {
    /// The name of the other rules.
    pub baseline: String,
    /// One for each of the results' matchups.
    pub matchups: Vec<Changes>,
    /// One for each of the ranking.
    pub scores: Vec<Change>,
}

pub struct Changes {
    /// How many seeds ended in another way, or at another time.
    pub differing: usize,
    pub win_rates: [Change; 2],
    /// In seconds.
    pub length: Change,
}

pub struct Change {
    pub before: f64,
    pub after: f64,
    pub by: Estimate,
}

impl Change {
    /// From a sample for each seed.
    fn of([before, after]: [Vec<f64>; 2], estimate: fn(&[f64]) -> Estimate) -> Self {
        let differences: Vec<_> = after.iter().zip(&before).map(|(new, old)| new - old).collect();
        Self { before: mean(&before), after: mean(&after), by: estimate(&differences) }
    }

    /// Whether luck is unlikely to explain it.
    pub fn is_clear(&self) -> bool {
        self.by.differs_from(0.0)
    }
}

impl Comparison {
    /// `before` holds the same matchups as `after`, in the same order.
    pub fn new(baseline: &str, before: &[Matchup], after: &Results) -> Self {
        let changes = |(old, new): (&Matchup, &Matchup)| {
            let samples = |figure: &dyn Fn(&Outcome) -> f64| {
                [old, new].map(|it| it.outcomes.iter().map(figure).collect())
            };
            let wins = |side| samples(&|it| f64::from(it.is_won_by(side)));
            Changes {
                differing: old.outcomes.iter().zip(&new.outcomes).filter(|(a, b)| a != b).count(),
                win_rates: [0, 1].map(|side| Change::of(wins(side), Estimate::change_of_score)),
                length: Change::of(samples(&|it| seconds(it.length)), Estimate::mean),
            }
        };
        let scores = after.ranking.iter().map(|standing| {
            let scores =
                |matchups| ranking::scores(matchups, standing.met.iter().flatten().copied());
            Change::of([scores(before), scores(&after.matchups)], Estimate::change_of_score)
        });
        Self {
            baseline: baseline.to_owned(),
            matchups: before.iter().zip(&after.matchups).map(changes).collect(),
            scores: scores.collect(),
        }
    }
}

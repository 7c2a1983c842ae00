//! What fights add up to. Only whole numbers are summed, so the order of adding changes nothing.

use std::collections::{BTreeMap, BTreeSet};

use tribunal_core::{AbilityId, EffectId, Time};

/// A side, a place in the plan's `fighters`, and the ability and the effect that did something.
pub type Means = (usize, usize, Option<AbilityId>, Option<EffectId>);

#[derive(Default)]
pub struct Tally {
    /// One for each fight.
    pub outcomes: Vec<Outcome>,
    pub output: BTreeMap<Means, Output>,
    /// How often a fighter threw away the first ability to start the second.
    pub cut_short: BTreeMap<(usize, AbilityId, AbilityId), u64>,
    /// A fighter, and an ability that it found out of range.
    pub out_of_range: BTreeSet<(usize, AbilityId)>,
    /// What the core warned of.
    pub warnings: BTreeSet<String>,
}

/// How one fight ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    pub seed: u32,
    pub end: End,
    /// Until the last death, or the time limit.
    pub length: Time,
    /// By side, whether it killed an opponent.
    pub killed: [bool; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// By this side.
    Won(u8),
    /// Both sides fell together.
    Drawn,
    TimedOut,
}

impl Outcome {
    pub fn is_won_by(&self, side: usize) -> bool {
        self.end == End::Won(side as u8)
    }

    /// 1 for a win, 0 for a loss, and a half for a fight that nobody won.
    pub fn score(&self, side: usize) -> f64 {
        match self.end {
            End::Won(_) => f64::from(self.is_won_by(side)),
            End::Drawn | End::TimedOut => 0.5,
        }
    }
}

#[derive(Clone, Default)]
pub struct Output {
    pub uses: u64,
    pub canceled: u64,
    /// Other than by the fighter's death.
    pub interrupted: u64,
    /// To the other side's shields and vital resource, in steps of `Num`.
    pub damage: i128,
    /// To its own side's vital resource, in the same.
    pub healing: i128,
}

impl Output {
    pub fn add(&mut self, other: &Self) {
        self.uses += other.uses;
        self.canceled += other.canceled;
        self.interrupted += other.interrupted;
        self.damage += other.damage;
        self.healing += other.healing;
    }
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.outcomes.extend(other.outcomes);
        for (means, other) in other.output {
            self.output.entry(means).or_default().add(&other);
        }
        for (pair, count) in other.cut_short {
            *self.cut_short.entry(pair).or_default() += count;
        }
        self.out_of_range.extend(other.out_of_range);
        self.warnings.extend(other.warnings);
    }
}

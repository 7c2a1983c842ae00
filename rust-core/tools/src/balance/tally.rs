//! What fights add up to. Only whole numbers are summed, so the order of adding changes nothing.

use std::collections::BTreeMap;

use tribunal_core::{AbilityId, EffectId, Time};

/// A side, a place in the plan's `fighters`, and the ability and the effect that did something.
pub type Means = (usize, usize, Option<AbilityId>, Option<EffectId>);

#[derive(Default)]
pub struct Tally {
    /// By side, how long each of its wins took.
    pub wins: [Vec<Time>; 2],
    /// Both sides fell together.
    pub draws: u64,
    pub timeouts: u64,
    pub output: BTreeMap<Means, Output>,
}

#[derive(Clone, Default)]
pub struct Output {
    pub uses: u64,
    /// To the other side's shields and vital resource, in steps of `Num`.
    pub damage: i128,
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.wins.iter_mut().zip(other.wins).for_each(|(own, other)| own.extend(other));
        self.draws += other.draws;
        self.timeouts += other.timeouts;
        for (means, other) in other.output {
            let own = self.output.entry(means).or_default();
            own.uses += other.uses;
            own.damage += other.damage;
        }
    }
}

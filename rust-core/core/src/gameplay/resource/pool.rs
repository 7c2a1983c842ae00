//! One resource of one character: a value, a rate and a start time. It is exact, and rounds only
//! when read, so that no result depends on how often it is looked at.

use serde::{Deserialize, Serialize};
use tribunal_rules::defs::{ResourceDef, Tables};
use tribunal_rules::formula::Span;
use tribunal_rules::{Id, Num, ResourceId, Time};

/// Exact amounts are in units of a `Num` step times a microsecond's share of a second.
const FINE: i128 = 1_000_000;
const FRACTION_BITS: u32 = 62;

fn fine(amount: Num) -> i128 {
    i128::from(amount.steps()) * FINE
}

/// To the nearest step. Nearly every amount is small enough to spare the wide division.
fn round(exact: i128) -> Num {
    match u64::try_from(exact + FINE / 2) {
        Ok(narrow) if exact >= 0 => Num::from_steps((narrow / FINE as u64) as i64),
        _ => Num::from_ratio(exact, FINE),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pool {
    /// With `residue`, the exact amount at `since`.
    pub(super) value: Num,
    pub(super) residue: i32,
    pub(super) max: Num,
    /// Per second, less any decay; 0 for the dead.
    pub(super) regen: Num,
    /// Per second, from active abilities.
    pub(super) upkeep: Num,
    /// When the amount starts to move. While `regen_delay` runs, this is in the future.
    pub(super) since: Time,
    /// The share of the maximum when that last moved, for `keep_fraction`.
    pub(super) fraction: u64,
    /// The index of its resource.
    #[serde(skip)]
    pub(super) resource: u16,
    /// Upkeep leaves some of it.
    #[serde(skip)]
    pub(super) vital: bool,
    /// It has a `regen_delay` and no decay, so upkeep suspends its regeneration instead of racing it.
    #[serde(skip)]
    pub(super) delayed: bool,
}

impl Pool {
    pub(super) fn empty(rules: &Tables, resource: ResourceId) -> Self {
        let is_delayed = |it: &ResourceDef| it.regen_delay != Span::default() && it.decay.is_none();
        let delayed = rules.resources.get(resource).is_some_and(is_delayed);
        let vital = resource == rules.vital();
        Self { resource: resource.index() as u16, vital, delayed, ..Self::default() }
    }

    #[inline(always)]
    pub(super) fn is(&self, resource: ResourceId) -> bool {
        ResourceId::at(self.resource) == resource
    }

    #[inline]
    pub(crate) fn max(&self) -> Num {
        self.max
    }

    #[inline(always)]
    pub(crate) fn at(&self, now: Time) -> Num {
        if self.is_still(now) { self.value } else { round(self.exact(now)) }
    }

    /// What upkeep takes each second, and when the amount starts to move.
    pub(crate) fn outlook(&self) -> (Num, Time) {
        (self.upkeep, self.since)
    }

    /// The net change per second.
    #[inline]
    pub(super) fn flow(&self) -> Num {
        if self.delayed && self.upkeep > Num::ZERO {
            -self.upkeep
        } else {
            self.regen - self.upkeep
        }
    }

    /// The least that upkeep leaves.
    pub(crate) fn floor(&self) -> Num {
        if self.vital { Num::STEP } else { Num::ZERO }
    }

    #[inline]
    fn is_still(&self, now: Time) -> bool {
        (self.regen == Num::ZERO && self.upkeep == Num::ZERO) || now <= self.since
    }

    fn start(&self) -> i128 {
        fine(self.value) + i128::from(self.residue)
    }

    fn exact(&self, now: Time) -> i128 {
        let (start, flow) = (self.start(), i128::from(self.flow().steps()));
        let moved = start.saturating_add(flow * i128::from((now - self.since).micros()));
        if flow >= 0 {
            moved.min(fine(self.max).max(start))
        } else {
            moved.max(fine(self.floor()).min(start))
        }
    }

    fn store(&mut self, exact: i128) {
        let exact = exact.clamp(0, fine(Num::MAX));
        self.value = round(exact);
        self.residue = (exact - fine(self.value)) as i32;
    }

    /// Makes `now` the start, before the amount or its rate is changed.
    #[inline]
    pub(super) fn rebase(&mut self, now: Time) {
        if !self.is_still(now) {
            self.store(self.exact(now));
        }
        self.since = self.since.max(now);
    }

    /// Takes up to `amount`. Gives what there was and what it took, unless that is nothing.
    #[inline(always)]
    pub(super) fn take(&mut self, now: Time, amount: Num) -> Option<(Num, Num)> {
        let moved = (!self.is_still(now)).then(|| self.exact(now));
        let old = moved.map_or(self.value, round);
        let taken = amount.min(old);
        if taken <= Num::ZERO {
            return None;
        }
        if let Some(exact) = moved {
            self.store(exact);
        }
        self.since = self.since.max(now);
        self.value = Num::from_steps(old.steps() - taken.steps());
        if self.value == Num::ZERO {
            self.residue = 0;
        }
        Some((old, taken))
    }

    /// Adds up to `amount`, and gives what it added.
    pub(super) fn give(&mut self, now: Time, amount: Num, overfill: bool) -> Num {
        self.rebase(now);
        let (old, start) = (self.value, self.start());
        let ceiling = if overfill { i128::MAX } else { fine(self.max).max(start) };
        self.store((start + fine(amount)).min(ceiling));
        self.value - old
    }

    /// Starts a life with `amount`, cut to fit.
    pub(super) fn fill(&mut self, now: Time, amount: Num) {
        self.store(fine(amount.min(self.max)));
        self.since = now;
        let full = amount > Num::ZERO && amount >= self.max;
        self.fraction = if full { 1 << FRACTION_BITS } else { self.share() };
    }

    /// Moves the maximum. It never brings a vital amount to 0, or back from it.
    pub(super) fn resize(&mut self, now: Time, max: Num, keeps_fraction: bool) {
        self.rebase(now);
        let least = if self.value > Num::ZERO { fine(self.floor()) } else { 0 };
        let mut exact = self.start();
        if keeps_fraction {
            // While nothing else has changed the amount, the old fraction is the truer one.
            if self.portion(self.max).max(least) != exact || (self.vital && exact == 0) {
                self.fraction = self.share();
            }
            exact = self.portion(max);
        }
        self.max = max;
        self.store(exact.min(fine(max)).max(least));
    }

    /// Goes back to the amount and maximum of `before`, from which it was resized at `now`.
    pub(super) fn undo_resize(&mut self, now: Time, mut before: Self) {
        before.rebase(now);
        *self = Self { regen: self.regen, since: self.since, ..before };
    }

    fn share(&self) -> u64 {
        let whole = i128::from(self.value.steps()) << FRACTION_BITS;
        let scaled = whole + (i128::from(self.residue) << FRACTION_BITS) / FINE;
        let share = scaled.checked_div(self.max.steps().into()).unwrap_or(0);
        share.clamp(0, 1 << FRACTION_BITS) as u64
    }

    fn portion(&self, max: Num) -> i128 {
        let product = i128::from(max.steps()) * i128::from(self.fraction);
        let (whole, rest) = (product >> FRACTION_BITS, product & ((1 << FRACTION_BITS) - 1));
        whole * FINE + ((rest * FINE + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS)
    }

    /// Whether it is yet to change by itself.
    pub(crate) fn moves(&self, now: Time) -> bool {
        self.flow() != Num::ZERO && self.rests_at() > now.max(self.since)
    }

    /// When it is full, or dry.
    pub(crate) fn rests_at(&self) -> Time {
        if self.flow() > Num::ZERO { self.reaches(self.max) } else { self.runs_dry() }
    }

    /// When it meets `limit`, and when it first reads as beyond it, if no bound stops it sooner.
    pub(crate) fn crossing(&self, limit: Num) -> [Time; 2] {
        let ahead = (fine(limit) - self.start()) * i128::from(self.flow().steps().signum());
        [0, FINE / 2 + 1].map(|beyond| self.after_moving(ahead + beyond, self.flow().abs()))
    }

    /// Makes it exactly `amount`, as of its start.
    pub(super) fn set(&mut self, amount: Num) {
        self.store(fine(amount));
    }

    /// When upkeep will have taken all that it can; never, if regeneration keeps up.
    pub(crate) fn runs_dry(&self) -> Time {
        self.after_moving(self.start() - fine(self.floor()), -self.flow())
    }

    /// When regeneration will have brought it to `amount`.
    pub(crate) fn reaches(&self, amount: Num) -> Time {
        let reachable = amount <= self.max;
        if reachable {
            self.after_moving(fine(amount) - self.start(), self.flow())
        } else {
            Time::NEVER
        }
    }

    fn after_moving(&self, distance: i128, rate: Num) -> Time {
        if rate <= Num::ZERO {
            return Time::NEVER;
        }
        let micros = (distance.max(0) as u128).div_ceil(rate.steps() as u128);
        self.since + Time::from_micros(u64::try_from(micros).unwrap_or(u64::MAX))
    }
}

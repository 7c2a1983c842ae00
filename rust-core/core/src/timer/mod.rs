//! Time is a queue, not a scan.
//!
//! Whatever waits keeps its own [`Alarm`]. The queue is only an index of those: an entry whose
//! alarm has since changed is skipped, so nothing is ever canceled and the index can be rebuilt.

mod queue;

use queue::{Entry, Queue};
use serde::{Deserialize, Serialize};
use tribunal_rules::Time;

use crate::limits::MAX_ENTITIES;

// An entry of the queue is, from the top, the moment, the order, the kind of sleeper and its slot.
const SLOT_BITS: u32 = MAX_ENTITIES.ilog2();
const SLEEPER_BITS: u32 = SLOT_BITS + 4;

/// Above every order that [`Alarm::told`] can carry.
const FIRST_ORDER: u64 = 1 << 32;

/// After this many alarms, four million million, orders start again. That changes nothing but the
/// order of an older and a newer alarm that are due in the same microsecond.
const ORDERS: u64 = 1 << (u64::BITS - SLEEPER_BITS);

/// A moment, and a place among the things that are due at that moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Alarm {
    pub(crate) due: Time,
    order: u64,
}

impl Alarm {
    pub(crate) const OFF: Self = Self { due: Time::NEVER, order: 0 };

    /// An alarm that a replica was told of, and has not queued.
    pub(crate) fn told(due: Time, order: u32) -> Self {
        Self { due, order: order.into() }
    }

    /// Greater for one that was set later.
    pub(crate) fn order(self) -> u64 {
        self.order
    }

    /// When it is due, unless it is off.
    pub(crate) fn time(self) -> Option<Time> {
        (self.due != Time::NEVER).then_some(self.due)
    }
}

impl Default for Alarm {
    fn default() -> Self {
        Self::OFF
    }
}

/// The feature that keeps an alarm, with the slot of the character, pickup, payload or target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sleeper {
    Effect(u32),
    Activation(u32),
    Press(u32),
    Upkeep(u32),
    Intent(u32),
    Life(u32),
    Pickup(u32),
    Payload(u32),
    Target(u32),
}

#[inline]
fn pack(alarm: Alarm, sleeper: Sleeper) -> Entry {
    let (kind, slot): (u64, u32) = match sleeper {
        Sleeper::Effect(slot) => (0, slot),
        Sleeper::Activation(slot) => (1, slot),
        Sleeper::Press(slot) => (2, slot),
        Sleeper::Upkeep(slot) => (3, slot),
        Sleeper::Intent(slot) => (4, slot),
        Sleeper::Life(slot) => (5, slot),
        Sleeper::Pickup(slot) => (6, slot),
        Sleeper::Payload(slot) => (7, slot),
        Sleeper::Target(slot) => (8, slot),
    };
    let low = alarm.order << SLEEPER_BITS | kind << SLOT_BITS | u64::from(slot % MAX_ENTITIES);
    Entry::from(alarm.due.micros()) << u64::BITS | Entry::from(low)
}

#[inline]
fn unpack(entry: Entry) -> (Alarm, Sleeper) {
    let (due, low) = (Time::from_micros((entry >> u64::BITS) as u64), entry as u64);
    let slot = low as u32 % MAX_ENTITIES;
    let sleeper = match (low % (1 << SLEEPER_BITS)) >> SLOT_BITS {
        0 => Sleeper::Effect(slot),
        1 => Sleeper::Activation(slot),
        2 => Sleeper::Press(slot),
        3 => Sleeper::Upkeep(slot),
        4 => Sleeper::Intent(slot),
        5 => Sleeper::Life(slot),
        6 => Sleeper::Pickup(slot),
        7 => Sleeper::Payload(slot),
        _ => Sleeper::Target(slot),
    };
    (Alarm { due, order: low >> SLEEPER_BITS }, sleeper)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Timers {
    next_order: u64,
    #[serde(skip)]
    queue: Queue,
    /// How long the queue was when it last held nothing stale.
    #[serde(skip)]
    swept_len: usize,
}

impl Default for Timers {
    fn default() -> Self {
        Self { next_order: FIRST_ORDER, queue: Queue::default(), swept_len: 0 }
    }
}

impl Timers {
    /// An alarm that comes after all that were set before it for the same moment.
    #[inline(always)]
    pub(crate) fn set(&mut self, sleeper: Sleeper, due: Time) -> Alarm {
        self.next_order =
            if self.next_order < ORDERS - 1 { self.next_order + 1 } else { FIRST_ORDER };
        self.reset(sleeper, Alarm { due, order: self.next_order }, due)
    }

    /// An alarm that comes before all that [`Self::set`] gave for the same moment.
    pub(crate) fn set_first(&mut self, sleeper: Sleeper, due: Time) -> Alarm {
        self.reset(sleeper, Alarm::OFF, due)
    }

    /// The same alarm at another moment, keeping its place in the order.
    #[inline(always)]
    pub(crate) fn reset(&mut self, sleeper: Sleeper, alarm: Alarm, due: Time) -> Alarm {
        let alarm = Alarm { due, ..alarm };
        if due != Time::NEVER {
            self.queue.push(pack(alarm, sleeper));
        }
        alarm
    }

    /// The next entry that is due by `time`. It may be stale.
    #[inline]
    pub(crate) fn pop_due(&mut self, time: Time) -> Option<(Alarm, Sleeper)> {
        if self.has_due(time) { self.queue.pop().map(unpack) } else { None }
    }

    #[inline]
    pub(crate) fn has_due(&self, time: Time) -> bool {
        unpack(self.queue.first()).0.due <= time
    }

    /// Most of those that are due by `time`, in no particular order.
    #[inline]
    pub(crate) fn most_due(&self, time: Time) -> impl Iterator<Item = Sleeper> {
        let last = Entry::from(time.micros()) << u64::BITS | Entry::from(u64::MAX);
        self.queue.laned_up_to(last).map(|entry| unpack(entry).1)
    }

    /// How many entries there are, stale or not.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.queue.len()
    }

    /// Whether enough may be stale that a sweep pays for itself.
    #[inline]
    pub(crate) fn wants_sweep(&self) -> bool {
        self.queue.len() > 2 * self.swept_len + 256
    }

    pub(crate) fn sweep(&mut self, mut is_set: impl FnMut(Alarm, Sleeper) -> bool) {
        self.queue.retain(|entry| {
            let (alarm, sleeper) = unpack(entry);
            is_set(alarm, sleeper)
        });
        self.swept_len = self.queue.len();
    }

    /// Every entry, stale or not.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Alarm, Sleeper)> {
        self.queue.iter().map(unpack)
    }

    /// Whether no entry is overdue, and the next order is in range.
    pub(crate) fn is_sound(&self, now: Time) -> bool {
        self.next_order < ORDERS && self.entries().all(|(alarm, _)| alarm.due >= now)
    }

    /// Replaces the index by these alarms.
    pub(crate) fn rebuild(&mut self, alarms: impl Iterator<Item = (Alarm, Sleeper)>) {
        let set = alarms.filter(|(alarm, _)| alarm.time().is_some());
        let mut entries: Vec<Entry> = set.map(|(alarm, sleeper)| pack(alarm, sleeper)).collect();
        entries.sort_unstable();
        self.queue = Queue::default();
        entries.into_iter().for_each(|entry| self.queue.push(entry));
        self.swept_len = self.queue.len();
    }
}

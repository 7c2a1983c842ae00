//! Time is a queue, not a scan.
//!
//! Whatever waits keeps its own [`Alarm`]. The queue is only an index of those: an entry whose
//! alarm has since changed is skipped, so nothing is ever canceled and the index can be rebuilt.

mod queue;

use queue::{Entry, Queue};
use serde::{Deserialize, Serialize};
use tribunal_rules::Time;

use crate::limits::MAX_ENTITIES;

// An entry of the queue is, from the top, the moment, the order, the kind of owner and its slot.
const SLOT_BITS: u32 = MAX_ENTITIES.ilog2();
const OWNER_BITS: u32 = SLOT_BITS + 4;

/// Above every order that [`Alarm::told`] can carry.
const FIRST_ORDER: u64 = 1 << 32;

/// After this many alarms, four million million, orders start again. That changes nothing but the
/// order of an older and a newer alarm that are due in the same microsecond.
const ORDERS: u64 = 1 << (u64::BITS - OWNER_BITS);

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
pub(crate) enum TimerOwner {
    Effect(u32),
    Activation(u32),
    Press(u32),
    Upkeep(u32),
    Intent(u32),
    Life(u32),
    Pickup(u32),
    Payload(u32),
    Target(u32),
    Motion(u32),
    Suspended(u32),
}

#[inline]
fn pack(alarm: Alarm, timer_owner: TimerOwner) -> Entry {
    let (kind, slot): (u64, u32) = match timer_owner {
        TimerOwner::Effect(slot) => (0, slot),
        TimerOwner::Activation(slot) => (1, slot),
        TimerOwner::Press(slot) => (2, slot),
        TimerOwner::Upkeep(slot) => (3, slot),
        TimerOwner::Intent(slot) => (4, slot),
        TimerOwner::Life(slot) => (5, slot),
        TimerOwner::Pickup(slot) => (6, slot),
        TimerOwner::Payload(slot) => (7, slot),
        TimerOwner::Target(slot) => (8, slot),
        TimerOwner::Motion(slot) => (9, slot),
        TimerOwner::Suspended(slot) => (10, slot),
    };
    let low = alarm.order << OWNER_BITS | kind << SLOT_BITS | u64::from(slot % MAX_ENTITIES);
    Entry::from(alarm.due.micros()) << u64::BITS | Entry::from(low)
}

#[inline]
fn unpack(entry: Entry) -> (Alarm, TimerOwner) {
    let (due, low) = (Time::from_micros((entry >> u64::BITS) as u64), entry as u64);
    let slot = low as u32 % MAX_ENTITIES;
    let timer_owner = match (low % (1 << OWNER_BITS)) >> SLOT_BITS {
        0 => TimerOwner::Effect(slot),
        1 => TimerOwner::Activation(slot),
        2 => TimerOwner::Press(slot),
        3 => TimerOwner::Upkeep(slot),
        4 => TimerOwner::Intent(slot),
        5 => TimerOwner::Life(slot),
        6 => TimerOwner::Pickup(slot),
        7 => TimerOwner::Payload(slot),
        8 => TimerOwner::Target(slot),
        9 => TimerOwner::Motion(slot),
        _ => TimerOwner::Suspended(slot),
    };
    (Alarm { due, order: low >> OWNER_BITS }, timer_owner)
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
    pub(crate) fn set(&mut self, timer_owner: TimerOwner, due: Time) -> Alarm {
        self.next_order =
            if self.next_order < ORDERS - 1 { self.next_order + 1 } else { FIRST_ORDER };
        self.reset(timer_owner, Alarm { due, order: self.next_order }, due)
    }

    /// An alarm that comes before all that [`Self::set`] gave for the same moment.
    pub(crate) fn set_first(&mut self, timer_owner: TimerOwner, due: Time) -> Alarm {
        self.reset(timer_owner, Alarm::OFF, due)
    }

    /// The same alarm at another moment, keeping its place in the order.
    #[inline(always)]
    pub(crate) fn reset(&mut self, timer_owner: TimerOwner, alarm: Alarm, due: Time) -> Alarm {
        let alarm = Alarm { due, ..alarm };
        if due != Time::NEVER {
            self.queue.push(pack(alarm, timer_owner));
        }
        alarm
    }

    /// The next entry that is due by `time`. It may be stale.
    #[inline(always)]
    pub(crate) fn pop_due(&mut self, time: Time) -> Option<(Alarm, TimerOwner)> {
        if self.has_due(time) { self.queue.pop().map(unpack) } else { None }
    }

    #[inline]
    pub(crate) fn has_due(&self, time: Time) -> bool {
        unpack(self.queue.first()).0.due <= time
    }

    /// How many entries there are, stale or not.
    pub(crate) fn len(&self) -> usize {
        self.queue.len()
    }

    /// Whether enough may be stale that a sweep pays for itself.
    #[inline]
    pub(crate) fn wants_sweep(&self) -> bool {
        self.queue.len() > 2 * self.swept_len + 256
    }

    pub(crate) fn sweep(&mut self, mut is_set: impl FnMut(Alarm, TimerOwner) -> bool) {
        self.queue.retain(|entry| {
            let (alarm, timer_owner) = unpack(entry);
            is_set(alarm, timer_owner)
        });
        self.swept_len = self.queue.len();
    }

    /// Every entry, stale or not.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Alarm, TimerOwner)> {
        self.queue.iter().map(unpack)
    }

    /// Whether no entry is overdue, and the next order is in range.
    pub(crate) fn is_sound(&self, now: Time) -> bool {
        self.next_order < ORDERS && self.entries().all(|(alarm, _)| alarm.due >= now)
    }

    /// Replaces the index by these alarms.
    pub(crate) fn rebuild(&mut self, alarms: impl Iterator<Item = (Alarm, TimerOwner)>) {
        let set = alarms.filter(|(alarm, _)| alarm.time().is_some());
        let mut entries: Vec<Entry> =
            set.map(|(alarm, timer_owner)| pack(alarm, timer_owner)).collect();
        entries.sort_unstable();
        self.queue = Queue::default();
        entries.into_iter().for_each(|entry| self.queue.push(entry));
        self.swept_len = self.queue.len();
    }
}

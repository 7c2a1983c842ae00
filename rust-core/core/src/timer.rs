//! Time is a queue, not a scan.
//!
//! Whatever waits keeps its own [`Alarm`]. The queue is only an index of those: an entry whose
//! alarm has since changed is skipped, so nothing is ever canceled and the index can be rebuilt.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};
use tribunal_rules::Time;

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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Timers {
    next_order: u64,
    #[serde(skip)]
    queue: BinaryHeap<Reverse<(Alarm, Sleeper)>>,
    /// How long the queue was when it last held nothing stale.
    #[serde(skip)]
    swept_len: usize,
}

impl Default for Timers {
    fn default() -> Self {
        // Above every order that `Alarm::told` can carry.
        Self { next_order: 1 << 32, queue: BinaryHeap::new(), swept_len: 0 }
    }
}

impl Timers {
    /// An alarm that comes after all that were set before it for the same moment.
    #[inline]
    pub(crate) fn set(&mut self, sleeper: Sleeper, due: Time) -> Alarm {
        self.next_order += 1;
        self.reset(sleeper, Alarm { due, order: self.next_order }, due)
    }

    /// An alarm that comes before all that [`Self::set`] gave for the same moment.
    pub(crate) fn set_first(&mut self, sleeper: Sleeper, due: Time) -> Alarm {
        self.reset(sleeper, Alarm::OFF, due)
    }

    /// The same alarm at another moment, keeping its place in the order.
    #[inline]
    pub(crate) fn reset(&mut self, sleeper: Sleeper, alarm: Alarm, due: Time) -> Alarm {
        let alarm = Alarm { due, ..alarm };
        if due != Time::NEVER {
            self.queue.push(Reverse((alarm, sleeper)));
        }
        alarm
    }

    /// The next entry that is due by `time`. It may be stale.
    #[inline]
    pub(crate) fn pop_due(&mut self, time: Time) -> Option<(Alarm, Sleeper)> {
        self.has_due(time).then(|| self.queue.pop()).flatten().map(|Reverse(entry)| entry)
    }

    #[inline]
    pub(crate) fn has_due(&self, time: Time) -> bool {
        self.queue.peek().is_some_and(|Reverse((alarm, _))| alarm.due <= time)
    }

    /// Whether enough may be stale that a sweep pays for itself.
    #[inline]
    pub(crate) fn wants_sweep(&self) -> bool {
        self.queue.len() > 2 * self.swept_len + 256
    }

    pub(crate) fn sweep(&mut self, mut is_set: impl FnMut(Alarm, Sleeper) -> bool) {
        self.queue.retain(|Reverse((alarm, sleeper))| is_set(*alarm, *sleeper));
        self.swept_len = self.queue.len();
    }

    /// Every entry, stale or not.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Alarm, Sleeper)> {
        self.queue.iter().map(|Reverse(entry)| *entry)
    }

    /// Whether no entry is overdue, and orders are far from running out.
    pub(crate) fn is_sound(&self, now: Time) -> bool {
        self.next_order < u64::MAX / 2 && self.entries().all(|(alarm, _)| alarm.due >= now)
    }

    /// Replaces the index by these alarms.
    pub(crate) fn rebuild(&mut self, alarms: impl Iterator<Item = (Alarm, Sleeper)>) {
        self.queue.clear();
        self.queue.extend(alarms.filter(|(alarm, _)| alarm.time().is_some()).map(Reverse));
        self.swept_len = self.queue.len();
    }
}

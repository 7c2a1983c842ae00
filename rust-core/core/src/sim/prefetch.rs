//! Brings what the next timers will read into the processor's cache. It changes no result.
//!
//! In a large world nearly all of a timer's time is spent waiting for its character's memory. Loads
//! that do not depend on each other wait together, so they are made here, for many timers at once.

use std::hint::black_box;

use tribunal_rules::Time;

use crate::sim::state::State;
use crate::sim::timer::TimerOwner;

/// How many timers one look covers: few enough that their characters stay in the cache.
pub(crate) const SPAN: u32 = 128;

/// The characters of a smaller world are in the cache already.
const LEAST_TIMERS: usize = 2_048;

#[inline]
pub(crate) fn look(state: &State, until: Time) {
    if state.timers.len() >= LEAST_TIMERS && state.timers.has_due(until) {
        touch_characters(state, until);
    }
}

fn touch_characters(state: &State, until: Time) {
    let (mut slots, mut count) = ([0; SPAN as usize], 0);
    for timer_owner in state.timers.most_due(until).take(slots.len()) {
        if let TimerOwner::Effect(slot) | TimerOwner::Activation(slot) = timer_owner {
            slots[count] = slot;
            count += 1;
        }
    }
    let characters = || slots[..count].iter().filter_map(|slot| state.characters.at(*slot));
    for (_, it) in characters() {
        black_box((it.team, it.is_alive(), it.effects.all().len(), it.pools.vitality(Time::ZERO)));
    }
    for (_, it) in characters() {
        it.effects.touch_newest();
    }
}

//! The order of work: a request, then what it left for later, then each timer at its own moment.

use std::hint::cold_path;

use tribunal_rules::Time;

use super::{ability, effect, interaction, life, motion, payload, pickup, zone};
use crate::Entity;
use crate::limits::MAX_ACTIONS;
use crate::net::intent;
use crate::sim::pass::Pass;
use crate::sim::timer::{Alarm, TimerOwner};

/// Does one request's work, and then whatever that made due at this very moment.
#[inline(always)]
pub(crate) fn work<T>(p: &mut Pass<'_>, job: impl FnOnce(&mut Pass<'_>) -> T) -> T {
    let result = job(p);
    catch_up(p);
    result
}

/// Ends a request's work, and fires whatever that made due.
#[inline(always)]
pub(crate) fn catch_up(p: &mut Pass<'_>) {
    finish(p);
    if p.state.timers.has_due(p.state.now) {
        cold_path();
        fire_due(p, p.state.now);
    }
}

#[inline(never)]
pub(crate) fn fire_due(p: &mut Pass<'_>, time: Time) {
    while fire_next(p, time).is_some() {}
}

/// Ends the work of one request or timer.
#[inline(always)]
pub(crate) fn finish(p: &mut Pass<'_>) {
    #[inline(never)]
    fn follow(p: &mut Pass<'_>) {
        while has_followers(p) {
            zone::follow_sources(p);
            ability::follow_tethers(p);
        }
    }
    if has_followers(p) {
        cold_path();
        follow(p);
    }
    p.reset();
}

/// Fires the next timer that is due by `time`, at its own moment. Gives whether that made a respawn
/// fall due, or `None` if there was no timer.
#[inline(always)]
pub(crate) fn fire_next(p: &mut Pass<'_>, time: Time) -> Option<bool> {
    let (alarm, timer_owner) = p.state.timers.pop_due(time)?;
    p.state.now = p.state.now.max(alarm.due);
    let respawn_due = wake(p, alarm, timer_owner);
    p.timed_actions += u64::from(MAX_ACTIONS.saturating_sub(p.budget));
    finish(p);
    Some(respawn_due)
}

#[inline(always)]
fn wake(p: &mut Pass<'_>, alarm: Alarm, timer_owner: TimerOwner) -> bool {
    let character = |p: &mut Pass<'_>, index: u32, wake: fn(&mut Pass<'_>, Entity, Alarm)| {
        if let Some((entity, _)) = p.state.characters.at(index) {
            wake(p, entity, alarm);
        }
    };
    match timer_owner {
        TimerOwner::Effect(index) => effect::wake(p, index, alarm),
        TimerOwner::Activation(index) => character(p, index, ability::wake),
        TimerOwner::Press(index) => character(p, index, ability::wake_press),
        TimerOwner::Upkeep(index) => character(p, index, ability::wake_upkeep),
        TimerOwner::Suspended(index) => character(p, index, ability::wake_suspended),
        TimerOwner::Motion(index) => character(p, index, motion::wake),
        TimerOwner::Intent(index) => character(p, index, intent::wake),
        TimerOwner::Pickup(index) => pickup::wake(p, index, alarm),
        TimerOwner::Payload(index) => payload::wake(p, index, alarm),
        TimerOwner::Target(index) => interaction::wake(p, index, alarm),
        TimerOwner::Life(index) => {
            let entity = p.state.characters.at(index).map(|(entity, _)| entity);
            return entity.is_some_and(|entity| life::wake(p, entity, alarm));
        }
    }
    false
}

/// Whether auras or abilities are still to follow a change to another character.
#[inline(always)]
fn has_followers(p: &Pass<'_>) -> bool {
    p.scratch.aura_sources.len() | p.scratch.tugged.len() != 0
}

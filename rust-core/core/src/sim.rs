//! Rules, state and outbox together: what a world and a replica both are at heart.

use tribunal_rules::{Rules, Time};

use crate::limits::MAX_ACTIONS;
use crate::outbox::Outbox;
use crate::pass::{Pass, Scratch};
use crate::state::State;
use crate::timer::{Alarm, Sleeper};
use crate::{Entity, ability, effect, intent, interaction, life, payload, pickup};

/// Opaque outside this crate, where it only seals [`Peer`](crate::Peer).
#[derive(Clone, Debug)]
pub struct Sim {
    pub(crate) rules: Rules,
    pub(crate) state: State,
    pub(crate) out: Outbox,
    pub(crate) scratch: Scratch,
}

impl Sim {
    pub(crate) fn new(rules: Rules, seed: u64) -> Self {
        Self { rules, state: State::new(seed), out: Outbox::default(), scratch: Scratch::default() }
    }

    #[inline]
    pub(crate) fn pass(&mut self) -> Pass<'_> {
        Pass::new(self.rules.tables(), &mut self.state, &mut self.out, &mut self.scratch)
    }
}

/// Does one request's work, and then whatever that made due at this very moment.
#[inline(always)]
pub(crate) fn work<T>(p: &mut Pass<'_>, job: impl FnOnce(&mut Pass<'_>) -> T) -> T {
    let result = job(p);
    p.finish();
    while p.state.timers.has_due(p.state.now) {
        fire_next(p, p.state.now);
    }
    result
}

/// Fires the next timer that is due by `time`, at its own moment. Gives whether that made a respawn
/// fall due, or `None` if there was no timer.
#[inline]
pub(crate) fn fire_next(p: &mut Pass<'_>, time: Time) -> Option<bool> {
    let (alarm, sleeper) = p.state.timers.pop_due(time)?;
    p.state.now = p.state.now.max(alarm.due);
    let respawn_due = wake(p, alarm, sleeper);
    p.timed_actions += u64::from(MAX_ACTIONS.saturating_sub(p.budget));
    p.finish();
    Some(respawn_due)
}

#[inline]
fn wake(p: &mut Pass<'_>, alarm: Alarm, sleeper: Sleeper) -> bool {
    let mut character = |index: u32, wake: fn(&mut Pass<'_>, Entity, Alarm)| {
        if let Some((entity, _)) = p.state.characters.at(index) {
            wake(p, entity, alarm);
        }
    };
    match sleeper {
        Sleeper::Effect(index) => character(index, effect::wake),
        Sleeper::Activation(index) => character(index, ability::wake),
        Sleeper::Press(index) => character(index, ability::wake_press),
        Sleeper::Upkeep(index) => character(index, ability::wake_upkeep),
        Sleeper::Intent(index) => character(index, intent::wake),
        Sleeper::Pickup(index) => pickup::wake(p, index, alarm),
        Sleeper::Payload(index) => payload::wake(p, index, alarm),
        Sleeper::Target(index) => interaction::wake(p, index, alarm),
        Sleeper::Life(index) => {
            let entity = p.state.characters.at(index).map(|(entity, _)| entity);
            return entity.is_some_and(|entity| life::wake(p, entity, alarm));
        }
    }
    false
}

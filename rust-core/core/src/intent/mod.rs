//! A player's intents, run in order. The server and a predicting replica share this code.

pub(crate) mod view;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tribunal_rules::Time;

use crate::handle::Typed;
use crate::limits::{EARLY_INTENT_HOLD, INTENT_BURST};
use crate::pass::Pass;
use crate::stored::Fit;
use crate::timer::{Alarm, Sleeper};
use crate::{
    Activate, Entity, EventKind, Intent, IntentNumber, Outcome, Reason, Refusal, Stop, ability,
    interaction, life,
};

/// An intent with its envelope.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Letter {
    pub(crate) number: IntentNumber,
    pub(crate) intent: Intent,
    /// The life that it was made in.
    pub(crate) stamp: u32,
    /// The client knows the outcome of every intent below this number.
    pub(crate) oldest_open: IntentNumber,
    /// It came too fast, and is refused in its turn.
    pub(crate) over_rate: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Desk {
    /// The latest intent that has run or been refused.
    handled: IntentNumber,
    /// The latest that has arrived, and when. The client sets its prediction clock by this.
    arrived: (IntentNumber, Time),
    /// Each with when it arrived.
    waiting: VecDeque<(Letter, Time)>,
    /// Those that the client may not have seen yet.
    refusals: VecDeque<(IntentNumber, Refusal)>,
    alarm: Alarm,
}

/// Empty for the many characters that no player controls.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Inbox(Option<Box<Desk>>);

impl Inbox {
    pub(crate) fn alarm(&self) -> Alarm {
        self.0.as_ref().map_or(Alarm::OFF, |desk| desk.alarm)
    }

    pub(crate) fn handled(&self) -> IntentNumber {
        self.0.as_ref().map_or(0, |desk| desk.handled)
    }

    pub(crate) fn arrived(&self) -> (IntentNumber, Time) {
        self.0.as_ref().map_or((0, Time::ZERO), |desk| desk.arrived)
    }

    pub(crate) fn backlog(&self) -> usize {
        self.0.as_ref().map_or(0, |desk| desk.waiting.len())
    }

    pub(crate) fn refusal_of(&self, number: IntentNumber) -> Option<Refusal> {
        let refusals = &self.0.as_ref()?.refusals;
        refusals.iter().find(|(refused, _)| *refused == number).map(|(_, refusal)| *refusal)
    }

    /// An intent for what the rules lack goes unanswered: its client has other rules anyway.
    pub(crate) fn fit(&mut self, fit: &Fit<'_>) {
        if let Some(desk) = &mut self.0 {
            desk.waiting.retain(|letter| fit.knows(letter));
            desk.refusals.retain(|refusal| fit.knows(refusal));
        }
    }

    fn desk(&mut self) -> &mut Desk {
        self.0.get_or_insert_default()
    }
}

/// Puts an intent behind those that wait. It runs as a timer, so players take turns.
pub(crate) fn deliver(p: &mut Pass<'_>, entity: Entity, letter: Letter) {
    let now = p.state.now;
    if !p.predicting {
        ability::forget_answered(&mut p.state[entity], letter.oldest_open);
    }
    let desk = p.state[entity].inbox.desk();
    desk.arrived = (letter.number, now);
    desk.refusals.retain(|(number, _)| *number >= letter.oldest_open);
    desk.waiting.push_back((letter, now));
    if desk.waiting.len() == 1 {
        set_alarm(p, entity, now);
    }
}

fn set_alarm(p: &mut Pass<'_>, entity: Entity, due: Time) {
    let alarm = p.state.timers.set(Sleeper::Intent(entity.index()), due);
    p.state[entity].inbox.desk().alarm = alarm;
}

pub(crate) fn wake(p: &mut Pass<'_>, entity: Entity, alarm: Alarm) {
    let desk = p.state[entity].inbox.0.as_ref().filter(|desk| desk.alarm == alarm);
    let Some(&(letter, arrived)) = desk.and_then(|desk| desk.waiting.front()) else { return };
    let admitted = admit(p, entity, &letter);
    let ready = admitted.ok().and_then(|()| ready_at(p, entity, letter.intent));
    if let Some(ready) = ready.filter(|ready| *ready <= arrived + EARLY_INTENT_HOLD) {
        return set_alarm(p, entity, ready);
    }
    let desk = p.state[entity].inbox.desk();
    desk.waiting.pop_front();
    desk.handled = letter.number;
    let next = if desk.waiting.is_empty() { Time::NEVER } else { p.state.now };
    p.out.characters.add(entity.index());
    let outcome = admitted.and_then(|()| carry_out(p, entity, letter.number, letter.intent));
    if let Intent::Interact(press) = &letter.intent {
        interaction::note_verdict(p, entity, press, outcome.err());
    }
    if let Err(refusal) = outcome {
        refuse(p, entity, letter.number, refusal);
    }
    set_alarm(p, entity, next);
}

fn admit(p: &Pass<'_>, entity: Entity, letter: &Letter) -> Result<(), Refusal> {
    let character = &p.state[entity];
    if letter.over_rate {
        return Err(Reason::RateLimited.into());
    }
    if letter.stamp == character.body.stamp() {
        return Ok(());
    }
    let died_since =
        letter.stamp.wrapping_add(1) == character.body.stamp() && !character.is_alive();
    Err(if died_since { Reason::Dead } else { Reason::PastLife }.into())
}

/// When to try an activation again that is refused now, unless its own `buffer` will keep it.
fn ready_at(p: &Pass<'_>, entity: Entity, intent: Intent) -> Option<Time> {
    let Intent::Activate(choice, aim) = intent else { return None };
    let (sight, request) = (p.sight(), Activate::new(entity, choice).at(aim));
    let refusal = ability::choose(sight, &request).err()?;
    let ready = ability::ready_at(sight, entity, refusal);
    (ready > p.state.now && ability::would_buffer(sight, &request, refusal).is_none())
        .then_some(ready)
}

fn carry_out(
    p: &mut Pass<'_>,
    entity: Entity,
    number: IntentNumber,
    intent: Intent,
) -> Result<(), Refusal> {
    let outcome: Outcome = match intent {
        Intent::Activate(choice, aim) => {
            ability::activate(p, &Activate::new(entity, choice).at(aim), number)
        }
        Intent::Release(choice) => ability::stop(p, entity, choice, Stop::Release, true),
        Intent::Cancel(choice) => ability::stop(p, entity, choice, Stop::Cancel, true),
        Intent::Respawn if p.predicting => return life::admit_respawn(p.sight(), entity),
        Intent::Respawn => life::request_respawn(p, entity),
        // Interactions are left to the server.
        _ if p.predicting => return Ok(()),
        Intent::Interact(press) => interaction::press(p, entity, &press, true),
        Intent::ReleaseInteraction => interaction::stop(p, entity, Stop::Release),
        Intent::CancelInteraction => interaction::stop(p, entity, Stop::Cancel),
    };
    outcome.map(drop)
}

/// Runs a local player's intent at once. One that is refused takes no number.
pub(crate) fn run_now(
    p: &mut Pass<'_>,
    entity: Entity,
    intent: Intent,
) -> Result<IntentNumber, Refusal> {
    let number = p.state.check(entity)?.inbox.handled().checked_add(1).ok_or(Reason::Limit)?;
    carry_out(p, entity, number, intent)?;
    ability::forget_answered(&mut p.state[entity], number);
    let now = p.state.now;
    let desk = p.state[entity].inbox.desk();
    (desk.handled, desk.arrived) = (number, (number, now));
    Ok(number)
}

/// Tells of a refused intent, or with the number 0 of a buffered press that server code made.
pub(crate) fn refuse(p: &mut Pass<'_>, entity: Entity, intent: IntentNumber, refusal: Refusal) {
    if intent != 0 {
        let refusals = &mut p.state[entity].inbox.desk().refusals;
        if refusals.len() >= INTENT_BURST as usize {
            refusals.pop_front();
        }
        refusals.push_back((intent, refusal));
    }
    p.out.characters.add(entity.index());
    p.emit(entity, EventKind::IntentRefused { intent, refusal, predicted: None });
}

/// Refuses every intent that waits.
pub(crate) fn drop_backlog(p: &mut Pass<'_>, entity: Entity, why: Reason) {
    while let Some(desk) = p.state[entity].inbox.0.as_mut() {
        desk.alarm = Alarm::OFF;
        let Some((letter, _)) = desk.waiting.pop_front() else { break };
        desk.handled = letter.number;
        refuse(p, entity, letter.number, why.into());
    }
}

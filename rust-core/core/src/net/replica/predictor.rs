//! The character that this client controls: its open intents, and the prediction made from them.
//!
//! A prediction is never patched. Each is made afresh from the server's last word, by playing the
//! open intents through the server's own code, so a rollback is only a prediction that differs.

use std::collections::VecDeque;

use tribunal_rules::Time;
use tribunal_rules::defs::Tables;

use super::activations::{AnnouncedList, Emitter};
use super::clock::Clock;
use crate::gameplay::schedule::fire_next;
use crate::gameplay::{ability, claim, effect, life, motion};
use crate::limits::{HOLD_TIMEOUT, INTENT_BURST, MAX_UNACKNOWLEDGED};
use crate::net::intent;
use crate::net::intent::IntentMessage;
use crate::net::view::Version;
use crate::protocol::fields::known;
use crate::protocol::handle::Typed;
use crate::sim::Sim;
use crate::sim::outbox::QueuedNotice;
use crate::sim::pass::{Pass, Query, Scratch};
use crate::sim::state::{Character, State};
use crate::sim::timer::TimerOwner;
use crate::{
    Activate, Choice, Detail, Entity, EventKind, Handle, Intent, IntentNumber, Reason, Refusal,
};

/// Far more timers than one character has between a view and now.
const MAX_STEPS: u32 = 10_000;

#[derive(Clone, Copy, Debug)]
struct PendingIntent {
    message: IntentMessage,
    /// On the client's clock.
    made: Time,
    /// When it was thought to arrive, on the server's.
    expected: Time,
    predicted: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Predictor {
    pub(super) entity: Entity,
    /// The owner's view that control began with.
    pub(super) since: Version,
    /// The server's last word: the character alone, at its view's time.
    pub(super) confirmed: State,
    /// Sent, with no outcome yet; oldest first.
    open: VecDeque<PendingIntent>,
    pub(super) latest: IntentNumber,
}

impl Predictor {
    pub(super) fn new(like: &State, entity: Entity, since: Version, latest: IntentNumber) -> Self {
        let mut confirmed = State::new(0);
        confirmed.salt = like.salt;
        Self { entity, since, confirmed, open: VecDeque::new(), latest }
    }

    /// Takes a newer owner's view.
    pub(super) fn confirm(&mut self, clock: &mut Clock, character: Character, time: Time) {
        let (number, arrived) = character.inbox.arrived();
        let old = self.confirmed.characters.mirror(self.entity, Some(character));
        self.confirmed.now = time;
        self.latest = self.latest.max(number);
        let open = self.open.iter().find(|open| open.message.number == number);
        if let Some(open) = open.filter(|_| old.is_none_or(|old| old.inbox.arrived().0 < number)) {
            clock.note_arrival(open.made, open.expected, arrived, time);
        }
    }

    /// Tells the outcome of each open intent on which the server has spoken.
    pub(super) fn close_handled(&mut self, emitter: &mut Emitter<'_>, shown: &mut AnnouncedList) {
        let Character { inbox, abilities, .. } = &self.confirmed[self.entity];
        let is_handled = |number| number <= inbox.handled() && abilities.buffered() != Some(number);
        let mut refusals: Vec<EventKind> = Vec::new();
        self.open.retain(|open| {
            let intent = open.message.number;
            let predicted = shown.prediction(intent);
            let refused = |refusal| EventKind::IntentRefused { intent, refusal, predicted };
            refusals.extend(inbox.refusal_of(intent).map(refused));
            !is_handled(intent)
        });
        shown
            .judge(emitter, abilities, |it| is_handled(it).then(|| inbox.refusal_of(it).is_none()));
        refusals.into_iter().for_each(|kind| emitter.tell(emitter.state.now, kind));
    }

    /// Refuses every open intent, now that no outcome will come.
    pub(super) fn give_up(self, emitter: &mut Emitter<'_>, shown: &mut AnnouncedList, why: Reason) {
        let refused = |open: &PendingIntent| {
            let (intent, refusal) = (open.message.number, why.into());
            EventKind::IntentRefused { intent, refusal, predicted: shown.prediction(intent) }
        };
        let refusals: Vec<EventKind> = self.open.iter().map(refused).collect();
        shown.judge(emitter, &self.confirmed[self.entity].abilities, |_| Some(false));
        refusals.into_iter().for_each(|kind| emitter.tell(emitter.state.now, kind));
    }

    /// Numbers an intent, unless the client can tell that the server would refuse it.
    pub(super) fn open(
        &mut self,
        query: Query<'_>,
        intent: Intent,
        made: Time,
    ) -> Result<IntentMessage, Refusal> {
        let limit = if intent.lets_go() { INTENT_BURST as usize } else { MAX_UNACKNOWLEDGED };
        let full = Reason::Limit.with(Detail::Limit(limit as u32));
        let predicted = self.admit(query, intent)? && (intent.lets_go() || !self.is_unheard(made));
        let number = self.latest.checked_add(1).filter(|_| self.open.len() < limit).ok_or(full)?;
        let oldest_open = self.open.front().map_or(number, |open| open.message.number);
        let stamp = query.state[self.entity].life_state.stamp();
        let message = IntentMessage { number, intent, stamp, oldest_open, over_rate: false };
        self.latest = number;
        self.open.push_back(PendingIntent { message, made, expected: query.state.now, predicted });
        Ok(message)
    }

    /// Whether the server has long said nothing of an intent. More predictions would only be undone.
    fn is_unheard(&self, local: Time) -> bool {
        let (arrived, _) = self.confirmed[self.entity].inbox.arrived();
        self.open
            .iter()
            .any(|open| open.message.number > arrived && open.made + HOLD_TIMEOUT <= local)
    }

    /// Gives whether the intent is predicted.
    fn admit(&self, query: Query<'_>, intent: Intent) -> Result<bool, Refusal> {
        let confirmed = &self.confirmed[self.entity];
        match intent {
            Intent::Activate(choice, aim) => {
                let request = Activate::new(self.entity, choice).at(aim);
                let predicted = !confirmed.is_partial() && is_predicted(query.rules, &choice)?;
                let Err(refusal) = ability::choose(query, &request) else { return Ok(predicted) };
                let certain = matches!(refusal.reason, Reason::Dead | Reason::NoAvatar);
                let waits = || ability::would_buffer(query, &request, refusal).is_some();
                if certain || (predicted && !waits()) { Err(refusal) } else { Ok(predicted) }
            }
            // It goes by the server's word, since an end that was only predicted may not happen.
            Intent::Release(choice) | Intent::Cancel(choice) => {
                let abilities = ability::candidates(query.rules, &choice)?;
                let active = abilities.iter().any(|it| confirmed.abilities.is_under_way(*it));
                let may_be = active || confirmed.is_partial() || !self.open.is_empty();
                match intent {
                    _ if !may_be => Err(Reason::NotActive.into()),
                    Intent::Cancel(_) if !confirmed.is_partial() => {
                        ability::admit_cancel(query, self.entity, choice)
                    }
                    _ => Ok(true),
                }
            }
            Intent::Respawn => life::admit_respawn(query, self.entity).map(|()| false),
            // A press always goes to the server, whose word on the target may be newer.
            Intent::Interact(press) => {
                known(query.rules, press.point).and(known(query.rules, press.command))?;
                let is_own = Handle::from(press.target).salt() == query.state.salt;
                if is_own { Ok(false) } else { Err(Reason::StaleHandle.into()) }
            }
            Intent::Claim(claimed) => {
                claim::check_form(query.rules, &claimed)?;
                query.state.check(claimed.target).map(|_| false)
            }
            Intent::ReleaseInteraction | Intent::CancelInteraction => {
                let may_be = confirmed.interactor.is_engaged() || !self.open.is_empty();
                if may_be { Ok(false) } else { Err(Reason::WrongPhase.into()) }
            }
        }
    }

    /// Replaces the character by a fresh prediction for now. Gives the one it replaces, and the
    /// cues played on the way.
    pub(super) fn predict(
        &self,
        sim: &mut Sim,
        clock: &Clock,
    ) -> (Option<Character>, Vec<QueuedNotice>) {
        let entity = self.entity;
        let old = super::replace(&mut sim.state, entity, self.confirmed[entity].clone());
        // With some of it left out, what is missing would be taken for absent.
        let cues =
            if self.confirmed[entity].is_partial() { Vec::new() } else { self.play(sim, clock) };
        if let Some(old) = &old {
            effect::view::keep_handles(&old.effects, &mut sim.state[entity].effects);
        }
        (old, cues)
    }

    fn play(&self, sim: &mut Sim, clock: &Clock) -> Vec<QueuedNotice> {
        let now = std::mem::replace(&mut sim.state.now, self.confirmed.now);
        sim.out.set_muted(true);
        sim.out.notices = Some(Vec::new());
        let mut p = sim.pass();
        p.predicting = true;
        self.replay(&mut p, clock, now);
        sim.out.set_muted(false);
        // Each prediction starts from a new copy, so what it frees would only pile up.
        sim.scratch = Scratch::default();
        sim.out.notices.take().unwrap_or_default()
    }

    fn replay(&self, p: &mut Pass<'_>, clock: &Clock, now: Time) {
        let (entity, handled) = (self.entity, self.confirmed[self.entity].inbox.handled());
        let State { timers, characters, .. } = &mut *p.state;
        let timer_owner = TimerOwner::Effect(entity.index());
        timers.rebuild(characters[entity].effects.alarms().map(|alarm| (alarm, timer_owner)));
        ability::view::resume(p, entity);
        motion::resume(p, entity, now);

        let mut steps = 0;
        let mut play_until = |p: &mut Pass<'_>, time: Time| {
            while steps < MAX_STEPS && fire_next(p, time).is_some() {
                steps += 1;
            }
            p.state.now = time;
        };
        for open in self.open.iter().filter(|open| open.predicted && open.message.number > handled)
        {
            play_until(p, clock.server_time(open.made).min(now).max(p.state.now));
            intent::deliver(p, entity, open.message);
        }
        play_until(p, now);
    }
}

fn is_predicted(rules: &Tables, choice: &Choice) -> Result<bool, Refusal> {
    let abilities = ability::candidates(rules, choice)?;
    Ok(abilities.iter().all(|ability| rules.abilities[*ability].unpredicted.is_none()))
}

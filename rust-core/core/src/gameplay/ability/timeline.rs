//! An activation's progress on the server's clock: its entries, phases and windows, and its end.

use serde::{Deserialize, Serialize};
use tribunal_rules::Time;
use tribunal_rules::defs::{AbilityDef, AbilityDuration, ActionDef, TargetLife};
use tribunal_rules::formula::Span;

use super::{Active, Running, Start, end, suspended, sustain};
use crate::gameplay::resource::Emptied;
use crate::gameplay::settle::{Change, settle};
use crate::gameplay::{action, resource};
use crate::protocol::handle::Typed;
use crate::sim::context::Context;
use crate::sim::outbox::CueKey;
use crate::sim::pass::{Pass, Query};
use crate::sim::state::State;
use crate::sim::timer::{Alarm, TimerOwner};
use crate::{Activation, Aim, Ending, Entity};

/// A stretch from `from` up to but not including `to`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct TimeRange {
    from: Time,
    to: Time,
}

impl TimeRange {
    pub(super) fn range(self) -> std::ops::Range<Time> {
        self.from..self.to
    }

    pub(super) fn covers(self, time: Time) -> bool {
        self.from <= time && time < self.to
    }
}

/// A timeline entry's next turn.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct NextEntry {
    due: Time,
    /// The same, from the start and before the rate, so that repeats gather no rounding.
    offset: Time,
    every: Time,
}

impl NextEntry {
    /// What a release must wait for, once this has fired.
    #[inline]
    fn interval_ends(&self, def: &AbilityDef) -> Time {
        if def.finish_interval && self.every != Time::NEVER { self.due } else { Time::ZERO }
    }

    #[inline]
    fn advance(&mut self, start: &Start) {
        self.offset = self.offset + self.every;
        self.due = (start.time + self.offset.at_rate(start.rate)).max(self.due + Time::MILLISECOND);
    }
}

/// The times of one activation, worked out when it commits.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Schedule {
    ends: Time,
    turns: Vec<NextEntry>,
    /// Each with whether its tags are granted now.
    phases: Vec<(TimeRange, bool)>,
    /// Each with how soon it may act on one target again.
    windows: Vec<(TimeRange, Time)>,
    /// When it first acts, as far as that is known by now.
    #[serde(default = "never")]
    acts: Time,
    /// With `finish_interval`, when the last of the repeating entries that have fired is due again.
    #[serde(default)]
    interval_ends: Time,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    recast: Option<Box<TimeRange>>,
    /// Whether `ends` is its `max_hold`, and not its timeout.
    #[serde(default)]
    is_held_in_full: bool,
}

fn never() -> Time {
    Time::NEVER
}

impl Schedule {
    /// Makes this the plan of an activation that starts now.
    #[inline]
    pub(super) fn lay_out(
        &mut self,
        query: Query<'_>,
        def: &AbilityDef,
        start: &Start,
        at: &Context<'_>,
    ) {
        let moment = |span: &Span| start.time + query.span(span, at).at_rate(start.rate);
        let range = |from: &Span, to: &Option<Span>| TimeRange {
            from: moment(from),
            to: to.as_ref().map_or(Time::NEVER, moment),
        };
        let every =
            |span: &Option<Span>| span.as_ref().map_or(Time::NEVER, |it| query.lasting(it, at));
        self.ends = match &def.duration {
            AbilityDuration::For(span) => moment(span),
            _ => start.time + query.lasting(&def.timeout, at),
        };
        let in_full = def.max_hold.as_ref().map(|span| start.time + query.lasting(span, at));
        let in_full = in_full.filter(|in_full| *in_full <= self.ends);
        (self.is_held_in_full, self.ends) = (in_full.is_some(), in_full.unwrap_or(self.ends));
        self.recast = def.recast.as_ref().map(|recast| Box::new(range(&recast.from, &recast.to)));
        self.acts = if def.effects_act { start.time } else { Time::NEVER };
        self.interval_ends = Time::ZERO;
        self.turns.clear();
        for entry in &def.timeline {
            let (offset, every) = (query.span(&entry.at, at), every(&entry.every));
            let due = start.time + offset.at_rate(start.rate);
            self.turns.push(NextEntry { due, offset, every });
            if entry.always_acts {
                self.note_acted(due);
            }
        }
        self.phases.clear();
        for phase in &def.phases {
            let open = range(&phase.from, &phase.to);
            self.phases.push((open, open.covers(start.time)));
            if !phase.grants.is_empty() {
                self.note_acted(open.from);
            }
        }
        self.windows.clear();
        for window in &def.windows {
            let again = every(&window.every).at_rate(start.rate);
            let open = range(&window.from, &window.to);
            self.windows.push((open, again));
            self.note_acted(open.from);
        }
    }

    /// For a few entries and windows.
    pub(super) fn make_room(&mut self) {
        self.turns.reserve(1);
        self.windows.reserve(1);
    }

    /// As much of a plan as a replica is told.
    pub(super) fn ending_at(ends: Time) -> Self {
        let (turns, phases, windows, interval_ends, recast, is_held_in_full) = Default::default();
        let acts = Time::NEVER;
        Self { ends, turns, phases, windows, acts, interval_ends, recast, is_held_in_full }
    }

    /// Brings a plan that a replica has just made to where the server's stood at `now`.
    pub(super) fn catch_up(&mut self, def: &AbilityDef, start: &Start, ends: Time, now: Time) {
        self.ends = ends;
        self.update_phases(now);
        for turn in self.turns.iter_mut().filter(|turn| turn.due <= now) {
            // A long hold may have repeated very often, so all but the last turns are jumped over.
            let played = Time::from_seconds((now - turn.due).seconds() * start.rate).micros();
            let jumped = (played / turn.every.micros()).saturating_sub(2);
            turn.offset = turn.offset + Time::from_micros(turn.every.micros() * jumped);
            for _ in 0..8 {
                if turn.due <= now {
                    turn.advance(start);
                }
            }
            turn.due = turn.due.max(now + Time::from_micros(1));
            self.interval_ends = self.interval_ends.max(turn.interval_ends(def));
        }
    }

    #[inline]
    pub(super) fn note_acted(&mut self, time: Time) {
        self.acts = self.acts.min(time);
    }

    pub(super) fn has_acted(&self, now: Time) -> bool {
        self.acts <= now
    }

    pub(super) fn takes_recast(&self, now: Time) -> bool {
        self.recast.as_ref().is_some_and(|recast| recast.covers(now))
    }

    pub(super) fn cancel_phases(&self, def: &AbilityDef) -> impl Iterator<Item = TimeRange> {
        let phases = def.phases.iter().zip(&self.phases);
        phases.filter(|(phase, _)| phase.player_cancel).map(|(_, (open, _))| *open)
    }

    #[inline]
    pub(super) fn interval_ends(&self) -> Time {
        self.interval_ends
    }

    /// As the server's plan stands after a release, of which a replica is told only the end.
    pub(super) fn finish_at(&mut self, ends: Time) {
        self.interval_ends = ends;
        self.finish_interval();
    }

    /// Ends it in place of its next repeat, and calls off every other.
    pub(super) fn finish_interval(&mut self) {
        self.ends = self.ends.min(self.interval_ends);
        let repeating = self.turns.iter_mut().filter(|turn| turn.every != Time::NEVER);
        repeating.for_each(|turn| turn.due = Time::NEVER);
    }

    /// Whether it has a place for each entry, phase and window of `def`.
    pub(super) fn has_shape_of(&self, def: &AbilityDef) -> bool {
        [self.turns.len(), self.phases.len(), self.windows.len()]
            == [def.timeline.len(), def.phases.len(), def.windows.len()]
            && self.recast.is_some() == def.recast.is_some()
    }

    /// Whether no turn is overdue.
    pub(super) fn is_ahead_of(&self, now: Time) -> bool {
        self.turns.iter().all(|turn| turn.due >= now)
    }

    pub(super) fn ends(&self) -> Time {
        self.ends
    }

    pub(super) fn open_phases(&self) -> impl Iterator<Item = bool> {
        self.phases.iter().map(|(_, open)| *open)
    }

    pub(super) fn windows(&self) -> &[(TimeRange, Time)] {
        &self.windows
    }

    /// The next moment after `now` at which anything happens.
    #[inline]
    pub(super) fn next(&self, now: Time) -> Time {
        let edges = self.phases.iter().flat_map(|(phase, _)| [phase.from, phase.to]);
        let edges = edges.chain(self.recast.as_ref().map(|recast| recast.from));
        let turns = self.turns.iter().map(|turn| turn.due);
        edges.filter(|edge| *edge > now).chain(turns).fold(self.ends, Time::min)
    }

    /// Gives whether any opened or closed.
    #[inline]
    fn update_phases(&mut self, now: Time) -> bool {
        self.phases.iter_mut().fold(false, |changed, (phase, open)| {
            changed | (std::mem::replace(open, phase.covers(now)) != *open)
        })
    }
}

pub(crate) fn wake(p: &mut Pass<'_>, owner: Entity, alarm: Alarm) {
    let active = p.state[owner].abilities.active.iter().find(|active| active.alarm == alarm);
    let activation = active.map(|active| p.state.held_by(owner, active.start.serial));
    if let Some(running) = activation.and_then(|it| Running::find(p.state, it).ok()) {
        play(p, &running);
    }
}

/// Does all that is due now: phases, then entries as written, then the end.
#[inline]
pub(super) fn play(p: &mut Pass<'_>, running: &Running) {
    let (owner, serial, now) = (running.owner, running.start.serial, p.state.now);
    let def = &p.rules.abilities[running.start.ability];
    if !def.phases.is_empty()
        && let Some(active) = p.state[owner].abilities.find_mut(serial)
        && active.plan.update_phases(now)
    {
        settle(p, owner, Change::TAGS);
    }
    for (place, entry) in def.timeline.iter().enumerate() {
        let Some(active) = p.state[owner].abilities.find(serial) else { return };
        if active.plan.turns[place].due > now {
            continue;
        }
        if def.sustained_by.is_some() && sustain::is_broken(p.query(), p.predicting, owner, active)
        {
            let is_it = |_: &_, active: &Active| active.start.serial == serial;
            return suspended::end_where(p, owner, Ending::Interrupted, None, is_it);
        }
        let runs = p.predicting
            || !is_target_lost(p.state, def, active)
            || keeps_target(p, running, &entry.actions);
        fire(p, running, (def, place), runs);
    }
    let Some(active) = p.state[owner].abilities.find(serial) else { return };
    if active.plan.ends <= now {
        let timed = matches!(def.duration, AbilityDuration::For(_));
        let unasked =
            if timed || active.plan.is_held_in_full { Ending::Completed } else { Ending::Failed };
        return end::end(p, owner, serial, active.finishing.unwrap_or(unasked));
    }
    rearm(p, owner, serial);
}

/// Moves an entry on to its next turn, and if it `runs`, runs it.
#[inline]
fn fire(p: &mut Pass<'_>, running: &Running, (def, place): (&AbilityDef, usize), runs: bool) {
    let entry = &def.timeline[place];
    // A replica keeps the server's word on what it cannot work out.
    if runs && !entry.cost.is_empty() && !(p.predicting && def.unpredicted.is_some()) {
        return pay_and_fire(p, running, (def, place));
    }
    if take_turn(p, running, (def, place), runs) {
        action::run(p, &entry.actions, &Context { in_timeline: true, ..running.context() });
    }
}

/// A resource that this empties has its say afterwards, so that the last round is still fired.
#[inline(never)]
fn pay_and_fire(p: &mut Pass<'_>, running: &Running, (def, place): (&AbilityDef, usize)) {
    let (owner, entry) = (running.owner, &def.timeline[place]);
    let context = Context { in_timeline: true, ..running.context() };
    let cost = p.query().amounts(&entry.cost, &context);
    if p.state[owner].pools.afford(&cost, p.state.now).is_err() {
        return end::end(p, owner, running.start.serial, Ending::Completed);
    }
    take_turn(p, running, (def, place), true);
    let mut emptied = Emptied::new();
    cost.iter().for_each(|part| _ = resource::lose(p, owner, *part, &mut emptied));
    if !cost.is_empty() {
        settle(p, owner, Change::VALUES);
    }
    action::run(p, &entry.actions, &context);
    resource::run_on_empty(p, &running.context(), owner, &emptied);
}

/// Gives whether the entry is to run.
#[inline(always)]
fn take_turn(
    p: &mut Pass<'_>,
    running: &Running,
    (def, place): (&AbilityDef, usize),
    runs: bool,
) -> bool {
    let abilities = &mut p.state[running.owner].abilities;
    let Some(active) = abilities.find_mut(running.start.serial) else { return false };
    let turn = &mut active.plan.turns[place];
    turn.advance(&running.start);
    active.plan.interval_ends = active.plan.interval_ends.max(turn.interval_ends(def));
    if runs {
        active.refund = None;
    }
    runs
}

/// Whether `actions` are to run. If its target is lost the activation fails, unless it goes on
/// without what needs one.
pub(super) fn keeps_target(p: &mut Pass<'_>, running: &Running, actions: &[ActionDef]) -> bool {
    let (owner, Start { ability, serial, aim, .. }) = (running.owner, running.start);
    let def = &p.rules.abilities[ability];
    let active = || p.state[owner].abilities.find(serial);
    let can_be_lost = !p.predicting && matches!(aim, Aim::Entity(_));
    if !can_be_lost || !active().is_some_and(|active| is_target_lost(p.state, def, active)) {
        return true;
    }
    if !def.continues_without_target {
        end::end(p, owner, serial, Ending::Failed);
    }
    def.continues_without_target && !actions.iter().any(ActionDef::needs_target)
}

/// Moves an activation's alarm to the next thing on its plan.
#[inline]
pub(super) fn rearm(p: &mut Pass<'_>, owner: Entity, serial: u32) {
    let State { characters, timers, now, .. } = &mut *p.state;
    if let Some(active) = characters[owner].abilities.find_mut(serial) {
        let due = active.plan.next(*now);
        if due != active.alarm.due {
            active.alarm = timers.reset(TimerOwner::Activation(owner.index()), active.alarm, due);
        }
    }
}

#[inline]
pub(super) fn is_target_lost(state: &State, def: &AbilityDef, active: &Active) -> bool {
    let (Aim::Entity(target), stamp) = (active.start.aim, active.target_stamp) else {
        return false;
    };
    let has_died = |found: &crate::sim::state::Character| found.life_state.stamp() != stamp;
    state.find(target).is_none_or(|found| def.target_life == TargetLife::Alive && has_died(found))
}

/// Counts a cue that the owner's client can foresee. Gives its key, if a client's intent started
/// the activation.
pub(crate) fn next_cue(state: &mut State, activation: Activation) -> Option<CueKey> {
    let owner = state.characters.holder_of(activation.into())?;
    let active = state[owner].abilities.find_mut(activation.serial())?;
    active.cues_played = active.cues_played.saturating_add(1);
    (active.start.intent != 0).then_some((active.start.intent, active.cues_played))
}

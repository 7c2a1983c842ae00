//! Payloads: projectiles, blasts and chains. The engine flies them; the core judges their hits.

mod volleys;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use tribunal_rules::PayloadId;
use tribunal_rules::defs::TriggerEvent;
pub(crate) use volleys::{Volleys, rebuild};

use crate::gameplay::{action, claim, cue};
use crate::limits::MAX_ENTITIES;
use crate::protocol::fields::known;
use crate::protocol::handle::Typed;
use crate::sim::context::{Captures, Context};
use crate::sim::pass::Pass;
use crate::sim::state::State;
use crate::sim::timer::{Alarm, TimerOwner};
use crate::sim::validator::Validator;
use crate::{
    Activation, Aim, Cause, Detail, Done, Entity, EventKind, Handle, Hit, Outcome, Payload,
    PayloadInfo, Reason, Refusal,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PayloadInFlight {
    kind: PayloadId,
    aim: Aim,
    cause: Cause,
    source_team: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<Activation>,
    #[serde(rename = "memory")]
    captures: Captures,
    alarm: Alarm,
    hits: u32,
    max_hits: u32,
    hits_per_target: u32,
    /// Sorted: those it has hit, and how often.
    targets: SmallVec<[(Entity, u32); 4]>,
    #[serde(skip)]
    links: volleys::Links,
}

impl PayloadInFlight {
    pub(crate) fn alarm(&self) -> Alarm {
        self.alarm
    }

    /// Gives whether it can fly on.
    pub(crate) fn validate(&mut self, validator: &mut Validator<'_>, payload: Payload) -> bool {
        validator.cause(&mut self.cause);
        self.captures.validate(validator);
        let stays = validator.knows(&self.kind);
        if !stays {
            validator.emit(self.cause.source, EventKind::PayloadEnded { kind: self.kind, payload });
        }
        stays
    }
}

/// Those in flight, oldest first.
pub(crate) fn in_flight(state: &State) -> Vec<PayloadInfo> {
    let mut all: Vec<(Payload, &PayloadInFlight)> = state.payloads.iter().collect();
    all.sort_by_key(|(_, flight)| flight.alarm.order());
    all.into_iter().map(info).collect()
}

pub(crate) fn info((payload, flight): (Payload, &PayloadInFlight)) -> PayloadInfo {
    let PayloadInFlight { kind, aim, hits, .. } = *flight;
    PayloadInfo { payload, kind, source: flight.cause.source, aim, hits, ends: flight.alarm.due }
}

pub(crate) fn launch(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    to: Entity,
    kind: PayloadId,
    aim: Aim,
) -> Outcome {
    let (def, query, cause) = (&p.rules.payloads[kind], p.query(), context.cause);
    let at_target = if cause.source == Some(to) { Aim::None } else { Aim::Entity(to) };
    let aim = [aim, *context.aim].into_iter().find(|aim| *aim != Aim::None).unwrap_or(at_target);
    let due = p.state.now + query.lasting(&def.lifetime, context);
    let flight = PayloadInFlight {
        kind,
        aim,
        cause,
        source_team: context.team(p.state),
        origin: context.origin.filter(|_| p.rules.trigger_events.has(TriggerEvent::BeforeAbility)),
        captures: Captures::capture(query, &def.needs, context),
        alarm: Alarm::OFF,
        hits: 0,
        max_hits: def.max_hits.as_ref().map_or(u32::MAX, |max| query.count(max, context).max(1)),
        hits_per_target: query.count(&def.hits_per_target, context).max(1),
        targets: SmallVec::new(),
        links: Default::default(),
    };
    let payload = p.state.payloads.insert(p.state.salt, MAX_ENTITIES, flight);
    let payload = payload.ok_or(Reason::Limit.with(Detail::Limit(MAX_ENTITIES)))?;
    p.state.payloads[payload].alarm = p.state.timers.set(TimerOwner::Payload(payload.index()), due);
    volleys::join(p.state, payload);
    claim::note_launch(p, context, kind, payload);
    let launched = EventKind::Launched { kind, payload, aim, ability: cause.ability };
    p.out.emit(p.state.now, cause.source, launched);
    Ok(Done::with_handle(payload))
}

fn find(state: &State, payload: Payload) -> Result<&PayloadInFlight, Refusal> {
    let foreign = Handle::from(payload).salt() != state.salt;
    let reason = if foreign { Reason::StaleHandle } else { Reason::NotActive };
    state.payloads.get(payload).ok_or(reason.into())
}

/// Whether it has hits left for this target; `None` if it has ended.
pub(crate) fn may_hit(state: &State, payload: Payload, target: Entity) -> Option<bool> {
    let flight = state.payloads.get(payload)?;
    let place = flight.targets.binary_search_by_key(&target, |(target, _)| *target);
    Some(place.map_or(true, |place| flight.targets[place].1 < flight.hits_per_target))
}

pub(crate) fn hit(p: &mut Pass<'_>, payload: Payload, hit: &Hit) -> Outcome {
    let flight = find(p.state, payload)?;
    let (def, captures) = (&p.rules.payloads[flight.kind], flight.captures.clone());
    let recalled = Context::new(None, Some(hit.target)).recalling(Some(&captures));
    let params = recalled.params_with(hit.params.all().iter().copied());
    let context = Context {
        cause: Cause { causer: hit.causer, ..flight.cause },
        source_team: flight.source_team,
        origin: flight.origin,
        from_trigger: captures.muted(),
        hit_index: flight.hits,
        params: params.all(),
        ..recalled
    };
    let found = p.state.check(hit.target)?;
    let place = flight.targets.binary_search_by_key(&hit.target, |(target, _)| *target);
    if place.is_ok_and(|place| flight.targets[place].1 >= flight.hits_per_target) {
        return Err(Reason::Duplicate.into());
    }
    if !action::can_reach(found, &def.actions) {
        return Err(Reason::Dead.into());
    }
    if !context.relates(p.state, hit.target, def.affects) {
        return Err(Reason::InvalidTarget.into());
    }
    context.require(&def.needs.params)?;

    let flight = &mut p.state.payloads[payload];
    match place {
        Ok(place) => flight.targets[place].1 += 1,
        Err(place) => flight.targets.insert(place, (hit.target, 1)),
    }
    flight.hits = flight.hits.saturating_add(1);
    let spent = flight.hits >= flight.max_hits;
    cue::with_impact(p, hit.target, hit.impact.as_deref(), |p| {
        action::run(p, &def.actions, &context)
    });
    if spent { end(p, payload) } else { Ok(Done::default()) }
}

/// Gives the hit to the oldest of the source's payloads that takes it.
pub(crate) fn hit_launched(
    p: &mut Pass<'_>,
    source: Entity,
    kind: PayloadId,
    report: &Hit,
) -> Outcome {
    known(p.rules, kind)?;
    let mut first_refusal: Option<Refusal> = None;
    let mut next = p.state.volleys.oldest(source, kind);
    while let Some(payload) = next {
        let refusal = match hit(p, payload, report) {
            Ok(done) => return Ok(done),
            Err(refusal) => refusal,
        };
        first_refusal = first_refusal.or(Some(refusal));
        // These two are about the target alone, so no other of this kind would take it.
        let is_final = matches!(refusal.reason, Reason::StaleHandle | Reason::Dead);
        next = p.state.payloads[payload].links.newer.filter(|_| !is_final);
    }
    Err(first_refusal.unwrap_or(Reason::NotActive.into()))
}

pub(crate) fn end(p: &mut Pass<'_>, payload: Payload) -> Outcome {
    let PayloadInFlight { kind, cause, .. } = *find(p.state, payload)?;
    if let Some(flight) = p.state.payloads.remove(payload) {
        volleys::leave(p.state, &flight);
    }
    p.out.emit(p.state.now, cause.source, EventKind::PayloadEnded { kind, payload });
    Ok(Done::default())
}

pub(crate) fn wake(p: &mut Pass<'_>, index: u32, alarm: Alarm) {
    if let Some((payload, _)) = p.state.payloads.at(index).filter(|(_, it)| it.alarm == alarm) {
        end(p, payload).ok();
    }
}

//! Applying an effect: its gates, and stacking.

use std::hint::cold_path;
use std::ops::ControlFlow::{self, Break, Continue};

use tribunal_rules::defs::{
    EffectDef, EffectDuration, StackDuration, Stacking, Tables, TriggerEvent,
};
use tribunal_rules::formula::Span;
use tribunal_rules::{EffectId, Time};

use super::trigger::{self, Occasion};
use super::{Bond, Instance, run_list, shield, tick};
use crate::gameplay::settle::{settle, settle_sums};
use crate::gameplay::{ability, action, tag};
use crate::limits::MAX_EFFECTS;
use crate::protocol::handle::Typed;
use crate::sim::context::{Captures, Context};
use crate::sim::pass::{Pass, Query};
use crate::sim::state::Character;
use crate::sim::timer::{Alarm, TimerOwner};
use crate::{
    Cause, Detail, Done, EffectInstance, Entity, EventKind, Holder, Modifier, Outcome, Reason,
    Refusal, Warning,
};

/// A duration and a period.
type Timing = (Time, Time);

/// What an instance takes from the action that applies it.
#[derive(Clone, Copy)]
struct Application<'r> {
    effect: EffectId,
    def: &'r EffectDef,
    bond: Bond,
    cause: &'r Cause,
    source_team: u32,
    started: Time,
}

impl<'r> Application<'r> {
    #[inline(always)]
    fn new(
        p: &Pass<'_>,
        context: &'r Context<'_>,
        (effect, def): (EffectId, &'r EffectDef),
        bond: Bond,
    ) -> Self {
        let cause = &context.cause;
        Self { effect, def, bond, cause, source_team: context.team(p.state), started: p.state.now }
    }

    #[inline(always)]
    fn instance(
        self,
        serial: u32,
        [tick, end]: [Alarm; 2],
        captures: Option<Box<Captures>>,
    ) -> Instance {
        let Self { effect, def, bond, cause, source_team, started } = self;
        Instance {
            effect,
            serial,
            stacks: 1,
            bond: bond.into(),
            paused: def.sustained_by.is_some(),
            unmet: def.sustained_by.is_some(),
            dormant: false,
            source_team,
            source: cause.source,
            ability: cause.ability.into(),
            started,
            end,
            tick,
            captures,
        }
    }
}

#[inline(never)]
pub(crate) fn apply(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    bearer: Entity,
    effect: EffectId,
    bond: Bond,
    own_modifiers: &[Modifier],
) -> Outcome {
    apply_inline(p, context, bearer, effect, bond, own_modifiers)
}

/// [`apply`], for a caller that has just made the context and looked up the bearer and the effect.
#[inline(always)]
pub(crate) fn apply_inline(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    bearer: Entity,
    effect: EffectId,
    bond: Bond,
    own_modifiers: &[Modifier],
) -> Outcome {
    let def = &p.rules.effects[effect];
    let has_room = admit(p.query(), bearer, def)?.effects.0.len() < MAX_EFFECTS;
    let has_nothing_to_keep =
        || own_modifiers.is_empty() && !Captures::is_needed_for(p.state, context);
    let (timing, captures) = match def.timing {
        Some(timing)
            if def.begins_at_once && has_room && !p.predicting && has_nothing_to_keep() =>
        {
            (timing, None)
        }
        _ => {
            cold_path();
            match prepare(p, context, bearer, (effect, bond), own_modifiers) {
                Continue(prepared) => prepared,
                Break(done) => return Ok(done),
            }
        }
    };
    Ok(begin(p, bearer, Application::new(p, context, (effect, def), bond), timing, captures))
}

/// All that may come before an instance begins, or in its place: triggers, stacking, captures and
/// formulas. Gives its timing and captures.
#[inline(never)]
fn prepare(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    bearer: Entity,
    (effect, bond): (EffectId, Bond),
    own_modifiers: &[Modifier],
) -> ControlFlow<Done, (Timing, Option<Box<Captures>>)> {
    let def = &p.rules.effects[effect];
    // Most applications never need it.
    let own = || {
        let cause = Cause { effect: Some(effect), ..context.cause };
        let (target, caster) = (Some(bearer), cause.source);
        Context { cause, target, bearer: target, caster, ..context.handed_on() }
    };
    if p.rules.trigger_events.has(TriggerEvent::BeforeEffect) {
        let context = own();
        let occasion = Occasion { is_application: true, ..Occasion::of(&context) };
        let goes_on = trigger::intercept(p, TriggerEvent::BeforeEffect, bearer, &occasion);
        // Nothing would ever take back the effect of an activation that a trigger has ended.
        let is_orphan = matches!(bond, Bond::Activation(serial)
            if !ability::is_active(p.state, p.state.held_by(bearer, serial)));
        if goes_on.is_none() || is_orphan {
            return Break(Done::CALLED_OFF);
        }
    }
    if matches!(def.duration, EffectDuration::Instant) {
        action::run(p, &def.on_apply, &own());
        return Break(Done::default());
    }
    let effects = &p.state[bearer].effects.0;
    let stacked = def.stacking.filter(|_| bond == Bond::Free).and_then(|stacking| {
        let place = effects.iter().position(|other| {
            let same_source = !stacking.per_source || other.source == context.cause.source;
            other.effect == effect && other.bond() == Bond::Free && same_source
        });
        place.map(|place| (place, stacking))
    });
    if stacked.is_none() && effects.len() >= MAX_EFFECTS {
        p.overran(Warning::TooManyEffects);
        return Break(Done::default());
    }
    let remembers = Captures::is_needed(p.state, &def.needs, context) || !own_modifiers.is_empty();
    let captures = remembers.then(|| remember(p, def, &own(), own_modifiers));
    let fresh =
        Application::new(p, context, (effect, def), bond).instance(0, [Alarm::OFF; 2], captures);
    match stacked {
        Some((place, stacking)) => Break(stack(p, bearer, place, stacking, fresh)),
        None => Continue((timing(p, bearer, &fresh), fresh.captures)),
    }
}

/// Gives the bearer, if it can take the effect.
#[inline(always)]
pub(crate) fn admit<'q>(
    query: Query<'q>,
    bearer: Entity,
    def: &EffectDef,
) -> Result<&'q Character, Refusal> {
    let character = query.state.check_alive(bearer)?;
    if def.is_gated {
        cold_path();
        check_gates(query.rules, character, def)?;
    }
    Ok(character)
}

#[inline(never)]
fn check_gates(rules: &Tables, character: &Character, def: &EffectDef) -> Result<(), Refusal> {
    if let Some(tag) = character.tags.missing(rules, &def.requires) {
        return Err(Reason::Blocked.with(Detail::MissingTag(tag)));
    }
    if let Some((tag, holder)) = tag::blocker(rules, character, &def.blocked_by) {
        return Err(Reason::Blocked.with(Detail::Tag(tag, holder)));
    }
    for (instance, other) in character.effects.working(rules) {
        let matched = rules.first_match(&def.tags, &other.immune_to);
        if let Some(tag) = matched.or_else(|| rules.first_match(&def.grants, &other.immune_to)) {
            return Err(Reason::Immune.with(Detail::Tag(tag, Holder::Effect(instance.effect))));
        }
    }
    Ok(())
}

#[inline(never)]
fn remember(
    p: &mut Pass<'_>,
    def: &EffectDef,
    context: &Context<'_>,
    own_modifiers: &[Modifier],
) -> Box<Captures> {
    let mut captures = p.scratch.spare_captures.pop().unwrap_or_default();
    *captures = Captures::capture(p.query(), &def.needs, context);
    captures.modifiers = own_modifiers.to_vec();
    captures
}

/// The instance's duration and period as of now; `NEVER` for what it lacks.
pub(super) fn timing(p: &Pass<'_>, bearer: Entity, instance: &Instance) -> Timing {
    let def = &p.rules.effects[instance.effect];
    def.timing.filter(|_| !p.predicting).unwrap_or_else(|| {
        let context = instance.context(bearer, instance.captures.as_deref());
        let length = |span: &Span| p.query().lasting(span, &context);
        let duration =
            if let EffectDuration::For(span) = &def.duration { length(span) } else { Time::NEVER };
        (duration, def.period.as_ref().filter(|_| !p.predicting).map_or(Time::NEVER, length))
    })
}

#[inline(always)]
fn begin(
    p: &mut Pass<'_>,
    bearer: Entity,
    application: Application<'_>,
    (duration, period): Timing,
    captures: Option<Box<Captures>>,
) -> Done {
    let Application { effect, def, cause, started: now, .. } = application;
    let serial = p.next_serial(bearer);
    let instance = EffectInstance::held_by(bearer, serial);
    p.emit(bearer, EventKind::EffectApplied { effect, instance, source: cause.source });
    let (timers, timer_owner) = (&mut p.state.timers, TimerOwner::Effect(bearer.index()));
    let next_tick =
        if period == Time::NEVER { Alarm::OFF } else { timers.set(timer_owner, now + period) };
    let alarms = [next_tick, timers.set(timer_owner, now + duration)];
    let character = &mut p.state.characters[bearer];
    let is_plain = captures.as_ref().is_none_or(|captures| captures.modifiers.is_empty());
    character.effects.add(
        #[inline(always)]
        || application.instance(serial, alarms, captures),
    );
    if !(is_plain && settle_sums(p.rules, (p.scratch, p.out), (bearer, character), def, now)) {
        cold_path();
        settle_newest(p, bearer, def);
    }
    run_list(p, bearer, serial, &def.on_apply);
    if def.tick_on_apply {
        cold_path();
        tick_at_once(p, bearer, serial);
    }
    Done::with_handle(instance)
}

#[inline(never)]
fn settle_newest(p: &mut Pass<'_>, bearer: Entity, def: &EffectDef) {
    let effects = &mut p.state[bearer].effects;
    let place = effects.0.len() - 1;
    let change = effects.0[place].mark(p.rules, &mut p.scratch.marks);
    effects.share_limit(p.rules, effects.0[place].effect, &mut p.scratch.marks);
    shield::fill(p, bearer, place, def);
    settle(p, bearer, change);
}

#[inline(never)]
fn tick_at_once(p: &mut Pass<'_>, bearer: Entity, serial: u32) {
    if let Some(place) = p.state[bearer].effects.place_of(serial) {
        tick(p, bearer, place);
    }
}

/// Applies `fresh` on top of the instance at `place`, which takes over its source.
#[inline(never)]
fn stack(p: &mut Pass<'_>, bearer: Entity, place: usize, how: Stacking, fresh: Instance) -> Done {
    let (now, timer_owner) = (p.state.now, TimerOwner::Effect(bearer.index()));
    let old = &p.state[bearer].effects.0[place];
    let overflows = how.limit.is_some_and(|limit| old.stacks >= limit);
    let Instance { effect, serial, paused, unmet, started, end, tick, .. } = *old;
    let stacks = old.stacks.saturating_add((!overflows).into());
    let mut new = Instance { serial, stacks, paused, unmet, started, end, tick, ..fresh };
    if let Some(reserves) = old.reserves() {
        new.reserves_mut().clone_from(reserves);
    }
    let (duration, period) = timing(p, bearer, &new);
    if how.restarts_period {
        new.tick = p.state.timers.set(timer_owner, now + period);
    }
    match how.duration {
        StackDuration::Keep => {}
        StackDuration::Extend => new.end = p.state.timers.set(timer_owner, end.due + duration),
        StackDuration::Refresh => {
            new.started = now;
            new.end = p.state.timers.set(timer_owner, now + duration);
        }
    }
    let change = new.mark(p.rules, &mut p.scratch.marks);
    let effects = &mut p.state[bearer].effects;
    p.scratch.recycle(std::mem::replace(&mut effects.0[place], new).captures);
    effects.share_limit(p.rules, effect, &mut p.scratch.marks);
    shield::fill(p, bearer, place, &p.rules.effects[effect]);
    let instance = p.state.held_by(bearer, serial);
    p.emit(bearer, EventKind::EffectStacked { effect, instance, stacks });
    settle(p, bearer, change);
    let def = &p.rules.effects[effect];
    run_list(p, bearer, serial, if overflows { &def.on_overflow } else { &def.on_stack });
    Done::with_handle(instance)
}

//! An action that game code asks for. All that the loader proves of the rules is checked here.

use std::hint::cold_path;
use std::mem::ManuallyDrop;

use tribunal_rules::defs::{EffectDuration, Tables};
use tribunal_rules::{DamageTypeId, EffectId, Num, ParamId};

use super::{foresee, perform};
use crate::gameplay::ability::Running;
use crate::gameplay::effect::Bond;
use crate::gameplay::{ability, cue, damage, effect};
use crate::limits::{MAX_DAMAGE_PARTS, MAX_OWN_MODIFIERS};
use crate::protocol::fields::known;
use crate::sim::context::Context;
use crate::sim::pass::Pass;
use crate::{Act, Action, Activation, Detail, Outcome, Reason, Refusal};

#[inline(always)]
pub(crate) fn act(p: &mut Pass<'_>, act: &Act) -> Outcome {
    check_and(
        p,
        (act, &act.action),
        #[inline(always)]
        |p, context| perform(p, context, act.target, &act.action),
    )
}

/// [`act`], compiled for one whose action is to apply `effect`.
#[inline(always)]
pub(crate) fn act_applying(p: &mut Pass<'_>, act: &Act, effect: EffectId) -> Outcome {
    check_and(
        p,
        (act, &ManuallyDrop::new(Action::Apply(effect))),
        #[inline(always)]
        |p, context| effect::apply_inline(p, context, act.target, effect, Bond::Free, &[]),
    )
}

/// [`act`], compiled for one whose action is this damage.
#[inline(always)]
pub(crate) fn act_dealing(
    p: &mut Pass<'_>,
    act: &Act,
    (amount, damage_type): (Num, Option<DamageTypeId>),
) -> Outcome {
    check_and(
        p,
        (act, &ManuallyDrop::new(Action::Damage(amount, damage_type))),
        #[inline(always)]
        |p, context| damage::deal_inline(p, context, act.target, amount, damage_type),
    )
}

/// `action` is the act's own, or an equal that the compiler can see through. `perform` is called only
/// for an act under no activation, so there is none that its target could have negated.
#[inline(always)]
fn check_and(
    p: &mut Pass<'_>,
    (act, action): (&Act, &Action),
    perform: impl FnOnce(&mut Pass<'_>, &Context<'_>) -> Outcome,
) -> Outcome {
    let params = act.params.all();
    if !params.is_empty() {
        cold_path();
        params.iter().try_for_each(|(param, _)| known(p.rules, *param))?;
    }
    if let Some(activation) = act.activation {
        cold_path();
        return act_under(p, act, activation);
    }
    act.source.map(|source| p.state.check(source)).transpose()?;
    let mut context = Context { params, ..Context::new(act.source, None) };
    prepare(p, (act, action), &mut context)?;
    if act.hit_id.is_none() && act.impact.is_none() {
        return perform(p, &context);
    }
    cold_path();
    act_with_more(p, act, &context.copied())
}

fn act_under(p: &mut Pass<'_>, act: &Act, activation: Activation) -> Outcome {
    let running = Running::find(p.state, activation)?;
    let params = running.context().params_with(act.params.all().iter().copied());
    let mut context = Context { params: params.all(), ..running.context() };
    prepare(p, (act, &act.action), &mut context)?;
    let done = act_with_more(p, act, &context)?;
    ability::note_acted(p.state, activation);
    Ok(done)
}

/// Aims the context, and checks the action in it.
#[inline(always)]
fn prepare(
    p: &Pass<'_>,
    (act, action): (&Act, &Action),
    context: &mut Context<'_>,
) -> Result<(), Refusal> {
    p.state.check(act.target)?;
    (context.target, context.cause.causer) = (Some(act.target), act.causer);
    context.require(admit(p.rules, action)?)?;
    if let Action::DamageParts(parts) = action {
        cold_path();
        admit_parts(p.rules, context, parts)?;
    }
    Ok(())
}

#[inline(never)]
fn act_with_more(p: &mut Pass<'_>, act: &Act, context: &Context<'_>) -> Outcome {
    cue::with_impact(p, act.target, act.impact.as_deref(), |p| match act.hit_id {
        None => perform(p, context, act.target, &act.action),
        Some(id) => act_once(p, act, context, id),
    })
}

fn act_once(p: &mut Pass<'_>, act: &Act, context: &Context<'_>, id: u64) -> Outcome {
    let stamp = p.state[act.target].life_state.stamp();
    let (hit, now) = ((context.cause.source, act.target, stamp, id), p.state.now);
    if p.state.hit_ids.has(&hit, now) {
        if matches!(act.action, Action::Damage(..) | Action::DamageParts(_)) {
            foresee(p.query(), context, act.target, &act.action)?;
        }
        return Err(Reason::Duplicate.into());
    }
    let done = perform(p, context, act.target, &act.action)?;
    p.state.hit_ids.add(hit, now);
    Ok(done)
}

/// Checks the action's ids, and gives the parameters that it needs.
#[inline(always)]
fn admit<'r>(rules: &'r Tables, action: &Action) -> Result<&'r [ParamId], Refusal> {
    let unknown = Refusal::from(Reason::UnknownId);
    match action {
        Action::Damage(_, None) => Ok(&rules.untyped_damage_needs.params),
        Action::Damage(_, Some(id)) => {
            Ok(&rules.damage_types.get(*id).ok_or(unknown)?.needs.params)
        }
        Action::Apply(id) => Ok(&rules.effects.get(*id).ok_or(unknown)?.needs.params),
        Action::Perform(id) => Ok(&rules.actions.get(*id).ok_or(unknown)?.needs.params),
        Action::ApplyWith(id, own) => {
            let def = rules.effects.get(*id).ok_or(unknown)?;
            action.check_fields(rules)?;
            if own.len() > MAX_OWN_MODIFIERS {
                return Err(Reason::Limit.with(Detail::Limit(MAX_OWN_MODIFIERS as u32)));
            }
            if matches!(def.duration, EffectDuration::Instant) {
                return Err(Reason::InvalidTarget.into());
            }
            Ok(&def.needs.params)
        }
        _ => action.check_fields(rules).map(|()| &[][..]),
    }
}

/// The ids are known by now.
fn admit_parts(
    rules: &Tables,
    context: &Context<'_>,
    parts: &[(DamageTypeId, Num)],
) -> Result<(), Refusal> {
    if parts.len() > MAX_DAMAGE_PARTS {
        return Err(Reason::Limit.with(Detail::Limit(MAX_DAMAGE_PARTS as u32)));
    }
    for (place, (id, _)) in parts.iter().enumerate() {
        if parts[..place].iter().any(|(earlier, _)| earlier == id) {
            return Err(Reason::Duplicate.into());
        }
        context.require(&rules.damage_types[*id].needs.params)?;
    }
    Ok(())
}

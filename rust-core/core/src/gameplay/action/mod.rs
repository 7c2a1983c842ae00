//! Actions. Those of the rules and those of game code meet in [`perform`], so each takes one path.

mod foresee;
mod hit_ids;
mod list;
mod request;

use std::hint::cold_path;
use std::mem::ManuallyDrop;

pub(crate) use foresee::foresee;
pub(crate) use hit_ids::HitIds;
pub(crate) use list::{can_reach, report, run};
pub(crate) use request::{act, act_applying, act_dealing};
use tribunal_rules::defs::{TriggerEvent, Verb};
use tribunal_rules::formula::{Formula, Span};
use tribunal_rules::{Num, Time};

use crate::gameplay::effect::Bond;
use crate::gameplay::{
    ability, attribute, combat, cue, damage, effect, knockback, life, payload, resource, tag,
};
use crate::sim::context::{Context, not_negative};
use crate::sim::pass::Pass;
use crate::{Action, Aim, Done, Entity, Outcome, Removal};

/// Hands `then` the action with its amounts worked out. Verbs that no [`Action`] stands for are
/// their list's to run.
#[inline(always)]
fn resolve(
    p: &mut Pass<'_>,
    verb: &Verb,
    context: &Context<'_>,
    then: impl FnOnce(&mut Pass<'_>, &Action) -> Outcome,
) -> Outcome {
    #[inline(always)]
    fn eval(p: &Pass<'_>, formula: &Formula, context: &Context<'_>) -> Num {
        p.query().eval(formula, context)
    }
    // Each arm has a call of its own, so that `then` is compiled for just that action. Only the two
    // that hold a list have anything to drop.
    macro_rules! then {
        ($action:expr) => {{
            let action = ManuallyDrop::new($action);
            then(p, &action)
        }};
    }
    match verb {
        Verb::Damage { amount, damage_type } => {
            then!(Action::Damage(eval(p, amount, context), *damage_type))
        }
        Verb::DamageParts(parts) => {
            let parts = parts.iter().map(|(id, it)| (*id, eval(p, it, context))).collect();
            then(p, &Action::DamageParts(parts))
        }
        Verb::Restore { resource, amount, overfill: false } => {
            then!(Action::Restore(*resource, eval(p, amount, context)))
        }
        Verb::Restore { resource, amount, overfill: true } => {
            then!(Action::Overfill(*resource, eval(p, amount, context)))
        }
        Verb::Drain { resource, amount } => {
            then!(Action::Drain(*resource, eval(p, amount, context)))
        }
        Verb::Spend(cost) => {
            let cost = cost.iter().map(|(id, it)| (*id, eval(p, it, context))).collect();
            then(p, &Action::Spend(cost))
        }
        Verb::Apply(effect) => then!(Action::Apply(*effect)),
        Verb::Remove { effect, stacks, from_source } => {
            let stacks = stacks.as_ref().map(|stacks| p.query().count(stacks, context));
            then!(Action::Remove(Removal { effect: *effect, stacks, from_source: *from_source }))
        }
        Verb::Dispel(tag) => then!(Action::Dispel(*tag)),
        Verb::ChangeBase { attribute, op, value } => {
            then!(Action::ChangeBase(*attribute, *op, eval(p, value, context)))
        }
        Verb::Cue(cue, _) => then!(Action::Cue(*cue)),
        Verb::SetLevel(level) => then!(Action::SetLevel(eval(p, level, context))),
        Verb::Grant { ability, rank } => {
            then!(Action::Grant(*ability, rank.as_ref().map(|rank| eval(p, rank, context))))
        }
        Verb::Revoke(ability) => then!(Action::Revoke(*ability)),
        Verb::Revive(vitality) => then!(Action::Revive(eval(p, vitality, context))),
        Verb::Launch(payload) => then!(Action::Launch(*payload, Aim::None)),
        Verb::ReduceCooldown { ability, amount: Span::Fixed(time) } => {
            then!(Action::ReduceCooldown(*ability, *time))
        }
        Verb::ReduceCooldown { ability, amount: Span::Seconds(seconds) } => {
            let seconds = eval(p, seconds, context);
            not_negative(seconds)?;
            then!(Action::ReduceCooldown(*ability, Time::from_seconds(seconds)))
        }
        Verb::Knockback { distance, duration } => {
            then!(Action::Knockback(
                eval(p, distance, context),
                p.query().span(duration, context),
                Aim::None
            ))
        }
        Verb::Let(_) | Verb::Perform(_) | Verb::Target(_) | Verb::Prevent(_) | Verb::Negate => {
            Ok(Done::default())
        }
    }
}

#[inline(always)]
fn is_spared(p: &mut Pass<'_>, context: &Context<'_>, to: Entity, action: &Action) -> bool {
    p.rules.trigger_events.has(TriggerEvent::BeforeAbility) && {
        cold_path();
        combat::is_spared(p, context, to, action)
    }
}

/// Does one action to a character that exists. Its ids are known, and its parameters given.
#[inline(always)]
fn perform(p: &mut Pass<'_>, context: &Context<'_>, to: Entity, action: &Action) -> Outcome {
    if is_spared(p, context, to, action) {
        return Ok(Done::CALLED_OFF);
    }
    match *action {
        Action::DamageParts(ref parts) => damage::deal_parts(p, context, to, parts),
        Action::Damage(amount, damage_type) => damage::deal(p, context, to, amount, damage_type),
        Action::Restore(id, amount) => resource::restore(p, context, to, (id, amount), false),
        Action::Overfill(id, amount) => resource::restore(p, context, to, (id, amount), true),
        Action::Drain(id, amount) => resource::drain(p, context, to, (id, amount)),
        Action::Spend(ref cost) => resource::spend(p, context, to, cost),
        Action::Apply(id) => effect::apply(p, context, to, id, Bond::Free, &[]),
        Action::ApplyWith(id, ref own) => effect::apply(p, context, to, id, Bond::Apart, own),
        Action::Remove(how) => Ok(effect::remove(p, context.cause.source, to, how)),
        Action::Dispel(tag) => Ok(effect::dispel(p, to, tag)),
        Action::ChangeBase(id, op, value) => attribute::change_base(p, to, id, op, value),
        Action::Cue(id) => Ok(cue::play(p, context, to, id, None)),
        Action::AddTag(tag) => tag::add(p, to, tag),
        Action::RemoveTag(tag) => Ok(tag::remove(p, to, tag)),
        Action::SetLevel(level) => attribute::set_level(p, to, level),
        Action::Grant(id, rank) => ability::grant(p, to, id, rank),
        Action::Revoke(id) => Ok(ability::revoke(p, to, id)),
        Action::Revive(vitality) => life::revive(p, to, vitality),
        Action::Launch(id, aim) => payload::launch(p, context, to, id, aim),
        Action::ReduceCooldown(id, by) => ability::reduce_cooldown(p, to, id, by),
        Action::Knockback(far, long, aim) => knockback::push(p, context, to, (far, long, aim)),
        Action::Perform(id) => list::run_named(p, &p.rules.actions[id].actions, context),
    }
}

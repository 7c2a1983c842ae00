//! Actions. Those of the rules and those of game code meet in [`perform`], so each takes one path.

mod foresee;
mod hit_ids;
mod list;
mod request;

pub(crate) use foresee::foresee;
pub(crate) use hit_ids::HitIds;
pub(crate) use list::{can_reach, report, run};
pub(crate) use request::act;
use tribunal_rules::Time;
use tribunal_rules::defs::{TriggerEvent, Verb};
use tribunal_rules::formula::{Formula, Span};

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
    let query = p.query();
    let eval = |formula: &Formula| query.eval(formula, context);
    let action = match verb {
        Verb::Damage { amount, damage_type } => Action::Damage(eval(amount), *damage_type),
        Verb::DamageParts(parts) => {
            Action::DamageParts(parts.iter().map(|(id, it)| (*id, eval(it))).collect())
        }
        Verb::Restore { resource, amount, overfill: false } => {
            Action::Restore(*resource, eval(amount))
        }
        Verb::Restore { resource, amount, overfill: true } => {
            Action::Overfill(*resource, eval(amount))
        }
        Verb::Drain { resource, amount } => Action::Drain(*resource, eval(amount)),
        Verb::Spend(cost) => Action::Spend(cost.iter().map(|(id, it)| (*id, eval(it))).collect()),
        Verb::Apply(effect) => Action::Apply(*effect),
        Verb::Remove { effect, stacks, from_source } => Action::Remove(Removal {
            effect: *effect,
            stacks: stacks.as_ref().map(|stacks| query.count(stacks, context)),
            from_source: *from_source,
        }),
        Verb::Dispel(tag) => Action::Dispel(*tag),
        Verb::ChangeBase { attribute, op, value } => {
            Action::ChangeBase(*attribute, *op, eval(value))
        }
        Verb::Cue(cue, _) => Action::Cue(*cue),
        Verb::SetLevel(level) => Action::SetLevel(eval(level)),
        Verb::Grant { ability, rank } => Action::Grant(*ability, rank.as_ref().map(eval)),
        Verb::Revoke(ability) => Action::Revoke(*ability),
        Verb::Revive(vitality) => Action::Revive(eval(vitality)),
        Verb::Launch(payload) => Action::Launch(*payload, Aim::None),
        Verb::ReduceCooldown { ability, amount: Span::Fixed(time) } => {
            Action::ReduceCooldown(*ability, *time)
        }
        Verb::ReduceCooldown { ability, amount: Span::Seconds(seconds) } => {
            let seconds = eval(seconds);
            not_negative(seconds)?;
            Action::ReduceCooldown(*ability, Time::from_seconds(seconds))
        }
        Verb::Knockback { distance, duration } => {
            Action::Knockback(eval(distance), query.span(duration, context), Aim::None)
        }
        Verb::Let(_) | Verb::Perform(_) | Verb::Target(_) | Verb::Prevent(_) | Verb::Negate => {
            return Ok(Done::default());
        }
    };
    then(p, &action)
}

/// Does one action to a character that exists. Its ids are known, and its parameters given.
#[inline(always)]
fn perform(p: &mut Pass<'_>, context: &Context<'_>, to: Entity, action: &Action) -> Outcome {
    if p.rules.trigger_events.has(TriggerEvent::BeforeAbility)
        && combat::is_spared(p, context, to, action)
    {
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

//! Whether an action would be refused, asked without doing it.

use tribunal_rules::Num;

use crate::gameplay::{ability, damage, effect, knockback, resource};
use crate::sim::context::{Context, not_negative};
use crate::sim::pass::Query;
use crate::{Action, Entity, Reason, Refusal};

/// The refusal that [`perform`](super::perform) would give, for a character that exists.
pub(crate) fn foresee(
    query: Query<'_>,
    context: &Context<'_>,
    to: Entity,
    action: &Action,
) -> Result<(), Refusal> {
    let (rules, state) = (query.rules, query.state);
    let unless = |holds: bool, reason: Reason| if holds { Ok(()) } else { Err(reason.into()) };
    match *action {
        Action::Damage(amount, id) => damage::admit(query, context, to, amount, id),
        Action::DamageParts(ref parts) => damage::admit_parts(query, context, to, parts).map(drop),
        Action::Restore(id, amount) | Action::Overfill(id, amount) => {
            resource::admit_restore(state, to, (id, amount))
        }
        Action::Drain(id, amount) => not_negative(amount)
            .and(state.check_alive(to))
            .and(unless(id != rules.vital(), Reason::InvalidTarget)),
        Action::Spend(ref cost) => resource::admit_spend(state, to, cost),
        Action::Apply(id) | Action::ApplyWith(id, _) => {
            effect::admit(query, to, &rules.effects[id]).map(drop)
        }
        Action::ChangeBase(id, ..) => {
            unless(rules.attributes[id].derived.is_none(), Reason::InvalidTarget)
        }
        Action::AddTag(tag) => {
            unless(!rules.tag_matches(tag, rules.dead_tag()), Reason::InvalidTarget)
        }
        Action::SetLevel(amount) | Action::Grant(_, Some(amount)) => not_negative(amount),
        Action::Revive(vitality) => unless(vitality > Num::ZERO, Reason::InvalidNumber)
            .and(unless(!state[to].is_alive(), Reason::NotDead)),
        Action::ReduceCooldown(id, _) => {
            unless(ability::info(query, to, id, state.now).is_some(), Reason::NotGranted)
        }
        Action::Knockback(distance, duration, aim) => {
            knockback::admit(state, context, to, (distance, duration, aim)).map(drop)
        }
        Action::Remove(_)
        | Action::Dispel(_)
        | Action::Cue(_)
        | Action::RemoveTag(_)
        | Action::Grant(_, None)
        | Action::Revoke(_)
        | Action::Launch(..)
        | Action::Perform(_) => Ok(()),
    }
}

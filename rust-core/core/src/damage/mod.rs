//! The one damage path, for players and enemies alike.

use tribunal_rules::defs::{DamageTypeDef, TriggerEvent};
use tribunal_rules::{DamageTypeId, Id, Num};

use crate::context::{Context, not_negative};
use crate::effect::trigger::Triggers;
use crate::outbox::Notice;
use crate::pass::{Pass, Sight};
use crate::resource::{Amounts, Emptied};
use crate::settle::{Change, settle};
use crate::{
    Damage, Detail, Done, Entity, EventKind, Outcome, Reason, Refusal, life, resource, tag,
};

/// Whether the target can take this damage at all.
#[inline]
pub(crate) fn admit(
    sight: Sight<'_>,
    context: &Context<'_>,
    target: Entity,
    amount: Num,
    damage_type: Option<DamageTypeId>,
) -> Result<(), Refusal> {
    not_negative(amount)?;
    let character = sight.state.check_alive(target)?;
    let def = damage_type.map(|id| &sight.rules.damage_types[id]);
    let spares_allies = !def.is_some_and(|def| def.friendly_fire);
    if spares_allies && context.cause.source != Some(target) && context.is_ally(sight.state, target)
    {
        return Err(Reason::Friendly.into());
    }
    match def.and_then(|def| tag::blocker(sight.rules, character, &def.blocked_by)) {
        Some((tag, holder)) => Err(Reason::Immune.with(Detail::Tag(tag, holder))),
        None => Ok(()),
    }
}

#[inline]
pub(crate) fn deal(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    target: Entity,
    raw: Num,
    damage_type: Option<DamageTypeId>,
) -> Outcome {
    admit(p.sight(), context, target, raw, damage_type)?;
    let def = damage_type.map(|id| &p.rules.damage_types[id]);
    let mut damage = Damage { cause: context.cause, damage_type, raw, ..Damage::default() };
    mitigate(p, context, target, def, &mut damage);
    let losses = divide(p.sight(), target, def, &mut damage);

    let now = p.state.now;
    p.state[target].body.note_hit(now, damage);
    crate::explain::note_hit(p, context, target, &damage);
    p.emit(target, EventKind::Damaged(damage));
    p.out.notify(target, now, Notice::Damage(damage));
    let mut emptied = Emptied::new();
    for loss in losses {
        resource::lose(p, target, loss, &mut emptied);
    }
    settle(p, target, Change::VALUES);
    resource::run_on_empty(p, context, target, &emptied);

    // Only the hit that emptied it judges death, so a hit from within `on_empty` cannot jump in.
    let (vital, character) = (p.rules.vital(), &p.state[target]);
    let kills = emptied.iter().any(|(resource, _)| *resource == vital)
        && character.is_alive()
        && character.pools.value(vital, now) == Num::ZERO;
    conclude(p, context, target, &damage, kills);
    Ok(Done::with_amount(damage.lost))
}

/// Makes the rolls and works out `dealt`.
#[inline]
fn mitigate(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    target: Entity,
    def: Option<&DamageTypeDef>,
    damage: &mut Damage,
) {
    let (amount, rolls) = (damage.raw, damage.rolls);
    let mut hit = Context { target: Some(target), amount, rolls, ..*context };
    for (roll, probability) in def.map_or(&[][..], |def| &def.rolls) {
        let probability = p.sight().eval(probability, &hit);
        hit.rolls.0 |= u32::from(p.state.roll(probability)) << roll.index();
    }
    let formula = def.and_then(|def| def.formula.as_ref());
    let mut dealt = formula.map_or(amount, |formula| p.sight().eval(formula, &hit)).max(Num::ZERO);
    if let Some(scale) = &p.rules.damage_scale {
        dealt = (dealt * p.sight().eval(scale, &hit)).max(Num::ZERO);
    }
    (damage.rolls, damage.dealt) = (hit.rolls, dealt);
}

/// Shares `dealt` out among the shields and the vital resource.
#[inline]
fn divide(
    sight: Sight<'_>,
    target: Entity,
    def: Option<&DamageTypeDef>,
    damage: &mut Damage,
) -> Amounts {
    let (pools, now, vital) = (&sight.state[target].pools, sight.state.now, sight.rules.vital());
    let mut losses = Amounts::new();
    for shield in def.map_or(&[][..], |def| &def.absorbed_by) {
        let taken = (damage.dealt - damage.absorbed).min(pools.value(*shield, now));
        if taken > Num::ZERO && *shield != vital && losses.iter().all(|(id, _)| id != shield) {
            damage.absorbed += taken;
            losses.push((*shield, taken));
        }
    }
    damage.lost = (damage.dealt - damage.absorbed).min(pools.value(vital, now));
    losses.push((vital, damage.lost));
    losses
}

#[inline]
fn conclude(p: &mut Pass<'_>, context: &Context<'_>, target: Entity, hit: &Damage, kills: bool) {
    let source = context.cause.source;
    let mut triggers = Triggers::default();
    if !context.from_trigger {
        triggers.collect(p, TriggerEvent::Damaged, Some(target), source);
        triggers.collect(p, TriggerEvent::DealtDamage, source, Some(target));
    }
    if kills {
        let killer = source.filter(|source| *source != target);
        triggers.collect(p, TriggerEvent::Died, Some(target), source);
        triggers.collect(p, TriggerEvent::Killed, killer, Some(target));
        life::die(p, target, context.cause);
    }
    triggers.run(p, hit.lost, hit.rolls);
}

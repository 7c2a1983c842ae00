//! The one damage path, for players and enemies alike. A hit has one part for each of its types.

mod absorb;
mod recent;

use std::hint::cold_path;

pub(crate) use absorb::Absorbed;
pub(crate) use recent::RecentHits;
use smallvec::SmallVec;
use tribunal_rules::defs::{TriggerEvent, TriggerEvents};
use tribunal_rules::{DamageTypeId, Id, Num};

use crate::gameplay::combat::{self, Credit};
use crate::gameplay::effect::shield::{self, Wear};
use crate::gameplay::effect::trigger::{self, Occasion, Parts, Triggers};
use crate::gameplay::history::HitNotes;
use crate::gameplay::resource::Emptied;
use crate::gameplay::settle::{Change, is_settled, settle};
use crate::gameplay::{cue, life, resource, tag};
use crate::sim::context::{Context, not_negative};
use crate::sim::outbox::Notice;
use crate::sim::pass::{Pass, Query};
use crate::{Cause, Damage, Detail, Done, Entity, EventKind, Outcome, Reason, Refusal, Rolls};

/// Whether the target can take this damage at all.
#[inline(always)]
pub(crate) fn admit(
    query: Query<'_>,
    context: &Context<'_>,
    target: Entity,
    amount: Num,
    damage_type: Option<DamageTypeId>,
) -> Result<(), Refusal> {
    not_negative(amount)?;
    let character = query.state.check_alive(target)?;
    let def = damage_type.map(|id| &query.rules.damage_types[id]);
    let is_another = character.team != 0 && context.cause.source != Some(target);
    if is_another && context.is_ally(query.state, target) {
        cold_path();
        let hit = Context { target: Some(target), amount, ..*context };
        let friendly_fire = def.and_then(|def| def.friendly_fire.as_ref());
        if friendly_fire.is_none_or(|formula| query.eval(formula, &hit) == Num::ZERO) {
            return Err(Reason::Friendly.into());
        }
    }
    if let Some(def) = def.filter(|def| !def.blocked_by.is_empty())
        && let Some((tag, holder)) = tag::blocker(query.rules, character, &def.blocked_by)
    {
        return Err(Reason::Immune.with(Detail::Tag(tag, holder)));
    }
    Ok(())
}

/// The parts that the target can take, or if there are none, the refusal of the first.
pub(crate) fn admit_parts(
    query: Query<'_>,
    context: &Context<'_>,
    target: Entity,
    parts: &[(DamageTypeId, Num)],
) -> Result<SmallVec<[Damage; 4]>, Refusal> {
    let (mut taken, mut first_refusal) = (SmallVec::new(), None);
    for (damage_type, raw) in parts {
        match admit(query, context, target, *raw, Some(*damage_type)) {
            Ok(()) => taken.push(part(context, *raw, Some(*damage_type))),
            Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
        }
    }
    if taken.is_empty() {
        Err(first_refusal.unwrap_or(Reason::InvalidNumber.into()))
    } else {
        Ok(taken)
    }
}

#[inline(always)]
fn part(context: &Context<'_>, raw: Num, damage_type: Option<DamageTypeId>) -> Damage {
    Damage { cause: context.cause, damage_type, raw, ..Damage::default() }
}

#[inline(never)]
pub(crate) fn deal(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    target: Entity,
    raw: Num,
    damage_type: Option<DamageTypeId>,
) -> Outcome {
    deal_inline(p, context, target, raw, damage_type)
}

/// [`deal`], for a caller that has just made the context and looked up the target.
#[inline(always)]
pub(crate) fn deal_inline(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    target: Entity,
    raw: Num,
    damage_type: Option<DamageTypeId>,
) -> Outcome {
    admit(p.query(), context, target, raw, damage_type)?;
    let is_contested = p.rules.trigger_events.has(TriggerEvent::BeforeDamage)
        || damage_type.is_some_and(|id| Absorbed::may_take(p.rules, id))
        || p.scratch.history.is_some();
    if is_contested {
        cold_path();
        return Ok(contest(p, &context.copied(), target, &mut [part(context, raw, damage_type)]));
    }
    let (dealt, dice) = mitigate(p, context, target, (damage_type, raw), Dice::default());
    let hit = Damage { dealt, rolls: dice.came_up, ..part(context, raw, damage_type) };
    Ok(land(p, context, target, hit, None))
}

pub(crate) fn deal_parts(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    target: Entity,
    parts: &[(DamageTypeId, Num)],
) -> Outcome {
    let mut parts = admit_parts(p.query(), context, target, parts)?;
    Ok(contest(p, context, target, &mut parts))
}

/// What stood in a hit's way.
struct Contest<'a> {
    parts: &'a [Damage],
    notes: HitNotes,
    absorbed: Absorbed,
}

/// The stages between mitigation and landing: triggers that come first, shields, and the notes for
/// explanations. There is at least one part.
#[inline(never)]
fn contest(p: &mut Pass<'_>, context: &Context<'_>, target: Entity, parts: &mut [Damage]) -> Done {
    let (mut notes, mut dice) = (HitNotes::begin(p), Dice::default());
    for part in &mut *parts {
        let made = dice.made;
        (part.dealt, dice) = mitigate(p, context, target, (part.damage_type, part.raw), dice);
        part.rolls = dice.came_up;
        notes.mitigated(p, context, target, part, made);
    }
    if p.rules.trigger_events.has(TriggerEvent::BeforeDamage)
        && !offer(p, context, target, (parts, dice.came_up), &mut notes)
    {
        return Done::CALLED_OFF;
    }
    let mut absorbed = Absorbed::default();
    let mut vitality = p.state[target].pools.vitality(p.state.now);
    for part in &mut *parts {
        if let Some(id) = part.damage_type.filter(|id| Absorbed::may_take(p.rules, *id)) {
            part.absorbed = absorbed.take(p, target, (id, part.dealt));
        }
        part.lost = (part.dealt - part.absorbed).min(vitality);
        (part.rolls, vitality) = (dice.came_up, vitality - part.lost);
    }
    let whole = if let [only] = *parts { only } else { sum(parts) };
    land(p, context, target, whole, Some(&mut Contest { parts, notes, absorbed }))
}

/// Tells of a hit and takes what it costs. Inlined, so that one with no contest stays in registers.
/// The target is looked up again only after a step that had to have the whole pass.
#[inline(always)]
fn land(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    target: Entity,
    Damage { damage_type, rolls, raw, dealt, absorbed, mut lost, .. }: Damage,
    mut contest: Option<&mut Contest<'_>>,
) -> Done {
    let (rules, now) = (p.rules, p.state.now);
    let mut character = &mut p.state.characters[target];
    character.life_state.note_hit();
    if contest.is_none() {
        lost = dealt.min(character.pools.vitality(now));
    }
    // Made afresh from its fields for each place that it goes to, since a copy stalls the processor.
    let Cause { source, causer, effect, ability } = context.cause;
    let whole = move || {
        let cause = Cause { source, causer, effect, ability };
        Damage { cause, damage_type, rolls, raw, dealt, absorbed, lost }
    };
    p.state.recent_hits.add(target, now, whole());
    if let Some(contest) = &mut contest {
        contest.notes.finish(p, target, &whole(), &contest.absorbed);
        character = &mut p.state.characters[target];
    }
    cue::announce_impact(p.scratch, p.out, (target, now));
    let parts = contest.as_ref().map_or(&[][..], |it| it.parts);
    for part in parts.iter().filter(|_| parts.len() > 1) {
        p.out.emit(now, Some(target), EventKind::DamagePart(*part));
        p.out.notify(target, now, Notice::DamagePart(*part));
    }
    p.out.emit(now, Some(target), EventKind::Damaged(whole()));
    if p.out.notices.is_some() {
        p.out.notify(target, now, Notice::Damage(whole()));
    }
    if combat::has_credit(rules) && absorbed.max(lost) > Num::ZERO {
        cold_path();
        combat::note_hurt(p, &context.copied(), target);
        character = &mut p.state.characters[target];
    }
    let mut emptied = Emptied::new();
    if let Some(contest) = &contest {
        contest.absorbed.take_resources(p, target, &mut emptied);
        character = &mut p.state.characters[target];
    }
    let loss = character.pools.lose_vitality(p.out, (target, now), lost);
    let worn = contest.map_or(&[][..], |it| &it.absorbed.by_effects);
    let has_triggers = rules.trigger_events.has_any(TriggerEvents::OF_A_HIT);
    let concludes = has_triggers || !emptied.is_empty() || !worn.is_empty();
    if concludes || loss.leads_on(rules) || !is_settled(rules, p.scratch, character) {
        cold_path();
        loss.follow(p, target, &mut emptied);
        settle(p, target, Change::VALUES);
        if concludes || !emptied.is_empty() {
            let losses: Parts = match parts {
                [] | [_] => SmallVec::from_slice(&[(damage_type, lost)]),
                _ => parts.iter().map(|part| (part.damage_type, part.lost)).collect(),
            };
            conclude(p, &context.copied(), target, (&losses, rolls), &emptied, worn);
        }
    } else {
        p.out.touch(target);
    }
    Done::with_amount(lost)
}

fn sum(parts: &[Damage]) -> Damage {
    let total = |of: fn(&Damage) -> Num| parts.iter().fold(Num::ZERO, |sum, it| sum + of(it));
    Damage {
        damage_type: None,
        raw: total(|it| it.raw),
        dealt: total(|it| it.dealt),
        absorbed: total(|it| it.absorbed),
        lost: total(|it| it.lost),
        ..parts[0]
    }
}

/// A hit's rolls. One that several of its types name is made once.
#[derive(Clone, Copy, Default)]
struct Dice {
    made: Rolls,
    came_up: Rolls,
}

/// Makes a part's rolls, and gives what it deals.
#[inline(always)]
fn mitigate(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    target: Entity,
    (damage_type, amount): (Option<DamageTypeId>, Num),
    dice: Dice,
) -> (Num, Dice) {
    if damage_type.is_none() && p.rules.damage_scale.is_none() {
        return (amount, dice);
    }
    let mut hit = Context { target: Some(target), amount, rolls: dice.came_up, ..*context };
    by_formulas(p, &mut hit, damage_type, dice)
}

#[inline(never)]
fn by_formulas(
    p: &mut Pass<'_>,
    hit: &mut Context<'_>,
    damage_type: Option<DamageTypeId>,
    mut dice: Dice,
) -> (Num, Dice) {
    let def = damage_type.map(|id| &p.rules.damage_types[id]);
    for (roll, probability) in def.map_or(&[][..], |def| &def.rolls) {
        if !dice.made.has(*roll) {
            let probability = p.query().eval(probability, hit);
            hit.rolls.0 |= u32::from(p.state.roll(probability)) << roll.index();
            dice.made.0 |= 1 << roll.index();
        }
    }
    let formula = def.and_then(|def| def.formula.as_ref());
    let mut dealt = formula.map_or(hit.amount, |it| p.query().eval(it, hit)).max(Num::ZERO);
    if let Some(scale) = &p.rules.damage_scale {
        dealt = (dealt * p.query().eval(scale, hit)).max(Num::ZERO);
    }
    (dealt, Dice { came_up: hit.rolls, ..dice })
}

/// Lets `before_damage` triggers lessen the parts. Gives whether the hit goes on.
fn offer(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    target: Entity,
    (parts, rolls): (&mut [Damage], Rolls),
    notes: &mut HitNotes,
) -> bool {
    let amounts: Parts = parts.iter().map(|part| (part.damage_type, part.dealt)).collect();
    let resource = Some(p.rules.vital());
    let occasion = Occasion { resource, parts: &amounts, rolls, ..Occasion::of(context) };
    let Some(pending) = trigger::intercept(p, TriggerEvent::BeforeDamage, target, &occasion) else {
        return false;
    };
    parts.iter_mut().zip(pending.parts).for_each(|(part, (_, left))| part.dealt = left);
    notes.prevented(pending.prevented);
    true
}

/// Runs `on_empty`, removes broken shields, judges death, and fires the triggers.
fn conclude(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    target: Entity,
    (losses, rolls): (&Parts, Rolls),
    emptied: &Emptied,
    worn: &[Wear],
) {
    resource::run_on_empty(p, context, target, emptied);
    let (source, vital) = (context.cause.source, p.rules.vital());
    let hit = Occasion { resource: Some(vital), parts: losses, rolls, ..Occasion::of(context) };
    // Collected now, so that a shield's own triggers fire for the hit that breaks it.
    let mut triggers = Triggers::default();
    triggers.collect(p, TriggerEvent::Damaged, (Some(target), source), &hit);
    triggers.collect(p, TriggerEvent::DealtDamage, (source, Some(target)), &hit);
    shield::remove_emptied(p, target, worn);
    // Only the hit that emptied it judges death, so a hit from within `on_empty` cannot jump in.
    let character = &p.state[target];
    if emptied.iter().any(|(resource, _)| *resource == vital)
        && character.is_alive()
        && character.pools.vitality(p.state.now) == Num::ZERO
    {
        let credit = Credit::of(p, context, target);
        credit.collect(p, &mut triggers, target, &hit);
        life::die(p, target, context.cause, &credit);
    }
    triggers.run(p, &hit);
}

//! Whether an ability could start. The verdict is the gate's own; the rest bears it out.

use tribunal_rules::defs::{AbilityDef, Relation, Targeting};
use tribunal_rules::formula::Party;
use tribunal_rules::{AbilityId, Num};

use super::{Case, Explanation, Working};
use crate::context::Context;
use crate::{
    AbilityInfo, Activate, Aim, Detail, Entity, EntityRef, Holder, Peer, Point, Reason, Refusal,
    ability, describe_refusal,
};

pub(super) fn explain(
    case: &Case<'_>,
    owner: EntityRef<'_>,
    id: AbilityId,
    target: Option<Entity>,
) -> Explanation {
    let (name, def) = (case.rules.name(id), &case.sight.rules.abilities[id]);
    let aim = aim(case, def, target);
    let refusal = case.world.can_activate(&Activate::new(case.entity, id).at(aim)).err();
    // The aim is judged after the other gates, so this refusal means that they let it through.
    let lacks_aim = aim == Aim::None && refusal == Some(Reason::InvalidTarget.into());
    let refusal = refusal.filter(|_| !lacks_aim);
    let text = match &refusal {
        Some(refusal) => format!("{name} is refused as {}", describe_refusal(case.rules, refusal)),
        None if lacks_aim => format!("{name} can start, given {}", wanted_aim(def)),
        None => format!("{name} can start"),
    };
    let mut whole = Explanation::new("ability", text)
        .fact("name", name)
        .fact("reason", refusal.map(|refusal| refusal.reason.name()));
    if let Some(info) = owner.ability(id) {
        let target = if let Aim::Entity(target) = aim { target } else { case.entity };
        let context = Context { rank: info.rank, ..Context::new(Some(case.entity), Some(target)) };
        let obstacle = refusal.map(|refusal| obstacle(case, owner, &info, refusal, &context));
        whole = whole.with_all(obstacle.into_iter().flatten());
        // Without its parameters, a cost would be worked out as if they were 0.
        if def.params.is_empty() {
            whole = whole.with_all(costs(case, owner, def, &context));
        }
    }
    whole.with_all(last_refusal(case, id))
}

fn aim(case: &Case<'_>, def: &AbilityDef, target: Option<Entity>) -> Aim {
    let place = target.and_then(|target| case.world.entity(target).ok()?.position());
    match def.target {
        Targeting::Owner => Aim::None,
        Targeting::Entity(_) => target.map_or(Aim::None, Aim::Entity),
        Targeting::Point => place.map_or(Aim::None, Aim::At),
        Targeting::Direction => Aim::At(Point::new(1, 0, 0)),
    }
}

fn wanted_aim(def: &AbilityDef) -> &'static str {
    match def.target {
        Targeting::Entity(Relation::Ally) => "an ally to aim at",
        Targeting::Entity(Relation::Enemy) => "an enemy to aim at",
        Targeting::Entity(Relation::Any) => "a character to aim at",
        _ => "a point to aim at",
    }
}

fn obstacle(
    case: &Case<'_>,
    owner: EntityRef<'_>,
    info: &AbilityInfo,
    refusal: Refusal,
    context: &Context<'_>,
) -> Vec<Explanation> {
    let (rules, def) = (case.rules, &case.sight.rules.abilities[info.ability]);
    let note = |text: String| Explanation::new("note", text);
    match (refusal.reason, refusal.detail) {
        (_, Detail::Condition) => Vec::from_iter(def.condition.as_ref().map(|formula| {
            let head = ("condition", "its `if` gives 0".to_owned());
            Working::of(case.sight, formula, context).explain(
                head,
                rules,
                formula,
                Some(Party::Source),
            )
        })),
        (_, Detail::Tag(_, Holder::Effect(effect))) => {
            let instances = owner.effects().filter(|it| it.effect == effect && !it.paused);
            let describe = |it: crate::EffectInfo| {
                let by = it.source.map(|it| format!(" by {}", case.call(it))).unwrap_or_default();
                let ends = it.ends.map(|ends| format!(", and ends at {ends}")).unwrap_or_default();
                note(format!("{} was applied{by} at {}{ends}", rules.name(effect), it.started))
            };
            instances.map(describe).collect()
        }
        (_, Detail::Tag(_, Holder::Ability(other))) => {
            let active = owner.activations().filter(|it| it.ability == other);
            active
                .map(|it| note(format!("{} began at {}", rules.name(other), it.started)))
                .collect()
        }
        (Reason::Cooldown, _) if info.charges > 0 => {
            let shared: Vec<_> =
                def.shared_cooldowns.iter().map(|(id, _)| rules.name(*id)).collect();
            vec![note(format!("it has a charge, but shares the cooldown {}", shared.join(", ")))]
        }
        (Reason::Cooldown, _) => {
            let (most, back) = (info.max_charges, case.world.now() + info.recharge_left);
            vec![note(format!("0 of {most} charges are ready; the next is back at {back}"))]
        }
        (Reason::InvalidTarget, _) => {
            let life = format!("{:?}", def.target_life).to_lowercase();
            vec![note(format!("it needs {}; its `target_life` is {life}", wanted_aim(def)))]
        }
        _ => Vec::new(),
    }
}

fn costs(
    case: &Case<'_>,
    owner: EntityRef<'_>,
    def: &AbilityDef,
    context: &Context<'_>,
) -> Vec<Explanation> {
    let mut lines = Vec::new();
    for (kind, takes, list) in
        [("cost", "it costs", &def.cost), ("upkeep", "each second takes", &def.upkeep)]
    {
        for (resource, formula) in list {
            let (name, working) =
                (case.rules.name(*resource), Working::of(case.sight, formula, context));
            let has = owner.resource(*resource).map_or(Num::ZERO, |info| info.value);
            let head = format!("of its {has} {name} {takes} {}", working.value);
            let line = working.explain((kind, head), case.rules, formula, Some(Party::Source));
            lines.push(line.fact("name", name).number("has", has));
        }
    }
    lines
}

fn last_refusal(case: &Case<'_>, id: AbilityId) -> Option<Explanation> {
    let stands_for_it =
        |choice| ability::candidates(case.sight.rules, choice).is_ok_and(|all| all.contains(&id));
    let last = case
        .history?
        .refusals()
        .find(|it| it.entity == case.entity && stands_for_it(&it.choice))?;
    let (time, why) = (last.time, describe_refusal(case.rules, &last.refusal));
    let line = Explanation::new("refused", format!("it was last refused at {time}, as {why}"));
    Some(line.time("time", time).fact("reason", last.refusal.reason.name()))
}

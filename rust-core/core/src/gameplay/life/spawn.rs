//! The start of a life, and the end of a character.

use tribunal_rules::defs::{Lifetime, TriggerEvent};
use tribunal_rules::{Num, ResourceId};

use super::{count, enter, set_hosts};
use crate::gameplay::combat::Combat;
use crate::gameplay::effect::Bond;
use crate::gameplay::effect::trigger::{self, Occasion};
use crate::gameplay::settle::{Change, settle};
use crate::gameplay::{ability, action, attribute, claim, effect, interaction, resource, zone};
use crate::limits::MAX_ENTITIES;
use crate::net::intent;
use crate::protocol::fields::known;
use crate::protocol::handle::Typed;
use crate::sim::context::{Context, not_negative};
use crate::sim::pass::Pass;
use crate::sim::state::Character;
use crate::{Detail, Done, Entity, EventKind, Life, Outcome, Reason, Refusal, Role, Spawn};

fn admit(p: &Pass<'_>, spawn: &Spawn) -> Result<(), Refusal> {
    known(p.rules, spawn.archetype)?;
    not_negative(spawn.level)?;
    spawn.summoner.map(|summoner| p.state.check(summoner)).transpose()?;
    for (attribute, _) in &spawn.attributes {
        known(p.rules, *attribute)?;
        if p.rules.attributes[*attribute].derived.is_some() {
            return Err(Reason::InvalidTarget.into());
        }
    }
    for (resource, amount) in &spawn.resources {
        known(p.rules, *resource)?;
        not_negative(*amount)?;
    }
    Ok(())
}

/// The last value given for `id`.
fn given<I: PartialEq>(values: &[(I, Num)], id: &I) -> Option<Num> {
    values.iter().rev().find(|(other, _)| other == id).map(|(_, value)| *value)
}

pub(crate) fn spawn(p: &mut Pass<'_>, spawn: &Spawn) -> Outcome {
    admit(p, spawn)?;
    let character = Character {
        team: spawn.team,
        position: Some(spawn.at).into(),
        combat: spawn.summoner.map(|it| Combat::summoned_by(it).into()).unwrap_or_default(),
        ..Character::blank(spawn.archetype, Role::Authority)
    };
    let entity = p.state.characters.insert(p.state.salt, MAX_ENTITIES, character);
    let entity = entity.ok_or(Reason::Limit.with(Detail::Limit(MAX_ENTITIES)))?;

    p.out.set_muted(true);
    attribute::reset(p, entity, spawn.level, |_, id| given(&spawn.attributes, &id));
    equip(p, entity, &spawn.resources);
    fill(p, entity, &spawn.resources, Num::ZERO);
    p.out.set_muted(false);
    if p.state[entity].pools.value(p.rules.vital(), p.state.now) == Num::ZERO {
        p.state.characters.remove(entity);
        return Err(Reason::InvalidNumber.into());
    }

    set_hosts(p.state, entity, [spawn.owner, spawn.avatar]);
    p.emit(entity, EventKind::Ready { archetype: spawn.archetype });
    for granted in &p.rules.archetypes[spawn.archetype].abilities {
        ability::grant(p, entity, *granted, None)?;
    }
    dress(p, entity, &spawn.resources);
    Ok(Done::with_handle(entity))
}

pub(super) fn respawn(p: &mut Pass<'_>, entity: Entity) {
    let rules = p.rules;
    enter(p, entity, Life::Alive);
    claim::note_respawn(p, entity);
    let character = &mut p.state[entity];
    count(&mut character.life_state.record.tally.respawns);
    character.tags.clear_loose();
    let level = character.sheet.level();
    p.emit(entity, EventKind::Respawned);
    attribute::reset(p, entity, level, |sheet, id| {
        (rules.attributes[id].lifetime != Lifetime::Life && sheet.has(id)).then(|| sheet.base(id))
    });
    equip(p, entity, &[]);
    fill(p, entity, &[], Num::STEP);
    zone::resume(p, entity);
    dress(p, entity, &[]);
    trigger::fire(p, TriggerEvent::Respawned, entity, Some(entity), &Occasion::default());
}

/// Gives the character its archetype's resources and those in `extra`, and settles it.
fn equip(p: &mut Pass<'_>, entity: Entity, extra: &[(ResourceId, Num)]) {
    let own = &p.rules.archetypes[p.state[entity].archetype].resources;
    resource::equip(p, entity, |id| {
        own.iter().any(|(other, _)| *other == id) || given(extra, &id).is_some()
    });
    settle(p, entity, Change::ALL);
}

/// Sets every resource, the vital one to `least_vitality` or more.
fn fill(p: &mut Pass<'_>, entity: Entity, values: &[(ResourceId, Num)], least_vitality: Num) {
    let own = &p.rules.archetypes[p.state[entity].archetype].resources;
    let added = values.iter().filter(|(id, _)| own.iter().all(|(other, _)| other != id));
    let own = own.iter().map(|(id, formula)| (*id, formula.as_ref()));
    for (id, formula) in own.chain(added.map(|(id, _)| (*id, None))) {
        let default = || formula.map_or(Num::MAX, |it| p.query().eval(it, &Context::of(entity)));
        let least = if id == p.rules.vital() { least_vitality } else { Num::ZERO };
        let amount = given(values, &id).unwrap_or_else(default).max(least);
        resource::fill(p, entity, id, amount);
    }
}

/// Applies the archetype's effects that are missing, and then sets resources again, so that
/// `"max"` includes them. Resources were set once before, for the effects' own formulas to read.
fn dress(p: &mut Pass<'_>, entity: Entity, values: &[(ResourceId, Num)]) {
    let context = Context::of(entity);
    for passive in &p.rules.archetypes[p.state[entity].archetype].effects {
        let mut instances = p.state[entity].effects.all().iter();
        if !instances.any(|it| it.effect() == *passive && it.bond() == Bond::Free) {
            let outcome = effect::apply(p, &context, entity, *passive, Bond::Free, &[]);
            action::report(p, &context, Some(entity), outcome);
        }
    }
    if p.state[entity].is_alive() {
        fill(p, entity, values, Num::STEP);
    }
}

/// Begins removal, ends play and tears down. The slot is freed when the clock next moves, so that
/// handlers of the event can still read the entity.
pub(crate) fn despawn(p: &mut Pass<'_>, entity: Entity) -> Outcome {
    p.state.check(entity)?;
    let life_state = &mut p.state[entity].life_state;
    (life_state.life, life_state.record.alarm) = (Life::Removed, Default::default());
    p.state.removed.push(entity);
    p.out.characters.add(entity.index());

    ability::abandon(p, entity, Reason::StaleHandle);
    ability::tug(p, entity);
    interaction::react(p, entity);
    intent::drop_backlog(p, entity, Reason::StaleHandle);
    p.emit(entity, EventKind::Despawned);

    p.out.set_muted(true);
    effect::strip(p, entity, |_, _| true);
    p.scratch.marks.clear();
    p.out.set_muted(false);
    zone::tear_down(p, entity);
    Ok(Done::default())
}

#[inline]
pub(crate) fn free_removed(p: &mut Pass<'_>) {
    while let Some(entity) = p.state.removed.pop() {
        free(p, entity);
    }
}

#[inline(never)]
fn free(p: &mut Pass<'_>, entity: Entity) {
    set_hosts(p.state, entity, [0, 0]);
    claim::forget(p.state, entity);
    p.state.characters.remove(entity);
}

//! Ticks, expiry and removal.

use std::hint::cold_path;

use smallvec::SmallVec;
use tribunal_rules::defs::{ActionDef, EffectDef};
use tribunal_rules::{Num, TagId, Time};

use super::apply::timing;
use super::{Effects, Instance, in_context, tick};
use crate::gameplay::action;
use crate::gameplay::settle::{Change, settle, settle_sums};
use crate::protocol::handle::Typed;
use crate::sim::context::Context;
use crate::sim::outbox::Outbox;
use crate::sim::pass::{Pass, Scratch};
use crate::sim::timer::{Alarm, TimerOwner};
use crate::{Done, EffectInstance, Entity, EventKind, Handle, Outcome, Reason, Removal};

type Serials = SmallVec<[u32; 8]>;

/// Fires an instance's tick or its end, unless the alarm is stale.
#[inline(always)]
pub(crate) fn wake(p: &mut Pass<'_>, slot: u32, alarm: Alarm) {
    let now = p.state.now;
    let Some((bearer, character)) = p.state.characters.at_mut(slot) else { return };
    let Some(place) = character.effects.wakes_by(alarm) else { return };
    let (is_alive, mut instance) = (character.is_alive(), &mut character.effects.0[place]);
    let (is_end, def) = (instance.end == alarm, &p.rules.effects[instance.effect]);
    // A tick that is due at expiry fires first, whichever was scheduled first.
    if instance.tick.due <= now {
        let period = if let Some((_, period)) = def.timing.filter(|_| !p.predicting) {
            period
        } else {
            cold_path();
            let (_, period) = timing(p, bearer, &p.state[bearer].effects.0[place]);
            instance = &mut p.state.characters[bearer].effects.0[place];
            period
        };
        instance.tick = p.state.timers.set(TimerOwner::Effect(slot), now + period);
        if is_alive && instance.works() && instance.captures.is_none() {
            let context = Context { periodic: true, ..instance.context(bearer, None) };
            action::run(p, &def.on_tick, &context);
        } else {
            cold_path();
            tick(p, bearer, place);
        }
    }
    if is_end && let Some(place) = p.state[bearer].effects.wakes_by(alarm) {
        expire(p, bearer, place);
    }
}

#[inline(never)]
fn expire(p: &mut Pass<'_>, bearer: Entity, place: usize) {
    let instance = &p.state[bearer].effects.0[place];
    let singly = p.rules.effects[instance.effect].stacking.is_some_and(|how| how.expires_singly);
    if singly && instance.stacks > 1 {
        let (now, (duration, _)) = (p.state.now, timing(p, bearer, instance));
        let end = p.state.timers.set(TimerOwner::Effect(bearer.index()), now + duration);
        let instance = &mut p.state[bearer].effects.0[place];
        (instance.started, instance.end) = (now, end);
        drop_stacks(p, bearer, place, 1);
    } else {
        end(p, bearer, place, true);
    }
}

/// Takes fewer stacks than the instance has.
fn drop_stacks(p: &mut Pass<'_>, bearer: Entity, place: usize, count: u32) {
    let stacks = p.state[bearer].effects.0[place].stacks - count;
    let change = set_stacks(p, bearer, place, stacks);
    settle(p, bearer, change);
}

/// The caller settles the character.
pub(super) fn set_stacks(p: &mut Pass<'_>, bearer: Entity, place: usize, stacks: u32) -> Change {
    let effects = &mut p.state[bearer].effects;
    let instance = &mut effects.0[place];
    instance.stacks = stacks;
    let Instance { effect, serial, .. } = *instance;
    let change = instance.mark(p.rules, &mut p.scratch.marks);
    effects.share_limit(p.rules, effect, &mut p.scratch.marks);
    let instance = p.state.held_by(bearer, serial);
    p.emit(bearer, EventKind::EffectStacked { effect, instance, stacks });
    change
}

/// Takes an instance off its bearer, and tells of that.
#[inline(always)]
fn detach(
    effects: &mut Effects,
    (out, scratch): (&mut Outbox, &mut Scratch),
    (bearer, now): (Entity, Time),
    place: usize,
    expired: bool,
) {
    let Instance { effect, serial, .. } = effects.0[place];
    let instance = EffectInstance::held_by(bearer, serial);
    let gone = if place + 1 == effects.0.len() {
        effects.0.pop().and_then(|last| last.captures)
    } else {
        effects.0.remove(place).captures
    };
    scratch.recycle(gone);
    out.emit(now, Some(bearer), EventKind::EffectRemoved { effect, instance, expired });
}

/// The same, marking what it bore on. The caller settles the character.
fn detach_and_mark(p: &mut Pass<'_>, bearer: Entity, place: usize, expired: bool) -> Change {
    let whose = (bearer, p.state.now);
    let effects = &mut p.state[bearer].effects;
    let effect = effects.0[place].effect;
    let change = effects.0[place].mark(p.rules, &mut p.scratch.marks);
    detach(effects, (p.out, p.scratch), whose, place, expired);
    effects.share_limit(p.rules, effect, &mut p.scratch.marks);
    change
}

fn end(p: &mut Pass<'_>, bearer: Entity, place: usize, expired: bool) {
    end_found(p, bearer.index(), expired, |_, _| Some(place));
}

/// Ends the instance that `find` picks of the character in a slot, and gives its stacks.
#[inline(always)]
fn end_found(
    p: &mut Pass<'_>,
    slot: u32,
    expired: bool,
    find: impl FnOnce(Entity, &Effects) -> Option<usize>,
) -> Option<u32> {
    let now = p.state.now;
    let (bearer, character) = p.state.characters.at_mut(slot)?;
    let (place, whose) = (find(bearer, &character.effects)?, (bearer, now));
    let instance = &character.effects.0[place];
    let (def, stacks) = (&p.rules.effects[instance.effect], instance.stacks);
    let actions = if expired { &def.on_expire } else { &def.on_remove };
    if def.sums.is_none() || !actions.is_empty() || !instance.own_modifiers().is_empty() {
        cold_path();
        end_in_stages(p, bearer, (place, expired), actions);
        return Some(stacks);
    }
    detach(&mut character.effects, (p.out, p.scratch), whose, place, expired);
    if !settle_sums(p.rules, (p.scratch, p.out), (bearer, character), def, now) {
        cold_path();
        settle_marked(p, bearer, &def.nodes);
    }
    Some(stacks)
}

#[inline(never)]
fn settle_marked(p: &mut Pass<'_>, bearer: Entity, nodes: &[u32]) {
    p.scratch.marks.mark_each(nodes);
    settle(p, bearer, Change::VALUES);
}

#[inline(never)]
fn end_in_stages(
    p: &mut Pass<'_>,
    bearer: Entity,
    (place, expired): (usize, bool),
    actions: &[ActionDef],
) {
    let take_off = |p: &mut Pass<'_>| {
        let change = detach_and_mark(p, bearer, place, expired);
        settle(p, bearer, change);
    };
    if actions.is_empty() {
        return take_off(p);
    }
    in_context(p, bearer, place, |p, context| {
        take_off(p);
        action::run(p, actions, &context);
    });
}

/// Removes up to `most` stacks from the instances that `picks` chooses, oldest first. Instances
/// that their `on_remove` applies are left alone.
pub(crate) fn remove_where(
    p: &mut Pass<'_>,
    bearer: Entity,
    most: Option<u32>,
    picks: impl Fn(&Instance, &EffectDef) -> bool,
) -> Done {
    let all = p.state[bearer].effects.0.iter();
    let picked = all.filter(|instance| picks(instance, &p.rules.effects[instance.effect]));
    let serials: Serials = picked.map(|instance| instance.serial).collect();
    let mut removed: u32 = 0;
    for serial in serials {
        let wanted = most.map_or(u32::MAX, |most| most - removed);
        let effects = &p.state[bearer].effects;
        let Some(place) = effects.place_of(serial).filter(|_| wanted > 0) else { continue };
        let stacks = effects.0[place].stacks;
        removed = removed.saturating_add(stacks.min(wanted));
        if wanted < stacks {
            drop_stacks(p, bearer, place, wanted);
        } else {
            end(p, bearer, place, false);
        }
    }
    Done::with_amount(Num::from(removed))
}

pub(crate) fn remove(
    p: &mut Pass<'_>,
    source: Option<Entity>,
    bearer: Entity,
    how: Removal,
) -> Done {
    remove_where(p, bearer, how.stacks, |instance, _| {
        instance.effect == how.effect && (!how.from_source || instance.source == source)
    })
}

pub(crate) fn dispel(p: &mut Pass<'_>, bearer: Entity, wanted: TagId) -> Done {
    let rules = p.rules;
    remove_where(p, bearer, None, |_, def| {
        def.tags.iter().chain(&def.grants).any(|tag| rules.tag_matches(*tag, wanted))
    })
}

#[inline(always)]
pub(crate) fn remove_instance(p: &mut Pass<'_>, instance: EffectInstance) -> Outcome {
    // One who has been despawned has none.
    let find = |bearer: Entity, effects: &Effects| {
        let is_of_this_world = Handle::from(bearer).salt() == Handle::from(instance).salt();
        effects.place_of(instance.serial()).filter(|_| is_of_this_world)
    };
    let stacks = end_found(p, instance.index(), false, find).ok_or(Reason::StaleHandle)?;
    Ok(Done::with_amount(stacks.into()))
}

/// Removes instances with no `on_remove`, as death does. The caller settles the character.
pub(crate) fn strip(
    p: &mut Pass<'_>,
    bearer: Entity,
    picks: impl Fn(&Instance, &EffectDef) -> bool,
) {
    let mut place = 0;
    while let Some(instance) = p.state[bearer].effects.0.get(place) {
        if picks(instance, &p.rules.effects[instance.effect]) {
            detach_and_mark(p, bearer, place, false);
        } else {
            place += 1;
        }
    }
}

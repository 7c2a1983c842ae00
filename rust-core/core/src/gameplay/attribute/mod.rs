//! Level and attributes: base values, and the live values that follow from them.

mod aggregate;
mod defaults;
mod dirty;
mod live;
mod shared;
mod sheet;
mod stored;
pub(crate) mod view;

pub(crate) use aggregate::{modified, strength};
pub(crate) use defaults::{changed_bases, reset, set_level, set_progress};
pub(crate) use dirty::DirtyValues;
pub(crate) use live::Live;
pub(crate) use shared::{SharedValues, share};
use sheet::Attribute;
pub(crate) use sheet::Sheet;
pub(crate) use stored::{defaults, follow_rules, validate};
use tribunal_rules::defs::{AttributeDef, Live as Value, LiveNode, Sum, Tables};
use tribunal_rules::formula::Formula;
use tribunal_rules::{AttributeId, BaseOp, Num, Time, Visibility};

use crate::gameplay::settle::{Change, settle};
use crate::gameplay::{effect, motion, resource};
use crate::sim::outbox::Outbox;
use crate::sim::pass::Pass;
use crate::sim::state::Character;
use crate::{Done, Entity, EventKind, Outcome, Reason, Role};

/// Recomputes what is marked and whatever reads it, each once, inputs first. Gives what else is
/// touched by the effects that this has paused or resumed.
#[inline(always)]
#[must_use]
pub(crate) fn recompute(p: &mut Pass<'_>, entity: Entity) -> Change {
    if !p.scratch.marks.has_work(p.rules) {
        return Change::VALUES;
    }
    p.scratch.resumed.clear();
    p.scratch.resized.clear();
    recompute_marked(p, entity)
}

/// The same, as a further round after one change.
#[inline(never)]
pub(crate) fn recompute_marked(p: &mut Pass<'_>, entity: Entity) -> Change {
    let (graph, mut change) = (&p.rules.live, Change::VALUES);
    p.scratch.marks.mark_each(&graph.resource_readers);
    while let Some(place) = p.scratch.marks.take_first() {
        let node = &graph.nodes[place];
        if can_compute(&p.state[entity], node) && recompute_node(p, entity, node.value, &mut change)
        {
            p.scratch.marks.mark_each(&node.dependents);
        }
    }
    if !graph.watched.is_empty() {
        motion::watch(p, entity);
    }
    change
}

/// Recomputes an attribute that has no formula. Gives `false` if a modifier does more than add a
/// number, or the character lacks it.
#[inline(always)]
pub(crate) fn add_up(
    rules: &Tables,
    out: &mut Outbox,
    character: &mut Character,
    sum: &Sum,
    entity: Entity,
    now: Time,
) -> bool {
    let Some(kept) = character.sheet.get(sum.attribute) else { return false };
    let Some(total) = character.effects.add_to(rules, sum.attribute, kept.base) else {
        return false;
    };
    let value = total.min(sum.max).max(sum.min);
    character.sheet.set(sum.attribute, Some(Attribute { value, ..kept }));
    announce(out, (entity, now), sum.attribute, [kept.value, value]);
    true
}

/// Gives whether the value changed.
#[inline(always)]
fn announce(
    out: &mut Outbox,
    (entity, now): (Entity, Time),
    attribute: AttributeId,
    [old, new]: [Num; 2],
) -> bool {
    if old != new {
        out.emit(now, Some(entity), EventKind::AttributeChanged { attribute, old, new });
    }
    old != new
}

/// A replica keeps the server's word for any value whose inputs it is not all told.
#[inline]
pub(crate) fn can_compute(character: &Character, node: &LiveNode) -> bool {
    character.role == Role::Authority
        || (!character.is_partial() && node.inputs_visible >= Visibility::Owner)
}

/// Gives whether the value changed.
#[inline(always)]
fn recompute_node(p: &mut Pass<'_>, entity: Entity, value: Value, change: &mut Change) -> bool {
    let attribute = match value {
        Value::Attribute(attribute) => attribute,
        Value::Maximum(resource) => return resource::refresh_maximum(p, entity, resource),
        Value::Regen(resource) => return resource::refresh_regen(p, entity, resource),
        // An instance marks for itself what it modifies.
        Value::While(effect) => {
            *change = change.and(effect::test_while(p, entity, effect));
            return false;
        }
    };
    let Some(kept) = p.state[entity].sheet.get(attribute) else { return false };
    let fresh = Live::from(p.query()).attribute(entity, attribute, kept.base);
    p.state[entity].sheet.set(attribute, Some(fresh));
    announce(p.out, (entity, p.state.now), attribute, [kept.value, fresh.value])
}

#[inline]
fn bounded(def: &AttributeDef, value: Num, eval: impl Fn(&Formula) -> Num) -> Num {
    let value = def.max.as_ref().map_or(value, |max| value.min(eval(max)));
    def.min.as_ref().map_or(value, |min| value.max(eval(min)))
}

pub(crate) fn change_base(
    p: &mut Pass<'_>,
    entity: Entity,
    attribute: AttributeId,
    op: BaseOp,
    value: Num,
) -> Outcome {
    let def = &p.rules.attributes[attribute];
    if def.derived.is_some() {
        return Err(Reason::InvalidTarget.into());
    }
    let sheet = &mut p.state[entity].sheet;
    let base = match op {
        BaseOp::Add => sheet.base(attribute) + value,
        BaseOp::Multiply => sheet.base(attribute) * value,
        _ => value,
    };
    sheet.set_base(attribute, base);
    p.scratch.marks.mark(def.node);
    settle(p, entity, Change::VALUES);
    Ok(Done::default())
}

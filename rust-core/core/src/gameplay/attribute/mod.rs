//! Level and attributes: base values, and the live values that follow from them.

mod aggregate;
mod defaults;
mod live;
mod shared;
mod sheet;
mod stored;
pub(crate) mod view;

pub(crate) use aggregate::{modified, strength};
pub(crate) use defaults::{changed_bases, reset, set_level, set_progress};
pub(crate) use live::Live;
pub(crate) use shared::{SharedValues, share};
use sheet::Attribute;
pub(crate) use sheet::Sheet;
pub(crate) use stored::{defaults, follow_rules, validate};
use tribunal_rules::defs::{AttributeDef, Live as Value, LiveNode, Tables};
use tribunal_rules::formula::Formula;
use tribunal_rules::{AttributeId, BaseOp, Num, Time, Visibility};

use crate::gameplay::settle::{Change, settle};
use crate::gameplay::{effect, motion, resource};
use crate::sim::outbox::Outbox;
use crate::sim::pass::Pass;
use crate::sim::state::Character;
use crate::{Done, Entity, EventKind, Outcome, Reason, Role};

/// The live values that must be recomputed: one bit for each node of the rules' graph.
#[derive(Clone, Debug, Default)]
pub(crate) struct DirtyValues {
    /// The first 64 nodes, which are all that most rules have.
    first: u64,
    rest: Vec<u64>,
    /// Whether any was marked since they were last recomputed.
    is_touched: bool,
}

impl DirtyValues {
    #[inline]
    pub(crate) fn mark(&mut self, node: u32) {
        self.mark_word(node as usize / 64, 1 << (node % 64));
    }

    #[inline]
    fn mark_word(&mut self, place: usize, bits: u64) {
        self.is_touched = true;
        if place == 0 {
            self.first |= bits;
            return;
        }
        if place > self.rest.len() {
            self.grow(place);
        }
        self.rest[place - 1] |= bits;
    }

    #[cold]
    fn grow(&mut self, words: usize) {
        self.rest.resize(words, 0);
    }

    #[inline(always)]
    pub(crate) fn mark_each(&mut self, nodes: &[u32]) {
        for node in nodes {
            self.mark(*node);
        }
    }

    pub(crate) fn mark_all(&mut self, rules: &Tables) {
        let count = rules.live.nodes.len();
        for place in 0..count.div_ceil(64) {
            self.mark_word(place, u64::MAX >> ((place + 1) * 64).saturating_sub(count));
        }
    }

    /// Whether [`recompute`] has anything to do.
    #[inline(always)]
    pub(crate) fn has_work(&self, rules: &Tables) -> bool {
        self.is_touched || !rules.live.watched.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.first = 0;
        self.rest.fill(0);
    }

    #[inline]
    fn take_first(&mut self) -> Option<usize> {
        let (place, word) = match self.first {
            0 => (1..).zip(&mut self.rest).find(|(_, word)| **word != 0)?,
            _ => (0, &mut self.first),
        };
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(place * 64 + bit)
    }
}

/// Recomputes what is marked and whatever reads it, each once, inputs first. Gives what else is
/// touched by the effects that this has paused or resumed.
#[inline(always)]
#[must_use]
pub(crate) fn recompute(p: &mut Pass<'_>, entity: Entity) -> Change {
    if p.scratch.marks.has_work(p.rules) { recompute_marked(p, entity) } else { Change::VALUES }
}

#[inline(never)]
fn recompute_marked(p: &mut Pass<'_>, entity: Entity) -> Change {
    let (graph, mut change) = (&p.rules.live, Change::VALUES);
    p.scratch.marks.mark_each(&graph.resource_readers);
    while let Some(place) = p.scratch.marks.take_first() {
        let (node, now) = (&graph.nodes[place], p.state.now);
        let character = &mut p.state[entity];
        if !can_compute(character, node) {
            continue;
        }
        let has_changed = if let Value::Attribute(attribute) = node.value
            && let Some([min, max]) = node.plain_bounds
            && let Some(kept) = character.sheet.get(attribute)
            && let Some(sum) = character.effects.add_to(p.rules, attribute, kept.base)
        {
            let value = sum.min(max).max(min);
            character.sheet.set(attribute, Some(Attribute { value, ..kept }));
            announce(p.out, (entity, now), attribute, [kept.value, value])
        } else {
            recompute_node(p, entity, node.value, &mut change)
        };
        if has_changed {
            p.scratch.marks.mark_each(&node.dependents);
        }
    }
    p.scratch.marks.is_touched = false;
    if !graph.watched.is_empty() {
        motion::watch(p, entity);
    }
    change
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
#[inline(never)]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_taken_once_and_in_order_across_words() {
        let mut marks = DirtyValues::default();
        marks.mark_each(&[200, 64, 0, 63, 64, 127, 128]);
        let taken = Vec::from_iter(std::iter::from_fn(|| marks.take_first()));
        assert_eq!(taken, [0, 63, 64, 127, 128, 200]);
    }

    #[test]
    fn marking_all_marks_each_node_and_no_more() {
        for count in 60..=130 {
            let mut text = String::from("resources.Health = { max = 1, vital = true }\n");
            text.extend((0..count).map(|n| format!("attributes.A{n} = {{}}\n")));
            let rules = tribunal_rules::Rules::parse(&text).unwrap();
            let mut marks = DirtyValues::default();
            marks.mark_all(rules.tables());
            let nodes = 0..rules.tables().live.nodes.len();
            assert!(std::iter::from_fn(|| marks.take_first()).eq(nodes), "{count}");
        }
    }
}

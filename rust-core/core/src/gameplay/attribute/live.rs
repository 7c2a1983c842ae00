//! How live formulas read: derived values, bounds, modifiers, maxima, rates and variants.

use smallvec::SmallVec;
use tribunal_rules::defs::Live as Value;
use tribunal_rules::formula::{Formula, Party, Read, Scope, Var};
use tribunal_rules::{AttributeId, Num};

use super::{Attribute, Sheet, aggregate, bounded, can_compute};
use crate::Entity;
use crate::gameplay::motion::Comparison;
use crate::sim::context::{Context, Reading};
use crate::sim::pass::Query;

/// Live formulas are worked out inputs first, so they read their bearer's attributes as they were
/// left. A watched comparison is as its last crossing left it.
#[derive(Clone, Copy)]
pub(crate) struct Live<'a> {
    pub(crate) query: Query<'a>,
    /// Values that have drifted since, while [`Sheet::present_value`] is at work.
    drifted: &'a [(Read, Num)],
}

impl<'a> From<Query<'a>> for Live<'a> {
    #[inline]
    fn from(query: Query<'a>) -> Self {
        Self { query, drifted: &[] }
    }
}

impl Live<'_> {
    #[inline]
    pub(crate) fn eval(self, formula: &Formula, context: &Context<'_>) -> Num {
        let reading = Reading { query: self.query, context };
        formula.eval(&LiveReading { reading, drifted: self.drifted })
    }

    #[inline(always)]
    pub(super) fn attribute(self, entity: Entity, attribute: AttributeId, base: Num) -> Attribute {
        let def = &self.query.rules.attributes[attribute];
        let eval = |formula: &Formula| {
            formula.constant().unwrap_or_else(|| self.eval_own(formula, entity))
        };
        let base = def.derived.as_ref().map_or(base, eval);
        let value = aggregate::modified(self, entity, attribute, base);
        let value = bounded(def, value, eval);
        Attribute { base, value }
    }

    #[inline(never)]
    fn eval_own(self, formula: &Formula, entity: Entity) -> Num {
        self.eval(formula, &Context::of(entity))
    }
}

impl Sheet {
    /// An attribute or a maximum at this very moment, for an action or a gate. It changes nothing.
    #[cold]
    pub(crate) fn present_value(&self, query: Query<'_>, entity: Entity, read: Read) -> Num {
        let (character, rules, own) = (&query.state[entity], query.rules, Context::of(entity));
        let kept = |read| Reading { query, context: &own }.read_with(Party::Target, read, false);
        let last = match read {
            Read::Attribute(id) => Some(rules.attributes[id].node as usize),
            Read::Max(id) => rules.live.nodes.iter().position(|it| it.value == Value::Maximum(id)),
            _ => None,
        };
        let last = last.filter(|last| rules.live.nodes[*last].follows_resource);
        let nodes = last.map_or(&[][..], |last| &rules.live.nodes[..=last]);
        let mut drifted: SmallVec<[(Read, Num); 8]> = SmallVec::new();
        for node in nodes.iter().filter(|it| it.follows_resource && can_compute(character, it)) {
            let live = Live { query, drifted: &drifted };
            let fresh = match node.value {
                Value::Attribute(id) => self
                    .get(id)
                    .map(|kept| (Read::Attribute(id), live.attribute(entity, id, kept.base).value)),
                Value::Maximum(id) => character.pools.get(id).map(|pool| {
                    (Read::Max(id), live.eval(&rules.resources[id].max, &own).max(pool.floor()))
                }),
                _ => None,
            };
            drifted.extend(fresh.filter(|(read, value)| *value != kept(*read)));
        }
        drifted.last().filter(|it| it.0 == read).map_or_else(|| kept(read), |it| it.1)
    }
}

struct LiveReading<'a> {
    reading: Reading<'a>,
    drifted: &'a [(Read, Num)],
}

impl Scope for LiveReading<'_> {
    #[inline]
    fn read(&self, party: Party, read: Read) -> Num {
        let is_it = |it: &&(Read, Num)| (party, read) == (Party::Target, it.0);
        match self.drifted.iter().find(is_it) {
            Some((_, value)) => *value,
            None => self.reading.read_with(party, read, false),
        }
    }

    #[inline]
    fn var(&self, var: Var) -> Num {
        self.reading.var(var)
    }

    fn divided_by_zero(&self) {
        self.reading.divided_by_zero();
    }

    #[inline]
    fn held(&self, operation: &Formula, [left, right]: [Num; 2]) -> Option<Num> {
        let Reading { query, context } = self.reading;
        let mut own = operation.comparisons().filter(|(party, ..)| *party == Party::Target);
        own.find_map(|(_, resource, op, limit)| {
            let is_right = std::ptr::eq(limit, &operation.operands()[1]);
            let comparison =
                Comparison { resource, op, limit: if is_right { right } else { left } };
            query.state.find(context.target?)?.motion.verdict(comparison).map(Num::from)
        })
    }
}

//! What the coming and going of each effect can never need.

use crate::defs::{EffectDuration, Live, ModifierDef, Sum, Tables, TriggerEvent};
use crate::formula::{Formula, Span};
use crate::load::catalog::Catalog;
use crate::{ModifierOp, Num, Time};

pub fn derive(tables: &mut Tables, catalog: &Catalog) {
    let has_trigger = tables.trigger_events.has(TriggerEvent::BeforeEffect);
    for (id, _) in &catalog.effects {
        let def = &mut tables.effects[*id];
        let lasts = if let EffectDuration::For(span) = &def.duration { Some(span) } else { None };
        def.timing = fixed(lasts).zip(fixed(def.period.as_ref()));
        let is_instant = matches!(def.duration, EffectDuration::Instant);
        let has_stages = def.stacking.is_some() || has_trigger || !def.needs.source.is_empty();
        def.begins_at_once = !is_instant && !has_stages;
        def.touches_tags = !def.grants.is_empty() || !def.paused_by.is_empty();
        let gates = [&def.requires, &def.blocked_by, &def.tags, &def.grants];
        def.is_gated = gates.iter().any(|tags| !tags.is_empty());
        def.additions = def.modifiers.iter().map(|it| (it.attribute, addition(it))).collect();
        def.nodes.sort_unstable();
        def.nodes.dedup();

        let def = &tables.effects[*id];
        let has_more = def.stacking.is_some() || def.absorb.is_some() || !def.abilities.is_empty();
        let sums: Option<_> = def.nodes.iter().map(|node| sum(tables, *node)).collect();
        tables.effects[*id].sums = sums.filter(|_| !has_more && !def.touches_tags);
    }
}

fn fixed(span: Option<&Span>) -> Option<Time> {
    match span {
        None => Some(Time::NEVER),
        Some(Span::Fixed(time)) => Some(Time::MILLISECOND.max(*time)),
        Some(Span::Seconds(_)) => None,
    }
}

fn addition(modifier: &ModifierDef) -> Option<Num> {
    modifier.value.constant().filter(|_| modifier.op == ModifierOp::Add && modifier.group.is_none())
}

fn sum(tables: &Tables, node: u32) -> Option<Sum> {
    let node = Some(&tables.live.nodes[node as usize]).filter(|it| it.dependents.is_empty())?;
    let Live::Attribute(attribute) = node.value else { return None };
    let def = Some(&tables.attributes[attribute]).filter(|def| def.derived.is_none())?;
    let bound = |it: &Option<Formula>, absent| it.as_ref().map_or(Some(absent), Formula::constant);
    Some(Sum { attribute, min: bound(&def.min, Num::MIN)?, max: bound(&def.max, Num::MAX)? })
}

//! Attributes, as clients are told of them. What a client is not told, it lacks.

use tribunal_rules::defs::Tables;
use tribunal_rules::formula::{Formula, Read};
use tribunal_rules::{AttributeId, Num};

use super::sheet::MAX_UNSHARED;
use super::{Attribute, Sheet};
use crate::gameplay::resource::Pools;
use crate::net::view::codec::{Reader, Writer};
use crate::sim::state::{Character, State};
use crate::{Entity, EventKind, Role};

fn visible(rules: &Tables, role: Role) -> impl Iterator<Item = AttributeId> {
    role.sent(rules).attributes.iter().copied()
}

/// The attribute that is the maximum of the vital resource, with its value. It has been sent already.
fn vital_maximum(rules: &Tables, pools: &Pools) -> Option<(AttributeId, Num)> {
    let Formula::Read(_, Read::Attribute(attribute)) = rules.resources.get(rules.vital())?.max
    else {
        return None;
    };
    let max = pools.get(rules.vital())?.max();
    (max > Num::STEP).then_some((attribute, max))
}

pub(crate) fn write(w: &mut Writer<'_>, rules: &Tables, character: &Character, role: Role) {
    let mut get = character.sheet.in_order();
    let sent = vital_maximum(rules, &character.pools).map(|(attribute, _)| attribute);
    w.row(visible(rules, role), |w, attribute| {
        let kept = get(attribute);
        if sent != Some(attribute) {
            w.optional_num(kept.map(|it| it.value));
        }
        if let Some(Attribute { base, value }) = kept.filter(|_| role == Role::Owner) {
            w.optional_num((base != value).then_some(base));
        }
    });
}

pub(crate) fn read(r: &mut Reader<'_>, pools: &Pools, level: Num, role: Role) -> Option<Sheet> {
    let rules = r.rules;
    let count = rules.attributes.count();
    let has_places = role == Role::Owner || count <= MAX_UNSHARED;
    let mut told = Sheet::with_places(level, if has_places { count } else { 0 });
    let sent = vital_maximum(rules, pools);
    r.row(visible(rules, role), |r, attribute| {
        let known = sent.filter(|(id, _)| *id == attribute).map(|(_, max)| max);
        if let Some(value) = r.or(known.is_none(), known, Reader::optional_num)? {
            let base = r.or(role == Role::Owner, None, Reader::optional_num)?.unwrap_or(value);
            told.set(attribute, Some(Attribute { base, value }));
        }
        Some(())
    })?;
    Some(told)
}

/// Has a character that is told of many attributes share them with the others of its archetype.
pub(crate) fn share(rules: &Tables, state: &mut State, entity: Entity) {
    if rules.sent_to_others.attributes.len() > MAX_UNSHARED / 2 {
        super::share(rules, state, entity);
    }
}

/// What differs in the level, and in the attributes that both accounts have.
pub(crate) fn changes(
    rules: &Tables,
    old: &Character,
    new: &Character,
) -> impl Iterator<Item = EventKind> {
    let (told, old, new) = (visible(rules, new.role), &old.sheet, &new.sheet);
    let level = EventKind::LevelChanged { old: old.level, new: new.level };
    let (mut was, mut is) = (old.in_order(), new.in_order());
    let attributes = told.filter_map(move |attribute| {
        let (old, new) = (was(attribute)?.value, is(attribute)?.value);
        (old != new).then_some(EventKind::AttributeChanged { attribute, old, new })
    });
    (old.level != new.level).then_some(level).into_iter().chain(attributes)
}

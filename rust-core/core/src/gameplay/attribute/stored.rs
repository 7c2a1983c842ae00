//! Attributes in snapshots, and under new rules.

use serde::{Deserialize, Serialize};
use tribunal_rules::defs::{Lifetime, Tables};
use tribunal_rules::{ArchetypeId, AttributeId, Id, Num, naming};

use super::defaults::bases;
use super::sheet::{Packed, Shared};
use super::{Attribute, SharedValues, Sheet, share};
use crate::Entity;
use crate::persist::by_place;
use crate::sim::pass::{Pass, Query};
use crate::sim::state::State;

type ById = Vec<(AttributeId, Attribute)>;

fn by_id(all: &[Packed]) -> ById {
    let ids = (0..u16::MAX).map(AttributeId::at);
    ids.zip(all).filter_map(|(id, it)| Some((id, it.get()?))).collect()
}

/// What a sheet does not list, it has from the stored values of its archetype and level, if any.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredSheet {
    level: Num,
    attributes: ById,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lacks: Vec<AttributeId>,
}

impl From<Sheet> for StoredSheet {
    fn from(sheet: Sheet) -> Self {
        let (mut attributes, mut lacks) = (by_id(&sheet.all), Vec::new());
        for (id, own) in sheet.shared.iter().flat_map(|shared| &shared.own) {
            match own.get() {
                Some(attribute) => attributes.push((*id, attribute)),
                None => lacks.push(*id),
            }
        }
        Self { level: sheet.level, attributes, lacks }
    }
}

/// It is not to be read before [`validate`].
impl From<StoredSheet> for Sheet {
    fn from(stored: StoredSheet) -> Self {
        let mut shared = Shared::default();
        shared.own.extend(stored.attributes.into_iter().map(|(id, it)| (id, Some(it).into())));
        shared.own.extend(stored.lacks.into_iter().map(|id| (id, Packed::NONE)));
        Self { level: stored.level, shared: Some(Box::new(shared)), ..Self::default() }
    }
}

pub(super) type StoredValues = Vec<(ArchetypeId, Num, ById)>;

impl From<SharedValues> for StoredValues {
    fn from(shared: SharedValues) -> Self {
        shared.0.into_iter().map(|((id, level), all)| (id, level, by_id(&all))).collect()
    }
}

impl From<StoredValues> for SharedValues {
    fn from(stored: StoredValues) -> Self {
        let pack =
            |all| by_place(all, naming::count::<AttributeId>()).into_iter().map(Packed::from);
        Self(
            stored.into_iter().map(|(id, level, all)| ((id, level), pack(all).collect())).collect(),
        )
    }
}

/// Makes each decoded sheet whole from the values that were stored, and then has it share those
/// that these rules give.
pub(crate) fn validate(state: &mut State, rules: &Tables) {
    let stored = std::mem::take(&mut state.shared_values);
    for entity in Vec::from_iter(state.characters.iter().map(|(entity, _)| entity)) {
        let Some(character) = state.characters.get_mut(entity) else { continue };
        let level = character.sheet.level;
        let mut whole = Sheet::with_places(level, rules.attributes.count());
        let defaults = stored.0.get(&(character.archetype, level));
        whole
            .all
            .iter_mut()
            .zip(defaults.into_iter().flat_map(|it| it.iter()))
            .for_each(|(a, b)| *a = *b);
        for (id, own) in character.sheet.shared.iter().flat_map(|shared| &shared.own) {
            if let Some(place) = whole.all.get_mut(id.index()) {
                *place = *own;
            }
        }
        character.sheet = whole;
        share(rules, state, entity);
    }
}

/// The bases that a character's archetype gives at its level.
pub(crate) fn defaults(query: Query<'_>, entity: Entity) -> Vec<(AttributeId, Num)> {
    let all = bases(query, entity, query.state[entity].sheet.level, |_| None);
    let ids = query.rules.attributes.iter().map(|(id, _)| id);
    ids.zip(all).filter_map(|(id, base)| Some((id, base?))).collect()
}

/// Moves each base by as much as its default has moved from `old`, so that tuning takes hold and
/// what was earned stays. A saved base is the player's own. The caller settles the character.
pub(crate) fn follow_rules(p: &mut Pass<'_>, entity: Entity, old: &[(AttributeId, Num)]) {
    let rules: &Tables = p.rules;
    for (id, new) in defaults(p.query(), entity) {
        let sheet = &mut p.state[entity].sheet;
        let old = old.iter().find(|(other, _)| *other == id).filter(|_| sheet.has(id));
        match old {
            Some(_) if rules.attributes[id].lifetime == Lifetime::Saved => {}
            Some((_, old)) => sheet.set_base(id, sheet.base(id) - *old + new),
            None => sheet.set_base(id, new),
        }
    }
    let sheet = &mut p.state[entity].sheet;
    for (id, _) in rules.attributes.iter().filter(|(_, def)| def.derived.is_some()) {
        sheet.set_base(id, sheet.base(id));
    }
    p.scratch.marks.mark_all(rules);
}

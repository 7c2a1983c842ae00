//! The values that the characters of one archetype and level share.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tribunal_rules::defs::Tables;
use tribunal_rules::{ArchetypeId, Num};

use super::defaults::unmodified;
use super::sheet::{Attribute, MAX_UNSHARED, Packed};
use crate::sim::state::State;
use crate::{Entity, Role};

/// Whenever a world's rules are large enough to share, each of its characters shares the entry for
/// its archetype and level. A snapshot relies on that. No result does.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "super::stored::StoredValues", into = "super::stored::StoredValues")]
pub(crate) struct SharedValues(pub(super) BTreeMap<(ArchetypeId, Num), Arc<[Packed]>>);

impl SharedValues {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Forgets those that no character has.
    pub(crate) fn prune(state: &mut State) {
        let used = state.characters.iter().map(|(_, it)| (it.archetype, it.sheet.level));
        let used: BTreeSet<_> = used.collect();
        state.shared_values.0.retain(|key, _| used.contains(key));
    }
}

/// What a character shares at its present level, unless the rules are too small for that. A replica
/// shares those of observers alone.
pub(super) fn values_for(
    rules: &Tables,
    state: &mut State,
    entity: Entity,
) -> Option<Arc<[Packed]>> {
    let character = &state[entity];
    let (archetype, level, role) = (character.archetype, character.sheet.level, character.role);
    if rules.attributes.count() <= MAX_UNSHARED || role == Role::Owner {
        return None;
    }
    if let Some(known) = state.shared_values.0.get(&(archetype, level)) {
        return Some(known.clone());
    }
    let count = state.shared_values.0.len();
    if count >= 64 && count.is_power_of_two() {
        SharedValues::prune(state);
    }
    let all =
        rules.attributes.iter().zip(unmodified(rules, rules.archetypes.get(archetype)?, level));
    let seen = all.map(|((_, def), it)| match it.filter(|_| role.sees(def.visible)) {
        Some(Attribute { value, .. }) if role == Role::Observer => {
            Some(Attribute { base: value, value })
        }
        other => other,
    });
    let values: Arc<[Packed]> = seen.map(Packed::from).collect();
    state.shared_values.0.insert((archetype, level), values.clone());
    Some(values)
}

/// Has a character keep only what differs from its archetype at its present level.
pub(crate) fn share(rules: &Tables, state: &mut State, entity: Entity) {
    if let Some(values) = values_for(rules, state, entity) {
        state[entity].sheet.share(values);
    }
}

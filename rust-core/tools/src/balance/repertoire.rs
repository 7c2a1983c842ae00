//! The abilities that a fighter has, and those that it can come by in a fight.

use std::collections::BTreeSet;

use tribunal_core::{AbilityId, ActionId, ArchetypeId, EffectId, PayloadId};
use tribunal_rules::defs::{ActionDef, Tables, Verb};

/// A definition that has actions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Definition {
    Ability(AbilityId),
    Effect(EffectId),
    Payload(PayloadId),
    Entry(ActionId),
}

#[derive(Default)]
pub struct Repertoire {
    /// From the start, in the order given.
    pub own: Vec<AbilityId>,
    /// What its abilities and effects can grant or lend, to itself or to others.
    pub granted: BTreeSet<AbilityId>,
}

impl Repertoire {
    /// Of an archetype that also bears `effects`.
    pub fn of(tables: &Tables, archetype: ArchetypeId, effects: &[EffectId]) -> Self {
        let archetype = &tables.archetypes[archetype];
        let effects = archetype.effects.iter().chain(effects);
        let lent = effects.clone().flat_map(|effect| &tables.effects[*effect].abilities);
        let mut listed = BTreeSet::new();
        let own = archetype.abilities.iter().chain(lent).filter(|it| listed.insert(**it));
        let mut all = Self { own: own.copied().collect(), granted: BTreeSet::new() };

        let abilities = all.own.iter().copied().map(Definition::Ability);
        let mut pending: Vec<_> =
            abilities.chain(effects.copied().map(Definition::Effect)).collect();
        let mut seen = BTreeSet::new();
        while let Some(definition) = pending.pop() {
            if !seen.insert(definition) {
                continue;
            }
            for next in definition.leads_to(tables) {
                let granted = match &next {
                    Definition::Ability(ability) => std::slice::from_ref(ability),
                    Definition::Effect(effect) => &tables.effects[*effect].abilities,
                    _ => &[],
                };
                all.granted.extend(granted);
                pending.extend(granted.iter().copied().map(Definition::Ability).chain([next]));
            }
        }
        all
    }

    /// Each once, its own first.
    pub fn all(&self) -> impl Iterator<Item = AbilityId> {
        let later = self.granted.iter().filter(|it| !self.own.contains(it));
        self.own.iter().chain(later).copied()
    }
}

impl Definition {
    /// What it applies, launches, performs or grants.
    fn leads_to(self, tables: &Tables) -> Vec<Self> {
        let mut next = Vec::new();
        let mut lists: Vec<&Vec<ActionDef>> = match self {
            Self::Ability(ability) => {
                let it = &tables.abilities[ability];
                next.extend(it.effects.iter().copied().map(Self::Effect));
                it.lists().chain(it.windows.iter().map(|window| &window.actions)).collect()
            }
            Self::Effect(effect) => {
                let it = &tables.effects[effect];
                let lasting = [&it.on_apply, &it.on_stack, &it.on_overflow, &it.on_tick];
                let triggers = it.triggers.iter().map(|trigger| &trigger.actions);
                lasting.into_iter().chain([&it.on_expire, &it.on_remove]).chain(triggers).collect()
            }
            Self::Payload(payload) => vec![&tables.payloads[payload].actions],
            Self::Entry(entry) => vec![&tables.actions[entry].actions],
        };
        while let Some(list) = lists.pop() {
            lists.extend(list.iter().map(|action| &action.then));
            next.extend(list.iter().filter_map(|action| match action.verb {
                Verb::Grant { ability, .. } => Some(Self::Ability(ability)),
                Verb::Apply(effect) => Some(Self::Effect(effect)),
                Verb::Launch(payload) => Some(Self::Payload(payload)),
                Verb::Perform(entry) => Some(Self::Entry(entry.action)),
                _ => None,
            }));
        }
        next
    }
}

//! Works out what follows from the definitions as a whole.

mod effects;
mod hash;
mod leaks;
mod live;
mod needs;
mod pausing;
mod prediction;
mod settings;
mod spawning;
mod targets;
mod unread;

pub use hash::hash;
pub use leaks::check_actions as leaks_in_actions;
pub use unread::{Passed, check as unread_params};

use super::catalog::Catalog;
use crate::Visibility;
use crate::defs::{Audience, SentValues, Tables};

pub fn all(tables: &mut Tables, catalog: &Catalog) {
    if let Some(order) = live::derive(tables, catalog) {
        spawning::derive(tables, catalog, &order);
    }
    [tables.has_effects_for_sources, tables.has_public_effects] = [Audience::Source, Audience::All]
        .map(|audience| tables.effects.iter().any(|(_, def)| def.visible == audience));
    tables.has_live_abilities = (tables.abilities.iter())
        .any(|(_, def)| def.sustained_by.is_some() || def.cooldown_rate.is_some() || def.resume);
    tables.has_claims = tables.abilities.iter().any(|(_, def)| def.claims.is_some());
    let triggers = tables.effects.iter().flat_map(|(_, def)| &def.triggers);
    tables.trigger_events = triggers.map(|trigger| trigger.event).collect();
    tables.has_shields = tables.effects.iter().any(|(_, def)| def.absorb.is_some());
    [tables.sent_to_owner, tables.sent_to_others] =
        [Visibility::Owner, Visibility::All].map(|least| sent_values(tables, least));
    needs::derive(tables, catalog);
    effects::derive(tables, catalog);
    prediction::derive(tables);
    targets::derive(tables, catalog);
    leaks::check(tables, catalog);
}

fn sent_values(tables: &Tables, least: Visibility) -> SentValues {
    let attributes = tables.attributes.iter().filter(|(_, def)| def.visible >= least);
    let vital = tables.vital();
    let others = tables.resources.iter().filter(|(id, def)| def.visible >= least && *id != vital);
    SentValues {
        attributes: attributes.map(|(id, _)| id).collect(),
        resources: [vital].into_iter().chain(others.map(|(id, _)| id)).collect(),
    }
}

//! Old names and their new ones.

use std::collections::BTreeMap;

use super::catalog::Sections;
use super::graph;
use super::syntax::Field;
use crate::defs::Tables;
use crate::diagnostic::{quote, quote_all};
use crate::{Severity, fold, suggest};

/// Where a rename is written, the old name and the new.
pub type Rename<'a> = (&'a Field, &'a str, &'a str);

/// From each folded old name to the name at the end of its chain. Reports cycles.
pub fn follow(renames: &[Rename]) -> BTreeMap<String, String> {
    let numbered = renames.iter().enumerate();
    let places: BTreeMap<_, _> = numbered.map(|(place, (_, old, _))| (fold(old), place)).collect();
    let next = |(.., new): &Rename| places.get(&fold(new)).copied().into_iter().collect();
    let edges: Vec<Vec<_>> = renames.iter().map(next).collect();
    let sorted = graph::sort(&edges);
    for cycle in &sorted.cycles {
        let names = quote_all(cycle.iter().map(|member| renames[*member].1));
        renames[cycle[0]].0.error(format!("redirects go round in a cycle: {names}"));
    }
    let mut ends = vec![None; renames.len()];
    for place in sorted.order {
        ends[place] = edges[place].first().map_or(Some(renames[place].2), |next| ends[*next]);
    }
    places.into_iter().filter_map(|(old, place)| Some((old, ends[place]?.to_owned()))).collect()
}

/// Compiles `[redirects]`, once all other names are known.
pub fn read(tables: &mut Tables, sections: &Sections) {
    let fields = sections.named("redirects", "redirect");
    let renames = fields.iter().filter_map(|field| Some((field, field.name(), field.new_name()?)));
    let renames: Vec<_> = renames.collect();
    tables.redirects = follow(&renames);

    let kinds = [
        tables.attributes.names(),
        tables.resources.names(),
        tables.archetypes.names(),
        tables.damage_types.names(),
        tables.effects.names(),
        tables.abilities.names(),
        tables.payloads.names(),
        tables.pickups.names(),
        tables.zones.names(),
        tables.targets.names(),
        tables.points.names(),
        tables.variants.names(),
        tables.commands.names(),
        tables.actions.names(),
        tables.tags.names(),
        tables.world.names(),
        tables.shared_cooldowns.names(),
        tables.inputs.names(),
        tables.params.names(),
        tables.rolls.names(),
    ];
    for (field, _, new) in renames {
        let is_known = kinds.iter().any(|names| names.find(new).is_some());
        if !is_known && !tables.redirects.contains_key(&fold(new)) {
            let help = || suggest(new, kinds.iter().flat_map(|names| names.iter()));
            field.say(Severity::Warning, &format!("nothing is called {}", quote(new)), help);
        }
    }
}

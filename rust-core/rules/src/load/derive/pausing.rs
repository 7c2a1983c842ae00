//! Effects that would pause and resume each other for ever.

use crate::Id;
use crate::defs::Tables;
use crate::diagnostic::quote_all;
use crate::load::catalog::Catalog;
use crate::load::graph;

/// Reports each cycle through `grants` and `paused_by`.
pub fn check(tables: &Tables, catalog: &Catalog) {
    // Effects come first, then tags. An effect leads to what it grants, and a tag to its parent and
    // to the effects that it pauses.
    let first_tag = tables.effects.count();
    let mut edges = vec![Vec::new(); first_tag + tables.tags.count()];
    for (id, effect) in tables.effects.iter() {
        edges[id.index()].extend(effect.grants.iter().map(|tag| first_tag + tag.index()));
        effect.paused_by.iter().for_each(|tag| edges[first_tag + tag.index()].push(id.index()));
    }
    for (id, tag) in tables.tags.iter() {
        edges[first_tag + id.index()].extend(tag.parent.map(|parent| first_tag + parent.index()));
    }
    for cycle in graph::sort(&edges).cycles {
        let (effects, tags): (Vec<usize>, Vec<usize>) =
            cycle.iter().partition(|node| **node < first_tag);
        let place = catalog.effects[effects[0]].1.blame(&["paused_by"]);
        let effects = quote_all(effects.iter().map(|node| &*tables.effects.names().all()[*node]));
        let tags = quote_all(tags.iter().map(|node| &*tables.tags.names().all()[node - first_tag]));
        place.error(format!(
            "a cycle through `grants` and `paused_by`: {effects}, by way of {tags}"
        ));
    }
}

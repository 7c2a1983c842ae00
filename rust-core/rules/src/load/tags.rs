//! Tags, which exist once they are mentioned.

use std::collections::{BTreeMap, BTreeSet};

use super::catalog::Sections;
use super::syntax::{Field, Fields};
use super::{Loader, redirects};
use crate::diagnostic::quote;
use crate::{Id, Severity, TagId, fold, nearest};

const DEAD: &str = "State.Dead";

/// Why a tag is mentioned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TagUse {
    /// An entity comes to hold it.
    Granted,
    /// It is listed, imported or raised as a cue.
    Declared,
    /// It says what an effect or ability is. Nobody comes to hold it.
    Label,
    /// It is looked for on an entity.
    Tested,
    /// It is looked for on effects or abilities.
    Matched,
}

#[derive(Default)]
pub struct Tags {
    /// Imported renames, from a folded old name to the name it has now.
    renamed: BTreeMap<String, String>,
    /// Those for which a test can succeed.
    provided: BTreeSet<TagId>,
    labels: BTreeSet<TagId>,
    /// By tag, and by whether a label satisfies the test.
    first_tests: BTreeMap<(TagId, bool), Field>,
}

impl Loader {
    /// The tag that `field` names, which is added with its parents if it is new.
    pub fn tag(&mut self, field: &Field, usage: TagUse) -> Option<TagId> {
        let written = field.new_name()?;
        let name = self.tags.renamed.get(&fold(written)).map_or(written, String::as_str).to_owned();
        if let Some(fault) = fault_in(&name) {
            field.error(format!("{} cannot be a tag: {fault}", quote(&name)));
            return None;
        }
        let mut tag = None;
        for (end, _) in name.match_indices('.').chain([(name.len(), "")]) {
            let id = field.intern_as(&name[..end], &mut self.tables.tags)?;
            self.tables.tags[id].parent = tag.replace(id);
            match usage {
                TagUse::Granted | TagUse::Declared => _ = self.tags.provided.insert(id),
                TagUse::Label => _ = self.tags.labels.insert(id),
                TagUse::Tested | TagUse::Matched => {}
            }
        }
        let tag = tag?;
        if matches!(usage, TagUse::Tested | TagUse::Matched) {
            self.tags
                .first_tests
                .entry((tag, usage == TagUse::Matched))
                .or_insert_with(|| field.clone());
        } else if usage == TagUse::Granted && self.tables.tag_matches(tag, self.tables.dead_tag()) {
            field.error(format!("{} cannot be granted: only death gives `{DEAD}`", quote(&name)));
        }
        Some(tag)
    }

    /// The tags listed under `key`, each once.
    pub fn tags_at(&mut self, fields: &Fields, key: &str, usage: TagUse) -> Vec<TagId> {
        fields.ids(key, |item| self.tag(item, usage))
    }
}

fn fault_in(tag: &str) -> Option<&'static str> {
    if tag.contains(',') {
        Some("it has a comma, and each tag of a list needs its own quotes")
    } else if tag.split('.').any(|part| part.is_empty() || part.trim() != part) {
        Some("each dot must stand between two words")
    } else {
        None
    }
}

/// Adds the built-in, imported and listed tags.
pub fn declare(loader: &mut Loader, sections: &Sections) {
    let tags = &mut loader.tables.tags;
    if let (Some(state), Some(dead)) = (tags.intern("State"), tags.intern(DEAD)) {
        tags[dead].parent = Some(state);
        loader.tables.dead_tag_index = dead.index() as u16;
        loader.tags.provided.extend([state, dead]);
    }

    let imports = loader.data.imports();
    let renames = imports.iter().flat_map(|(field, import)| {
        import.tag_redirects().iter().map(move |(old, new)| (field, old.as_str(), new.as_str()))
    });
    // The core gives `State.Dead` under that name, whatever a project has renamed.
    let renames = renames.filter(|(_, old, new)| ![fold(new), fold(DEAD)].contains(&fold(old)));
    loader.tags.renamed = redirects::follow(&renames.collect::<Vec<_>>());

    for (field, import) in &imports {
        for tag in import.tags() {
            loader.tag(&field.with_text(tag), TagUse::Declared);
        }
    }
    for item in sections.each("tags").flat_map(Field::items) {
        loader.tag(&item, TagUse::Declared);
    }
}

/// Warns of tests that nothing can satisfy, and keeps the imported renames for the game's look-ups.
pub fn finish(loader: &mut Loader) {
    let Loader { tables, tags, .. } = loader;
    for ((tag, takes_labels), field) in &tags.first_tests {
        let is_label = tags.labels.contains(tag);
        if tags.provided.contains(tag) || (is_label && *takes_labels) {
            continue;
        }
        let name = tables.tags.name(*tag);
        let problem = format!("{} is tested but never granted, imported or listed", quote(name));
        field.say(Severity::Warning, &problem, || {
            if is_label {
                return Some(
                    "`tags` only says what an effect or ability is; `grants` gives a tag".into(),
                );
            }
            let provided = tags.provided.union(&tags.labels).map(|tag| tables.tags.name(*tag));
            Some(match nearest(name, provided) {
                Some(near) => format!("did you mean {}?", quote(near)),
                None => "if game code adds it, list it in the top-level `tags`".to_owned(),
            })
        });
    }
    for (old, new) in std::mem::take(&mut tags.renamed) {
        tables.redirects.entry(old).or_insert(new);
    }
}

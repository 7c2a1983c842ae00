//! The files that matter to the open ones, and which of them make a rule set.

mod disk;
mod references;
mod scope;
mod table;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use disk::{Disk, Reach};
pub use references::Symbol;
pub use scope::{Scope, Site};
pub use table::Table;
use tribunal_rules::syntax::Purpose;
use tribunal_rules::syntax::keys::Noun;
use tribunal_scenario::files::{self, Unsaved};

use crate::document::Document;
use crate::meaning::Mention;
use crate::uri;

/// What the editor has told of itself.
#[derive(Clone, Default)]
pub struct Editor {
    pub folders: Vec<PathBuf>,
    pub open: BTreeMap<PathBuf, Open>,
    /// How it spells the files that it has had open.
    pub uris: BTreeMap<PathBuf, String>,
}

#[derive(Clone)]
pub struct Open {
    pub version: i64,
    pub document: Arc<Document>,
}

/// The files at one moment.
#[derive(Clone, Default)]
pub struct Project {
    pub editor: Editor,
    pub documents: BTreeMap<PathBuf, Arc<Document>>,
    tables: BTreeMap<PathBuf, Arc<Table>>,
    /// Those that scenarios and balance files name, and then each folder's.
    sets: Vec<Arc<RuleSet>>,
    /// The rules of each scenario and balance file.
    named: BTreeMap<PathBuf, Arc<RuleSet>>,
}

#[derive(Default)]
pub struct RuleSet {
    /// What the loader is given, in order.
    pub given: Vec<PathBuf>,
    /// With all that they include.
    pub files: BTreeSet<PathBuf>,
    is_named: bool,
    has_clash: OnceLock<bool>,
}

/// A file, or the files in a folder down to some depth.
type Root = (PathBuf, usize);

/// Where a path that `from` names leads.
pub fn follow(from: &Path, link: &Mention) -> PathBuf {
    files::normal(&files::beside(from, &link.name))
}

/// The rules that a document names.
fn roots(path: &Path, document: &Document) -> Vec<Root> {
    let root = |link: &Mention| match link.key.name {
        "imports" => None,
        _ if link.name.is_empty() => None,
        "include" => Some((follow(path, link), usize::MAX)),
        _ => Some((follow(path, link), 1)),
    };
    document.links.iter().filter_map(root).collect()
}

impl Project {
    fn find_sets(&mut self) {
        let mut by_roots = BTreeMap::new();
        let (mut named, mut folders) = (BTreeMap::new(), BTreeSet::new());
        for (path, document) in &self.documents {
            if document.purpose == Purpose::Rules {
                folders.extend(path.parent());
                continue;
            }
            let set = by_roots.entry(roots(path, document)).or_insert_with_key(|roots| {
                Arc::new(RuleSet { is_named: true, ..self.rule_set(roots) })
            });
            named.insert(path.clone(), set.clone());
        }
        let of_folder = |folder: &Path| Arc::new(self.rule_set(&[(folder.to_owned(), 1)]));
        self.sets = by_roots.into_values().chain(folders.into_iter().map(of_folder)).collect();
        self.named = named;
    }

    fn rule_set(&self, given: &[Root]) -> RuleSet {
        let given: Vec<_> = given.iter().flat_map(|root| self.rule_files(root)).collect();
        let (mut files, mut pending) = (BTreeSet::new(), given.clone());
        while let Some(path) = pending.pop() {
            if files.insert(path.clone()) {
                let included = roots(&path, &self.documents[&path]);
                pending.extend(included.iter().flat_map(|root| self.rule_files(root)));
            }
        }
        RuleSet { given, files, ..RuleSet::default() }
    }

    fn rule_files(&self, (root, depth): &Root) -> Vec<PathBuf> {
        let is_listed = |path: &Path| {
            let below = || path.ancestors().take_while(|it| it != root);
            files::is_toml(path) && below().count() <= *depth && !below().any(files::is_hidden)
        };
        let under = self.documents.range(root.clone()..).take_while(|it| it.0.starts_with(root));
        let rules = under.filter(|(_, document)| document.purpose == Purpose::Rules);
        rules.map(|(path, _)| path).filter(|it| *it == root || is_listed(it)).cloned().collect()
    }

    /// The rules that a scenario or a balance file names. For a rule file, the largest set that it
    /// is part of. But files that lie together and define the same thing are taken for
    /// alternatives, if scenarios name them only apart.
    pub fn home(&self, path: &Path) -> Arc<RuleSet> {
        let holding = || self.sets.iter().filter(|set| set.files.contains(path));
        let size = |set: &&Arc<RuleSet>| (set.files.len(), set.is_named);
        let largest_named = || holding().filter(|set| set.is_named).max_by_key(size);
        let home = self.named.get(path).or_else(|| {
            let largest = holding().max_by_key(size)?;
            largest_named()
                .filter(|_| !largest.is_named && self.has_clash(largest))
                .or(Some(largest))
        });
        home.cloned().unwrap_or_else(|| Arc::new(self.rule_set(&[(path.to_owned(), 0)])))
    }

    fn has_clash(&self, set: &RuleSet) -> bool {
        *set.has_clash.get_or_init(|| {
            let mut homes = BTreeMap::new();
            set.files.iter().any(|path| {
                let all = self.documents[path].sections.iter().flat_map(|it| &it.1.definitions);
                let is_unique = |it: &&Mention| {
                    it.nouns != [Noun::Tag]
                        && crate::meaning::TOP_LEVELS[0].key(it.key.name).is_some()
                };
                all.filter(is_unique)
                    .any(|it| *homes.entry((it.nouns, &it.folded)).or_insert(path) != path)
            })
        })
    }

    /// The scenarios that would play differently if the file at `path` changed.
    pub fn scenarios_of(&self, path: &Path) -> Vec<PathBuf> {
        let scenarios = self.documents.iter().filter(|(_, it)| it.purpose == Purpose::Scenario);
        let reads = |scenario: &&PathBuf| {
            let scope = self.scope(scenario);
            scope.has(path)
                || (self.tables.contains_key(path) && scope.tables().any(|it| it.1 == path))
        };
        scenarios.map(|(scenario, _)| scenario).filter(reads).cloned().collect()
    }

    /// The file at `path`, or the rule files in it.
    pub fn files_at(&self, path: &Path) -> Vec<PathBuf> {
        match self.tables.contains_key(path) {
            true => vec![path.to_owned()],
            false => self.rule_files(&(path.to_owned(), 1)),
        }
    }

    /// Whether a change to the file at `path` could matter.
    pub fn may_need(&self, path: &Path) -> bool {
        let names_it = |(from, it): (&PathBuf, &Arc<Document>)| {
            it.links.iter().any(|link| follow(from, link) == path)
        };
        files::is_toml(path) || self.documents.iter().any(names_it)
    }

    pub fn unsaved(&self) -> Unsaved {
        let text = |(path, open): (&PathBuf, &Open)| (path.clone(), open.document.text.all.clone());
        self.editor.open.iter().map(text).collect()
    }

    pub fn uri(&self, path: &Path) -> String {
        self.editor.uris.get(path).cloned().unwrap_or_else(|| uri::of_path(path))
    }
}

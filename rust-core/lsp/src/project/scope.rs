//! The names that one file can see.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use tribunal_rules::fold;
use tribunal_rules::syntax::keys::Noun;

use super::{Project, RuleSet, Table, follow};
use crate::document::{Document, Section};
use crate::meaning::{Mention, Within};
use crate::syntax::{Entry, Node, Value};
use crate::text::{Range, Span, meet, shift};

/// How far `extends` is followed.
const MAX_LINEAGE: usize = 32;

/// A file together with its rule set.
pub struct Scope<'a> {
    pub project: &'a Project,
    pub path: &'a Path,
    pub document: &'a Document,
    pub set: Arc<RuleSet>,
}

/// A mention, and where it is.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub path: &'a Path,
    pub document: &'a Document,
    /// That of its section.
    pub start: usize,
    section: &'a Section,
    pub mention: &'a Mention,
}

/// What is defined under one name.
pub struct Namesakes {
    nouns: BTreeSet<Noun>,
    /// An ability without windows takes no hits, so a `hit` means the payload of its name.
    hits_with_payload: bool,
    /// A fighter without `archetype` is named after one.
    fights_as_archetype: bool,
}

impl Project {
    /// `path` must be one of the documents.
    pub fn scope<'a>(&'a self, path: &'a Path) -> Scope<'a> {
        Scope { project: self, path, document: &self.documents[path], set: self.home(path) }
    }
}

impl<'a> Site<'a> {
    /// The definitions in a document, and its uses too if `with_uses`.
    pub fn all(
        path: &'a Path,
        document: &'a Document,
        with_uses: bool,
    ) -> impl Iterator<Item = Self> {
        document.sections.iter().flat_map(move |it| Self::in_section(path, document, it, with_uses))
    }

    fn in_section(
        path: &'a Path,
        document: &'a Document,
        (start, section): &'a (usize, Arc<Section>),
        with_uses: bool,
    ) -> impl Iterator<Item = Self> {
        let mentions =
            section.definitions.iter().chain(if with_uses { &section.uses[..] } else { &[] });
        mentions.map(move |mention| Self { path, document, start: *start, section, mention })
    }

    pub fn span(&self) -> Span {
        shift(&self.mention.span, self.start)
    }

    pub fn range(&self) -> Range {
        self.document.text.range(self.span())
    }

    pub fn shares_section(&self, other: &Self) -> bool {
        std::ptr::eq(self.section, other.section) && self.path == other.path
    }

    /// The value that it is the key of.
    pub fn node(&self) -> Option<&'a Node> {
        fn find(entries: &[Entry], end: usize) -> Option<&Node> {
            entries.iter().find_map(|Entry { key, node, .. }| match &node.value {
                _ if key.span.end == end || key.outer.end == end => Some(node),
                Value::Table(_) | Value::List(_) if node.span.contains(&end) => {
                    node.items().iter().find_map(|item| find(item.entries(), end))
                }
                _ => None,
            })
        }
        let is_key = matches!(self.mention.within, Within::Extent(_));
        is_key.then(|| find(&self.section.root, self.mention.span.end)).flatten()
    }

    /// The text of its section, which the spans of its [`node`](Self::node) count in.
    pub fn source(&self) -> &'a str {
        &self.document.text.all[self.start..]
    }

    /// What its table has under `key`.
    fn get(&self, key: &str) -> Option<&'a Node> {
        Some(&self.node()?.entries().iter().find(|entry| entry.is(key))?.node)
    }
}

impl<'a> Scope<'a> {
    pub fn has(&self, path: &Path) -> bool {
        path == self.path || self.set.files.contains(path)
    }

    /// Its own file first.
    pub fn documents(&self) -> impl Iterator<Item = (&'a Path, &'a Arc<Document>)> {
        let others = self.set.files.iter().map(|path| &**path).filter(|path| *path != self.path);
        let all = [self.path].into_iter().chain(others);
        let found = all.filter_map(|path| self.project.documents.get_key_value(path));
        found.map(|(path, document)| (&**path, document))
    }

    pub fn sites(&self, with_uses: bool) -> impl Iterator<Item = Site<'a>> {
        self.documents().flat_map(move |(path, document)| Site::all(path, document, with_uses))
    }

    /// The name that the cursor is on, or just after.
    pub fn site_at(&self, offset: usize) -> Option<Site<'a>> {
        let section = self.document.sections.get(self.document.section_at(offset))?;
        let mut sites = Site::in_section(self.path, self.document, section, true);
        sites.find(|site| meet(&site.span(), &(offset..offset)))
    }

    /// Each place that defines the `noun` whose folded name is `name`.
    pub fn definitions(&self, noun: Noun, name: &str) -> Vec<Site<'a>> {
        let mut sites = self.defining(name);
        sites.retain(|site| site.mention.nouns == [noun]);
        sites
    }

    /// The same for every noun. Each request comes through here, so it is a plain loop.
    fn defining(&self, name: &str) -> Vec<Site<'a>> {
        let mut sites = Vec::new();
        for (path, document) in self.documents() {
            for (start, section) in &document.sections {
                for mention in &section.definitions {
                    if mention.folded == name {
                        sites.push(Site { path, document, start: *start, section, mention });
                    }
                }
            }
        }
        sites
    }

    /// The same, and then those of what it extends.
    pub fn lineage(&self, noun: Noun, name: &str) -> Vec<Site<'a>> {
        let (mut lineage, mut seen, mut next) =
            (Vec::new(), BTreeSet::new(), Some(name.to_owned()));
        while let Some(name) = next.filter(|it| seen.len() < MAX_LINEAGE && seen.insert(it.clone()))
        {
            let sites = self.definitions(noun, &name);
            next =
                sites.iter().find_map(|site| Some(fold(site.get("extends")?.word()?.text.trim())));
            lineage.extend(sites);
        }
        lineage
    }

    pub fn namesakes(&self, name: &str) -> Namesakes {
        let sites = self.defining(name);
        let nouns: BTreeSet<_> = sites.iter().map(|site| site.mention.nouns[0]).collect();
        let has_windows = || {
            let windows = self.lineage(Noun::Ability, name).iter().find_map(|it| it.get("windows"));
            windows.is_some_and(|windows| !windows.items().is_empty())
        };
        let mut fighters = sites.iter().filter(|site| site.mention.nouns == [Noun::Fighter]);
        Namesakes {
            hits_with_payload: nouns.contains(&Noun::Payload) && !has_windows(),
            fights_as_archetype: nouns.contains(&Noun::Fighter)
                && fighters.all(|site| site.get("archetype").is_none()),
            nouns,
        }
    }

    /// Each import that could be read: its folded name, its path and what it holds.
    pub fn tables(&self) -> impl Iterator<Item = (&'a str, &'a Path, &'a Arc<Table>)> {
        let tables = &self.project.tables;
        self.documents().flat_map(move |(from, document)| {
            document.links.iter().filter_map(move |link| {
                let Within::Import(name) = &link.within else { return None };
                let (path, table) = tables.get_key_value(&follow(from, link))?;
                Some((&**name, &**path, table))
            })
        })
    }

    pub fn table(&self, import: &str) -> Option<(&'a Path, &'a Table)> {
        let (_, path, table) = self.tables().find(|(name, ..)| *name == fold(import))?;
        Some((path, table))
    }
}

impl Namesakes {
    /// The kind of thing that `mention` refers to.
    pub fn noun(&self, mention: &Mention) -> Option<Noun> {
        match mention.nouns {
            [only] => Some(*only),
            [Noun::Ability, Noun::Payload] if self.hits_with_payload => Some(Noun::Payload),
            nouns => nouns.iter().copied().find(|noun| self.nouns.contains(noun)),
        }
    }

    /// The kind of thing that `mention` must be renamed with.
    pub fn identity(&self, mention: &Mention) -> Option<Noun> {
        let noun = self.noun(mention)?;
        Some(if noun == Noun::Fighter && self.fights_as_archetype { Noun::Archetype } else { noun })
    }
}

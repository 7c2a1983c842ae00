//! Walks a section's tree beside the key tables.

use tribunal_rules::fold;
use tribunal_rules::syntax::keys::{self, Form, Key, Noun, Shape};

use super::{Mention, Spot, TOP_LEVELS, What, Within, Written, words_of};
use crate::syntax::{Entry, Node, Value, Word};
use crate::text::{Span, meet};

#[derive(Default)]
pub struct Meanings {
    pub mentions: Vec<Mention>,
    pub spots: Vec<Spot>,
}

/// All the names in the section `text`; or, given a `focus`, everything that touches that.
pub fn read(text: &str, root: &[Entry], focus: Option<Span>) -> Meanings {
    let found = Meanings::default();
    let mut walker = Walker { text, focus, found, locals: Vec::new(), siblings: &[] };
    walker.table(root, &TOP_LEVELS, false);
    walker.found
}

pub(super) struct Walker<'a> {
    text: &'a str,
    focus: Option<Span>,
    found: Meanings,
    /// The `let`s in scope, outermost first, each with its place.
    pub locals: Vec<(String, usize)>,
    /// The kind of the definition that is being read.
    siblings: &'static [Noun],
}

/// The key that a value stands under, and what a name in it would be.
#[derive(Clone, Copy)]
struct Slot {
    key: &'static Key,
    nouns: &'static [Noun],
    defines: bool,
}

fn verb(shape: &Shape) -> &'static Key {
    &shape.keys[0]
}

impl Walker<'_> {
    pub fn mention(&mut self, mention: Mention) {
        if self.focus.as_ref().is_none_or(|focus| meet(focus, &mention.span)) {
            self.found.mentions.push(mention);
        }
    }

    pub fn spot(&mut self, span: Span, is_bare: bool, what: impl FnOnce(&Self) -> What) {
        if self.is_focus(&span) {
            self.found.spots.push(Spot { span, is_bare, what: what(self) });
        }
    }

    fn is_focus(&self, span: &Span) -> bool {
        self.focus.as_ref().is_some_and(|focus| meet(focus, span))
    }

    /// A table with keys of `shapes`. If it `lacks_verb`, one of their first keys comes next.
    fn table(&mut self, entries: &[Entry], shapes: &[&'static Shape], lacks_verb: bool) {
        for entry in entries {
            let known = shapes.iter().find_map(|shape| shape.key(&entry.key.text));
            let choices = || {
                if lacks_verb {
                    return shapes.iter().map(|shape| verb(shape)).collect();
                }
                let holds_more = |it: &Entry| matches!(it.node.value, Value::Table(_));
                let is_given = |key: &Key| {
                    let mut others = entries.iter().filter(|it| !std::ptr::eq(*it, entry));
                    others.any(|it| it.is(key.name)) && !holds_more(entry)
                };
                shapes.iter().flat_map(|shape| shape.all()).filter(|key| !is_given(key)).collect()
            };
            for word in entry.keys() {
                self.spot(word.span.clone(), false, |_| What::Key(known, choices()));
            }
            // An entry of `[actions]` may have `meta` beside its verb.
            let meta =
                || (entry.is("meta") && self.siblings == [Noun::Action]).then_some(&keys::META);
            if let Some(key) = known.or_else(meta) {
                let keys::Naming { nouns, defines, .. } = key.naming;
                let nouns = if nouns == [Noun::Sibling] { self.siblings } else { nouns };
                self.value(&entry.node, &key.form, Slot { key, nouns, defines });
            }
        }
    }

    /// An action or a step, whose verb says what other keys it has.
    fn one_of(&mut self, entries: &[Entry], kinds: impl Iterator<Item = &'static Shape>) {
        let kinds: Vec<_> = kinds.collect();
        let named = |entry: &Entry| kinds.iter().find(|kind| entry.is(verb(kind).name));
        match entries.iter().find_map(named) {
            Some(kind) => self.table(entries, &[kind], false),
            None => self.table(entries, &kinds, true),
        }
    }

    fn value(&mut self, node: &Node, form: &'static Form, slot: Slot) {
        let is_list = matches!(form, Form::Names | Form::Actions | Form::Tables(_));
        match (&node.value, form) {
            (Value::Missing, _) => {}
            (_, Form::Either(one, other)) => {
                self.value(node, one, slot);
                self.value(node, other, slot);
            }
            (Value::Word(word), _) => self.word(word, form, slot),
            (Value::List(items), _) => {
                let outer = self.locals.len();
                for item in items {
                    self.value(item, form, slot);
                    let named = item.entries().iter().find(|entry| entry.is("let"));
                    let name = named.and_then(|entry| entry.node.word());
                    self.locals.extend(name.map(|it| (it.text.clone(), it.span.start)));
                }
                self.locals.truncate(outer);
            }
            (Value::Table(entries), _) if is_list && entries.len() == 1 && entries[0].is("add") => {
                self.value(&entries[0].node, form, slot);
            }
            (Value::Table(entries), Form::Table(shape) | Form::Tables(shape)) => {
                self.table(entries, &[shape], false);
            }
            (Value::Table(entries), Form::Actions) => self.one_of(entries, keys::every_verb()),
            (Value::Table(entries), Form::Other("steps")) => {
                self.one_of(entries, tribunal_scenario::keys::steps());
            }
            (Value::Table(entries), Form::Map(inner)) => self.map(entries, inner, slot, None),
            (Value::Table(entries), Form::Other("events")) => {
                self.map(entries, &Form::Count, slot, None);
            }
            (Value::Table(_), _) => {}
        }
    }

    /// A table from names to values. Where those are plain, TOML's nesting only spells a dotted
    /// name, and `outer` is that name so far.
    fn map(&mut self, entries: &[Entry], form: &'static Form, slot: Slot, outer: Option<&Mention>) {
        let holds_tables = matches!(form, Form::Table(_) | Form::Actions);
        for entry in entries {
            let mut name = self.key_name(&entry.key, slot, outer);
            if !holds_tables && !entry.node.entries().is_empty() {
                self.map(entry.node.entries(), form, slot, Some(&name));
                continue;
            }
            if !matches!(slot.nouns, [] | [Noun::Text]) {
                for repeat in &entry.repeats {
                    self.mention(self.key_name(repeat, slot, outer));
                }
                let extent = entry.extent();
                name.within = Within::Extent(extent.start.min(name.span.start)..extent.end);
                self.mention(name.clone());
            }
            let (outer_siblings, first) = (self.siblings, self.found.mentions.len());
            if slot.defines {
                self.siblings = slot.nouns;
            }
            let inner = Slot { nouns: slot.key.naming.values, defines: false, ..slot };
            self.value(&entry.node, form, inner);
            self.siblings = outer_siblings;
            if slot.nouns == [Noun::Import] {
                let paths = self.found.mentions[first..].iter_mut();
                paths.for_each(|path| path.within = Within::Import(name.folded.clone()));
            }
        }
    }

    fn key_name(&self, key: &Word, slot: Slot, outer: Option<&Mention>) -> Mention {
        let mention = |name: &str, span, written| Mention {
            defines: slot.defines,
            written,
            ..Mention::new(name, span, slot.nouns, slot.key)
        };
        let Some(outer) = outer else {
            let written = if key.is_quoted() { Written::Quoted } else { Written::BareKey };
            return mention(&key.text, key.span.clone(), written);
        };
        let name = format!("{}.{}", outer.name, key.text);
        let between = self.text.get(outer.span.end..key.outer.start).unwrap_or_default();
        if outer.written == Written::BareKey && between.trim_matches([' ', '\t']) == "." {
            mention(&name, outer.span.start..key.outer.end, Written::BareKey)
        } else {
            mention(&name, key.outer.clone(), Written::KeyTail(outer.name.len() + 1))
        }
    }

    fn word(&mut self, word: &Word, form: &'static Form, slot: Slot) {
        let is_bare = !word.is_quoted();
        if is_bare && !self.is_focus(&word.span) {
            return;
        }
        let words =
            if matches!(form, Form::Map(_)) { Vec::new() } else { words_of(slot.key, form) };
        let name = word.text.trim();
        let is_keyword = words.iter().any(|it| it.eq_ignore_ascii_case(name));
        let needs_quotes = is_bare && !matches!(form, Form::Flag);
        self.spot(word.span.clone(), needs_quotes, |_| What::Value(slot.key, words));
        match form {
            _ if is_keyword || slot.nouns == [Noun::Text] => {}
            Form::Text => self.prose(word, slot.key),
            Form::Formula | Form::Time(_) | Form::Other("number" | "whole" | "point") => {
                self.formula(word, 0..word.text.len(), slot.key);
            }
            Form::Name | Form::Names | Form::Tables(_) | Form::Other(_)
                if !slot.nouns.is_empty() =>
            {
                let start = word.text.len() - word.text.trim_start().len();
                let span = word.place(start..start + name.len());
                let is_let = slot.nouns == [Noun::Local];
                self.mention(Mention {
                    defines: slot.defines,
                    written: if is_bare { Written::BareValue } else { Written::Quoted },
                    within: if is_let { Within::Let(word.span.start) } else { Within::Nothing },
                    ..Mention::new(name, span, slot.nouns, slot.key)
                });
            }
            _ => {}
        }
    }

    /// Where the innermost `let` of `name` is.
    pub fn local(&self, name: &str) -> Option<usize> {
        self.locals.iter().rfind(|(local, _)| fold(local) == fold(name)).map(|(_, place)| *place)
    }
}

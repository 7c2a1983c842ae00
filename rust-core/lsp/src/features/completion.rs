//! Keys, keywords and the game's own names.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tribunal_core::Reason;
use tribunal_rules::fold;
use tribunal_rules::syntax::keys::{Key, Noun, PARTIES, Words};
use tribunal_rules::syntax::{FUNCTIONS, Purpose, is_name, words};

use super::icons;
use crate::meaning::{Mention, Spot, TOP_LEVELS, What, Within, Written, label};
use crate::project::Scope;
use crate::text::{Span, meet};

/// With more to offer, only what matches the typed letters is sent, and the editor asks again.
const MAX_ITEMS: usize = 200;

/// The protocol's `CompletionItemKind`s.
const FUNCTION: u8 = 3;
const PROPERTY: u8 = 10;
const KEYWORD: u8 = 14;

/// The tag that the core itself gives.
pub const DEAD: &str = "State.Dead";

struct Offers<'a> {
    scope: &'a Scope<'a>,
    offset: usize,
    items: Vec<Value>,
    labels: BTreeSet<String>,
    is_incomplete: bool,
}

pub fn at(scope: &Scope<'_>, offset: usize) -> Value {
    let meanings = scope.document.meanings_of_typing(offset);
    let (items, labels) = Default::default();
    let mut offers = Offers { scope, offset, items, labels, is_incomplete: false };
    let holds_letter = |span: &Span| span.contains(&offset);
    for mention in meanings.mentions.iter().filter(|it| holds_letter(&it.span)) {
        offers.names(mention);
    }
    for spot in meanings.spots.iter().rev().filter(|it| holds_letter(&it.span)) {
        offers.words(spot);
    }
    json!({ "isIncomplete": offers.is_incomplete, "items": offers.items })
}

impl<'a> Offers<'a> {
    fn words(&mut self, spot: &Spot) {
        let scope = self.scope;
        let mut offer = |word: &str, kind, detail: &str| {
            let text = if spot.is_bare { format!("\"{word}\"") } else { word.to_owned() };
            self.push(word, text, &spot.span, kind, detail);
        };
        match &spot.what {
            What::Key(_, choices) => {
                for key in choices.iter().filter(|key| belongs(key, scope)) {
                    offer(key.name, PROPERTY, key.help);
                }
            }
            What::Value(key, words) => words.iter().for_each(|word| offer(word, KEYWORD, key.help)),
            What::Operand(locals) => {
                locals.iter().for_each(|local| offer(local, icons(Noun::Local).0, "let"));
                FUNCTIONS.iter().for_each(|(name, usage)| offer(name, FUNCTION, usage));
                let prefixes = PARTIES.words().into_iter().chain(["param", "roll", "world"]);
                words().chain(prefixes).for_each(|word| offer(word, KEYWORD, "word of formulas"));
            }
        }
    }

    fn names(&mut self, mention: &Mention) {
        let mut names = self.candidates(mention);
        if names.len() > MAX_ITEMS {
            self.is_incomplete = true;
            let typed = fold(&self.scope.document.text.all[mention.span.start..self.offset]);
            let mut ranked = [Vec::new(), Vec::new()];
            for (name, noun) in names {
                if let Some(at) = fold(name).find(&typed) {
                    ranked[usize::from(at > 0)].push((name, noun));
                }
            }
            names = ranked.concat();
        }
        let most = self.items.len() + MAX_ITEMS;
        for (name, noun) in names {
            let can_stand = mention.written != Written::Operand || is_name(name);
            if let Some(text) = mention.spell(name).filter(|_| can_stand) {
                self.push(name, text, &mention.span, icons(noun).0, &label(noun));
            }
            if self.items.len() == most {
                break;
            }
        }
    }

    fn candidates(&self, mention: &Mention) -> Vec<(&'a str, Noun)> {
        let scope = self.scope;
        let table = |import: &str| scope.table(import).map(|(_, table)| &table.contents);
        let nouns = match mention.nouns {
            [Noun::Fighter] if mention.defines => &[Noun::Archetype],
            nouns @ [Noun::Tag | Noun::Cooldown | Noun::Input | Noun::Group] => nouns,
            _ if mention.defines => return Vec::new(),
            nouns => nouns,
        };
        let mut names: Vec<&str> = Vec::new();
        match (nouns[0], &mention.within) {
            (Noun::Refusal, _) => names.extend(Reason::ALL.iter().map(|reason| reason.name())),
            (Noun::Event, _) => tribunal_scenario::keys::events().for_each(|it| names.push(it)),
            (Noun::Row, Within::Import(import)) => {
                names.extend(table(import).iter().flat_map(|it| &it.rows).map(|row| &*row.name));
            }
            (Noun::Column, Within::Row(import, _)) => {
                names.extend(table(import).iter().flat_map(|it| &it.columns).map(String::as_str));
            }
            (Noun::Tag, _) => {
                names.push(DEAD);
                names.extend(scope.tables().flat_map(|it| &it.2.contents.tags).map(String::as_str));
            }
            (Noun::Path | Noun::Local, _) => return Vec::new(),
            _ => {}
        }
        let mut names: Vec<_> = names.into_iter().map(|name| (name, nouns[0])).collect();
        // Tags and parameters exist once they are mentioned.
        for site in scope.sites(matches!(nouns, [Noun::Tag | Noun::Param])) {
            let [noun] = site.mention.nouns else { continue };
            let is_being_typed =
                || meet(&site.span(), &(self.offset..self.offset)) && site.path == scope.path;
            if nouns.contains(noun) && !site.mention.name.is_empty() && !is_being_typed() {
                names.push((&site.mention.name, *noun));
            }
        }
        names
    }

    /// Offers `text` in place of the word that starts with `span`, which counts one letter more
    /// than the file has.
    fn push(&mut self, label: &str, text: String, span: &Span, kind: u8, detail: &str) {
        let file = &self.scope.document.text;
        // Text whose closing quote is missing runs on to the end of the line.
        let after = &file.all[self.offset..span.end - 1];
        let rest = after.find(|it: char| !(it.is_alphanumeric() || matches!(it, '_' | '.')));
        let range = file.range(span.start..self.offset + rest.unwrap_or(after.len()));
        if range.start.line == range.end.line && self.labels.insert(fold(label)) {
            let edit = json!({ "range": range, "newText": text });
            self.items
                .push(json!({ "label": label, "kind": kind, "detail": detail, "textEdit": edit }));
        }
    }
}

/// Whether this kind of file may have `key`. A new file may be on its way to being another kind.
fn belongs(key: &Key, scope: &Scope<'_>) -> bool {
    let is_of = |place: usize| TOP_LEVELS[place].all().any(|own| std::ptr::eq(own, key));
    let has_steps = || scope.document.top_level().any(|(_, entry)| entry.is("steps"));
    match scope.document.purpose {
        _ if !(0..TOP_LEVELS.len()).any(is_of) => true,
        Purpose::Rules => is_of(0) || ["rules", "steps", "fighters"].contains(&key.name),
        Purpose::Scenario => !is_of(2) || !has_steps(),
        Purpose::Balance => is_of(2),
    }
}

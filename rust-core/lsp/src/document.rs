//! One TOML file, and the names in it.

use std::sync::Arc;

use tribunal_rules::syntax::Purpose;
use tribunal_rules::syntax::keys::Noun;

use crate::meaning::{self, Meanings, Mention};
use crate::syntax::{self, Entry, Value};
use crate::text::{Span, Text, shift};

pub struct Document {
    pub text: Text,
    /// Each with the offset that its spans count from.
    pub sections: Vec<(usize, Arc<Section>)>,
    pub purpose: Purpose,
    /// The files and folders that it names.
    pub links: Vec<Mention>,
}

pub struct Section {
    pub root: Vec<Entry>,
    pub definitions: Vec<Mention>,
    pub uses: Vec<Mention>,
    links: Vec<Mention>,
    has_only_rules: bool,
}

impl Section {
    fn new(text: &str) -> (Self, usize) {
        let (root, length) = syntax::section(text);
        let mentions = meaning::read(text, &root, None).mentions;
        let links = mentions.iter().filter(|it| it.nouns == [Noun::Path]).cloned().collect();
        let (definitions, uses) = mentions.into_iter().partition(|mention| mention.defines);
        let is_other = |it: &Entry| it.is("steps") || it.is("fighters") || it.is("rules");
        (
            Self { has_only_rules: !root.iter().any(is_other), root, definitions, uses, links },
            length,
        )
    }
}

impl Document {
    pub fn new(text: Text) -> Self {
        Self::from_sections(text, Vec::new(), 0, |_| None)
    }

    /// The same file with another text. Only the sections that differ are read again.
    pub fn changed(&self, text: Text) -> Self {
        let (old, new) = (self.text.all.as_bytes(), text.all.as_bytes());
        const BLOCK: usize = 256;
        let same = |(a, b): &(&[u8], &[u8])| a == b && a.len() == BLOCK;
        let head = BLOCK * old.chunks(BLOCK).zip(new.chunks(BLOCK)).take_while(same).count();
        let tails = old[head..].rchunks(BLOCK).zip(new[head..].rchunks(BLOCK));
        let (tail, length) = (BLOCK * tails.take_while(same).count(), new.len());

        // Where a section ends depends on the header after it.
        let first = self.section_at(head).saturating_sub(1);
        let start = self.sections.get(first).map_or(0, |(start, _)| *start);
        Self::from_sections(text, self.sections[..first].to_vec(), start, |start| {
            let was_at = (length - start <= tail).then(|| old.len() - (length - start))?;
            let place = self.sections.binary_search_by_key(&was_at, |it| it.0).ok()?;
            let moved = |(at, it): &(usize, Arc<Section>)| (at - was_at + start, it.clone());
            Some(self.sections[place..].iter().map(moved).collect())
        })
    }

    /// Reads on from `start`, until `unchanged` has all the sections from there.
    fn from_sections(
        text: Text,
        mut sections: Vec<(usize, Arc<Section>)>,
        mut start: usize,
        unchanged: impl Fn(usize) -> Option<Vec<(usize, Arc<Section>)>>,
    ) -> Self {
        while start < text.all.len() {
            if let Some(rest) = unchanged(start) {
                sections.extend(rest);
                break;
            }
            let (section, length) = Section::new(&text.all[start..]);
            sections.push((start, Arc::new(section)));
            start += length;
        }
        let others = sections.iter().filter(|(_, it)| !it.has_only_rules);
        let top: Vec<_> = others.flat_map(|(_, it)| &it.root).collect();
        let has = |key| top.iter().any(|entry| entry.is(key));
        let names_rules = |it: &&Entry| it.is("rules") && !matches!(it.node.value, Value::Table(_));
        let purpose = if has("fighters") && !has("steps") {
            Purpose::Balance
        } else if has("steps") || top.iter().any(names_rules) {
            Purpose::Scenario
        } else {
            Purpose::Rules
        };
        let links = sections.iter().flat_map(|(_, it)| &it.links).cloned().collect();
        Self { text, sections, purpose, links }
    }

    /// Whether the two belong to the same rule sets, and bring the same files to them.
    pub fn has_the_place_of(&self, other: &Self) -> bool {
        let link = |it: &Mention| (it.key.name, it.name.clone());
        self.purpose == other.purpose
            && self.links.iter().map(link).eq(other.links.iter().map(link))
    }

    /// The place among the sections of the one that holds `offset`.
    pub fn section_at(&self, offset: usize) -> usize {
        self.sections.partition_point(|(start, _)| *start <= offset).saturating_sub(1)
    }

    /// Its top-level entries, each with the offset that its spans count from.
    pub fn top_level(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.sections.iter().flat_map(|(start, it)| it.root.iter().map(|entry| (*start, entry)))
    }

    /// Whatever touches `span`, with spans that count from the start of the file.
    pub fn meanings(&self, span: Span) -> Meanings {
        let Some((start, section)) = self.sections.get(self.section_at(span.start)) else {
            return Meanings::default();
        };
        let focus = span.start - start..span.end - start;
        moved(meaning::read(&self.text.all[*start..], &section.root, Some(focus)), *start)
    }

    /// What a letter would be part of, if it were typed at `offset`. That gives a meaning even to a
    /// place where nothing stands yet. Spans count that letter.
    pub fn meanings_of_typing(&self, offset: usize) -> Meanings {
        // A letter before a header's bracket would belong to the section above.
        let place = self.section_at(offset.saturating_sub(1));
        let start_of = |place: usize| self.sections.get(place).map(|(start, _)| *start);
        let (start, all) = (start_of(place).unwrap_or(0), &self.text.all);
        let end = start_of(place + 1).unwrap_or(all.len());
        let typed = format!("{}x{}", &all[start..offset], &all[offset..end]);
        let (mut text, mut start) = (&*typed, start);
        loop {
            let (root, length) = syntax::section(text);
            if offset - start < length {
                let focus = offset - start..offset - start + 1;
                return moved(meaning::read(text, &root, Some(focus)), start);
            }
            (text, start) = (&text[length..], start + length);
        }
    }
}

fn moved(mut meanings: Meanings, by: usize) -> Meanings {
    meanings.mentions.iter_mut().for_each(|it| it.span = shift(&it.span, by));
    meanings.spots.iter_mut().for_each(|it| it.span = shift(&it.span, by));
    meanings
}

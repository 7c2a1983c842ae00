//! TOML as it stands in an editor: often broken, and still worth understanding.
//!
//! The loader's parser gives up on a broken file, and forgets a key that headers repeat. This one
//! never fails, reports nothing, and keeps every key. It reads one section at a time, so that an
//! edit costs only the sections that it touches. Spans count from the start of their section.

mod parser;
mod word;

pub use parser::section;
pub use word::{Word, as_key};

use crate::text::Span;

pub struct Node {
    pub span: Span,
    pub value: Value,
}

pub enum Value {
    /// Text, or whatever stands without quotes.
    Word(Word),
    List(Vec<Node>),
    Table(Vec<Entry>),
    /// Not typed yet.
    Missing,
}

pub struct Entry {
    pub key: Word,
    /// The same key in later headers.
    pub repeats: Vec<Word>,
    pub node: Node,
}

impl Node {
    pub fn entries(&self) -> &[Entry] {
        if let Value::Table(entries) = &self.value { entries } else { &[] }
    }

    /// The items of a list. Anything else stands for a list of one.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    pub fn word(&self) -> Option<&Word> {
        if let Value::Word(word) = &self.value { Some(word) } else { None }
    }
}

impl Entry {
    /// Whether its key is `name`, in any letter case.
    pub fn is(&self, name: &str) -> bool {
        self.key.text.eq_ignore_ascii_case(name)
    }

    pub fn keys(&self) -> impl Iterator<Item = &Word> {
        std::iter::once(&self.key).chain(&self.repeats)
    }

    /// Its key and its value.
    pub fn extent(&self) -> Span {
        self.key.outer.start.min(self.node.span.start)..self.key.outer.end.max(self.node.span.end)
    }
}

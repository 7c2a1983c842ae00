//! What each part of a section stands for, by the key tables of the three readers.

mod formula;
mod walk;

use tribunal_rules::fold;
use tribunal_rules::syntax::keys::{self, Form, Key, Noun, Shape};
pub use walk::{Meanings, read};

use crate::syntax::as_key;
use crate::text::Span;

/// The top-level keys of rules, of scenarios and of balance files.
pub static TOP_LEVELS: [&Shape; 3] =
    [&keys::FILE, &tribunal_scenario::keys::SCENARIO, &tribunal_tools::balance::FILE];

/// A name where it is defined or used.
#[derive(Clone)]
pub struct Mention {
    pub name: String,
    pub folded: String,
    pub span: Span,
    /// The first of these that has the name is meant.
    pub nouns: &'static [Noun],
    pub defines: bool,
    pub written: Written,
    /// The key that it stands under.
    pub key: &'static Key,
    pub within: Within,
}

/// What a name's place demands of its spelling.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Written {
    Quoted,
    /// A key without quotes, or several with dots between.
    BareKey,
    /// The last key of a dotted name whose first so many bytes are written elsewhere.
    KeyTail(usize),
    /// A value whose quotes are not typed yet.
    BareValue,
    /// A value that a formula reads.
    Operand,
}

/// What else it takes to tell what a name stands for.
#[derive(Clone, PartialEq, Eq)]
pub enum Within {
    Nothing,
    /// For a definition by key: these bytes are all of it.
    Extent(Span),
    /// For a local: where its `let` names it.
    Let(usize),
    /// For a row, and for the path of an import.
    Import(String),
    /// For a column: an import and a row.
    Row(String, String),
}

/// Something else that the cursor can be on.
pub struct Spot {
    pub span: Span,
    /// Whether it is a value whose quotes are not typed yet.
    pub is_bare: bool,
    pub what: What,
}

pub enum What {
    /// The key that it is, and those that could stand there.
    Key(Option<&'static Key>, Vec<&'static Key>),
    /// A value of this key, and the keywords that could stand there.
    Value(&'static Key, Vec<&'static str>),
    /// A name or a function in a formula, and the `let`s in scope there.
    Operand(Vec<String>),
}

impl Mention {
    fn new(name: &str, span: Span, nouns: &'static [Noun], key: &'static Key) -> Self {
        let (folded, written, within) = (fold(name), Written::Quoted, Within::Nothing);
        Self { name: name.to_owned(), folded, span, nouns, defines: false, written, key, within }
    }

    /// What to put in its span for it to read `name`; `None` if nothing will do.
    pub fn spell(&self, name: &str) -> Option<String> {
        Some(match self.written {
            Written::Quoted | Written::Operand => name.to_owned(),
            Written::BareKey => as_key(name),
            Written::BareValue => format!("\"{name}\""),
            Written::KeyTail(length) => as_key(name.strip_prefix(self.name.get(..length)?)?),
        })
    }
}

/// The keywords that a value of this form may be, under `key`.
fn words_of(key: &Key, form: &Form) -> Vec<&'static str> {
    let own = match form {
        Form::Flag => vec!["true", "false"],
        Form::Time(words) => words.to_vec(),
        Form::Word(choices) => choices.words(),
        _ => Vec::new(),
    };
    [key.naming.words, &own].concat()
}

/// The keywords that `key` takes.
pub fn keywords(key: &Key) -> Vec<&'static str> {
    words_of(key, &key.form)
}

/// What the manual calls it.
pub fn label(noun: Noun) -> String {
    match noun {
        Noun::Cooldown => "shared cooldown",
        Noun::DamageType => "damage type",
        Noun::Group => "modifier group",
        Noun::Param => "parameter",
        Noun::WorldValue => "world value",
        Noun::Local => "let",
        Noun::Actor => "scenario name",
        _ => return format!("{noun:?}").to_lowercase(),
    }
    .to_owned()
}

//! Every key of a rules file, with its form and its help. The loader accepts just these, and the
//! JSON Schema and the language server are made from them.

mod ability;
mod action;
mod effect;
mod file;
mod noun;
mod sheet;
mod target;

pub use ability::*;
pub use action::*;
pub use effect::*;
pub use file::*;
pub use noun::*;
pub use sheet::*;
pub use target::*;

/// The keys that one kind of table may have.
pub struct Shape {
    pub keys: &'static [Key],
    /// More keys, which other shapes have too.
    pub shared: &'static [Key],
}

pub struct Key {
    pub name: &'static str,
    pub form: Form,
    pub help: &'static str,
    pub naming: Naming,
}

/// What a key's value looks like.
pub enum Form {
    Flag,
    /// A whole number from 1 up.
    Count,
    Name,
    Names,
    Formula,
    /// A time, or one of these words.
    Time(&'static [&'static str]),
    Word(&'static dyn Words),
    /// Text or a number, or a table of more.
    Text,
    Curve,
    Actions,
    Table(&'static Shape),
    Tables(&'static Shape),
    /// A table from names to values of one form.
    Map(&'static Form),
    /// One of two forms.
    Either(&'static Form, &'static Form),
    /// A form that only scenarios have, by the name of its definition in their schema.
    Other(&'static str),
}

impl Form {
    pub(crate) fn is_list(&self) -> bool {
        matches!(self, Self::Names | Self::Actions | Self::Tables(_))
    }
}

pub(crate) const TIME: Form = Form::Time(&[]);
pub(crate) const FORMULAS: Form = Form::Map(&Form::Formula);

/// Keywords and their meanings. Where there is a default, it comes first.
pub struct Choices<T: 'static>(pub &'static [(&'static str, T)]);

/// [`Choices`] of any type.
pub trait Words: Sync {
    fn words(&self) -> Vec<&'static str>;
}

impl<T: Sync> Words for Choices<T> {
    fn words(&self) -> Vec<&'static str> {
        self.0.iter().map(|(word, _)| *word).collect()
    }
}

impl Shape {
    pub fn all(&self) -> impl Iterator<Item = &'static Key> + use<> {
        self.keys.iter().chain(self.shared)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.all().map(|key| key.name)
    }

    /// The key called `name`, in any letter case.
    pub fn key(&self, name: &str) -> Option<&'static Key> {
        self.all().find(|key| key.name.eq_ignore_ascii_case(name))
    }
}

pub const fn shape(keys: &'static [Key]) -> Shape {
    Shape { keys, shared: &[] }
}

pub const fn key(name: &'static str, form: Form, help: &'static str) -> Key {
    Key { name, form, help, naming: Naming::NONE }
}

const EXTENDS: Key = key(
    "extends",
    Form::Name,
    "Another of its kind to start from. Tables merge; other keys replace, unless `{ add = [...] }`.",
).naming(&[Noun::Sibling]);

pub const META: Key = key(
    "meta",
    Form::Map(&Form::Text),
    "Anything for the game to read, such as `name`, `description` and `icon`.",
)
.naming(&[Noun::Text]);

//! What the names under a key stand for. The language server finds, offers and renames by this.

use super::Key;

/// A kind of name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Noun {
    Ability,
    Action,
    Archetype,
    Attribute,
    Command,
    Constant,
    Cooldown,
    Curve,
    DamageType,
    Effect,
    Group,
    Import,
    Input,
    Param,
    Payload,
    Pickup,
    Point,
    Resource,
    Roll,
    Tag,
    Target,
    Variant,
    WorldValue,
    Zone,
    /// An old name, in `[redirects]`.
    Redirect,
    /// The name of a `let`.
    Local,
    /// A row of an imported table.
    Row,
    /// A column of an imported table.
    Column,
    /// A character, pickup or target of a scenario.
    Actor,
    /// A fighter of a balance file.
    Fighter,
    /// The reason for a refusal.
    Refusal,
    /// A kind of event that scenarios count.
    Event,
    /// Another definition of the same kind as the one that it stands in.
    Sibling,
    /// A file or a folder.
    Path,
    /// Text that names nothing.
    Text,
}

impl Noun {
    /// What `[redirects]` can lead to.
    pub const REDIRECTED: &[Self] = &[
        Self::Attribute,
        Self::Resource,
        Self::Archetype,
        Self::DamageType,
        Self::Effect,
        Self::Ability,
        Self::Payload,
        Self::Pickup,
        Self::Zone,
        Self::Target,
        Self::Point,
        Self::Variant,
        Self::Command,
        Self::Action,
        Self::Tag,
        Self::WorldValue,
        Self::Cooldown,
        Self::Input,
        Self::Param,
        Self::Roll,
    ];
}

/// The names under one key. Where several nouns are given, the first that has the name is meant.
pub struct Naming {
    /// Those in its value, or the keys of its table.
    pub nouns: &'static [Noun],
    /// Whether writing them there makes them exist.
    pub defines: bool,
    /// The values of its table.
    pub values: &'static [Noun],
    /// Keywords that may stand in place of a value.
    pub words: &'static [&'static str],
}

impl Naming {
    pub(super) const NONE: Self = Self { nouns: &[], defines: false, values: &[], words: &[] };
}

impl Key {
    /// Its value, or each key of its table, refers to one of these.
    pub const fn naming(mut self, nouns: &'static [Noun]) -> Self {
        self.naming.nouns = nouns;
        self
    }

    /// Its value, or each key of its table, declares one of these.
    pub const fn defining(mut self, nouns: &'static [Noun]) -> Self {
        self.naming.defines = true;
        self.naming(nouns)
    }

    /// Each value of its table refers to one of these.
    pub const fn mapped_to(mut self, nouns: &'static [Noun]) -> Self {
        self.naming.values = nouns;
        self
    }

    /// It takes these keywords too.
    pub const fn or(mut self, words: &'static [&'static str]) -> Self {
        self.naming.words = words;
        self
    }
}

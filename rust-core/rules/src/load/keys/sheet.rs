//! Attributes, resources and archetypes.

use super::Form::*;
use super::{Choices, EXTENDS, FORMULAS, Key, META, Noun, Shape, TIME, key, shape};
use crate::defs::Lifetime;
use crate::{Kind, Visibility};

pub const LIFETIMES: Choices<Lifetime> = Choices(&[
    ("life", Lifetime::Life),
    ("session", Lifetime::Session),
    ("saved", Lifetime::Saved),
]);
pub const VISIBILITIES: Choices<Visibility> = Choices(&[
    ("owner", Visibility::Owner),
    ("all", Visibility::All),
    ("server", Visibility::Server),
]);
pub const KEEPS_FRACTION: Choices<bool> = Choices(&[("clamp", false), ("keep_fraction", true)]);
pub const KINDS: Choices<Kind> = Choices(&[("enemy", Kind::Enemy), ("player", Kind::Player)]);

const VISIBLE: Key =
    key("visible", Word(&VISIBILITIES), "Which clients are told it. Its owner's unless given.");

pub const ATTRIBUTE: Shape = shape(&[
    META,
    key("default", Formula, "Its base value where an archetype gives none."),
    key("derived", Formula, "A formula that keeps its base value up to date."),
    key("min", Formula, "The least it can be, after modifiers."),
    key("max", Formula, "The most it can be, after modifiers."),
    key("lifetime", Word(&LIFETIMES), "How long its base value is kept. One life unless given."),
    VISIBLE,
]);

pub const RESOURCE: Shape = shape(&[
    META,
    key("max", Formula, "Its maximum, often an attribute."),
    key("vital", Flag, "Whether its bearer dies at 0. Exactly one resource is vital."),
    key("optional", Flag, "Whether an archetype may go without it."),
    key("regen", Formula, "How much comes back each second."),
    key("regen_delay", TIME, "How long each loss suspends regeneration."),
    key("decay", Formula, "How much is lost each second. It sets off no `on_empty`."),
    key("decay_delay", TIME, "How long each gain suspends decay."),
    key("on_full", Actions, "Run when a restore brings it to its maximum."),
    key("saved", Flag, "Whether saves keep its value."),
    key("on_max_change", Word(&KEEPS_FRACTION), "What a new maximum does. Clamps unless given."),
    key("on_empty", Actions, "Run when a loss brings it to 0, before death is judged."),
    VISIBLE,
]);

pub const ARCHETYPE: Shape = shape(&[
    EXTENDS,
    META,
    key("kind", Word(&KINDS), "Players respawn; enemies are removed. An enemy unless given."),
    key("values", FORMULAS, "Base values of attributes, and starting resources or \"max\".")
        .naming(&[Noun::Resource, Noun::Attribute])
        .or(&["max"]),
    key("abilities", Names, "Granted at spawn.").naming(&[Noun::Ability]),
    key("effects", Names, "Effects applied at spawn, and at respawn if they are missing.")
        .naming(&[Noun::Effect]),
    key("respawn", Table(&RESPAWN), "How a player comes back. Never unless given."),
    key("remove_after", TIME, "From an enemy's death to its removal. 5 s unless given."),
]);

const RESPAWN: Shape = shape(&[
    key("after", TIME, "The delay, of at least 1 ms."),
    key("on_request", Flag, "Whether the delay starts at a request rather than at death."),
]);

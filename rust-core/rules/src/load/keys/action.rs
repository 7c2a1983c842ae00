//! What all actions share. The keys of each stand beside its reader, in [`VERBS`].

use super::Form::*;
use super::{Choices, FORMULAS, Key, Noun, Shape, TARGET_VERBS, key, shape};
use crate::BaseOp;
use crate::formula::Party;
pub use crate::load::read::verbs::VERBS;

pub const PARTIES: Choices<Party> = Choices(&[
    ("target", Party::Target),
    ("source", Party::Source),
    ("bearer", Party::Bearer),
    ("caster", Party::Caster),
    ("summoner", Party::Summoner),
]);
pub const FROM_SOURCE: Choices<bool> = Choices(&[("any", false), ("source", true)]);
pub const BASE_OPS: Choices<BaseOp> = Choices(&[
    ("add", BaseOp::Add),
    ("multiply", BaseOp::Multiply),
    ("override", BaseOp::Override),
]);

const COMMON: &[Key] = &[
    key("on", Word(&PARTIES), "Whom it acts on. The target unless given."),
    key("by", Word(&PARTIES), "Who is the source of what it does. The source unless given."),
    key("if", Formula, "It is skipped if this is 0."),
    key("chance", Formula, "The probability that it runs, from 0 to 1."),
    key("params", FORMULAS, "Values of `param.Name` for what it sets off.").naming(&[Noun::Param]),
    key("then", Actions, "Run only if it succeeded."),
];

pub(crate) const fn verb(keys: &'static [Key]) -> Shape {
    Shape { keys, shared: COMMON }
}

/// [`VERBS`], `let`, and those that only a target's commands have.
pub fn every_verb() -> impl Iterator<Item = &'static Shape> + Clone {
    VERBS.iter().map(|verb| &verb.shape).chain([&LET]).chain(TARGET_VERBS)
}

pub const LET: Shape = shape(&[
    key("let", Name, "Names a value for the rest of this list.").defining(&[Noun::Local]),
    key("value", Formula, "The value, worked out once."),
]);

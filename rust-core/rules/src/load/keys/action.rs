//! Actions.

use super::Form::*;
use super::{Choices, FORMULAS, Key, Shape, TARGET_VERBS, TIME, key, shape};
use crate::BaseOp;
use crate::formula::Party;

pub const PARTIES: Choices<Party> =
    Choices(&[("target", Party::Target), ("source", Party::Source)]);
pub const FROM_SOURCE: Choices<bool> = Choices(&[("any", false), ("source", true)]);
pub const BASE_OPS: Choices<BaseOp> = Choices(&[
    ("add", BaseOp::Add),
    ("multiply", BaseOp::Multiply),
    ("override", BaseOp::Override),
]);

const COMMON: &[Key] = &[
    key("on", Word(&PARTIES), "Whom it acts on. The target unless given."),
    key("if", Formula, "It is skipped if this is 0."),
    key("chance", Formula, "The probability that it runs, from 0 to 1."),
    key("params", FORMULAS, "Values of `param.Name` for what it sets off."),
    key("then", Actions, "Run only if it succeeded."),
];

pub(super) const fn verb(keys: &'static [Key]) -> Shape {
    Shape { keys, shared: COMMON }
}

/// [`VERBS`], and those that only a target's commands have.
pub fn every_verb() -> impl Iterator<Item = &'static Shape> + Clone {
    VERBS.iter().chain(TARGET_VERBS)
}

/// One shape for each kind of action, which its first key names.
pub const VERBS: &[Shape] = &[
    verb(&[
        key("damage", Formula, "Deals this much damage."),
        key("type", Name, "The damage type. Unmitigated unless given."),
    ]),
    verb(&[
        key("restore", Name, "Adds to this resource."),
        key("amount", Formula, "How much is added."),
        key("overfill", Flag, "Whether it may pass the maximum."),
    ]),
    verb(&[
        key("drain", Name, "Takes from this resource, down to 0. Not the vital one."),
        key("amount", Formula, "How much is taken."),
    ]),
    verb(&[key("spend", FORMULAS, "Takes these resources, all or nothing.")]),
    verb(&[key("apply", Name, "Applies this effect.")]),
    verb(&[
        key("remove", Name, "Removes this effect."),
        key("stacks", Formula, "How many stacks go. All unless given."),
        key("from", Word(&FROM_SOURCE), "Whose instances go. Anyone's unless given."),
    ]),
    verb(&[key("dispel", Name, "Removes effects whose tags or grants match this tag.")]),
    verb(&[
        key("change_base", Name, "Changes this attribute's base value."),
        key("op", Word(&BASE_OPS), "How the value is combined with the base."),
        key("value", Formula, "What is added, multiplied by or set."),
    ]),
    verb(&[key("cue", Name, "Raises this tag for sounds and visuals.")]),
    verb(&[key("set_level", Formula, "Sets the level. Values that read it follow.")]),
    verb(&[
        key("grant", Name, "Grants this ability."),
        key("rank", Formula, "Its rank. 1 unless given."),
    ]),
    verb(&[key("revoke", Name, "Takes this ability away.")]),
    verb(&[key("revive", Formula, "Raises the dead in place, with this much vitality.")]),
    verb(&[key("launch", Name, "Starts this payload.")]),
    verb(&[
        key("reduce_cooldown", Name, "Shortens this ability's running cooldown."),
        key("amount", TIME, "By how long."),
    ]),
    shape(&[
        key("let", Name, "Names a value for the rest of this list."),
        key("value", Formula, "The value, worked out once."),
    ]),
];

//! Targets of interaction, and the actions that only their commands have.

use super::Form::*;
use super::{
    Choices, EXTENDS, FORMULAS, Key, META, Noun, RELATIONS, Shape, TIME, key, shape, verb,
};
use crate::defs::ReleasePolicy;

/// A part of a target, as the rules speak of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Command,
    Point,
    Target,
}

pub const EXTENTS: Choices<Extent> =
    Choices(&[("command", Extent::Command), ("point", Extent::Point), ("target", Extent::Target)]);
pub const LOCKS: Choices<Option<Extent>> = Choices(&[
    ("point", Some(Extent::Point)),
    ("command", Some(Extent::Command)),
    ("target", Some(Extent::Target)),
    ("none", None),
]);
pub const FOR_INTERACTOR: Choices<bool> = Choices(&[("all", false), ("interactor", true)]);
pub const SHARES_BAR: Choices<bool> = Choices(&[("shared", true), ("each", false)]);
pub const RELEASE_POLICIES: Choices<ReleasePolicy> = Choices(&[
    ("reset", ReleasePolicy::Reset),
    ("stay", ReleasePolicy::Stay),
    ("decay", ReleasePolicy::Decay),
]);

const ENABLED: Key = key("enabled", Flag, "False makes it start disabled.");

pub const TARGET: Shape = Shape {
    keys: &[
        EXTENDS,
        key("tolerance", Formula, "How far a client's position may be off. 150 cm unless given."),
        key("points", Map(&Table(&POINT)), "Its places of use. One, `Main`, unless given.")
            .defining(&[Noun::Point]),
    ],
    shared: POINT.keys,
};

pub const POINT: Shape = shape(&[
    META,
    key("range", Formula, "In centimetres. The target's, or else 200, unless given."),
    ENABLED,
    key("default", Name, "The variant when no other applies. The first with no condition.")
        .naming(&[Noun::Variant]),
    key("variants", Map(&Table(&VARIANT)), "Its states, each with commands of its own.")
        .defining(&[Noun::Variant]),
    key("commands", Map(&Table(&COMMAND)), "The commands that every variant offers.")
        .defining(&[Noun::Command]),
]);

pub const VARIANT: Shape = shape(&[
    META,
    key("if", Formula, "It applies while this, read from the target's bearer, is not 0."),
    key("when", Map(&Name), "It applies while these earlier points are in these variants.")
        .naming(&[Noun::Point])
        .mapped_to(&[Noun::Variant]),
    key("commands", Map(&Table(&COMMAND)), "What it offers.").defining(&[Noun::Command]),
]);

pub const COMMAND: Shape = shape(&[
    META,
    key("text", Name, "What the prompt shows. Its name unless given.").naming(&[Noun::Text]),
    key("failure_text", Table(&FAILURE_TEXT), "What the prompt says while it is unavailable."),
    ENABLED,
    key("hold", TIME, "How long it must be held."),
    key("taps", Count, "How often it must be pressed."),
    key("tap_within", TIME, "It fails if the next tap takes longer. 1 s unless given."),
    key("tap_gap", TIME, "The least time between two taps. 60 ms in format 2, unless given."),
    key("timeout", TIME, "When an interactor fails. 30 s more than `hold` unless given."),
    key("affects", Word(&RELATIONS), "What the bearer must be to the interactor."),
    key("requires", Names, "Tags that the interactor must all hold.").naming(&[Noun::Tag]),
    key("blocked_by", Names, "It is refused if the interactor holds any of these tags.")
        .naming(&[Noun::Tag]),
    key("if", Formula, "It is refused as blocked if this is 0."),
    key("cost", FORMULAS, "Resources that each interactor needs, and pays at completion.")
        .naming(&[Noun::Resource]),
    key("cooldown", TIME, "How long nobody can use it after completion."),
    key("own_cooldown", TIME, "How long those who completed it cannot use it."),
    key("lock", Word(&LOCKS), "What is busy for others meanwhile. Its point unless given."),
    key("route", Table(&ROUTE), "Makes it a command that several do together."),
    key("on_start", Actions, "Run when it begins."),
    key("on_complete", Actions, "Run when it is done."),
    key("on_cancel", Actions, "Run when it is given up."),
    key("on_fail", Actions, "Run when it is broken off."),
]);

const FAILURE_TEXT: Shape = shape(&[
    key("out_of_range", Name, "While the interactor is too far.").naming(&[Noun::Text]),
    key("route_full", Name, "While its route takes nobody more.").naming(&[Noun::Text]),
    key("not_allowed", Name, "For one who is not among the allowed.").naming(&[Noun::Text]),
    key("command_disabled", Name, "While the command is disabled.").naming(&[Noun::Text]),
    key("cooldown", Name, "While a cooldown runs.").naming(&[Noun::Text]),
    key("blocked", Name, "While a tag or its `if` forbids it.").naming(&[Noun::Text]),
    key("cannot_afford", Name, "While a resource falls short.").naming(&[Noun::Text]),
    key("busy", Name, "While another holds a lock.").naming(&[Noun::Text]),
]);

const ROUTE: Shape = shape(&[
    key("quorum", Count, "How many it takes. 2 unless given."),
    key("max", Count, "How many may join. The quorum unless given."),
    key("progress", Word(&SHARES_BAR), "One bar for all (the default), or one that each fills."),
    key("on_release", Word(&RELEASE_POLICIES), "What a bar does when it is let go."),
    key("decay", TIME, "How long a full bar takes to drain. As long as to fill unless given."),
    key("for_each", Actions, "Run at completion for every participant."),
]);

const WHICH_POINT: Key =
    key("point", Name, "Another point than the command's own.").naming(&[Noun::Point]);
const WHICH_COMMAND: Key =
    key("command", Name, "Another command than this one.").naming(&[Noun::Command]);
const FOR: Key = key("for", Word(&FOR_INTERACTOR), "For whom. Everybody unless given.");

/// As [`VERBS`](super::VERBS), for the actions that act on a command's target.
pub const TARGET_VERBS: &[Shape] = &[
    verb(&[key("enable", Word(&EXTENTS), "Enables this much."), WHICH_POINT, WHICH_COMMAND, FOR]),
    verb(&[key("disable", Word(&EXTENTS), "Disables this much."), WHICH_POINT, WHICH_COMMAND, FOR]),
    verb(&[
        key("start_cooldown", Word(&EXTENTS), "Puts this much on cooldown."),
        key("duration", TIME, "For how long. 0 ends a cooldown."),
        WHICH_POINT,
        WHICH_COMMAND,
        FOR,
    ]),
    verb(&[
        key("switch", Name, "Overrides the variant; `auto` ends that.")
            .naming(&[Noun::Variant])
            .or(&["auto"]),
        WHICH_POINT,
    ]),
    verb(&[key("raise", Name, "Raises this tag as an event for the server's game code.")
        .defining(&[Noun::Tag])]),
];

//! Abilities and payloads.

use super::Form::*;
use super::{Choices, EXTENDS, FORMULAS, Key, META, Noun, Shape, TIME, key, shape};
use crate::defs::{PlayerCancel, Relation, TargetLife, Targeting};

pub const TARGETINGS: Choices<Targeting> = Choices(&[
    ("self", Targeting::Owner),
    ("ally", Targeting::Entity(Relation::Ally)),
    ("enemy", Targeting::Entity(Relation::Enemy)),
    ("any", Targeting::Entity(Relation::Any)),
    ("point", Targeting::Point),
    ("direction", Targeting::Direction),
]);
pub const TARGET_LIVES: Choices<TargetLife> =
    Choices(&[("alive", TargetLife::Alive), ("dead", TargetLife::Dead), ("any", TargetLife::Any)]);
pub const RELATIONS: Choices<Relation> =
    Choices(&[("any", Relation::Any), ("ally", Relation::Ally), ("enemy", Relation::Enemy)]);
pub const CONTINUES: Choices<bool> = Choices(&[("fail", false), ("continue", true)]);
pub const RELEASE_CANCELS: Choices<bool> = Choices(&[("complete", false), ("cancel", true)]);
pub const DURATIONS: &[&str] = &["held", "host", "toggle"];
pub const FROM_END: Choices<bool> = Choices(&[("start", false), ("end", true)]);
pub const PLAYER_CANCELS: Choices<PlayerCancel> = Choices(&[
    ("until_it_acts", PlayerCancel::UntilItActs),
    ("always", PlayerCancel::Always),
    ("never", PlayerCancel::Never),
]);

pub(super) const AFFECTS: Key =
    key("affects", Word(&RELATIONS), "Whom it acts on. Anyone unless given.");
const FROM: Key = key("from", TIME, "When it starts. At 0 unless given.");
const TO: Key = key("to", TIME, "When it is over. With the ability unless given.");

pub const ABILITY: Shape = shape(&[
    EXTENDS,
    META,
    key("tags", Names, "What the ability is, for others' `blocks` and `cancels`.")
        .defining(&[Noun::Tag]),
    key("target", Word(&TARGETINGS), "What it is aimed at. Its owner unless given."),
    key("target_life", Word(&TARGET_LIVES), "Unless given, the living; anyone if it revives."),
    key("range", Formula, "In centimetres, checked at activation and for each hit."),
    key("cost", FORMULAS, "Resources paid at activation, all or nothing.")
        .naming(&[Noun::Resource]),
    key("upkeep", FORMULAS, "Resources paid each second. It completes when one runs dry.")
        .naming(&[Noun::Resource]),
    key("cooldown", TIME, "The time for a charge to come back, from activation."),
    key(
        "cooldown_from",
        Word(&FROM_END),
        "When its own cooldown starts. At the start unless given.",
    ),
    key("cooldown_rate", Formula, "How fast its own cooldown runs, live. 0 or less stops it."),
    key("saved", Flag, "Whether saves keep its cooldown and charges. True in format 2."),
    key("shared_cooldown", Map(&TIME), "Named cooldowns that it starts, and waits for.")
        .defining(&[Noun::Cooldown]),
    key("charges", Formula, "How many uses it stores. 1 unless given."),
    key(
        "duration",
        Time(DURATIONS),
        "A time (0), or until released, ended by code or pressed again.",
    ),
    key("max_hold", TIME, "When a held ability completes by itself."),
    key("timeout", TIME, "When a held or host ability fails. 30 s unless given."),
    key("rate", Formula, "Divides its duration, timeline, windows and phases."),
    key("if", Formula, "It is refused as blocked if this is 0."),
    key("while", Formula, "It is blocked if this is 0, and interrupted as soon as it becomes 0."),
    key("do", Actions, "Run at activation."),
    key("on_complete", Actions, "Run after it has completed."),
    key("on_cancel", Actions, "Run after it has been canceled."),
    key("on_interrupt", Actions, "Run after it has been interrupted, unless by its owner's death."),
    key("on_fail", Actions, "Run after it has failed."),
    key("recast", Table(&RECAST), "Lets a second press, which is free, act and complete it."),
    key("resume", Flag, "Whether a held ability that was cut short starts again by itself."),
    key("timeline", Tables(&ENTRY), "Actions run at set times."),
    key("windows", Tables(&WINDOW), "Spans in which it takes hits that game code reports."),
    key(
        "claims",
        Either(&Flag, &Name),
        "Lets its owner's client claim hits: true for its windows, or the payload that it fires.",
    )
    .naming(&[Noun::Payload]),
    key(
        "claim_tolerance",
        Formula,
        "How many centimetres a claimed hit may miss by. 25 unless given.",
    ),
    key("phases", Tables(&PHASE), "Spans in which its owner holds more tags."),
    key("effects", Names, "Lasting effects on its owner while it is active.")
        .naming(&[Noun::Effect]),
    key("grants", Names, "Tags that its owner holds while it is active.").defining(&[Noun::Tag]),
    key("requires", Names, "Tags that its owner must all hold.").naming(&[Noun::Tag]),
    key("blocked_by", Names, "It is refused if its owner holds any of these tags.")
        .naming(&[Noun::Tag]),
    key("interrupted_by", Names, "It is interrupted when its owner gains any of these tags.")
        .naming(&[Noun::Tag]),
    key("blocks", Names, "While it is active, abilities with these tags are refused.")
        .naming(&[Noun::Tag]),
    key("cancels", Names, "Starting it cancels abilities with these tags.").naming(&[Noun::Tag]),
    key("refund_on_fail", Flag, "Whether failing before it has acted returns cost and charge."),
    key("on_target_lost", Word(&CONTINUES), "Fail (the default), or skip what needs the target."),
    key("on_release", Word(&RELEASE_CANCELS), "How releasing ends it. Completes unless given."),
    key("player_cancel", Word(&PLAYER_CANCELS), "When a player may cancel. Always in format 1."),
    key("finish_interval", Flag, "Whether a release waits for the next repeat. True in format 2."),
    key("input", Name, "The input that starts it. The first eligible ability wins.")
        .defining(&[Noun::Input]),
    key("buffer", TIME, "How long an early press waits."),
    key("predict", Flag, "False makes its owner's client wait for the server."),
]);

const ENTRY: Shape = shape(&[
    key("at", TIME, "When it runs. At 0 unless given."),
    key("every", TIME, "Repeats it at this interval until the ability ends."),
    key("cost", FORMULAS, "Paid first. If it cannot be, the ability completes instead.")
        .naming(&[Noun::Resource]),
    key("do", Actions, "What it does."),
]);

const RECAST: Shape = shape(&[FROM, TO, key("do", Actions, "What the second press does.")]);

const WINDOW: Shape = shape(&[
    FROM,
    TO,
    key("every", TIME, "How often it can hit one target again. Never unless given."),
    AFFECTS,
    key("do", Actions, "Run on each target that is hit."),
]);

const PHASE: Shape = shape(&[
    FROM,
    TO,
    key("grants", Names, "Tags held meanwhile.").defining(&[Noun::Tag]),
    key("player_cancel", Flag, "True lets a player cancel meanwhile, whatever the ability says."),
]);

pub const PAYLOAD: Shape = shape(&[
    EXTENDS,
    META,
    key("lifetime", TIME, "How long it takes hits. 10 s unless given."),
    AFFECTS,
    key("max_hits", Formula, "How many hits end it. Unlimited unless given."),
    key("hits_per_target", Formula, "How often it can hit one target. Once unless given."),
    key("do", Actions, "Run on each target that is hit."),
]);

//! Effects.

use super::Form::*;
use super::{Choices, EXTENDS, META, Noun, Shape, TIME, key, shape};
use crate::ModifierOp;
use crate::defs::{Audience, StackDuration, TriggerEvent};

pub const MODIFIER_OPS: Choices<ModifierOp> = Choices(&[
    ("add", ModifierOp::Add),
    ("multiply_additive", ModifierOp::MultiplyAdditive),
    ("divide_additive", ModifierOp::DivideAdditive),
    ("multiply", ModifierOp::Multiply),
    ("add_final", ModifierOp::AddFinal),
    ("override", ModifierOp::Override),
]);
pub const AUDIENCES: Choices<Audience> =
    Choices(&[("owner", Audience::Owner), ("source", Audience::Source), ("all", Audience::All)]);
pub const PER_SOURCE: Choices<bool> = Choices(&[("target", false), ("source", true)]);
pub const STACK_DURATIONS: Choices<StackDuration> = Choices(&[
    ("refresh", StackDuration::Refresh),
    ("keep", StackDuration::Keep),
    ("extend", StackDuration::Extend),
]);
pub const RESTARTS_PERIOD: Choices<bool> = Choices(&[("keep", false), ("restart", true)]);
pub const EXPIRES_SINGLY: Choices<bool> = Choices(&[("all", false), ("one", true)]);
pub const EVENTS: Choices<TriggerEvent> = Choices(&[
    ("damaged", TriggerEvent::Damaged),
    ("dealt_damage", TriggerEvent::DealtDamage),
    ("killed", TriggerEvent::Killed),
    ("died", TriggerEvent::Died),
    ("respawned", TriggerEvent::Respawned),
    ("assisted", TriggerEvent::Assisted),
    ("activated", TriggerEvent::Activated),
    ("restored", TriggerEvent::Restored),
    ("dealt_restore", TriggerEvent::DealtRestore),
    ("before_damage", TriggerEvent::BeforeDamage),
    ("before_restore", TriggerEvent::BeforeRestore),
    ("before_effect", TriggerEvent::BeforeEffect),
    ("before_ability", TriggerEvent::BeforeAbility),
]);

pub const EFFECT: Shape = shape(&[
    EXTENDS,
    META,
    key("duration", Time(&["infinite"]), "How long it lasts. Instant unless given."),
    key("period", TIME, "The time between ticks. The first comes after one period."),
    key("tick_on_apply", Flag, "Whether a new instance also ticks at once."),
    key("on_apply", Actions, "Run when a new instance starts."),
    key("on_stack", Actions, "Run for each stack after the first, with `stacks` raised."),
    key("on_tick", Actions, "Run each period."),
    key("on_expire", Actions, "Run when its duration runs out."),
    key("on_remove", Actions, "Run when it is removed early, but not by death."),
    key("on_overflow", Actions, "Run when it is applied at its stack limit."),
    key("modifiers", Tables(&MODIFIER), "Changes to its bearer's attributes while it lasts."),
    key("tags", Names, "What the effect is, for `dispel` and `immune_to`.").defining(&[Noun::Tag]),
    key("grants", Names, "Tags that its bearer holds while it lasts.").defining(&[Noun::Tag]),
    key("requires", Names, "Tags that the target must all hold when it is applied.")
        .naming(&[Noun::Tag]),
    key("blocked_by", Names, "It is refused if the target holds any of these tags.")
        .naming(&[Noun::Tag]),
    key("paused_by", Names, "Tags that switch off its modifiers, grants and ticks.")
        .naming(&[Noun::Tag]),
    key("while", Formula, "It is paused whenever this is 0."),
    key("immune_to", Names, "Refuses new effects whose tags or grants match any of these.")
        .naming(&[Noun::Tag]),
    key("abilities", Names, "Abilities that its bearer has while it lasts.")
        .naming(&[Noun::Ability]),
    key("stacking", Table(&STACKING), "Makes further applications add stacks to one instance."),
    key("triggers", Tables(&TRIGGER), "Actions run when something happens to its bearer."),
    key("absorb", Table(&ABSORB), "Gives each instance a shield of its own."),
    key("survives_death", Flag, "Whether it outlasts death. Unless given, only if infinite."),
    key("visible", Word(&AUDIENCES), "Which clients are told of it, besides its bearer's."),
    key("saved", Flag, "Whether saves keep it. In format 2, if it survives death."),
]);

const MODIFIER: Shape = shape(&[
    key("attribute", Name, "The attribute that it changes.").naming(&[Noun::Attribute]),
    key("op", Word(&MODIFIER_OPS), "Its place in (base + A) * M / D * C + F, or `override`."),
    key("value", Formula, "Reads of the source are taken once; reads of the bearer are live."),
    key("group", Name, "Within a group, only the modifier furthest from neutral counts.")
        .defining(&[Noun::Group]),
    key("channel", Formula, "0 to 9. Each channel works on the result of the one before it."),
]);

const STACKING: Shape = shape(&[
    key("limit", Count, "The most stacks. Unlimited unless given."),
    key("per", Word(&PER_SOURCE), "One instance for the target (the default), or for each source."),
    key("duration", Word(&STACK_DURATIONS), "What reapplying does to the time left."),
    key("period", Word(&RESTARTS_PERIOD), "What reapplying does to the next tick."),
    key("expire", Word(&EXPIRES_SINGLY), "How many stacks go when the duration runs out."),
]);

const ABSORB: Shape = shape(&[
    key("amount", Formula, "How much it can absorb, worked out at each application."),
    key("types", Names, "The damage types that it absorbs. All unless given.")
        .naming(&[Noun::DamageType]),
    key("order", Formula, "A number. Shields wear from the lowest, and 0 is the default."),
]);

const TRIGGER: Shape = shape(&[
    key("event", Word(&EVENTS), "What sets it off."),
    key("type", Names, "It fires only for a hit with one of these damage types.")
        .naming(&[Noun::DamageType]),
    key("resource", Names, "It fires only for one of these resources.").naming(&[Noun::Resource]),
    key("tags", Names, "It fires only if the ability or effect concerned has one of these tags.")
        .naming(&[Noun::Tag]),
    key("periodic", Flag, "It fires only for what a tick caused, or only for what none did."),
    key("cooldown", TIME, "How long it rests after firing."),
    key("if", Formula, "It fires only if this is not 0."),
    key("do", Actions, "The bearer is the source, and the other party the target."),
]);

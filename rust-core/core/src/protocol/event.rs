//! What happened. Events are plain values, polled in order; the core never calls back.

use serde::{Deserialize, Serialize};
use tribunal_rules::{
    AbilityId, ArchetypeId, AttributeId, CommandId, DamageTypeId, EffectId, Id, Num, PayloadId,
    PickupId, PointId, ResourceId, RollId, Rules, TagId, Time, VariantId,
};

use crate::{
    Activation, Aim, EffectInstance, Entity, HostId, Impact, Outcome, Payload, Pickup, Point,
    Reason, Refusal, Skipped, Target, Ticket,
};

/// Numbers an entity's intents from 1. In an event, 0 means that no intent was behind it.
pub type IntentNumber = u32;

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// When, on the server's clock.
    pub time: Time,
    /// To whom; `None` for what concerns no character.
    pub entity: Option<Entity>,
    /// What.
    pub kind: EventKind,
}

/// What [`Peer::poll_events`](crate::Peer::poll_events) gives. Those that are not taken are lost.
#[derive(Debug)]
pub struct PolledEvents<'a>(pub(crate) std::vec::Drain<'a, Event>);

impl Iterator for PolledEvents<'_> {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        self.0.next()
    }
}

/// Who and what is behind a change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cause {
    /// The instigator.
    pub source: Option<Entity>,
    /// The engine's object that did it. Clients are not told.
    pub causer: HostId,
    /// The effect whose action it was.
    pub effect: Option<EffectId>,
    /// The ability that set it going.
    pub ability: Option<AbilityId>,
}

/// The rolls that came up for one hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<RollId>", into = "Vec<RollId>")]
pub struct Rolls(pub(crate) u32);

impl From<Vec<RollId>> for Rolls {
    fn from(rolls: Vec<RollId>) -> Self {
        let bit = |roll: &RollId| 1_u32.checked_shl(roll.index() as u32).unwrap_or(0);
        Self(rolls.iter().map(bit).fold(0, |all, bit| all | bit))
    }
}

impl From<Rolls> for Vec<RollId> {
    fn from(rolls: Rolls) -> Self {
        (0..u32::BITS as u16).map(RollId::at).filter(|roll| rolls.has(*roll)).collect()
    }
}

impl Rolls {
    /// Whether this one came up.
    #[inline]
    pub fn has(self, roll: RollId) -> bool {
        self.0.checked_shr(roll.index() as u32).is_some_and(|bits| bits & 1 == 1)
    }

    /// One bit for each roll, by its index.
    pub fn bits(self) -> u32 {
        self.0
    }
}

/// One hit's way through the damage path. Clients are told `cause`, `damage_type`, `rolls`,
/// `absorbed` and `lost`; there `raw` and `dealt` are the sum of the last two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Damage {
    /// Who and what did it.
    pub cause: Cause,
    /// Its type. The sum of [several parts](EventKind::DamagePart) has none.
    pub damage_type: Option<DamageTypeId>,
    /// The rolls that came up.
    pub rolls: Rolls,
    /// The amount asked for.
    pub raw: Num,
    /// After the type's formula, `damage_scale` and what triggers prevented.
    pub dealt: Num,
    /// What shields took.
    pub absorbed: Num,
    /// The vital resource really lost.
    pub lost: Num,
}

/// How an activation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// Its time ran out, it was released, or its upkeep ran dry.
    Completed,
    /// By request, by another's `cancels`, or by being revoked.
    Canceled,
    /// By request, `interrupted_by`, death or the loss of the avatar.
    Interrupted,
    /// By request, the timeout, or the loss of its target.
    Failed,
}

/// Something was dropped or went wrong, and play went on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A formula divided by zero.
    #[error("a formula divided by zero, which gives 0")]
    DividedByZero,
    /// A chain of actions went too deep.
    #[error("a chain of actions went deeper than 16; the rest of it was dropped")]
    ChainTooDeep,
    /// One request or timer set off too much.
    #[error("one request or timer set off more than 1,000 actions; the rest were dropped")]
    TooManyActions,
    /// An entity is full of effects.
    #[error("an entity holds 256 effect instances; another was dropped")]
    TooManyEffects,
    /// Events were not polled, and this many were lost.
    #[error("{0} events were dropped because the queue was full; poll events every frame")]
    EventsDropped(u64),
    /// A replica could not apply state, because what goes with it has not come.
    #[error("replicated state could not be applied in time")]
    HeldTooLong,
    /// A replica was sent only part of a character.
    #[error(
        "a character's view was cut, so some of it is unknown here and it is not predicted; \
         the server's host must enable pages"
    )]
    ViewCut,
    /// An ability ended while a list of its actions ran, and this one of them did not run.
    #[error("an ability ended while its actions ran, so its `{}` was skipped", .0.verb())]
    ActionSkipped(Skipped),
    /// Modifiers that code passed turn this effect's `while` on and off, so it stays paused.
    #[error("an effect stays paused, because modifiers passed by code turn its `while` on and off")]
    EffectFlickers(EffectId),
}

impl Warning {
    /// Its message, with the names of what it is about.
    pub(crate) fn describe(self, rules: &Rules) -> String {
        match self {
            Self::ActionSkipped(skipped) => skipped.describe(rules),
            Self::EffectFlickers(effect) => format!("{}: {self}", rules.name(effect)),
            _ => self.to_string(),
        }
    }
}

macro_rules! declare {
    ($(
        $(#[doc = $doc:literal])* $name:ident
        $({ $($field:ident: $type:ty => $slot:ident $(($($flag:ident)?))?),* })?
        $(($whole:ident: $whole_type:ty => $function:ident()))?
        = $code:literal $(, $counted:literal)?;
    )*) => {
        /// The kinds of event. Those marked *server* never come from a [`Replica`](crate::Replica).
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "each variant's comment covers its fields")]
        pub enum EventKind {$(
            $(#[doc = $doc])*
            // Only for a variant with fields, which the repetition must mention.
            $(#[non_exhaustive] #[cfg_attr(false, fields($($field),*))])?
            $name $({ $($field: $type),* })? $(($whole_type))?,
        )*}

        /// The kind of an event, without its particulars. Numbers are fixed for ever, and never
        /// reused.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        #[repr(u8)]
        pub enum EventType {
            $(#[doc = concat!("[`EventKind::", stringify!($name), "`].")] $name = $code,)*
        }

        impl EventType {
            /// Every type, by number.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The type of an event of this kind.
            #[inline]
            pub fn of(kind: &EventKind) -> Self {
                match kind {
                    $(EventKind::$name { .. } => Self::$name,)*
                }
            }

            /// Its number, from 1 to 255.
            #[inline]
            pub fn code(self) -> u8 {
                self as u8
            }
        }
    };
}

crate::event_table!(declare);

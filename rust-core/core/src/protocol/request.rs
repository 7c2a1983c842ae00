//! What server code may ask of a world. Each request gets exactly one outcome.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use tribunal_rules::{
    AbilityId, ActionId, ArchetypeId, AttributeId, BaseOp, DamageTypeId, EffectId, InputId,
    ModifierOp, Num, ParamId, PayloadId, PickupId, PointId, ResourceId, TagId, TargetPart, Time,
    VariantId, WorldValueId, ZoneId,
};

use crate::{
    Activation, Aim, Claim, EffectInstance, Entity, Handle, HostId, Impact, Interact, Payload,
    Pickup, PlaceTarget, Point, Refusal, Target,
};

/// How a request turned out.
pub type Outcome = Result<Done, Refusal>;

/// A request's "yes".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[repr(C)]
pub struct Done {
    /// What it made: an entity, pickup, lasting effect, activation or payload. An activation that
    /// waits in its `buffer` has none yet.
    pub handle: Option<Handle>,
    /// A trigger called it off, so that an action's `then` is skipped.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_called_off: bool,
    /// The vital resource lost to damage, the amount restored or drained, or the stacks removed.
    pub amount: Num,
}

impl Done {
    pub(crate) const CALLED_OFF: Self =
        Self { handle: None, amount: Num::ZERO, is_called_off: true };

    /// What it made, if that is a `T`.
    pub fn made<T: TryFrom<Handle>>(self) -> Option<T> {
        self.handle?.cast()
    }

    /// What the host is given. It is copied a field at a time: one wide copy of fields that have just
    /// been written makes the processor wait, and the flag stands between the others to prevent one.
    #[inline(always)]
    pub(crate) fn for_host(outcome: &Outcome) -> Outcome {
        #[cold]
        #[inline(never)]
        fn whole(outcome: &Outcome) -> Outcome {
            *outcome
        }
        match *outcome {
            Ok(Self { handle, is_called_off: false, amount }) => {
                Ok(Self { handle, is_called_off: false, amount })
            }
            _ => whole(outcome),
        }
    }

    pub(crate) fn with_handle(handle: impl Into<Handle>) -> Self {
        Self { handle: Some(handle.into()), ..Self::default() }
    }

    pub(crate) fn with_amount(amount: Num) -> Self {
        Self { amount, ..Self::default() }
    }
}

/// Names a queued request in its [`RequestDone`](crate::EventKind::RequestDone) event.
pub type Ticket = u64;

macro_rules! declare {
    (Request: $($rows:tt)*) => { declare!("One thing to do.", Request: $($rows)*); };
    (Action: $($rows:tt)*) => {
        declare!("The actions of the rules, with their amounts worked out.", Action: $($rows)*);
    };
    (TargetChange: $($rows:tt)*) => {
        declare!("What only the server may change about a target.", TargetChange: $($rows)*);
    };
    ($about:literal, $enum:ident: $(
        $(#[doc = $doc:literal])* $name:ident($($field:ident: $type:ty $(=> $slot:ident)?),*);
    )*) => {
        #[doc = $about]
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        // A tag of its own, where the compiler would hide one in a field that it must then decode.
        #[repr(u8)]
        pub enum $enum {
            $($(#[doc = $doc])* $name($($type),*),)*
        }
    };
}

crate::request_table!(variants => declare);
crate::action_table!(variants => declare);
crate::target_change_table!(variants => declare);

macro_rules! into_request {
    ($($name:ident),*) => {$(
        impl From<$name> for Request {
            #[inline]
            fn from(request: $name) -> Self {
                Self::$name(request)
            }
        }
    )*};
}

into_request!(Spawn, Act, Activate, Hit, Place, Collect, PlaceTarget);

/// The numbers that formulas read as `param.X`.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Params(SmallVec<[(ParamId, Num); 2]>);

impl Clone for Params {
    /// Nearly always of none, which the derived form is slow to notice.
    #[inline]
    fn clone(&self) -> Self {
        if self.0.is_empty() { Self::NONE } else { Self(SmallVec::from_slice(&self.0)) }
    }
}

impl Params {
    const NONE: Self = Self(SmallVec::new_const());

    /// Sets one, replacing any earlier value.
    pub fn set(&mut self, param: ParamId, value: impl Into<Num>) {
        match self.0.iter_mut().find(|(known, _)| *known == param) {
            Some((_, old)) => *old = value.into(),
            None => self.0.push((param, value.into())),
        }
    }

    #[inline]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.0.clear();
        if !other.0.is_empty() {
            self.0.extend_from_slice(&other.0);
        }
    }

    /// Every one that is set.
    #[inline]
    pub fn all(&self) -> &[(ParamId, Num)] {
        &self.0
    }
}

impl FromIterator<(ParamId, Num)> for Params {
    fn from_iter<T: IntoIterator<Item = (ParamId, Num)>>(pairs: T) -> Self {
        let mut params = Self::default();
        pairs.into_iter().for_each(|(param, value)| params.set(param, value));
        params
    }
}

/// See [`Request::Spawn`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spawn {
    /// Where its values come from.
    pub archetype: ArchetypeId,
    /// 1 unless changed; never negative.
    pub level: Num,
    /// 0 is none: nobody's ally and everybody's enemy.
    pub team: u32,
    /// Where it stands.
    pub at: Point,
    /// What it belongs to: a player state, or the enemy itself.
    pub owner: HostId,
    /// Its body: a pawn.
    pub avatar: HostId,
    /// Base values that replace the archetype's for this first life.
    pub attributes: Vec<(AttributeId, Num)>,
    /// Likewise for resources, which are cut at their maximum: [`Num::MAX`] fills one. An optional
    /// resource that the archetype lacks is added.
    pub resources: Vec<(ResourceId, Num)>,
    /// Who gets its kills and assists, and is `summoner` to its actions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub summoner: Option<Entity>,
}

impl Spawn {
    /// A level 1 character of no team, at the origin.
    pub fn new(archetype: ArchetypeId) -> Self {
        Self {
            archetype,
            level: Num::ONE,
            team: 0,
            at: Point::default(),
            owner: 0,
            avatar: 0,
            attributes: Vec::new(),
            resources: Vec::new(),
            summoner: None,
        }
    }
}

/// See [`Request::Act`]. It takes the same path as an action in the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Act {
    /// What to do.
    pub action: Action,
    /// To whom.
    pub target: Entity,
    /// The instigator. Under an activation it is that activation's owner.
    pub source: Option<Entity>,
    /// The weapon, projectile or hazard.
    pub causer: HostId,
    /// Acts under this activation, with its rank and parameters; refused once it has ended.
    pub activation: Option<Activation>,
    /// Makes a (source, target, id) count once within 10 s.
    pub hit_id: Option<u64>,
    /// For the formulas that it sets off.
    pub params: Params,
    /// For the hits and cues that it brings on its target.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub impact: Option<Box<Impact>>,
}

impl Act {
    /// An action on `target`, by nobody.
    #[inline]
    pub fn new(action: Action, target: Entity) -> Self {
        let (source, activation, hit_id, params) = (None, None, None, Params::NONE);
        Self { action, target, source, causer: 0, activation, hit_id, params, impact: None }
    }

    /// The same, with an instigator.
    #[inline]
    #[must_use]
    pub fn by(self, source: Entity) -> Self {
        Self { source: Some(source), ..self }
    }

    /// The same, with an impact.
    #[must_use]
    pub fn with_impact(self, impact: Impact) -> Self {
        Self { impact: Some(Box::new(impact)), ..self }
    }
}

/// A list that needs no allocation while it is short. Collect it from an iterator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SmallList<T>(SmallVec<[T; 2]>);

impl<T> FromIterator<T> for SmallList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

impl<T> std::ops::Deref for SmallList<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

/// A modifier that code passes with [`Action::ApplyWith`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Modifier {
    /// What it changes.
    pub attribute: AttributeId,
    /// How.
    pub op: ModifierOp,
    /// By how much.
    pub value: Num,
}

impl Modifier {
    /// A modifier in no group.
    pub fn new(attribute: AttributeId, op: ModifierOp, value: impl Into<Num>) -> Self {
        Self { attribute, op, value: value.into() }
    }
}

/// See [`Action::Remove`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Removal {
    /// The effect.
    pub effect: EffectId,
    /// At most this many stacks, oldest instance first.
    pub stacks: Option<u32>,
    /// Only what the action's source applied.
    pub from_source: bool,
}

impl Removal {
    /// Every instance and stack.
    pub fn new(effect: EffectId) -> Self {
        Self { effect, stacks: None, from_source: false }
    }
}

/// An ability, by name or by its `input`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Choice {
    /// This ability.
    Ability(AbilityId),
    /// To start, the first eligible ability with this input; to end, the active ones.
    Input(InputId),
}

impl From<AbilityId> for Choice {
    fn from(ability: AbilityId) -> Self {
        Self::Ability(ability)
    }
}

impl From<InputId> for Choice {
    fn from(input: InputId) -> Self {
        Self::Input(input)
    }
}

/// See [`Request::Activate`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Activate {
    /// Whose ability.
    pub entity: Entity,
    /// Which.
    pub choice: Choice,
    /// At what.
    pub aim: Aim,
    /// For its formulas.
    pub params: Params,
}

impl Activate {
    /// An activation with no aim.
    pub fn new(entity: Entity, choice: impl Into<Choice>) -> Self {
        Self { entity, choice: choice.into(), aim: Aim::None, params: Params::NONE }
    }

    /// The same, aimed.
    #[inline]
    #[must_use]
    pub fn at(self, aim: Aim) -> Self {
        Self { aim, ..self }
    }
}

/// A way to end an activation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stop {
    /// Lets go of a held ability, which follows its `on_release`, or completes a `"host"` one. A
    /// timed one runs on. A client's release never ends a `"host"` ability.
    Release,
    /// Ends it as canceled.
    Cancel,
    /// Ends it as interrupted.
    Interrupt,
    /// Ends it as failed, as when its montage did not start.
    Fail,
}

/// See [`Request::Hit`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// What hits.
    pub with: Weapon,
    /// Who is hit.
    pub target: Entity,
    /// The engine's object for it.
    pub causer: HostId,
    /// For its formulas, on top of those of the activation or launch.
    pub params: Params,
    /// For the hits and cues that it brings on its target.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub impact: Option<Box<Impact>>,
}

impl Hit {
    /// A hit with no parameters.
    pub fn new(with: Weapon, target: Entity) -> Self {
        Self { with, target, causer: 0, params: Params::default(), impact: None }
    }

    /// The same, with an impact.
    #[must_use]
    pub fn with_impact(self, impact: Impact) -> Self {
        Self { impact: Some(Box::new(impact)), ..self }
    }
}

/// What takes a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Weapon {
    /// The open windows of this entity's ability.
    Ability(Entity, AbilityId),
    /// The open windows of this activation.
    Activation(Activation),
    /// This payload.
    Payload(Payload),
    /// The oldest payload of this kind that this entity launched and that is still in flight.
    Launched(Entity, PayloadId),
}

/// See [`Request::Place`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// Its definition.
    pub pickup: PickupId,
    /// The engine's object for it, which is the causer of what it does.
    pub host: HostId,
}

impl Place {
    /// A pickup with no engine object.
    pub fn new(pickup: PickupId) -> Self {
        Self { pickup, host: 0 }
    }
}

/// See [`Request::Collect`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collect {
    /// What.
    pub pickup: Pickup,
    /// Who takes it.
    pub by: Entity,
    /// For its formulas.
    pub params: Params,
}

impl Collect {
    /// A collection with no parameters.
    pub fn new(pickup: Pickup, by: Entity) -> Self {
        Self { pickup, by, params: Params::default() }
    }
}

/// A character's stay in a zone or an aura. Stays that differ in any field do not touch each
/// other's effects; entering twice is entering once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Visit {
    /// Who.
    pub entity: Entity,
    /// Its definition.
    pub zone: ZoneId,
    /// Whose aura it is.
    pub source: Option<Entity>,
    /// The engine's object for the volume.
    pub area: HostId,
}

impl Visit {
    /// A stay in a zone that is nobody's.
    pub fn new(entity: Entity, zone: ZoneId) -> Self {
        Self { entity, zone, source: None, area: 0 }
    }
}

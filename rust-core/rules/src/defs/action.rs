//! Actions, as they stand in effects, abilities, payloads and pickups.

use serde::{Deserialize, Serialize};

use super::TargetVerb;
use crate::formula::{Formula, Party, Span};
use crate::{
    AbilityId, ActionId, AttributeId, DamageTypeId, EffectId, ParamId, PayloadId, ResourceId, TagId,
};

#[derive(Clone, Debug, Hash)]
pub struct ActionDef {
    pub verb: Verb,
    /// Which key says what it does; see [`verb_key`].
    pub key: u8,
    pub on: Party,
    /// The source of what it does. Its own formulas do not follow this.
    pub by: Party,
    /// `if`.
    pub condition: Option<Formula>,
    pub chance: Option<Formula>,
    /// Parameters for what this action sets off, on top of those it inherits.
    pub params: Vec<(ParamId, Formula)>,
    pub then: Vec<ActionDef>,
    /// Derived: it is what game code could ask for, with no `if`, `chance`, `by`, `params` or `then`.
    pub is_bare: bool,
}

impl ActionDef {
    /// Works out [`Self::is_bare`].
    pub(crate) fn compiled(self) -> Self {
        let is_action = match self.verb {
            Verb::Cue(_, None) => matches!(self.on, Party::Source | Party::Target),
            Verb::Cue(..) | Verb::Let(_) | Verb::Perform(_) | Verb::Target(_) => false,
            Verb::Prevent(_) | Verb::Negate => false,
            _ => true,
        };
        let has_keys =
            self.condition.is_some() || self.chance.is_some() || self.by != Party::Source;
        let is_bare = is_action && !has_keys && self.params.is_empty() && self.then.is_empty();
        Self { is_bare, ..self }
    }

    /// Whether it does more than play cues, once its `if` has passed. A `chance` that fails counts,
    /// or a player could cancel and roll again.
    pub fn acts(&self) -> bool {
        let itself = match self.verb {
            Verb::Cue(..) | Verb::Let(_) => false,
            Verb::Perform(entry) => entry.always_acts,
            _ => true,
        };
        itself || self.then.iter().any(Self::always_acts)
    }

    /// Whether it acts, and has no `if`.
    pub fn always_acts(&self) -> bool {
        self.condition.is_none() && self.acts()
    }

    /// Whether it rests on an `if` that it acts.
    pub fn may_act(&self) -> bool {
        let entry_may = matches!(self.verb, Verb::Perform(entry) if entry.may_act);
        !self.always_acts() && (self.acts() || entry_may || self.then.iter().any(Self::may_act))
    }

    /// Whether it, or what follows from it at once, acts on the target.
    pub fn needs_target(&self) -> bool {
        let itself = match self.verb {
            Verb::Let(_) => false,
            Verb::Perform(entry) => entry.needs_target,
            _ => true,
        };
        (itself && self.on == Party::Target) || self.then.iter().any(Self::needs_target)
    }

    pub fn is_revival(&self) -> bool {
        matches!(self.verb, Verb::Revive(_) | Verb::Perform(Performed { revives: true, .. }))
    }

    pub fn revives_target(&self) -> bool {
        (self.is_revival() && self.on == Party::Target)
            || self.then.iter().any(Self::revives_target)
    }
}

/// The key that [`ActionDef::key`] stands for, such as `damage`.
pub fn verb_key(key: u8) -> &'static str {
    crate::load::keys::every_verb().nth(key.into()).map_or("?", |shape| shape.keys[0].name)
}

/// An entry of `[actions]`, with what holds of any of its actions.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Performed {
    pub action: ActionId,
    pub always_acts: bool,
    pub may_act: bool,
    pub needs_target: bool,
    pub revives: bool,
    /// How many entries lead one to the next from here, this one included.
    pub nesting: u8,
}

#[derive(Clone, Debug, Hash)]
#[repr(u8)]
pub enum Verb {
    Damage {
        amount: Formula,
        damage_type: Option<DamageTypeId>,
    },
    /// One hit of several types, each listed once.
    DamageParts(Vec<(DamageTypeId, Formula)>),
    /// Only in a trigger that comes before a hit or a restore. What it took is the next
    /// `Var::Local` of its `then`.
    Prevent(Formula),
    /// Only in a trigger that comes first.
    Negate,
    Restore {
        resource: ResourceId,
        amount: Formula,
        overfill: bool,
    },
    Drain {
        resource: ResourceId,
        amount: Formula,
    },
    /// All or nothing. Each resource is listed once.
    Spend(Vec<(ResourceId, Formula)>),
    Apply(EffectId),
    Remove {
        effect: EffectId,
        stacks: Option<Formula>,
        from_source: bool,
    },
    Dispel(TagId),
    ChangeBase {
        attribute: AttributeId,
        op: BaseOp,
        value: Formula,
    },
    /// With its magnitude, if it has one.
    Cue(TagId, Option<Formula>),
    SetLevel(Formula),
    Grant {
        ability: AbilityId,
        rank: Option<Formula>,
    },
    Revoke(AbilityId),
    Revive(Formula),
    Launch(PayloadId),
    /// Its `on` is the entry's target, and may be absent.
    Perform(Performed),
    ReduceCooldown {
        ability: AbilityId,
        amount: Span,
    },
    /// Away from its source.
    Knockback {
        distance: Formula,
        duration: Span,
    },
    /// Becomes the next `Var::Local` for the rest of its list, nested lists included. It has no
    /// `on`, `if`, `chance`, `params` or `then`.
    Let(Formula),
    /// Only in the lists of a target's command.
    Target(TargetVerb),
}

impl Verb {
    /// Its own formulas. What it sets off in turn is followed in `load/derive/needs.rs`.
    pub(crate) fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Damage { amount: value, .. }
            | Self::Restore { amount: value, .. }
            | Self::Drain { amount: value, .. }
            | Self::ChangeBase { value, .. }
            | Self::SetLevel(value)
            | Self::Revive(value)
            | Self::Prevent(value)
            | Self::Let(value) => vec![value],
            Self::Remove { stacks: value, .. }
            | Self::Grant { rank: value, .. }
            | Self::Cue(_, value) => value.iter().collect(),
            Self::DamageParts(parts) => parts.iter().map(|(_, amount)| amount).collect(),
            Self::Spend(costs) => costs.iter().map(|(_, amount)| amount).collect(),
            Self::Knockback { distance, duration } => {
                duration.formula().into_iter().chain([distance]).collect()
            }
            Self::ReduceCooldown { amount, .. } => amount.formula().into_iter().collect(),
            Self::Apply(_)
            | Self::Launch(_)
            | Self::Perform(_)
            | Self::Dispel(_)
            | Self::Revoke(_)
            | Self::Negate
            | Self::Target(_) => Vec::new(),
        }
    }
}

/// How `change_base` combines its value with an attribute's base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BaseOp {
    /// The base plus the value.
    Add,
    /// The base times the value.
    Multiply,
    /// The value.
    Override,
}

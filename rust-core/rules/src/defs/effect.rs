//! Effects.

use serde::{Deserialize, Serialize};

use super::{ActionDef, Needs, TriggerDef};
use crate::formula::{Formula, Span};
use crate::{AbilityId, AttributeId, DamageTypeId, GroupId, Num, TagId, Time};

/// The highest channel of a modifier.
pub const LAST_CHANNEL: u8 = 9;

#[derive(Clone, Debug, Default, Hash)]
pub struct EffectDef {
    pub duration: EffectDuration,
    pub period: Option<Span>,
    pub tick_on_apply: bool,
    pub on_apply: Vec<ActionDef>,
    pub on_stack: Vec<ActionDef>,
    pub on_tick: Vec<ActionDef>,
    pub on_expire: Vec<ActionDef>,
    pub on_remove: Vec<ActionDef>,
    pub on_overflow: Vec<ActionDef>,
    pub modifiers: Vec<ModifierDef>,
    pub tags: Vec<TagId>,
    pub grants: Vec<TagId>,
    pub requires: Vec<TagId>,
    pub blocked_by: Vec<TagId>,
    pub paused_by: Vec<TagId>,
    /// `while`.
    pub sustained_by: Option<Formula>,
    pub immune_to: Vec<TagId>,
    pub abilities: Vec<AbilityId>,
    pub stacking: Option<Stacking>,
    pub triggers: Vec<TriggerDef>,
    pub absorb: Option<AbsorbDef>,
    pub survives_death: bool,
    pub visible: Audience,
    /// Never for an instant one.
    pub saved: bool,
    /// Derived.
    pub needs: Needs,
    /// Derived: the nodes of the live graph that an instance bears on, in order. They are its
    /// `while`, what it modifies, and what reads its stacks or its shield.
    pub nodes: Vec<u32>,
    /// Derived: the same, if all are sums, and its coming and going touch nothing else.
    pub sums: Option<Vec<Sum>>,
    /// Derived: each modifier's attribute, with its number if it only adds that.
    pub additions: Vec<(AttributeId, Option<Num>)>,
    /// Derived: the node of its `while`.
    pub node: Option<u32>,
    /// Derived: whether it grants tags, or can be paused by them.
    pub touches_tags: bool,
    /// Derived: its duration and period, unless one is a formula. What it lacks is `NEVER`.
    pub timing: Option<(Time, Time)>,
    /// Derived: it lasts, does not stack, reads nothing of its source, and no trigger can come before it.
    pub begins_at_once: bool,
    /// Derived: whether a tag or an immunity can refuse it.
    pub is_gated: bool,
    /// Derived: whether a live formula of its own reads `allied()`.
    pub follows_teams: bool,
}

/// An attribute that has no formula of its own, and that nothing live reads.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Sum {
    pub attribute: AttributeId,
    pub min: Num,
    pub max: Num,
}

/// Which clients are told of an effect's instances. Ordered from the fewest to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Audience {
    /// Its bearer's.
    #[default]
    Owner,
    /// Its source's too.
    Source,
    All,
}

#[derive(Clone, Debug, Default, Hash)]
pub enum EffectDuration {
    #[default]
    Instant,
    For(Span),
    Infinite,
}

#[derive(Clone, Debug, Hash)]
pub struct ModifierDef {
    pub attribute: AttributeId,
    pub op: ModifierOp,
    pub value: Formula,
    pub group: Option<GroupId>,
    pub channel: u8,
}

/// A modifier's place in `(base + A) * M / D * C + F`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ModifierOp {
    /// Sums into A.
    Add,
    /// Its distance from 1 sums into M.
    MultiplyAdditive,
    /// Its distance from 1 sums into D.
    DivideAdditive,
    /// Compounds into C.
    Multiply,
    /// Sums into F.
    AddFinal,
    /// Replaces the result; the newest wins.
    Override,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Stacking {
    pub limit: Option<u32>,
    /// `per = "source"`.
    pub per_source: bool,
    pub duration: StackDuration,
    /// `period = "restart"`.
    pub restarts_period: bool,
    /// `expire = "one"`.
    pub expires_singly: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum StackDuration {
    #[default]
    Refresh,
    Keep,
    Extend,
}

/// The shield that each instance of an effect has.
#[derive(Clone, Debug, Hash)]
pub struct AbsorbDef {
    pub amount: Formula,
    /// `None` is every type.
    pub types: Option<Vec<DamageTypeId>>,
    pub order: Num,
}

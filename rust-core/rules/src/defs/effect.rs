//! Effects.

use serde::{Deserialize, Serialize};

use super::{ActionDef, Needs, TriggerDef, TriggerEvent, TriggerEvents};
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
    /// Derived: the nodes of the live graph that an instance bears on, which are its `while`, what
    /// it modifies, and what reads its stacks or its shield. The first 64 are bits.
    pub first_nodes: u64,
    /// Derived: the others.
    pub nodes: Vec<u32>,
    /// Derived: the node of its `while`.
    pub node: Option<u32>,
    /// Derived: whether it grants tags, or can be paused by them.
    pub touches_tags: bool,
    /// Derived: its duration and period, unless one is a formula. What it lacks is `NEVER`.
    pub timing: Option<(Time, Time)>,
    /// Derived: it lasts, does not stack, and no trigger can come before it.
    pub begins_at_once: bool,
    /// Derived: whether a tag or an immunity can refuse it.
    pub is_gated: bool,
    /// Derived: whether a live formula of its own reads `allied()`.
    pub follows_teams: bool,
}

impl EffectDef {
    /// Works out what an application can never need.
    pub(crate) fn compile(&mut self, triggers: TriggerEvents) {
        let fixed = |span: Option<&Span>| match span {
            None => Some(Time::NEVER),
            Some(Span::Fixed(time)) => Some(Time::MILLISECOND.max(*time)),
            Some(Span::Seconds(_)) => None,
        };
        let lasts = if let EffectDuration::For(span) = &self.duration { Some(span) } else { None };
        self.timing = fixed(lasts).zip(fixed(self.period.as_ref()));
        let is_instant = matches!(self.duration, EffectDuration::Instant);
        self.begins_at_once =
            !is_instant && self.stacking.is_none() && !triggers.has(TriggerEvent::BeforeEffect);
        let (first, later) = self.nodes.iter().partition::<Vec<u32>, _>(|node| **node < u64::BITS);
        self.first_nodes = first.iter().fold(0, |all, node| all | 1 << node);
        self.nodes = later;
        self.touches_tags = !self.grants.is_empty() || !self.paused_by.is_empty();
        let gates = [&self.requires, &self.blocked_by, &self.tags, &self.grants];
        self.is_gated = gates.iter().any(|tags| !tags.is_empty());
    }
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

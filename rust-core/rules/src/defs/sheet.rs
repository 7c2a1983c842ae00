//! What a character is made of: attributes, resources and archetypes.

use super::ActionDef;
use crate::formula::{Formula, Span};
use crate::{AbilityId, AttributeId, EffectId, ResourceId};

/// Who is told a value. Ordered from the fewest to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Visibility {
    /// The server alone.
    Server,
    /// The server and the client that controls the entity.
    #[default]
    Owner,
    /// Every client.
    All,
}

/// What an attribute's base value outlasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lifetime {
    #[default]
    Life,
    Session,
    Saved,
}

/// What a character is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Goes on to respawn after death.
    Player,
    /// Goes on to loot and removal.
    #[default]
    Enemy,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct AttributeDef {
    pub derived: Option<Formula>,
    pub min: Option<Formula>,
    pub max: Option<Formula>,
    pub lifetime: Lifetime,
    /// An attribute that is, by itself, a resource's `max` is at least as visible as the resource.
    pub visible: Visibility,
    /// Derived: its place in [`LiveGraph::nodes`].
    pub node: u32,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct ResourceDef {
    pub max: Formula,
    pub optional: bool,
    pub regen: Option<Formula>,
    pub regen_delay: Span,
    /// Never for the vital resource.
    pub decay: Option<Formula>,
    pub decay_delay: Span,
    pub saved: bool,
    /// `on_max_change = "keep_fraction"`.
    pub keeps_fraction: bool,
    /// `All` for the vital resource.
    pub visible: Visibility,
    /// The bearer is the target, and bare; whoever caused the loss is the source. Needs no
    /// parameters.
    pub on_empty: Vec<ActionDef>,
    /// Likewise.
    pub on_full: Vec<ActionDef>,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct ArchetypeDef {
    pub kind: Kind,
    /// Every attribute it has that is not derived, with `default`s filled in. Each comes after the
    /// ones its formula reads, directly or through derived attributes. None reads a resource.
    pub attributes: Vec<(AttributeId, Formula)>,
    /// Every resource it has; `None` is `"max"`. Each comes after the resources its formula and
    /// its maximum read.
    pub resources: Vec<(ResourceId, Option<Formula>)>,
    pub abilities: Vec<AbilityId>,
    /// None of them needs parameters.
    pub effects: Vec<EffectId>,
    pub respawn: Option<RespawnDef>,
    /// Enemies only: the time from death to the removal event; 5 s unless given.
    pub remove_after: Span,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct RespawnDef {
    pub after: Span,
    pub on_request: bool,
}

/// A value that is kept up to date as what it reads changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Live {
    /// From its `derived`, `min` and `max`, and every modifier to it in the rules. Of a modifier's
    /// value, only reads of the target count.
    Attribute(AttributeId),
    /// A resource's `max`. Whatever reads the resource depends on this node.
    Maximum(ResourceId),
    /// A resource's `regen` and `decay`, if it has either. Nothing depends on this node.
    Regen(ResourceId),
    /// An effect's `while`, if it has one. The attributes that it modifies depend on this node.
    While(EffectId),
}

#[derive(Clone, Debug, Hash)]
pub struct LiveNode {
    pub value: Live,
    /// The nodes that read this one directly. All come later.
    pub dependents: Vec<u32>,
    /// The least visibility among the attributes and resources it reads directly; `All` if none.
    pub inputs_visible: Visibility,
    /// Whether it reads a resource, directly or through attributes.
    pub follows_resource: bool,
}

/// The order in which live values are recomputed.
#[derive(Clone, Debug, Default, Hash)]
pub struct LiveGraph {
    /// Each after all that it reads.
    pub nodes: Vec<LiveNode>,
    /// The nodes that read a resource, which every discrete change recomputes.
    pub resource_readers: Vec<u32>,
    /// The resources that a node reads, or that a variant or a command under way is tested on.
    pub watched: Vec<ResourceId>,
    /// The nodes of regeneration and decay, which the dead lack.
    pub rates: Vec<u32>,
    /// The nodes that use `has` or `has_exact`.
    pub tag_readers: Vec<u32>,
    /// Whether any effect follows teams.
    pub follows_teams: bool,
}

//! What is read of a target, and of its prompt, at one moment.

use std::collections::{BTreeMap, BTreeSet};

use tribunal_core::{
    CommandId, Entity, Focus, Num, Peer, PointId, Reason, Target, TargetPart, Time, VariantId,
};

/// What everybody may know of a target.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TargetReading {
    /// The variant that each point shows.
    pub variants: BTreeMap<PointId, VariantId>,
    /// How many are using each point.
    pub interactors: BTreeMap<PointId, usize>,
    /// The parts that are disabled for all.
    pub disabled: BTreeSet<TargetPart>,
    /// When each running cooldown for all ends.
    pub cooldowns: BTreeMap<TargetPart, Time>,
}

/// One command of a prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineReading {
    /// Which.
    pub command: CommandId,
    /// Why it is unavailable.
    pub refusal: Option<Reason>,
    /// The same, for the player.
    pub failure_text: String,
    /// What is left of its cooldown, the character's own included.
    pub cooldown_left: Time,
    /// From 0 to 1.
    pub progress: Num,
    /// How many are at it.
    pub participants: usize,
}

impl TargetReading {
    /// A target as `peer` has it; `None` if the handle is stale.
    pub fn of(peer: &dyn Peer, target: Target) -> Option<Self> {
        let info = peer.interactions().target(target).ok()?;
        Some(Self {
            variants: info.points.iter().map(|it| (it.point, it.variant)).collect(),
            interactors: info.points.iter().map(|it| (it.point, it.interactors.len())).collect(),
            disabled: info.disabled.into_iter().collect(),
            cooldowns: info.cooldowns.into_iter().collect(),
        })
    }
}

impl LineReading {
    /// The whole prompt as `peer` has it; empty if a handle is stale or there is no such point.
    pub fn all(peer: &dyn Peer, entity: Entity, focus: Focus) -> Vec<Self> {
        let prompt = peer.interactions().prompt(entity, focus, None, 0, 0);
        let lines = prompt.into_iter().flat_map(|prompt| prompt.lines).map(|line| Self {
            command: line.press.command,
            refusal: line.refusal.map(|refusal| refusal.reason),
            failure_text: line.failure_text,
            cooldown_left: line.cooldown_left,
            progress: line.progress,
            participants: line.participants.len(),
        });
        lines.collect()
    }
}

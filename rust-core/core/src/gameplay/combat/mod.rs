//! What a character remembers of others: its summoner, its attackers, and their activations.

mod credit;
mod spared;
pub(crate) mod view;

use std::sync::Arc;

pub(crate) use credit::{Credit, forget_attackers, has_credit, note_hurt};
use serde::{Deserialize, Serialize};
pub(crate) use spared::is_spared;
use tribunal_rules::Num;

use crate::gameplay::effect::Applied;
use crate::limits::{MAX_ACTIVATIONS_MET, MAX_ATTACKERS};
use crate::sim::lazy::empty_by_default;
use crate::{Activation, Entity};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Combat {
    summoner: Option<Entity>,
    /// Those who have hurt it in this life, the latest last.
    attackers: Vec<credit::Attacker>,
    /// The activations that have acted on it, the latest last, and whether it is spared by each.
    met: Vec<(Activation, bool)>,
    /// On a replica, the total of its shields.
    #[serde(skip)]
    told_shield: Num,
    /// On the client that controls it, its effects on others that are visible to their source.
    #[serde(skip)]
    pub(crate) applied: Option<Arc<Applied>>,
}

empty_by_default!(Combat);

impl Combat {
    pub(crate) fn summoned_by(summoner: Entity) -> Self {
        Self { summoner: Some(summoner), ..Self::default() }
    }

    #[inline]
    pub(crate) fn summoner(&self) -> Option<Entity> {
        self.summoner
    }

    pub(crate) fn told_shield(&self) -> Num {
        self.told_shield
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.attackers.len() <= MAX_ATTACKERS && self.met.len() <= MAX_ACTIVATIONS_MET
    }
}

//! The latest hits in a world, for inspecting a character.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tribunal_rules::Time;

use crate::limits::RECENT_HITS;
use crate::stored::Fit;
use crate::{Damage, Entity};

/// Oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RecentHits(VecDeque<(Entity, Time, Damage)>);

impl RecentHits {
    #[inline]
    pub(super) fn add(&mut self, target: Entity, time: Time, damage: Damage) {
        if self.0.len() >= RECENT_HITS {
            self.0.pop_front();
        }
        self.0.push_back((target, time, damage));
    }

    pub(crate) fn last_on(&self, entity: Entity) -> Option<(Time, Damage)> {
        self.0.iter().rfind(|(target, ..)| *target == entity).map(|(_, time, hit)| (*time, *hit))
    }

    pub(crate) fn fit(&mut self, fit: &Fit<'_>) {
        self.0.retain(|hit| fit.knows(hit));
    }
}

//! A pickup is collected at most once each time that it is there.

use std::collections::BTreeMap;

use tribunal_core::{EventKind, Id, Pickup, Time};

use super::{Checker, Verdict, demand};
use crate::Observation;

#[derive(Default)]
pub struct Pickups {
    /// When each that has been collected comes back.
    away: BTreeMap<Pickup, Time>,
}

impl Checker for Pickups {
    fn check(&mut self, seen: &Observation) -> Verdict {
        for event in &seen.events {
            match event.kind {
                EventKind::Collected { kind, pickup, .. } => {
                    let delay = seen.game.design.pickups[kind.index()].unwrap_or(Time::NEVER);
                    let was_away = self.away.insert(pickup, event.time + delay).is_some();
                    demand!(!was_away, "{pickup} was collected while it was away");
                }
                EventKind::PickupChanged { pickup, available: true, .. } => {
                    let due = self.away.remove(&pickup);
                    demand!(due.is_none_or(|due| due == event.time), "{pickup} was due at {due:?}");
                }
                _ => {}
            }
        }
        for info in &seen.scene.pickups {
            demand!(info.available != self.away.contains_key(&info.pickup), "events deny {info:?}");
        }
        Ok(())
    }
}

//! Whatever starts ends exactly once.

use std::collections::{BTreeMap, BTreeSet};

use tribunal_core::{Activation, Entity, EventKind, Target};

use super::{Checker, Verdict, demand};
use crate::Observation;

#[derive(Default)]
pub struct Activations {
    started: BTreeSet<Activation>,
    open: BTreeSet<Activation>,
}

impl Checker for Activations {
    fn check(&mut self, seen: &Observation) -> Verdict {
        for event in &seen.events {
            match event.kind {
                EventKind::Activated { activation, .. } => {
                    demand!(self.started.insert(activation), "{activation} started twice");
                    self.open.insert(activation);
                }
                EventKind::Ended { activation, .. } => {
                    demand!(
                        self.open.remove(&activation),
                        "{activation} ended, but was not active"
                    );
                }
                _ => {}
            }
        }
        let mut active = BTreeSet::new();
        for (entity, character) in &seen.scene.characters {
            demand!(
                character.is_alive() || character.activations.is_empty(),
                "{entity} acts, dead"
            );
            active.extend(character.activations.iter().map(|it| it.activation));
        }
        demand!(active == self.open, "{active:?} are active, and events say {:?}", self.open);
        Ok(())
    }
}

#[derive(Default)]
pub struct Interactions {
    open: BTreeMap<Entity, Target>,
}

impl Checker for Interactions {
    fn check(&mut self, seen: &Observation) -> Verdict {
        for event in &seen.events {
            match (event.kind, event.entity) {
                (EventKind::InteractionStarted { target, .. }, Some(entity)) => {
                    demand!(self.open.insert(entity, target).is_none(), "{entity} began a second");
                }
                (EventKind::InteractionEnded { target, .. }, Some(entity)) => {
                    let open = self.open.remove(&entity);
                    demand!(
                        open == Some(target),
                        "{entity} ended at {target}, and was at {open:?}"
                    );
                }
                _ => {}
            }
        }
        let under_way = seen.scene.characters.iter().filter_map(|(entity, character)| {
            Some((*entity, character.interaction.filter(|it| it.ending.is_none())?.target))
        });
        let under_way: BTreeMap<_, _> = under_way.collect();
        demand!(under_way == self.open, "{under_way:?} are busy, and events say {:?}", self.open);
        Ok(())
    }
}

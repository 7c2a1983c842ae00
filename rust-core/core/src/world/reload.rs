//! New rules for a live world. It is a snapshot under the old ones, restored under the new.

use std::collections::BTreeMap;

use tracing::{info, info_span};
use tribunal_rules::{AbilityId, ArchetypeId, Id, Rules};

use super::World;
use super::rearranged::is_rearranged;
use super::record::nothing;
use crate::gameplay::attribute::SharedValues;
use crate::gameplay::life::ArchetypeGrants;
use crate::gameplay::schedule::{finish, work};
use crate::gameplay::{ability, interaction, life};
use crate::persist::character::Before;
use crate::persist::recording::Input;
use crate::sim::notes::Notes;
use crate::sim::pass::Query;
use crate::{Activation, Entity, Mismatches, Peer, Stop, StoredError};

const DESPAWNED: &str = "is not in the rules, and the entity is despawned";
const REARRANGED: &str = "has its entries, windows or phases in another order now, or another \
                          kind of duration, and is interrupted";
const DISCONNECTED: &str = "is dropped: its client must load the new rules and connect again";

impl World {
    /// Swaps the rules. State carries over by name, and what cannot is reported.
    ///
    /// Handles stay valid, but ids are now those of `rules`: look them up again. Unless the rules
    /// compile to the same as before, every connection is dropped, since a client predicts with
    /// its own copy of them. An error is a bug in Tribunal, and leaves the old rules running.
    pub fn reload(&mut self, rules: Rules) -> Result<Mismatches, StoredError> {
        let input = || Input::Reload(rules.sources().clone());
        let _span = info_span!("reload").entered();
        let mismatches = self.recorded(input, |it| it.swap_rules(rules.clone()), nothing)?;
        info!(mismatches = mismatches.len(), "the rules are swapped");
        Ok(mismatches)
    }

    fn swap_rules(&mut self, rules: Rules) -> Result<Mismatches, StoredError> {
        if rules.tables().hash == self.sim.rules.tables().hash {
            self.sim.rules = rules;
            return Ok(Mismatches::default());
        }
        let recorder = self.recorder.take();
        let mut old = self.clone();
        self.recorder = recorder;
        let dropped = old.disconnect_all();
        let (mut new, mut report) = old.under(rules)?;
        new.keep_history(self.history_capacity());
        for connection in dropped {
            report.add(None, "connection", &connection.to_string(), DISCONNECTED);
        }
        *self = Self { recorder: self.recorder.take(), ..new };
        Ok(report)
    }

    pub(crate) fn disconnect_all(&mut self) -> Vec<crate::Connection> {
        let all = self.connections.all();
        for connection in &all {
            self.connections.disconnect(&mut self.sim.pass(), *connection).ok();
        }
        all
    }

    /// This world under other rules, connections and all.
    pub(crate) fn under(mut self, rules: Rules) -> Result<(Self, Mismatches), StoredError> {
        let mut report = self.despawn_strangers(&rules);
        let (old, state) = (&self.sim.rules, &self.sim.state);
        let query = Query { rules: old.tables(), state, notes: &Notes::default() };
        let remember = |(entity, character)| {
            (
                entity,
                ArchetypeGrants::of(query, entity, old, &rules),
                Before::of(old, entity, character, state.now),
            )
        };
        let characters: Vec<_> = state.characters.iter().map(remember).collect();

        let stranded = self.stranded_under(&rules);
        let (mut new, dropped) = Self::decode(&self.encode(), rules.clone())?;
        report.extend(dropped);
        work(&mut new.sim.pass(), |p| {
            for (entity, grants, _) in &characters {
                life::follow_values(p, *entity, grants);
            }
            for (owner, activation, id) in stranded {
                if ability::stop_activation(p, activation, Stop::Interrupt).is_ok() {
                    report.add(Some(owner), AbilityId::KIND, rules.name(id), REARRANGED);
                }
            }
            interaction::follow_rules(p, old, &rules);
            for (entity, grants, progress) in &characters {
                life::follow_archetype(p, *entity, grants);
                progress.follow_rules(p, &rules, *entity);
                finish(p);
            }
        });
        new.replicator.resume_from(&self.replicator);
        new.replicator.resend_all(&mut new.sim);
        Ok((new, report))
    }

    /// The activations that cannot go on under `rules`, each with its owner and its id there.
    fn stranded_under(&self, rules: &Rules) -> Vec<(Entity, Activation, AbilityId)> {
        let (old, state, mut judged) = (&self.sim.rules, &self.sim.state, BTreeMap::new());
        let mut stranded = Vec::new();
        for (owner, character) in state.characters.iter() {
            for start in character.abilities.active() {
                let rearranged = judged.entry(start.ability).or_insert_with(|| {
                    let id = rules.find(old.name(start.ability));
                    id.filter(|id| is_rearranged((old, start.ability), (rules, *id)))
                });
                let activation = state.held_by(owner, start.serial);
                stranded.extend(rearranged.map(|id| (owner, activation, id)));
            }
        }
        stranded
    }

    /// Removes those whose archetype `rules` lack, while the old rules can still see them out.
    fn despawn_strangers(&mut self, rules: &Rules) -> Mismatches {
        let (old, mut report) = (self.sim.rules.clone(), Mismatches::default());
        for entity in self.entities() {
            let name = old.name(self.sim.state[entity].archetype);
            if rules.find::<ArchetypeId>(name).is_none() {
                report.add(Some(entity), ArchetypeId::KIND, name, DESPAWNED);
                work(&mut self.sim.pass(), |p| life::despawn(p, entity)).ok();
            }
        }
        self.replicator.note_removed(&self.sim.state);
        life::free_removed(&mut self.sim.pass());
        SharedValues::prune(&mut self.sim.state);
        report
    }
}

//! Decides what each message from the server means, given those that came before it.

use tribunal_rules::Time;

use super::activations::{AnnouncedList, Emitter};
use super::predictor::Predictor;
use super::{Replica, diff, replace};
use crate::gameplay::interaction::view::{interactor, target};
use crate::gameplay::life::LifeState;
use crate::gameplay::pickup::PlacedPickup;
use crate::gameplay::{attribute, life};
use crate::limits::HOLD_TIMEOUT;
use crate::net::connections::MAX_GAP;
use crate::net::view::{Content, Notices, Version, character};
use crate::protocol::handle::Typed;
use crate::sim::Sim;
use crate::sim::notes::Notes;
use crate::sim::pass::Query;
use crate::sim::state::Character;
use crate::{Entity, EventKind, Pickup, Reason, Role, Target, Warning};

/// Messages of cues that wait for their entity's first view.
const MAX_HELD_CUES: usize = 256;

/// Characters that lost their slot and wait for their last view.
const MAX_DISPLACED: usize = 256;

/// Orders the views of one slot. In one round, its old occupant goes before its new one comes.
pub(super) type ViewOrder = (Version, bool);

/// What cannot be applied yet, each with the local time since which it has waited.
#[derive(Clone, Debug, Default)]
pub(super) struct Deferred {
    /// A public view of the controlled entity, ahead of the owner's view that goes with it.
    public: Option<(Time, Version, Box<Character>)>,
    cues: Vec<(Time, Entity, Notices)>,
    /// Those whose last view was overtaken by their successor's. It may yet tell of a death.
    displaced: Vec<(Entity, LifeState)>,
}

impl Replica {
    pub(super) fn take(&mut self, version: Version, content: Content) {
        match content {
            Content::Character(entity, character) => {
                self.take_character(version, entity, character)
            }
            Content::Page(page) => self.take_completed(page.entity, page.role),
            Content::Paged(view) => self.take_paged(version, view),
            Content::CharacterGone(entity, last) => self.take_removal(version, entity, &last),
            Content::Pickup(pickup, placed) => self.take_pickup(version, pickup, placed),
            Content::Target(subject, told) => {
                self.take_target(version, subject, told.map(|told| *told));
            }
            Content::Cues(entity, notices) => {
                if self.cues.hear(entity, version) && self.held.cues.len() < MAX_HELD_CUES {
                    self.held.cues.push((self.clock.local(), entity, notices));
                    self.release_cues();
                }
            }
        }
    }

    /// The time to give the deaths that a view tells of. A long frame of its own makes none old.
    pub(super) fn news_time(&self, version: Version) -> Time {
        if version.time + HOLD_TIMEOUT < self.last_frame {
            version.time
        } else {
            self.sim.state.now
        }
    }

    pub(super) fn take_character(
        &mut self,
        version: Version,
        entity: Entity,
        character: Box<Character>,
    ) {
        let known = self.sim.state.characters.get(entity).map(|known| known.role);
        // The latest public view of one who is relevant again may be older than an owner's view.
        let is_awaited = self.forgotten.get(&entity.index()) == Some(&entity);
        let ranks = if is_awaited { &self.public_ranks } else { &self.ranks };
        let applied = ranks.get(&entity.index()).copied();
        if character.role == Role::Observer {
            let latest = self.public_ranks.entry(entity.index()).or_default();
            *latest = (version, true).max(*latest);
        }
        // The same round again is news to a replica that has forgotten it, or has only seen less.
        let tells_more =
            known.is_none_or(|known| (known, character.role) == (Role::Observer, Role::Owner));
        if Some((version, true)) < applied || (Some((version, true)) == applied && !tells_more) {
            return self.tell_late_death(version, entity, &character.life_state);
        }
        let predictor =
            self.predictor.as_ref().map(|predictor| (predictor.entity, predictor.since));
        match (character.role, predictor) {
            (Role::Owner, Some((other, since))) if other != entity && version < since => {}
            (Role::Observer, Some((own, _))) if own == entity => {
                self.hold_public(version, character)
            }
            _ => self.show(version, entity, *character),
        }
        self.release_cues();
    }

    /// A host that destroys its object at once sends no removal, so a death's view may be the last.
    fn tell_late_death(&mut self, version: Version, entity: Entity, last: &LifeState) {
        let now = self.news_time(version);
        let is_news = |(it, known): &&mut (Entity, LifeState)| {
            *it == entity && known.tally().deaths < last.tally().deaths
        };
        if let Some((_, known)) = self.held.displaced.iter_mut().find(is_news) {
            let changes = life::view::changes(&std::mem::replace(known, last.clone()), last);
            changes.for_each(|kind| self.sim.out.emit(now, Some(entity), kind));
        }
    }

    fn hold_public(&mut self, version: Version, character: Box<Character>) {
        let held = &mut self.held.public;
        if held.as_ref().is_none_or(|(_, other, _)| *other < version) {
            let since = held.as_ref().map_or(self.clock.local(), |(since, ..)| *since);
            *held = Some((since, version, character));
        }
    }

    /// Makes a view the character's, and tells what that changes.
    fn show(&mut self, version: Version, entity: Entity, mut character: Character) {
        self.add_applied(entity, &mut character);
        let occupant = self.sim.state.characters.at(entity.index()).map(|(known, _)| known);
        if let Some(other) = occupant.filter(|known| *known != entity) {
            self.displace(other);
        }
        self.forgotten.remove(&entity.index());
        // A slot has no rank before its first view, nor after a seek.
        let unranked = self.ranks.insert(entity.index(), (version, true)).is_none();
        let baseline = unranked || occupant != Some(entity);
        let takes_control = character.role == Role::Owner && self.controlled() != Some(entity);
        if takes_control {
            self.step_down();
            // A number that is used twice would have the server turn the second intent away.
            let reach = character.inbox.arrived().0.saturating_add(MAX_GAP / 2);
            let last = self.last_intents.remove(&entity.index());
            let last = last.filter(|(of, number)| *of == entity && *number <= reach);
            let latest = last.map_or(0, |(_, number)| number);
            self.predictor = Some(Predictor::new(&self.sim.state, entity, version, latest));
        }
        let (now, archetype) = (self.sim.state.now, character.archetype);
        let news_time = self.news_time(version);
        let applied = self.applied();
        let shown = self.shown.entry(entity).or_default();
        if baseline {
            *shown = AnnouncedList::default();
            self.sim.out.emit(now, Some(entity), EventKind::Ready { archetype });
        }
        let was_cut = self.sim.state.characters.get(entity).is_some_and(|known| known.is_partial());
        if character.is_partial() && !was_cut {
            self.sim.out.emit(now, Some(entity), EventKind::Warning(Warning::ViewCut));
        }
        if baseline || takes_control {
            shown.absorb(&character.abilities, baseline);
        }
        if let Some(predictor) =
            self.predictor.as_mut().filter(|predictor| predictor.entity == entity)
        {
            predictor.confirm(&mut self.clock, character, version.time);
            self.held.public.take_if(|(_, held, _)| *held <= version);
            if let Some((since, ..)) = &mut self.held.public {
                *since = self.clock.local();
            }
            self.sync_clock();
            self.follow_applied(applied.filter(|_| !baseline));
            self.predict(baseline);
        } else if let Some(old) = put(&mut self.sim, entity, character).filter(|_| !baseline) {
            let state = &self.sim.state;
            let mut emitter = Emitter { state, out: &mut self.sim.out, entity };
            diff::announce(
                self.sim.rules.tables(),
                &mut emitter,
                shown,
                (&old, news_time),
                &state[entity],
            );
        }
        if takes_control {
            self.sim.out.emit(now, Some(entity), EventKind::Controlled);
        }
    }

    /// Gives up control, and goes on seeing the character as anyone else does.
    pub(super) fn step_down(&mut self) {
        let Some(predictor) = self.predictor.as_ref() else { return };
        let (entity, rules) = (predictor.entity, self.sim.rules.tables());
        let public =
            self.held.public.take().map(|(_, version, held)| (version, held)).or_else(|| {
                let (version, _) = *self.ranks.get(&entity.index())?;
                let query = Query { rules, state: &predictor.confirmed, notes: &Notes::default() };
                Some((version, character::as_observed(query, entity, version.time)?))
            });
        self.drop_predictor(Reason::NotAuthority);
        match public {
            Some((version, character)) => self.show(version, entity, *character),
            None => self.drop_character(entity),
        }
    }

    fn drop_predictor(&mut self, why: Reason) {
        let applied = self.applied();
        let Some(predictor) = self.predictor.take() else { return };
        self.follow_applied(applied);
        let entity = predictor.entity;
        self.last_intents.insert(entity.index(), (entity, predictor.latest));
        let mut emitter = Emitter { state: &self.sim.state, out: &mut self.sim.out, entity };
        predictor.give_up(&mut emitter, self.shown.entry(entity).or_default(), why);
        self.held.public = None;
        self.outgoing.clear();
        self.clock.lose_control();
        self.cues.change_predictor();
    }

    fn take_removal(&mut self, version: Version, entity: Entity, last: &LifeState) {
        let displaced = self.held.displaced.extract_if(.., |(it, _)| *it == entity).next();
        let now = self.news_time(version);
        let rank = self.ranks.entry(entity.index()).or_default();
        let is_newest = (version, false) >= *rank;
        let characters = &self.sim.state.characters;
        let present = characters.get(entity).filter(|_| is_newest).map(|known| &known.life_state);
        if let Some(known) = present.or(displaced.as_ref().map(|(_, life_state)| life_state)) {
            let changes = life::view::changes(known, last);
            changes.for_each(|kind| self.sim.out.emit(now, Some(entity), kind));
        }
        if !is_newest {
            return;
        }
        *rank = (version, false);
        self.pages.remove(entity);
        self.forgotten.remove(&entity.index());
        match characters.at(entity.index()) {
            Some((occupant, _)) if occupant == entity => self.drop_character(occupant),
            Some((occupant, _)) => self.displace(occupant),
            None => {}
        }
    }

    /// Drops a character because a later one has been seen in its slot.
    fn displace(&mut self, entity: Entity) {
        self.tell_waiting_death(entity);
        let displaced = &mut self.held.displaced;
        displaced.retain(|(other, _)| *other != entity);
        if displaced.len() == MAX_DISPLACED {
            displaced.remove(0);
        }
        displaced.push((entity, self.sim.state[entity].life_state.clone()));
        self.drop_character(entity);
    }

    pub(super) fn drop_character(&mut self, entity: Entity) {
        if self.sim.state.characters.get(entity).is_none() {
            return;
        }
        if self.controlled() == Some(entity) {
            self.drop_predictor(Reason::StaleHandle);
        }
        let mut emitter = Emitter { state: &self.sim.state, out: &mut self.sim.out, entity };
        self.shown.remove(&entity).unwrap_or_default().close(&mut emitter);
        let state = emitter.state;
        let tell = |kind| emitter.tell(state.now, kind);
        interactor::changes(&state[entity].interactor, &Default::default(), tell);
        emitter.tell(state.now, EventKind::Despawned);
        life::set_hosts(&mut self.sim.state, entity, [0, 0]);
        self.sim.state.characters.mirror(entity, None);
    }

    fn take_pickup(&mut self, version: Version, pickup: Pickup, placed: Option<PlacedPickup>) {
        let new_rank = (version, placed.is_some());
        let rank = self.pickup_ranks.entry(pickup.index()).or_default();
        if new_rank >= *rank {
            *rank = new_rank;
            self.replace_pickup(pickup, placed);
        }
    }

    fn take_target(&mut self, version: Version, subject: Target, told: Option<target::TargetView>) {
        let rank = (version, told.is_some());
        if self.target_ranks.get(&subject.index()).is_none_or(|applied| rank >= *applied) {
            let baseline = self.target_ranks.insert(subject.index(), rank).is_none();
            target::replace(&mut self.sim.state, &mut self.sim.out, subject, told, baseline);
        }
    }

    /// Sets or empties a pickup's slot, and tells what that changes.
    pub(super) fn replace_pickup(&mut self, pickup: Pickup, placed: Option<PlacedPickup>) {
        let (now, pickups) = (self.sim.state.now, &mut self.sim.state.pickups);
        let old = pickups.at(pickup.index()).map(|(known, placed)| placed.info(known));
        let new = placed.as_ref().map(|placed| placed.info(pickup));
        pickups.mirror(pickup, placed);
        let (old, new) = (old.filter(|it| it.available), new.filter(|it| it.available));
        // One that was collected and has come back since the last view went away in between.
        let identity = |info: crate::PickupInfo| (info.pickup, info.collections);
        if old.map(identity) != new.map(identity) {
            for (info, available) in
                old.map(|it| (it, false)).into_iter().chain(new.map(|it| (it, true)))
            {
                let (kind, pickup) = (info.kind, info.pickup);
                self.sim.out.emit(now, None, EventKind::PickupChanged { kind, pickup, available });
            }
        }
    }

    fn release_cues(&mut self) {
        let (controlled, characters) = (self.controlled(), &self.sim.state.characters);
        for (_, on, notices) in self.held.cues.extract_if(.., |it| characters.get(it.1).is_some()) {
            notices
                .into_iter()
                .for_each(|it| self.cues.play(&mut self.sim.out, controlled, on, it));
        }
    }

    /// Stops waiting for what has not come in time, and says so.
    pub(super) fn expire_held(&mut self) {
        let (local, now) = (self.clock.local(), self.sim.state.now);
        let is_late = |since: Time| since + HOLD_TIMEOUT <= local;
        let warning = EventKind::Warning(Warning::HeldTooLong);
        if self.held.cues.extract_if(.., |(since, ..)| is_late(*since)).count() > 0 {
            self.sim.out.emit(now, None, warning);
        }
        // The owner's view changes whenever the public one does, so this client has lost control.
        if self.held.public.as_ref().is_some_and(|(since, ..)| is_late(*since)) {
            self.sim.out.emit(now, self.controlled(), warning);
            self.step_down();
        }
    }
}

/// Stores a character that is not predicted, and gives the account that it replaces.
fn put(sim: &mut Sim, entity: Entity, character: Character) -> Option<Character> {
    let old = replace(&mut sim.state, entity, character);
    attribute::view::share(sim.rules.tables(), &mut sim.state, entity);
    old
}

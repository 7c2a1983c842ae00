//! Turns what one machine saw into its part of the page.

mod lines;
mod spans;

use std::collections::{BTreeMap, BTreeSet};

use tribunal_core::{Act, Action, Entity, Handle, Request, Time};

use super::data::{At, Data, Lane, Machine, Place, note};
use super::draft::{Draft, Scene};
use super::requests::{self, Pending};
use super::watch::{Key, Watch};

/// However short the frames, a character that nothing has happened to is read only this often.
const READING_INTERVAL: f64 = 0.015;

#[derive(Default)]
pub struct Chart {
    machine: Machine,
    /// Those that are there now, by this machine's handles.
    watches: BTreeMap<Handle, Watch>,
    /// Those that the current step concerns.
    touched: BTreeSet<Handle>,
    pub pending: Pending,
    at: At,
    /// When every character is to be read again.
    next_reading: f64,
    /// Added to the machine's clock, so that the page's runs on when a restore turns that back.
    pub shift: Time,
}

/// A chart, with what it is drawn from and into.
pub struct Pen<'a> {
    pub chart: &'a mut Chart,
    pub draft: &'a mut Draft,
    pub scene: &'a Scene<'a>,
}

impl Chart {
    pub fn new(client: usize) -> Self {
        Self { machine: Machine { client, ..Machine::default() }, ..Self::default() }
    }

    pub fn on_page(&self, time: Time) -> f64 {
        crate::seconds(time + self.shift)
    }

    /// Moves the clock on, and never back.
    pub fn tick(&mut self, time: Time) {
        let time = self.on_page(time);
        if time > self.at.0 {
            self.at = At(time, 0);
        }
    }

    /// Starts a step, which is a place that the reader can stop at within an instant.
    pub fn step(&mut self) {
        self.at.1 += 1;
    }

    pub fn touch(&mut self, handle: Handle) {
        let at = self.at;
        if let Some(watch) = self.watches.get_mut(&handle) {
            // One reading stands for a whole step, from its first change in its last instant.
            watch.changed = watch.changed.filter(|earlier| earlier.0 == at.0).or(Some(at));
            self.touched.insert(handle);
        }
    }

    /// Takes note of a request that was carried out, which may change more than its events tell.
    pub fn carry_out(&mut self, request: &Request) {
        let Some(subject) = requests::parties(request).0 else { return };
        match request {
            Request::Act(Act { action: Action::ApplyWith(..), .. }) | Request::Unpark(..) => {
                self.reread(subject);
            }
            _ => self.touch(subject),
        }
    }

    /// As [`Self::touch`], with every attribute explained afresh.
    pub fn reread(&mut self, handle: Handle) {
        self.touch(handle);
        self.watches.get_mut(&handle).into_iter().for_each(|watch| watch.sheet.forget());
    }

    /// Sees everybody off, since nothing that was known of the machine still holds.
    pub fn break_off(&mut self) {
        self.step();
        let present: Vec<_> = self.watches.keys().copied().collect();
        present.into_iter().for_each(|handle| self.see_off(handle));
        self.pending = Pending::default();
    }

    /// A step of its own for the failure at this place in the page's list.
    pub fn fail(&mut self, draft: &mut Draft, place: usize, subject: Option<Place>) {
        self.step();
        let Data { failures, words, .. } = &mut draft.data;
        let (kind, text) = (words.add("failures"), words.add(&failures[place].text));
        failures[place].line = Some(self.machine.log.len());
        self.machine.log.push((self.at.0, self.at.1, kind, subject, None, text, None));
    }

    fn see_off(&mut self, handle: Handle) {
        if let Some(watch) = self.watches.remove(&handle) {
            self.machine.subjects.insert(watch.place, watch.leave(self.at));
        }
    }

    pub fn finish(mut self) -> Machine {
        self.machine.subjects.extend(self.watches.into_values().map(|it| (it.place, it.subject)));
        self.machine
    }
}

impl Pen<'_> {
    /// Takes over whatever is under way.
    pub fn begin(&mut self) {
        let peer = self.scene.peer;
        let targets = peer.interactions().targets().into_iter().map(Handle::from);
        let all = peer.entities().into_iter().map(Handle::from).chain(targets);
        all.for_each(|handle| self.welcome(handle));
        self.read(true);
    }

    fn welcome(&mut self, handle: Handle) {
        if self.chart.watches.contains_key(&handle) {
            return;
        }
        let (peer, rules) = (self.scene.peer, self.scene.rules());
        let character = handle.cast().and_then(|it| peer.entity(it).ok());
        let target = handle.cast().and_then(|it| peer.interactions().target(it).ok());
        let (kind, is_alive) = match (character, target) {
            (Some(it), _) => (rules.name(it.archetype()), it.is_alive()),
            (_, Some(it)) => (rules.name(it.kind), true),
            _ => return,
        };
        let Some(place) = self.draft.place(self.scene, handle) else { return };
        kind.clone_into(&mut self.draft.data.cast[place].kind);
        let mut subject = self.chart.machine.subjects.remove(&place).unwrap_or_default();
        note(&mut subject.life, self.chart.at, if is_alive { "alive" } else { "dead" });
        self.chart.watches.insert(handle, Watch::of(place, subject, self.chart.at));
        self.chart.touched.insert(handle);
    }

    /// Reads those whom the step has touched, and everybody if that is due or `all` is set.
    pub fn read(&mut self, all: bool) {
        let mut wanted = std::mem::take(&mut self.chart.touched);
        if all || self.chart.at.0 >= self.chart.next_reading {
            self.chart.next_reading = self.chart.at.0 + READING_INTERVAL;
            wanted.extend(self.chart.watches.keys().filter(|it| it.cast::<Entity>().is_some()));
        }
        let peer = self.scene.peer;
        for handle in wanted {
            if let Some(entity) = handle.cast() {
                self.catch_up(entity);
            }
            let Some(watch) = self.chart.watches.get_mut(&handle) else { continue };
            if let Some(Ok(character)) = handle.cast().map(|it| peer.entity(it)) {
                watch.read_character(self.draft, self.scene, self.chart.at, character);
            } else if let Some(Ok(target)) = handle.cast().map(|it| peer.interactions().target(it))
            {
                watch.read_target(self.draft, self.scene, &target);
            }
        }
    }

    /// No event tells what is under way when a character is first seen, or when a client gains or
    /// loses its control.
    fn catch_up(&mut self, entity: Entity) {
        let peer = self.scene.peer;
        let watch = self.chart.watches.get_mut(&entity.into());
        let Some((watch, it)) = watch.zip(peer.entity(entity).ok()) else { return };
        if watch.role.replace(it.role()) == Some(it.role()) {
            return;
        }
        let at = self.chart.at;
        watch.changed = watch.changed.or(Some(at));
        watch.close_all(at, |key| match key {
            Key::Of(Lane::Effects, open) => it.effects().any(|it| open == it.instance.into()),
            _ => true,
        });
        let is_new = |lane, handle| !watch.is_open(Key::Of(lane, handle));
        let activations: Vec<_> =
            it.activations().filter(|it| is_new(Lane::Abilities, it.activation.into())).collect();
        let effects: Vec<_> =
            it.effects().filter(|it| is_new(Lane::Effects, it.instance.into())).collect();
        let hold = peer.interactions().latest(entity);
        let hold =
            hold.filter(|it| it.ending.is_none() && is_new(Lane::Interactions, it.target.into()));
        for it in activations {
            self.open_activation(entity, (it.ability, it.activation), false);
        }
        for it in effects {
            self.open_effect(entity, (it.effect, it.instance), it.stacks);
        }
        if let Some(hold) = hold {
            self.open_hold(entity, hold.target, hold.command);
        }
    }
}

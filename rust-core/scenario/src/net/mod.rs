//! A network that behaves as Unreal's does, on a virtual clock and a seeded generator.
//!
//! A view is a replicated property: only its latest value is sent, and a lost one is made good.
//! Intents are reliable and keep their order. Cues are sent once. A [`Session`](crate::Session)
//! drives it, unless its host has clients of its own.

mod client;
mod conditions;
mod link;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub use client::{Client, intent_of};
pub use conditions::{Conditions, MAX_CLIENTS};
use link::{Link, Stream, TrackedPacket};
use tribunal_core::{Channel, Entity, Focus, Handle, Reason, Replica, Request, Rules, Time};

use crate::walls::Walls;
use crate::{
    Answer, Clients, Happening, HostError, HostResult, LineReading, Namer, Server, Sighting,
};

/// How often the server sends what has changed, whatever the length of a frame: 100 Hz.
pub(crate) const TICK: Time = Time::from_millis(10);

/// The runner's own clients of one world, and what is under way between them and it.
pub struct Network {
    conditions: Conditions,
    rules: Rules,
    seed: u64,
    /// The time of the last exchange.
    now: Time,
    clients: BTreeMap<usize, Client>,
    joins: u64,
    /// The latest view on each stream, which late joiners get too.
    views: BTreeMap<Stream, Rc<TrackedPacket>>,
    deaths: BTreeMap<Handle, u32>,
    /// Those that have had pages, so that a view which arrived may never have been applied.
    paged: BTreeSet<Handle>,
    pub(crate) walls: Walls,
}

impl Network {
    pub(crate) fn new(conditions: Conditions, rules: Rules, seed: u64) -> Self {
        let (now, clients, joins, views, deaths, paged, walls) = Default::default();
        Self { conditions, rules, seed, now, clients, joins, views, deaths, paged, walls }
    }

    /// A connected client.
    pub fn client(&mut self, number: usize) -> HostResult<&mut Client> {
        self.clients.get_mut(&number).ok_or_else(|| not_connected(number))
    }

    pub(crate) fn clients(&mut self) -> impl Iterator<Item = (usize, &mut Client)> {
        self.clients.iter_mut().map(|(number, client)| (*number, client))
    }

    /// The mean, as an engine would measure it.
    pub(crate) fn round_trip(&self) -> Time {
        self.conditions.latency + self.conditions.jitter
    }

    pub(crate) fn note_death(&mut self, entity: Entity) {
        *self.deaths.entry(entity.into()).or_default() += 1;
    }

    /// Takes what has changed on the server.
    fn collect(&mut self, server: &mut dyn Server) -> HostResult<()> {
        while let Some(packet) = server.poll_update()? {
            if packet.page != 0 {
                self.paged.insert(packet.subject);
            }
            let deaths = self.deaths.get(&packet.subject).copied().unwrap_or(0);
            let parcel = Rc::new(TrackedPacket { packet, deaths });
            let (stream, is_view) = (parcel.stream(), parcel.packet.channel != Channel::Cues);
            for client in self.clients.values_mut().filter(|client| client.is_sent(stream)) {
                if is_view {
                    client.link.mark_stale(stream)
                } else {
                    client.link.send_down(self.now, &parcel)
                }
            }
            if is_view {
                self.views.insert(stream, parcel);
            }
        }
        Ok(())
    }

    /// Sends views, and plays a frame of each client with all that arrives by `due`. Gives their
    /// events.
    fn play_clients(&mut self, due: Time, name: Namer<'_>) -> HostResult<Vec<(usize, Happening)>> {
        let mut events = Vec::new();
        for (number, client) in &mut self.clients {
            for stream in client.link.take_stale() {
                if let Some(view) = self.views.get(&stream).filter(|_| client.is_sent(stream)) {
                    client.link.send_down(self.now, view);
                }
            }
            events.extend(client.play(self.now, due, name)?.into_iter().map(|it| (*number, it)));
        }
        Ok(events)
    }
}

/// The network, plugged into its server.
pub(crate) struct Served<'a> {
    pub network: &'a mut Network,
    pub server: &'a mut dyn Server,
}

impl Clients for Served<'_> {
    fn join(&mut self, number: usize) -> HostResult<()> {
        let network = &mut *self.network;
        let replica = Replica::new(network.rules.clone());
        self.server.enable_pages()?;
        let connection = self.server.connect(&replica.hello())?;
        network.joins += 1;
        let mut link = Link::new(network.conditions, network.seed ^ network.joins.rotate_right(16));
        network.views.keys().for_each(|stream| link.mark_stale(*stream));
        let clock_offset = Time::from_millis(network.joins * 7_001);
        network.clients.insert(number, Client::new(replica, connection, link, clock_offset));
        Ok(())
    }

    fn disconnect(&mut self, number: usize) -> HostResult<()> {
        let client = self.network.clients.remove(&number).ok_or_else(|| not_connected(number))?;
        self.server.disconnect(client.connection)
    }

    fn control(&mut self, number: usize, entity: Option<Entity>) -> HostResult<()> {
        if let Some(entity) = entity {
            // Those were written for its last owner.
            self.network.views.retain(|it, _| (it.0, it.1) != (entity.into(), Channel::Owner));
        }
        if let Some(client) = self.network.clients.get_mut(&number) {
            self.server.control(client.connection, entity)?;
            client.set_control(entity);
        }
        Ok(())
    }

    fn set_relevant(&mut self, number: usize, subject: Handle, is: bool) -> HostResult<()> {
        let Network { clients, views, .. } = self.network;
        let public =
            views.range((subject, Channel::Public, 0)..=(subject, Channel::Public, u32::MAX));
        let client = clients.get_mut(&number).ok_or_else(|| not_connected(number))?;
        client.set_relevant(subject, is, public.map(|(stream, _)| *stream));
        Ok(())
    }

    fn set_cut(&mut self, number: usize, is_cut: bool) {
        match self.network.clients.get_mut(&number) {
            Some(client) if is_cut => client.link.cut(),
            Some(client) => client.link.heal(self.network.now),
            None => {}
        }
    }

    fn ask(&mut self, number: usize, request: &Request) -> HostResult<Answer> {
        match (number, intent_of(request, &|handle| handle)) {
            (0, Some((entity, intent))) => Ok(self.server.intend(entity, &intent)?.map(|_| None)),
            (0, None) => Ok(Err(Reason::NotAuthority.into())),
            _ => Ok(self.network.client(number)?.ask(request)),
        }
    }

    fn look(&self, number: usize, subject: Handle) -> Sighting {
        self.network.clients[&number].look(subject, None)
    }

    fn read_prompt(&self, number: usize, entity: Entity, focus: Focus) -> Vec<LineReading> {
        self.network.clients[&number].read_prompt(entity, focus)
    }

    fn clock(&self, number: usize) -> Time {
        self.network.clients[&number].clock()
    }

    fn next_arrival(&self) -> Time {
        let arrivals = self.network.clients.values().map(|client| client.link.next_arrival());
        arrivals.min().unwrap_or(Time::NEVER)
    }

    fn deliver_intents(&mut self, now: Time) -> Vec<(usize, HostResult<()>)> {
        let mut receipts = Vec::new();
        for (number, client) in &mut self.network.clients {
            while let Some(bytes) = client.link.receive_intent(now) {
                let from = client.connection;
                let receipt = self.server.receive_intent(from, &bytes).and_then(|()| {
                    let is_blocked = self.network.walls.block(&self.server.claim_path(from)?);
                    if is_blocked { self.server.obstruct_claim(from) } else { Ok(()) }
                });
                receipts.push((*number, receipt));
            }
        }
        receipts
    }

    fn play(&mut self, now: Time, name: Namer<'_>) -> HostResult<Vec<(usize, Happening)>> {
        self.network.now = now;
        self.network.collect(self.server)?;
        self.network.play_clients(now, name)
    }

    fn carries_intents(&self) -> bool {
        self.network.clients.values().any(|client| client.link.carries_intents())
    }

    fn open_predictions(&self, number: usize) -> i64 {
        self.network.clients[&number].ledger.open_predictions
    }

    fn flush(&mut self, _: Time, name: Namer<'_>) -> HostResult<Vec<(usize, Happening)>> {
        let mut events = Vec::new();
        while self.network.clients.values().any(|client| client.link.owes_views()) {
            events.extend(self.network.play_clients(Time::NEVER, name)?);
        }
        Ok(events)
    }

    fn confirmed(&self, number: usize, subject: Handle, now: Time) -> Sighting {
        self.network.clients[&number].look(subject, Some(now))
    }

    fn deaths_carried(&self, number: usize, entity: Entity) -> Option<u64> {
        let carried = self.network.clients[&number].ledger.deaths_carried.get(&entity.into());
        (!self.network.paged.contains(&entity.into())).then(|| carried.copied().unwrap_or(0).into())
    }

    fn strangers(&self, number: usize, made: &[Handle]) -> usize {
        self.network.clients[&number].strangers(made)
    }
}

pub(crate) fn not_connected(number: usize) -> HostError {
    HostError(format!("client {number} is not connected"))
}

//! A session's side of the network: who is connected and controls what, and when traffic moves.

use std::collections::{BTreeMap, BTreeSet};

use tribunal_core::{Entity, Focus, Handle, Reason, Request, Time};

use super::audit::Audit;
use super::{Mismatch, Session, name};
use crate::net::{Served, TICK, not_connected};
use crate::{
    Answer, Clients, Happened, Happening, Host, HostError, HostResult, LineReading, Namer, Network,
    Sighting, intent_of,
};

/// While it settles, the server runs on in steps of this length, at most this many.
const SETTLING_STEP: Time = Time::from_millis(100);
const MAX_SETTLING_STEPS: u32 = 6_000;

/// What the runner knows of one client, or of a listen server's own player, without asking it.
#[derive(Default)]
pub(super) struct Seat {
    pub controls: Option<Entity>,
    /// What is not relevant to it.
    pub hidden: BTreeSet<Handle>,
    /// For each character that it has, how many deaths it may have missed by not having it before.
    pub deaths_before: BTreeMap<Entity, u64>,
}

/// What steps and tests do.
impl Session<'_> {
    /// The runner's own network, if the options asked for clients and the host has none.
    pub fn network(&mut self) -> HostResult<&mut Network> {
        self.network.as_mut().ok_or_else(no_network)
    }

    /// Connects a client, which knows nothing yet and controls nothing.
    pub fn join(&mut self, client: usize) -> HostResult<()> {
        if client == 0 || self.seats.contains_key(&client) {
            return Err(HostError(format!("client {client} is already connected")));
        }
        self.counts.retain(|(viewer, _), _| *viewer != client);
        self.with_clients(|clients, _| clients.join(client))?;
        self.seats.insert(client, Seat::default());
        Ok(())
    }

    /// Drops a client, and all that is under way to or from it.
    pub fn disconnect(&mut self, client: usize) -> HostResult<()> {
        self.with_remote(client, |clients| clients.disconnect(client))?;
        self.seats.remove(&client);
        self.spectator.iter_mut().for_each(|spectator| spectator.client_left(client, self.now));
        Ok(())
    }

    /// Sets what a client controls, taking it from any other.
    pub fn control(&mut self, client: usize, entity: Option<Entity>) -> HostResult<()> {
        if self.seat(client)?.controls == entity {
            return Ok(());
        }
        if let Some(entity) = entity {
            self.controller(entity).map(|other| self.control(other, None)).transpose()?;
            self.control(client, None)?;
        }
        self.with_clients(|clients, _| clients.control(client, entity))?;
        self.seat(client)?.controls = entity;
        let gained = entity.filter(|_| client != 0);
        let Some(entity) = gained else { return Ok(()) };
        // A host with clients of its own measures their round trips itself.
        if let Some(time) = self.network.as_ref().map(Network::round_trip) {
            self.run(&Request::SetRoundTrip(entity, time))?.ok();
        }
        self.set_relevant(client, entity.into(), true)
    }

    /// Makes `subject` relevant to a client, or no longer so.
    pub fn set_relevant(&mut self, client: usize, subject: Handle, is: bool) -> HostResult<()> {
        let seat = self.seat(client)?;
        if is {
            seat.hidden.remove(&subject);
        } else if seat.controls.map(Handle::from) == Some(subject) {
            return Err(HostError("what a client controls is always relevant to it".to_owned()));
        } else {
            seat.hidden.insert(subject);
            seat.deaths_before.retain(|entity, _| Handle::from(*entity) != subject);
        }
        self.with_remote(client, |clients| clients.set_relevant(client, subject, is))
    }

    /// Cuts a client's link or heals it. Meanwhile cues are lost, and views and intents wait.
    pub fn set_cut(&mut self, client: usize, is_cut: bool) -> HostResult<()> {
        self.with_remote(client, |clients| {
            clients.set_cut(client, is_cut);
            Ok(())
        })
    }

    /// Makes a request as a client, which sends it as an intent. The answer is the one given on the
    /// spot. Client 0 is a listen server's own player.
    pub fn ask_as(&mut self, client: usize, request: &Request) -> HostResult<Answer> {
        let (controls, intent) = (self.seat(client)?.controls, intent_of(request, &|it| it));
        // Code on the server may act for anybody, so nothing there would refuse this.
        if client == 0 && intent.is_none_or(|(entity, _)| controls != Some(entity)) {
            return Ok(Err(Reason::NotAuthority.into()));
        }
        let request = match request {
            Request::Claim(..) => &self.with_engine_objects(request.clone()),
            _ => request,
        };
        self.progress += u64::from(client == 0);
        self.with_clients(|clients, _| clients.ask(client, request))
    }

    /// What a client shows, prediction included, or with 0 what the server has.
    pub(crate) fn look(&mut self, client: usize, subject: Handle) -> HostResult<Sighting> {
        if client != 0 {
            return self.with_remote(client, |clients| Ok(clients.look(client, subject)));
        }
        Ok(Sighting {
            character: subject.cast().map_or(Ok(None), |it| self.read(it))?,
            pickup: subject.cast().map_or(Ok(None), |it| self.host.read_pickup(it))?,
            target: subject.cast().map_or(Ok(None), |it| self.host.read_target(it))?,
        })
    }

    /// Likewise for a prompt.
    pub(crate) fn read_prompt(
        &mut self,
        client: usize,
        entity: Entity,
        focus: Focus,
    ) -> HostResult<Vec<LineReading>> {
        match client {
            0 => self.host.read_prompt(entity, focus),
            _ => self.with_remote(client, |clients| Ok(clients.read_prompt(client, entity, focus))),
        }
    }

    /// Heals every link, lets all that is under way arrive, and gives each way in which a client
    /// then differs from what the server allows it to see.
    pub fn settle(&mut self) -> HostResult<Vec<Mismatch>> {
        let remote: Vec<_> = self.seats.keys().copied().filter(|client| *client != 0).collect();
        remote.iter().try_for_each(|client| self.set_cut(*client, false))?;
        self.wait(Time::ZERO)?;
        let awaits_the_server = |clients: &mut dyn Clients, _: Namer<'_>| {
            Ok(clients.carries_intents()
                || remote.iter().any(|it| clients.open_predictions(*it) > 0))
        };
        for _ in 0..MAX_SETTLING_STEPS {
            if !self.with_clients(awaits_the_server)? {
                break;
            }
            self.wait(SETTLING_STEP)?;
        }
        let now = self.with_clients(|clients, _| Ok(clients.earliest_audit()))?.max(self.now);
        if now > self.now {
            self.advance(now)?;
        }
        // The world may never come to rest, so the clock stands still while the last views arrive.
        let events = self.with_clients(|clients, name| clients.flush(now, name))?;
        self.hear(events);

        let mut truths = Vec::new();
        for subject in self.subjects.clone() {
            truths.push((subject, self.look(0, subject)?));
        }
        let deaths = |client, entity| deaths(self.counts.get(&(client, entity)));
        let name = |handle| name(&self.names, handle);
        with_clients(self.host, &mut self.network, |clients| {
            let audit = Audit {
                rules: &self.rules,
                now,
                truths: &truths,
                clients,
                deaths: &deaths,
                unparked: &self.unparked,
                name: &name,
            };
            Ok(remote.iter().flat_map(|client| audit.of(*client, &self.seats[client])).collect())
        })
    }
}

impl Session<'_> {
    /// Gives a new player to the next of the first clients, unless that one is gone or busy.
    pub(super) fn seat_player(&mut self, player: Entity) -> HostResult<()> {
        let is_free =
            |client: &usize| self.seats.get(client).is_some_and(|it| it.controls.is_none());
        match self.first_clients.next().filter(is_free) {
            Some(client) => self.control(client, Some(player)),
            None => Ok(()),
        }
    }

    /// When the network next has something to do.
    pub(super) fn next_stop(&mut self) -> HostResult<Time> {
        let tick = TICK.micros();
        let next_tick = Time::from_micros(self.now.micros() / tick * tick) + TICK;
        self.with_clients(|clients, _| Ok(clients.next_arrival().min(next_tick)))
    }

    /// Carries whatever is due now, in both directions.
    pub(super) fn exchange(&mut self) -> HostResult<()> {
        let now = self.now;
        loop {
            let receipts = self.with_clients(|clients, _| Ok(clients.deliver_intents(now)))?;
            if !receipts.is_empty() {
                self.advance(now)?;
            }
            for (client, receipt) in receipts {
                if let Err(error) = receipt {
                    self.note(format!("an intent of client {client} is dropped: {error}"));
                }
            }
            let events = self.with_clients(|clients, name| clients.play(now, name))?;
            self.hear(events);
            // With no latency, what was just sent has already arrived.
            if self.next_stop()? > now {
                return Ok(());
            }
        }
    }

    fn hear(&mut self, events: Vec<(usize, Happening)>) {
        self.show_clients();
        for (client, event) in events {
            if let (Happened::Ready, Some(entity), Some(seat)) =
                (&event.what, event.entity, self.seats.get_mut(&client))
                && !seat.hidden.contains(&entity.into())
            {
                let [all, heard] = [0, client].map(|it| deaths(self.counts.get(&(it, entity))));
                seat.deaths_before.entry(entity).or_insert(all.saturating_sub(heard));
            }
            super::count(&mut self.counts, client, &event);
            // Each client would repeat every change of a value, and bury the story.
            if event.what != Happened::Other {
                self.log.add(self.now, client, event.text);
            }
        }
    }

    fn seat(&mut self, client: usize) -> HostResult<&mut Seat> {
        self.seats.get_mut(&client).ok_or_else(|| not_connected(client))
    }

    fn controller(&self, entity: Entity) -> Option<usize> {
        self.seats.iter().find(|(_, seat)| seat.controls == Some(entity)).map(|(client, _)| *client)
    }

    fn with_clients<T>(
        &mut self,
        call: impl FnOnce(&mut dyn Clients, Namer<'_>) -> HostResult<T>,
    ) -> HostResult<T> {
        if !self.has_network {
            return Err(no_network());
        }
        let name = |handle| name(&self.names, handle);
        with_clients(self.host, &mut self.network, |clients| call(clients, &name))
    }

    /// The same, once it is sure that `client` is connected and is not the server itself.
    fn with_remote<T>(
        &mut self,
        client: usize,
        call: impl FnOnce(&mut dyn Clients) -> HostResult<T>,
    ) -> HostResult<T> {
        if client == 0 || !self.seats.contains_key(&client) {
            return Err(not_connected(client));
        }
        self.with_clients(|clients, _| call(clients))
    }
}

/// Calls the runner's own clients if it has brought them, and otherwise the host's.
fn with_clients<T>(
    host: &mut dyn Host,
    own: &mut Option<Network>,
    call: impl FnOnce(&mut dyn Clients) -> HostResult<T>,
) -> HostResult<T> {
    let unable = || HostError("this host cannot serve clients".to_owned());
    match own {
        Some(network) => call(&mut Served { network, server: host.server().ok_or_else(unable)? }),
        None => call(host.clients().ok_or_else(unable)?),
    }
}

fn deaths(counts: Option<&super::Counts>) -> u64 {
    counts.and_then(|counts| counts.get("died")).copied().unwrap_or(0)
}

fn no_network() -> HostError {
    HostError("this session has no network".to_owned())
}

//! One simulated client: a replica, and the engine around it.

use std::collections::{BTreeMap, BTreeSet};

use tribunal_core::{
    Aim, Channel, Connection, Entity, Event, EventKind, Focus, Handle, Intent, IntentNumber, Life,
    Peer, Refusal, Replica, Request, Stop, Time,
};

use super::link::{Link, Stream, TrackedPacket};
use crate::{
    Answer, Frame, Happening, HostError, HostResult, LineReading, Namer, PickupReading, Reading,
    Refused, Sighting, TargetReading,
};

/// A connected client. Its methods take the server's handles.
pub struct Client {
    replica: Replica,
    pub(super) connection: Connection,
    pub(super) link: Link,
    controls: Option<Entity>,
    /// What is not relevant to it.
    hidden: BTreeSet<Handle>,
    pub(super) ledger: EventCounts,
    /// Its own clock is this far ahead of the server's, as no two machines' agree.
    clock_offset: Time,
    /// The server's handle for each of its replica's.
    subjects: BTreeMap<Handle, Handle>,
    /// What it was asked and what it raised, until that is handed over.
    requests: Vec<(Request, Result<IntentNumber, Refusal>)>,
    events: Vec<Event>,
}

/// What its replica should have announced.
#[derive(Default)]
pub(super) struct EventCounts {
    /// The most deaths in any view since each subject became relevant.
    deaths_known: BTreeMap<Handle, u32>,
    /// The deaths that its views carried.
    pub deaths_carried: BTreeMap<Handle, u32>,
    /// Predicted activations, less confirmations and rollbacks.
    pub open_predictions: i64,
}

impl Client {
    pub(super) fn new(replica: Replica, connection: Connection, link: Link, offset: Time) -> Self {
        Self {
            replica,
            connection,
            link,
            controls: None,
            hidden: BTreeSet::new(),
            ledger: EventCounts::default(),
            clock_offset: offset,
            subjects: BTreeMap::new(),
            requests: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Its replica, which has handles of its own: see [`Client::local`].
    pub fn replica(&mut self) -> &mut Replica {
        &mut self.replica
    }

    /// Its replica's handle for an entity.
    pub fn local(&self, entity: Entity) -> Entity {
        self.replica.local(entity.into()).cast().unwrap_or(entity)
    }

    pub(super) fn clock(&self) -> Time {
        self.replica.now()
    }

    /// What it shows, or else the server's last word at the time given, with no prediction.
    pub(super) fn look(&self, subject: Handle, confirmed_at: Option<Time>) -> Sighting {
        let (replica, local) = (&self.replica, self.replica.local(subject));
        let character = local.cast().and_then(|entity| match confirmed_at {
            Some(time) => replica.confirmed(entity, time).ok(),
            None => replica.entity(entity).ok(),
        });
        let character = character.map(|it| Reading::of(it, replica.rules()));
        Sighting {
            character: character.filter(|it| it.life != Life::Removed),
            pickup: local.cast().and_then(|it| replica.pickup(it).ok()).map(PickupReading::from),
            target: local.cast().and_then(|it| TargetReading::of(replica, it)),
        }
    }

    pub(super) fn strangers(&self, made: &[Handle]) -> usize {
        let made: BTreeSet<_> = made.iter().map(|it| self.replica.local(*it)).collect();
        let entities = self.replica.entities().into_iter().map(Handle::from);
        let pickups = self.replica.pickups().into_iter().map(|info| Handle::from(info.pickup));
        let targets = self.replica.interactions().targets().into_iter().map(Handle::from);
        entities.chain(pickups).chain(targets).filter(|handle| !made.contains(handle)).count()
    }

    pub(super) fn read_prompt(&self, entity: Entity, focus: Focus) -> Vec<LineReading> {
        let target = localised(&|handle| self.replica.local(handle), focus.target);
        LineReading::all(&self.replica, self.local(entity), Focus::new(target, focus.point))
    }

    /// A press says which layout this client shows, unless the step has said otherwise.
    fn with_layout(&self, intent: Intent) -> Intent {
        let Intent::Interact(mut press) = intent else { return intent };
        let points = self.replica.interactions().target(press.target).map(|info| info.points);
        let shown = points.into_iter().flatten().find(|info| info.point == press.point);
        press.layout = press.layout.or(shown.map(|info| info.layout));
        Intent::Interact(press)
    }

    /// Makes a request as this client can: as an intent. Any other is refused by its replica.
    pub(super) fn ask(&mut self, request: &Request) -> Answer {
        let (request, outcome) = match intent_of(request, &|handle| self.replica.local(handle)) {
            Some((entity, intent)) => {
                (intent.to_request(entity), self.replica.intend(entity, &self.with_layout(intent)))
            }
            None => (request.clone(), self.replica.execute(request).map(|_| 0)),
        };
        self.requests.push((request, outcome));
        outcome.map(|_| None).map_err(|refusal| Refused::of(refusal, self.replica.rules()))
    }

    /// Shows what it has seen since the last time, and forgets that. `made` is all that the server has
    /// made, since a cue may name one whose view never came.
    pub(crate) fn hand_over(
        &mut self,
        (client, time): (usize, Time),
        made: &[Handle],
        name: Namer<'_>,
        show: impl FnOnce(&Frame<'_>),
    ) {
        let Self { replica, requests, events, subjects, .. } = &*self;
        let on_server = &|local| {
            let unseen = || made.iter().find(|it| replica.local(**it) == local);
            subjects.get(&local).or_else(unseen).copied().unwrap_or(local)
        };
        show(&Frame { client, time, replica, requests, events, on_server, name });
        self.requests.clear();
        self.events.clear();
    }

    pub(super) fn is_sent(&self, (subject, channel, _): Stream) -> bool {
        match channel {
            Channel::Owner => self.controls.map(Handle::from) == Some(subject),
            _ => !self.hidden.contains(&subject),
        }
    }

    pub(super) fn set_control(&mut self, entity: Option<Entity>) {
        if let Some(lost) = std::mem::replace(&mut self.controls, entity) {
            self.link.close(lost.into(), Channel::Owner);
            self.replica.release_control();
        }
    }

    /// `streams` are those that have a view for it to be sent.
    pub(super) fn set_relevant(
        &mut self,
        subject: Handle,
        is: bool,
        streams: impl Iterator<Item = Stream>,
    ) {
        if is && self.hidden.remove(&subject) {
            streams.for_each(|stream| self.link.mark_stale(stream));
        } else if !is && self.hidden.insert(subject) {
            self.link.close(subject, Channel::Public);
            self.link.close(subject, Channel::Cues);
            self.replica.forget(self.replica.local(subject));
            self.ledger.deaths_known.remove(&subject);
        }
    }

    /// One frame: applies what has come by `due`, sends its intents and gives its events.
    pub(super) fn play(
        &mut self,
        now: Time,
        due: Time,
        name: Namer<'_>,
    ) -> HostResult<Vec<Happening>> {
        self.replica.advance_to(now + self.clock_offset);
        while let Some(parcel) = self.link.receive_down(due) {
            self.apply(&parcel)?;
        }
        while let Some(bytes) = self.replica.poll_intent() {
            self.link.send_intent(now, bytes.to_vec());
        }
        let on_server = |local| self.subjects.get(&local).copied().unwrap_or(local);
        let mut events = Vec::new();
        while let Some(event) = self.replica.poll_event() {
            self.events.push(event);
            self.ledger.open_predictions += match event.kind {
                EventKind::Activated { predicted: true, .. } => 1,
                EventKind::Confirmed { .. } | EventKind::RolledBack { .. } => -1,
                _ => 0,
            };
            let event = Happening::of(&event, self.replica.rules(), &|it| name(on_server(it)));
            events.push(Happening {
                entity: event.entity.map(|it| localised(&on_server, it)),
                ..event
            });
        }
        Ok(events)
    }

    fn apply(&mut self, parcel: &TrackedPacket) -> HostResult<()> {
        let TrackedPacket { packet, deaths } = parcel;
        let local = self.replica.apply(&packet.bytes).map_err(|error| {
            HostError(format!("a client could not apply what the server sent: {error}"))
        })?;
        self.subjects.insert(local, packet.subject);
        // The first view that shows it is a baseline: the deaths before that are not news.
        let is_shown = local.cast().is_some_and(|entity| self.replica.entity(entity).is_ok());
        let has_baseline = is_shown || self.ledger.deaths_known.contains_key(&packet.subject);
        if packet.channel != Channel::Cues && has_baseline {
            let known = self.ledger.deaths_known.entry(packet.subject).or_insert(*deaths);
            *self.ledger.deaths_carried.entry(packet.subject).or_default() +=
                deaths.saturating_sub(*known);
            *known = (*known).max(*deaths);
        }
        Ok(())
    }
}

/// The intent that stands for `request` and whose it is, if a player may ask for such a thing.
/// `local` turns the server's handles into the asker's.
pub fn intent_of(request: &Request, local: &dyn Fn(Handle) -> Handle) -> Option<(Entity, Intent)> {
    let (entity, intent) = match request {
        Request::Activate(activate) => {
            let aim = match activate.aim {
                Aim::Entity(target) => Aim::Entity(localised(local, target)),
                aim => aim,
            };
            (activate.entity, Intent::Activate(activate.choice, aim))
        }
        Request::Stop(entity, choice, Stop::Release) => (*entity, Intent::Release(*choice)),
        Request::Stop(entity, choice, Stop::Cancel) => (*entity, Intent::Cancel(*choice)),
        Request::Respawn(entity) => (*entity, Intent::Respawn),
        &Request::Interact(entity, mut press) => {
            press.target = localised(local, press.target);
            (entity, Intent::Interact(press))
        }
        &Request::Claim(entity, mut claim) => {
            claim.target = localised(local, claim.target);
            (entity, Intent::Claim(claim))
        }
        Request::StopInteraction(entity, Stop::Release) => (*entity, Intent::ReleaseInteraction),
        Request::StopInteraction(entity, Stop::Cancel) => (*entity, Intent::CancelInteraction),
        _ => return None,
    };
    Some((localised(local, entity), intent))
}

fn localised<T: Copy + Into<Handle> + TryFrom<Handle>>(
    local: &dyn Fn(Handle) -> Handle,
    it: T,
) -> T {
    local(it.into()).cast().unwrap_or(it)
}

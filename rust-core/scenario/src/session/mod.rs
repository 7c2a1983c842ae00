//! Stands in for the game engine: it moves the clock in frames, polls events, and makes the engine
//! objects that a world asks for.

mod audit;
mod clients;
mod counts;
mod spectator;
mod stored;

use std::collections::BTreeMap;
use std::ops::Range;

pub use audit::Mismatch;
use clients::Seat;
pub use counts::Counts;
use tribunal_core::{
    Entity, Handle, HostId, Kind, Life, Point, Request, Rules, Spawn, Ticket, Time,
};
use tribunal_rules::fold;

use crate::walls::Walls;
use crate::{
    Answer, Happened, Happening, Host, HostError, HostResult, Log, Network, Options, Reading,
    Setup, Spectator,
};

/// A wait is played in frames of the given length for this many, and this long. After that each
/// frame is twice as long as the last, so that no wait takes long.
const MAX_EVEN_FRAMES: u32 = 250_000;
const MAX_EVEN_SPAN: Time = Time::from_millis(3_600_000);
/// The most events in one step.
const MAX_EVENTS_PER_STEP: u32 = 1_000_000;
/// How often in one step the world may stop short because it has too many timers to fire.
const MAX_STALLS_PER_STEP: u32 = 2;

/// One world on a host, from its opening to the end of a scenario.
pub struct Session<'h> {
    host: &'h mut dyn Host,
    rules: Rules,
    frame: Time,
    now: Time,
    last_host_id: HostId,
    names: BTreeMap<Handle, String>,
    /// Every entity and pickup that has been made.
    subjects: Vec<Handle>,
    unparked: Vec<Handle>,
    /// By client, where 0 is the server.
    counts: BTreeMap<(usize, Entity), Counts>,
    has_network: bool,
    /// The runner's own clients, unless the host has its own.
    network: Option<Network>,
    /// By client, where 0 is a listen server's own player.
    seats: BTreeMap<usize, Seat>,
    /// The clients that get the next players spawned.
    first_clients: Range<usize>,
    answers: BTreeMap<Ticket, Answer>,
    is_recording: bool,
    /// What steps have saved, by folded name.
    saves: BTreeMap<String, Vec<u8>>,
    walls: Walls,
    log: Log,
    effort: StepCost,
    spectator: Option<&'h mut dyn Spectator>,
    /// See [`Failure::progress`](crate::Failure::progress).
    progress: u64,
}

/// What the current step has cost so far.
#[derive(Default)]
struct StepCost {
    events: u32,
    stalls: u32,
}

impl<'h> Session<'h> {
    /// Opens a world on `host`, and connects the clients that the options ask for.
    pub fn open(host: &'h mut dyn Host, setup: Setup<'_>, options: &Options) -> HostResult<Self> {
        host.open(Setup { network: options.network, ..setup })?;
        let network = options.network.filter(|_| host.clients().is_none());
        let conditions = options.network.unwrap_or_default();
        let mut session = Self {
            host,
            has_network: options.network.is_some(),
            network: network.map(|it| Network::new(it, setup.rules.clone(), setup.seed)),
            seats: conditions.listen.then(|| (0, Seat::default())).into_iter().collect(),
            first_clients: usize::from(!conditions.listen)..conditions.clients + 1,
            subjects: Vec::new(),
            unparked: Vec::new(),
            rules: setup.rules.clone(),
            frame: options.frame.max(Time::from_micros(1)),
            now: Time::ZERO,
            last_host_id: 0,
            names: BTreeMap::new(),
            counts: BTreeMap::new(),
            answers: BTreeMap::new(),
            is_recording: false,
            saves: BTreeMap::new(),
            walls: Walls::default(),
            log: Log::new(options.keeps_log),
            effort: StepCost::default(),
            spectator: None,
            progress: 0,
        };
        if options.record {
            session.start_recording()?;
        }
        if session.has_network {
            (1..=conditions.clients).try_for_each(|client| session.join(client))?;
            session.exchange()?;
        }
        Ok(session)
    }

    /// The server's clock.
    pub fn now(&self) -> Time {
        self.now
    }

    /// The host that it plays on.
    pub fn host(&mut self) -> &mut dyn Host {
        self.host
    }

    /// Runs a request in a pass of its own. What it makes is called `name` in the log.
    pub fn execute(&mut self, request: Request, name: Option<&str>) -> HostResult<Answer> {
        let request = self.with_engine_objects(request);
        let answer = self.run(&request)?;
        self.welcome(&request, &answer, name)?;
        self.wait(Time::ZERO)?;
        Ok(answer)
    }

    /// Queues requests and runs them in one pass. Gives their answers, in order.
    pub fn together(&mut self, requests: Vec<(Request, Option<&str>)>) -> HostResult<Vec<Answer>> {
        let mut queued = Vec::new();
        for (request, name) in requests {
            let request = self.with_engine_objects(request);
            queued.push((self.host.enqueue(&request)?, request, name));
        }
        let first_line = self.log.lines.len();
        self.wait(Time::ZERO)?;
        let mut answers = Vec::new();
        for (ticket, request, name) in queued {
            let lost = || HostError("a queued request got no answer".to_owned());
            let answer = match ticket {
                Ok(ticket) => self.answers.remove(&ticket).ok_or_else(lost)?,
                Err(refused) => Err(refused),
            };
            self.welcome(&request, &answer, name)?;
            // Its first events were described before its handle was known.
            if let (Ok(Some(handle)), Some(name)) = (&answer, name) {
                for line in &mut self.log.lines[first_line..] {
                    line.text = line.text.replace(&nameless(*handle), name);
                }
            }
            answers.push(answer);
        }
        self.show_clients();
        Ok(answers)
    }

    /// Lets time pass. With none, it is one pass.
    pub fn wait(&mut self, span: Time) -> HostResult<()> {
        self.effort = StepCost::default();
        let (start, end) = (self.now, self.now + span);
        if end.micros() > i64::MAX.cast_unsigned() / 2 {
            return Err(HostError("this wait runs past the end of the clock".to_owned()));
        }
        let mut frame = self.frame;
        let mut frame_end = start + frame;
        for played in 0.. {
            // The network keeps its own pace, so that no result depends on the length of a frame.
            let mut exchange_at = if self.has_network { self.next_stop()?.min(end) } else { end };
            if played >= MAX_EVEN_FRAMES || self.now - start >= MAX_EVEN_SPAN {
                frame = frame + frame;
                frame_end = self.now + frame;
                exchange_at = frame_end.min(end);
            } else if self.now == frame_end {
                frame_end = self.now + frame;
            }
            self.advance(exchange_at.min(frame_end))?;
            if self.has_network && self.now == exchange_at {
                self.exchange()?;
            }
            if self.now == end {
                break;
            }
        }
        Ok(())
    }

    /// A character as the server has it; `None` once it is despawned.
    pub fn read(&mut self, entity: Entity) -> HostResult<Option<Reading>> {
        Ok(self.host.read(entity)?.filter(|reading| reading.life != Life::Removed))
    }

    /// Builds a box between two corners, through which no claim counts.
    pub(crate) fn build_wall(&mut self, corners: [Point; 2]) -> HostResult<()> {
        self.walls.0.push(corners);
        self.network.iter_mut().for_each(|network| network.walls.0.push(corners));
        self.host.build_wall(corners)
    }

    pub(crate) fn save_targets(&mut self, slot: &str) -> HostResult<()> {
        self.saves.insert(fold(slot), self.host.storage()?.export_interactions()?);
        Ok(())
    }

    /// Gives how many entries did not match.
    pub(crate) fn load_targets(&mut self, slot: &str) -> HostResult<usize> {
        let save = self.saved(slot)?;
        self.host.storage()?.import_interactions(&save)
    }

    /// An entity's events so far, on the server.
    pub fn counts(&self, entity: Entity) -> Counts {
        self.counts_on(0, entity)
    }

    /// The events of an entity that a client has had since it joined, or with 0 the server.
    pub fn counts_on(&self, client: usize, entity: Entity) -> Counts {
        self.counts.get(&(client, entity)).cloned().unwrap_or_default()
    }

    /// Adds a line to the log.
    pub(crate) fn note(&mut self, text: String) {
        self.log.add(self.now, 0, text);
    }

    pub(crate) fn into_log(self) -> Log {
        self.log
    }

    fn run(&mut self, request: &Request) -> HostResult<Answer> {
        self.progress += u64::from(!matches!(request, Request::Move(..)));
        self.host.execute(request)
    }

    fn advance(&mut self, end: Time) -> HostResult<()> {
        self.poll_events()?;
        loop {
            let has_arrived = self.host.advance(end)?;
            let respawns = self.poll_events()?;
            if has_arrived {
                self.now = end;
                return Ok(());
            }
            self.effort.stalls += u32::from(respawns == 0);
            if self.effort.stalls > MAX_STALLS_PER_STEP {
                return Err(too_much("millions of timers"));
            }
        }
    }

    /// Gives how many respawns were among the events.
    fn poll_events(&mut self) -> HostResult<u32> {
        let (mut respawns, mut newcomer) = (0, None);
        while let Some(event) = self.host.poll_event(&|handle| name(&self.names, handle))? {
            self.effort.events += 1;
            self.progress += 1;
            if self.effort.events > MAX_EVENTS_PER_STEP || event.what == Happened::EventsDropped {
                return Err(too_much("over a million events"));
            }
            count(&mut self.counts, 0, &event);
            if let (Happened::Died, Some(entity), Some(network)) =
                (&event.what, event.entity, &mut self.network)
            {
                network.note_death(entity);
            }
            match (event.what, event.entity) {
                (Happened::RequestDone(ticket, answer), _) => {
                    self.answers.insert(ticket, answer);
                    newcomer = None;
                }
                (Happened::Ready, entity) => {
                    newcomer = entity;
                    self.log.add(event.time, 0, event.text);
                }
                // The abilities and values that a character spawns with would bury the story.
                (Happened::Other, Some(entity)) if newcomer == Some(entity) => {}
                (Happened::RespawnDue, Some(entity)) => {
                    respawns += 1;
                    let attach = self.with_engine_objects(Request::AttachAvatar(entity, 0));
                    if let Err(refused) = self.run(&attach)? {
                        let text = format!("{}, but is refused as {}", event.text, refused.text);
                        self.log.add(event.time, 0, text);
                    }
                }
                (what, _) => {
                    // A host that attaches avatars itself still stops the clock for each.
                    respawns += u32::from(what == Happened::Respawned);
                    self.log.add(event.time, 0, event.text);
                }
            }
        }
        Ok(respawns)
    }

    /// Fills in the owners and avatars that a request leaves at 0, and the walls in a claim's way.
    fn with_engine_objects(&mut self, mut request: Request) -> Request {
        let mut fill = |id: &mut HostId| {
            if *id == 0 {
                self.last_host_id += 1;
                *id = self.last_host_id;
            }
        };
        match &mut request {
            Request::Spawn(spawn) => {
                fill(&mut spawn.owner);
                if spawn.avatar == 0 && !is_player(&self.rules, spawn) {
                    spawn.avatar = spawn.owner;
                }
                fill(&mut spawn.avatar);
            }
            Request::AttachAvatar(_, avatar) => fill(avatar),
            Request::Place(place) => fill(&mut place.host),
            Request::PlaceTarget(place) => fill(&mut place.host),
            Request::Claim(_, claim) => {
                claim.is_obstructed |= self.walls.block(&[claim.origin, claim.impact]);
            }
            _ => {}
        }
        request
    }

    /// Takes note of the entity or pickup that a request made.
    fn welcome(
        &mut self,
        request: &Request,
        answer: &Answer,
        name: Option<&str>,
    ) -> HostResult<()> {
        if let (Request::Unpark(subject, _), Ok(_)) = (request, answer) {
            self.unparked.push(*subject);
        }
        let (Request::Spawn(_) | Request::Place(_) | Request::PlaceTarget(_), Ok(Some(handle))) =
            (request, answer)
        else {
            return Ok(());
        };
        self.subjects.push(*handle);
        name.map(|name| self.christen(*handle, name)).transpose()?;
        match (request, handle.cast()) {
            (Request::Spawn(spawn), Some(entity)) if is_player(&self.rules, spawn) => {
                self.seat_player(entity)
            }
            _ => Ok(()),
        }
    }
}

fn is_player(rules: &Rules, spawn: &Spawn) -> bool {
    rules.tables().archetypes.get(spawn.archetype).is_some_and(|it| it.kind == Kind::Player)
}

fn count(counts: &mut BTreeMap<(usize, Entity), Counts>, client: usize, event: &Happening) {
    if let Some(entity) = event.entity {
        counts.entry((client, entity)).or_default().add(event);
    }
}

fn name(names: &BTreeMap<Handle, String>, handle: Handle) -> String {
    names.get(&handle).cloned().unwrap_or_else(|| nameless(handle))
}

fn nameless(handle: Handle) -> String {
    let kind = if handle.cast::<Entity>().is_some() { "entity" } else { "object" };
    format!("<{kind} {handle}>")
}

fn too_much(what: &str) -> HostError {
    HostError(format!(
        "this step sets off {what}; wait for less time, or give what repeats a longer period"
    ))
}

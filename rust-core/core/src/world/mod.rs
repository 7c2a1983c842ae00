//! The server's world. It wires the features together and keeps the order of things.

mod dispatch;
pub(crate) mod listen;
pub(crate) mod peer;
mod rearranged;
pub(crate) mod recap;
mod record;
mod reload;
mod request;
mod snapshot;
mod stored;

use std::collections::VecDeque;

use record::{nothing, verdict};
pub(crate) use snapshot::Snapshot;
use tribunal_rules::{Num, Rules, Time, WorldValueId};

use crate::gameplay::schedule::{fire_due, fire_next, work};
use crate::gameplay::{claim, life, payload};
use crate::inspect::log;
use crate::limits::{LAST_MOMENT, MAX_ACTIONS_PER_ADVANCE, MAX_QUEUED, MAX_TIMERS_PER_ADVANCE};
use crate::net::connections::{self, Connections};
use crate::net::intent;
use crate::net::moves::{Accounts, Move};
use crate::net::view::Replicator;
use crate::persist::recording::{Input, Recorder};
use crate::sim::Sim;
use crate::sim::pass::Query;
use crate::world::peer::sealed::Sealed;
use crate::{
    Connection, Detail, Entity, EntityRef, Intent, IntentNumber, NetError, Outcome, PayloadInfo,
    Peer, Point, Reason, Refusal, Request, Ticket, Update,
};

/// The authority on one match. Most of its methods are those of [`Peer`].
#[derive(Clone, Debug)]
pub struct World {
    sim: Sim,
    queue: VecDeque<(Ticket, Request)>,
    last_ticket: Ticket,
    connections: Connections,
    replicator: Replicator,
    moves: Accounts,
    recorder: Option<Box<Recorder>>,
}

impl World {
    /// An empty world at time 0. The same rules, seed and inputs always give the same match.
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self {
            sim: Sim::new(rules, seed),
            queue: VecDeque::new(),
            last_ticket: 0,
            connections: Connections::default(),
            replicator: Replicator::default(),
            moves: Accounts::default(),
            recorder: None,
        }
    }

    /// As [`Peer::advance_to`], but it stops at the very moment a respawn falls due, so that the
    /// host can attach the new avatar then. Call it again until it gives `true`.
    pub fn advance_until_respawn(&mut self, time: Time) -> bool {
        self.recorded(|| Input::AdvanceUntilRespawn(time), |it| it.advance(time, true), nothing)
    }

    /// A number of the rules' `[world]`, as it was last set or else its default.
    pub fn world_value(&self, id: WorldValueId) -> Option<Num> {
        self.sim.state.world_values.get(self.sim.rules.tables(), id)
    }

    /// The payloads in flight, oldest first.
    pub fn payloads(&self) -> Vec<PayloadInfo> {
        payload::in_flight(&self.sim.state)
    }

    /// When each hit window of an active ability is open, in the order of its definition.
    #[doc(hidden)]
    pub fn windows(&self, activation: crate::Activation) -> Vec<std::ops::Range<Time>> {
        crate::gameplay::ability::windows_of(&self.sim.state, activation)
    }

    /// A copy at a moment within the next frame: timers fire, and what is queued still waits.
    #[doc(hidden)]
    #[must_use]
    pub fn after_timers(&self, time: Time) -> Self {
        let mut world = self.clone();
        let mut p = world.sim.pass();
        fire_due(&mut p, time);
        p.state.now = p.state.now.max(time);
        world
    }

    /// Admits a client, given its [`Replica::hello`](crate::Replica::hello). One with another
    /// protocol or other rules is refused.
    pub fn connect(&mut self, hello: &[u8]) -> Result<Connection, NetError> {
        connections::check_hello(self.sim.rules.tables(), hello)?;
        self.recorded(|| Input::Connect, |it| it.connections.connect(&it.sim.pass()), nothing)
    }

    /// Says which entity a connection's intents are for, taking it from any other connection.
    /// Whatever a client was holding down is interrupted when it loses its entity.
    pub fn control(
        &mut self,
        connection: Connection,
        entity: Option<Entity>,
    ) -> Result<(), NetError> {
        let control =
            |it: &mut Self| it.connections.control(&mut it.sim.pass(), connection, entity);
        self.recorded(|| Input::Control(connection, entity), control, nothing)?;
        if let Some(entity) = entity {
            self.replicator.resend_to_owner(&mut self.sim, entity);
        }
        Ok(())
    }

    /// Drops a connection. Its entity stays.
    pub fn disconnect(&mut self, connection: Connection) -> Result<(), NetError> {
        let disconnect = |it: &mut Self| it.connections.disconnect(&mut it.sim.pass(), connection);
        self.recorded(|| Input::Disconnect(connection), disconnect, nothing)
    }

    /// Takes what a client's [`Replica::poll_intent`](crate::Replica::poll_intent) gave. It runs
    /// when the clock next moves, after the queued requests.
    pub fn receive_intent(&mut self, connection: Connection, bytes: &[u8]) -> Result<(), NetError> {
        let (rules, salt) = (self.sim.rules.tables(), self.sim.state.salt);
        if let Some(entity) = intent::view::read_ping(rules, salt, bytes) {
            self.connections.check_control(connection, entity)?;
            self.replicator.answer_ping(&mut self.sim, entity);
            return Ok(());
        }
        let read = intent::view::read_message(rules, salt, bytes);
        let (entity, message) = self.connections.receive(&self.sim.pass(), connection, read)?;
        self.moves.note_intent(entity, &message);
        // Only what was taken is recorded, so that a flood cannot push the past out.
        self.recorded(|| Input::Receive(connection, entity, message), |_| Ok(()), nothing)
    }

    /// If the intent that a connection has just sent is a claim, the corners of a line from inside
    /// the attacker to inside the target. A host that finds a wall on it calls
    /// [`Self::obstruct_claim`], before it passes on another intent or moves the clock.
    pub fn claim_path(&self, connection: Connection) -> Option<Vec<Point>> {
        let (attacker, claimed) = self.connections.latest_claim(connection)?;
        let (rules, state) = (self.sim.rules.tables(), &self.sim.state);
        claim::path(Query { rules, state, notes: &Default::default() }, attacker, &claimed)
            .map(Vec::from)
    }

    /// Has the claim that a connection has just sent refused. Gives whether there was one.
    pub fn obstruct_claim(&mut self, connection: Connection) -> bool {
        let is_claim = self.connections.latest_claim(connection).is_some();
        if is_claim {
            let obstruct = |it: &mut Self| it.connections.obstruct_claim(connection);
            self.recorded(|| Input::ObstructClaim(connection), obstruct, nothing);
        }
        is_claim
    }

    /// Runs the intent that a connection has just sent without waiting for the clock to move, if it
    /// starts an ability that is ready or lets go of something. Gives whether it ran.
    ///
    /// It is for a host that must start an animation before it takes the client's next move. The
    /// intent happens at the world's present time, which is that of the last frame.
    pub fn run_due_intent(&mut self, connection: Connection) -> bool {
        let is_due = self.connections.has_due(&self.sim.pass(), connection);
        if is_due {
            self.run_intents_of(connection);
        }
        is_due
    }

    /// Lowers the `speed` of a client's move to what is allowed, and fills in `owed`. Call it once
    /// for each move that is played.
    ///
    /// A move may keep a speed that the character had within `grace`, which is at most
    /// [`MAX_MOVE_GRACE`](crate::limits::MAX_MOVE_GRACE). What it gains so is owed, and is taken
    /// from later moves unless the client repays it. A character that lacks the attribute is
    /// refused as `invalid_target`.
    pub fn judge_move(&mut self, step: &Move, grace: Time) -> Result<Move, Refusal> {
        self.moves.judge(self.sim.rules.tables(), &self.sim.state, step, grace)
    }

    pub(crate) fn has_waiting_intents(&self) -> bool {
        self.connections.has_waiting(&self.sim.state)
    }

    fn run_intents_of(&mut self, connection: Connection) {
        let now = self.now();
        let run = |it: &mut Self| it.connections.deliver(&mut it.sim, Some(connection));
        self.recorded(|| Input::RunIntents(connection, now), run, nothing);
    }

    /// Each view that has changed, and each entity's cues, since this last gave `None`.
    ///
    /// The host keeps the latest of each view for those who join late, as a replicated property
    /// does. Owner views come only for controlled entities. The last public view of what is removed
    /// says so. Cues are gathered from the first call on.
    pub fn poll_update(&mut self) -> Option<Update<'_>> {
        self.replicator.poll(&mut self.sim, |entity| self.connections.is_controlled(entity))
    }

    /// Says that the host carries pages, so that a large character's views are whole and cheap.
    ///
    /// The host then keeps the latest update for each subject, channel and [`Update::page`], and
    /// carries a page as it does that channel's view. Without this, a long view is cut. It lasts
    /// through restores and reloads, and is not stored in a snapshot.
    pub fn enable_pages(&mut self) {
        self.replicator.enable_pages(&mut self.sim);
    }

    /// Gives whether the clock reached `time` and the queue was drained.
    fn advance(&mut self, time: Time, stop_for_respawn: bool) -> bool {
        self.replicator.note_removed(&self.sim.state);
        self.moves.earn(&self.sim.state, time);
        let mut p = self.sim.pass();
        life::free_removed(&mut p);
        let mut goal = time.clamp(p.state.now, LAST_MOMENT);
        let (mut fired, mut stopped) = (0, false);
        while let Some(respawn_due) = fire_next(&mut p, goal) {
            fired += 1;
            // What else is due at this same moment still fires, so that a stop never splits one.
            let is_spent =
                fired >= MAX_TIMERS_PER_ADVANCE || p.timed_actions >= MAX_ACTIONS_PER_ADVANCE;
            if is_spent || (respawn_due && stop_for_respawn) {
                (goal, stopped) = (p.state.now, true);
            }
        }
        p.state.now = goal;
        drop(p);
        if stopped {
            return false;
        }
        while let Some((ticket, request)) = self.queue.pop_front() {
            _ = request::run(&mut self.sim, &request, Some(ticket));
        }
        self.connections.deliver(&mut self.sim, None);
        true
    }
}

impl Sealed for World {
    #[inline]
    fn sim(&self) -> &Sim {
        &self.sim
    }

    #[inline]
    fn sim_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }
}

impl Peer for World {
    fn is_authority(&self) -> bool {
        true
    }

    #[inline]
    fn execute(&mut self, request: &Request) -> Outcome {
        self.recorded(
            || Input::Execute(request.clone()),
            #[inline(always)]
            |it| request::run(&mut it.sim, request, None),
            |outcome| *outcome,
        )
    }

    fn enqueue(&mut self, request: Request) -> Result<Ticket, Refusal> {
        if self.queue.len() >= MAX_QUEUED {
            let refusal = Reason::Limit.with(Detail::Limit(MAX_QUEUED as u32));
            return Err(log::refused(self.rules(), refusal));
        }
        self.recorded(|| Input::Enqueue(request.clone()), |_| (), nothing);
        self.last_ticket += 1;
        self.queue.push_back((self.last_ticket, request));
        Ok(self.last_ticket)
    }

    fn intend(&mut self, entity: Entity, intent: &Intent) -> Result<IntentNumber, Refusal> {
        if self.connections.is_controlled(entity) {
            return Err(log::refused(self.rules(), Reason::NotAuthority));
        }
        let run = |it: &mut Self| work(&mut it.sim.pass(), |p| intent::run_now(p, entity, *intent));
        self.recorded(|| Input::Intend(entity, *intent), run, verdict)
    }

    fn advance_to(&mut self, time: Time) -> Time {
        self.recorded(|| Input::Advance(time), |it| it.advance(time, false), nothing);
        self.now()
    }

    #[inline]
    fn entity(&self, entity: Entity) -> Result<EntityRef<'_>, Refusal> {
        EntityRef::new(self.sim.rules.tables(), &self.sim.state, entity, self.sim.state.now)
    }
}

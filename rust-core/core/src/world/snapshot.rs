//! A whole world as bytes, and back.

use std::borrow::Cow;
use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tracing::{info, info_span};
use tribunal_rules::naming::by_name;
use tribunal_rules::{RuleSources, Rules};

use super::World;
use super::record::nothing;
use crate::gameplay::{motion, payload};
use crate::inspect::log;
use crate::net::connections::Connections;
use crate::net::view::Replicator;
use crate::persist::recording::Input;
use crate::persist::{self, Bytes};
use crate::sim::Sim;
use crate::sim::outbox::Outbox;
use crate::sim::state::State;
use crate::sim::validator::Validator;
use crate::{Format, Mismatches, Peer, Request, StoredError, Ticket};

/// The body of the file. The rules come first, since they give the names in the world their ids.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub(crate) rules: RuleSources,
    /// A [`StoredWorld`].
    pub(crate) world: Bytes,
}

#[derive(Serialize, Deserialize)]
struct StoredWorld<'a> {
    state: Cow<'a, State>,
    out: Cow<'a, Outbox>,
    queue: Cow<'a, VecDeque<(Ticket, Request)>>,
    last_ticket: Ticket,
    #[serde(rename = "links")]
    connections: Cow<'a, Connections>,
    #[serde(rename = "outlet")]
    replicator: Cow<'a, Replicator>,
}

/// Reads a snapshot file for `restore`, and logs how that went.
fn open<T>(
    file: &[u8],
    restore: impl FnOnce(&Snapshot) -> Result<T, StoredError>,
) -> Result<T, StoredError> {
    let _span = info_span!("restore", bytes = file.len()).entered();
    let restored = persist::read(Format::Snapshot, file).and_then(|snapshot| restore(&snapshot));
    restored.inspect(|_| info!("a snapshot is restored")).inspect_err(log::file_refused)
}

impl World {
    /// The whole world with its rules: timers, the generator, queued requests, unpolled events and
    /// connections included.
    pub fn snapshot(&self) -> Vec<u8> {
        let _span = info_span!("snapshot").entered();
        let rules = self.sim.rules.sources().clone();
        let file = persist::write(Format::Snapshot, &Snapshot { rules, world: self.encode() });
        info!(now = %self.sim.state.now, bytes = file.len(), "a snapshot is taken");
        file
    }

    /// The world that a snapshot was taken of. Its handles are valid, and it plays on exactly as
    /// that would have. Every view is sent afresh.
    pub fn from_snapshot(file: &[u8]) -> Result<Self, StoredError> {
        open(file, |snapshot| Self::load_snapshot(snapshot, None))
    }

    /// Replaces this world, and its rules, by a snapshot. A recording runs on.
    ///
    /// Replicas carry on if no update has been polled since the snapshot. Otherwise every view is
    /// sent again, and they must [`seek`](crate::Replica::seek) to accept the older ones.
    pub fn restore(&mut self, file: &[u8]) -> Result<(), StoredError> {
        open(file, |snapshot| self.restore_from(snapshot))
    }

    pub(crate) fn restore_from(&mut self, snapshot: &Snapshot) -> Result<(), StoredError> {
        let new = Self::decode_checked(snapshot, Some(&self.sim.rules))?;
        let input = || Input::Restore(Box::new(snapshot.clone()));
        self.recorded(input, |it| it.replace_with(new), nothing);
        Ok(())
    }

    /// Keeps the replicator, since that knows which views the host has.
    fn replace_with(&mut self, mut new: Self) {
        std::mem::swap(&mut self.replicator, &mut new.replicator);
        let is_same_world = self.sim.state.salt == new.sim.state.salt;
        if !is_same_world || !new.replicator.is_level_with(&self.replicator) {
            new.replicator.resume_from(&self.replicator);
            new.replicator.resend_all(&mut new.sim);
        }
        new.keep_history(self.history_capacity());
        *self = Self { recorder: self.recorder.take(), ..new };
    }

    /// A world for a host that has none of its views. `loaded` may save loading the rules.
    pub(crate) fn load_snapshot(
        snapshot: &Snapshot,
        loaded: Option<&Rules>,
    ) -> Result<Self, StoredError> {
        let mut world = Self::decode_checked(snapshot, loaded)?;
        world.replicator.resend_all(&mut world.sim);
        Ok(world)
    }

    fn decode_checked(snapshot: &Snapshot, loaded: Option<&Rules>) -> Result<Self, StoredError> {
        let rules = persist::load_rules(&snapshot.rules, loaded)?;
        let (mut world, dropped) = Self::decode(&snapshot.world, rules)?;
        // Version 1 has no alarms for moving resources.
        for entity in world.entities() {
            motion::watch(&mut world.sim.pass(), entity);
        }
        match dropped.first() {
            Some(first) => Err(StoredError::invalid(format_args!("by its own rules, {first}"))),
            None => Ok(world),
        }
    }

    pub(crate) fn encode(&self) -> Bytes {
        // Taken apart in full, so that a new field cannot be forgotten.
        let Self { sim, queue, last_ticket, connections, replicator, moves: _, recorder: _ } = self;
        let Sim { rules, state, out, scratch: _ } = sim;
        debug_assert!(state.lists_every_alarm(), "`State::alarms` misses one that is set");
        let whole = StoredWorld {
            state: Cow::Borrowed(state),
            out: Cow::Borrowed(out),
            queue: Cow::Borrowed(queue),
            last_ticket: *last_ticket,
            connections: Cow::Borrowed(connections),
            replicator: Cow::Borrowed(replicator),
        };
        Bytes(by_name(rules, || persist::encode(&whole)).0)
    }

    /// Gives what had to be dropped to fit `rules`. Events and queued requests keep their unknown
    /// ids: the first are only handed out, and the second are refused as `unknown_id`.
    pub(super) fn decode(bytes: &Bytes, rules: Rules) -> Result<(Self, Mismatches), StoredError> {
        let (whole, unknown_names) =
            by_name(&rules, || persist::decode::<StoredWorld<'_>>(&bytes.0));
        let StoredWorld { state, out, queue, last_ticket, connections, replicator } = whole?;
        let (mut state, mut out) = (state.into_owned(), out.into_owned());
        let (queue, mut connections) = (queue.into_owned(), connections.into_owned());
        let mut notices = out.notices.take();

        let mut validator =
            Validator::new(&rules, (state.now, state.salt), &mut out, &unknown_names);
        validator.require(last_ticket < Ticket::MAX / 2, "the tickets");
        state.validate(&mut validator);
        connections.validate(&mut validator);
        notices.iter_mut().for_each(|all| all.retain(|notice| validator.knows(notice)));
        let dropped = validator
            .finish(&(&state, &connections))
            .map_err(|what| StoredError::invalid(format_args!("{what} are inconsistent")))?;

        out.notices = notices;
        payload::rebuild(&mut state);
        let sim = Sim { rules, state, out, scratch: Default::default() };
        Ok((
            Self {
                sim,
                queue,
                last_ticket,
                connections,
                replicator: replicator.into_owned(),
                moves: Default::default(),
                recorder: None,
            },
            dropped,
        ))
    }
}

//! A whole world as bytes, and back.

use std::borrow::Cow;
use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tribunal_rules::naming::by_name;
use tribunal_rules::{RuleSources, Rules};

use super::record::nothing;
use super::{Links, World};
use crate::outbox::Outbox;
use crate::recording::Input;
use crate::sim::Sim;
use crate::state::State;
use crate::stored::{self, Bytes, Fit};
use crate::view::Outlet;
use crate::{Format, Mismatches, Request, StoredError, Ticket};

/// The body of the file. The rules come first, since they give the names in the world their ids.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    pub(crate) rules: RuleSources,
    /// A [`Whole`].
    pub(crate) world: Bytes,
}

#[derive(Serialize, Deserialize)]
struct Whole<'a> {
    state: Cow<'a, State>,
    out: Cow<'a, Outbox>,
    queue: Cow<'a, VecDeque<(Ticket, Request)>>,
    last_ticket: Ticket,
    links: Cow<'a, Links>,
    outlet: Cow<'a, Outlet>,
}

impl World {
    /// The whole world with its rules: timers, the generator, queued requests, unpolled events and
    /// connections included.
    pub fn snapshot(&self) -> Vec<u8> {
        let rules = self.sim.rules.sources().clone();
        stored::write(Format::Snapshot, &Snapshot { rules, world: self.encode() })
    }

    /// The world that a snapshot was taken of. Its handles are valid, and it plays on exactly as
    /// that would have. Every view is sent afresh.
    pub fn from_snapshot(file: &[u8]) -> Result<Self, StoredError> {
        Self::thaw(&stored::read(Format::Snapshot, file)?, None)
    }

    /// Replaces this world, and its rules, by a snapshot. A recording runs on.
    ///
    /// Replicas carry on if no update has been polled since the snapshot. Otherwise every view is
    /// sent again, and they must [`seek`](crate::Replica::seek) to accept the older ones.
    pub fn restore(&mut self, file: &[u8]) -> Result<(), StoredError> {
        self.restore_from(&stored::read(Format::Snapshot, file)?)
    }

    pub(crate) fn restore_from(&mut self, snapshot: &Snapshot) -> Result<(), StoredError> {
        let new = Self::decode_checked(snapshot, Some(&self.sim.rules))?;
        let input = || Input::Restore(Box::new(snapshot.clone()));
        self.recorded(input, |it| it.give_way_to(new), nothing);
        Ok(())
    }

    /// Keeps the outlet, since that knows which views the host has.
    fn give_way_to(&mut self, mut new: Self) {
        std::mem::swap(&mut self.outlet, &mut new.outlet);
        let is_same_world = self.sim.state.salt == new.sim.state.salt;
        if !is_same_world || !new.outlet.is_level_with(&self.outlet) {
            new.outlet.resume_from(&self.outlet);
            new.outlet.resend_all(&mut new.sim);
        }
        new.keep_history(self.history_capacity());
        *self = Self { recorder: self.recorder.take(), ..new };
    }

    /// A world for a host that has none of its views. `loaded` may save loading the rules.
    pub(crate) fn thaw(snapshot: &Snapshot, loaded: Option<&Rules>) -> Result<Self, StoredError> {
        let mut world = Self::decode_checked(snapshot, loaded)?;
        world.outlet.resend_all(&mut world.sim);
        Ok(world)
    }

    fn decode_checked(snapshot: &Snapshot, loaded: Option<&Rules>) -> Result<Self, StoredError> {
        let rules = stored::load_rules(&snapshot.rules, loaded)?;
        let (world, dropped) = Self::decode(&snapshot.world, rules)?;
        match dropped.first() {
            Some(first) => Err(StoredError::invalid(format_args!("by its own rules, {first}"))),
            None => Ok(world),
        }
    }

    pub(crate) fn encode(&self) -> Bytes {
        // Taken apart in full, so that a new field cannot be forgotten.
        let Self { sim, queue, last_ticket, links, outlet, recorder: _ } = self;
        let Sim { rules, state, out, scratch: _ } = sim;
        debug_assert!(state.lists_every_alarm(), "`State::alarms` misses one that is set");
        let whole = Whole {
            state: Cow::Borrowed(state),
            out: Cow::Borrowed(out),
            queue: Cow::Borrowed(queue),
            last_ticket: *last_ticket,
            links: Cow::Borrowed(links),
            outlet: Cow::Borrowed(outlet),
        };
        Bytes(by_name(rules, || stored::encode(&whole)).0)
    }

    /// Gives what had to be dropped to fit `rules`. Events and queued requests keep their stray
    /// ids: the first are only handed out, and the second are refused as `unknown_id`.
    pub(super) fn decode(bytes: &Bytes, rules: Rules) -> Result<(Self, Mismatches), StoredError> {
        let (whole, strays) = by_name(&rules, || stored::decode::<Whole<'_>>(&bytes.0));
        let Whole { state, out, queue, last_ticket, links, outlet } = whole?;
        let (mut state, mut out) = (state.into_owned(), out.into_owned());
        let (queue, mut links) = (queue.into_owned(), links.into_owned());
        let mut notices = out.notices.take();

        let mut fit = Fit::new(&rules, (state.now, state.salt), &mut out, &strays);
        fit.require(last_ticket < Ticket::MAX / 2, "the tickets");
        state.fit(&mut fit);
        links.fit(&mut fit);
        notices.iter_mut().for_each(|all| all.retain(|notice| fit.knows(notice)));
        let dropped = fit.finish(&(&state, &links))?;

        out.notices = notices;
        let sim = Sim { rules, state, out, scratch: Default::default() };
        Ok((
            Self { sim, queue, last_ticket, links, outlet: outlet.into_owned(), recorder: None },
            dropped,
        ))
    }
}

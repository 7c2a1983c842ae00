//! Recordings: a snapshot, and every later input with what came of it.
//!
//! The file is an envelope that holds the snapshot, and then [`frames`] that each hold one entry.
//! Nothing in an entry depends on private bytes: a client's intent is stored decoded, and checks
//! cover only what the public API shows. So a later release can replay the file and judge it.

mod check;
mod frames;
mod handle_map;
mod old_check;
mod past;
mod player;
mod recorder;
mod script;
mod tape;

pub use player::{Call, Finish, Player, Step};
pub use recorder::Keep;
pub(crate) use recorder::Recorder;
use serde::{Deserialize, Serialize};
use tribunal_rules::{Num, RuleSources, Time};

use crate::gameplay::interaction;
use crate::net::intent::IntentMessage;
use crate::persist::character::Save;
use crate::world::Snapshot;
use crate::{Connection, Done, Entity, Handle, Intent, Outcome, Reason, Request};

/// A call that can change what happens in a world. Polling and reading cannot.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Input {
    Execute(Request),
    Enqueue(Request),
    Intend(Entity, Intent),
    Advance(Time),
    AdvanceUntilRespawn(Time),
    Connect,
    Control(Connection, Option<Entity>),
    Disconnect(Connection),
    Receive(Connection, Entity, IntentMessage),
    Import(Entity, Box<Save>),
    ImportInteractions(interaction::save::Save),
    Restore(Box<Snapshot>),
    Reload(RuleSources),
    /// With the time that the clock stood at.
    RunIntents(Connection, Time),
    ObstructClaim(Connection),
}

/// What a frame holds, and its first byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Entry {
    /// In versions 1 and 2, an [`Input`].
    Input = 1,
    /// There, the [`Response`] of the input before it, unless that is [`Response::QUIET`].
    Response = 2,
    /// There, an [`old_check::Check`] of the world as it is after the entries before it.
    Check = 3,
    /// A handle and what the host calls it.
    Name = 4,
    /// The last one: whether the last input panicked.
    End = 5,
    /// The [`tape::Reader`] for the first block.
    Reader = 6,
    /// Items of the [`tape`]. An input is written before its call runs, so that one that panics is
    /// there too.
    Block = 7,
}

impl Entry {
    const ALL: [Self; 7] = [
        Self::Input,
        Self::Response,
        Self::Check,
        Self::Name,
        Self::End,
        Self::Reader,
        Self::Block,
    ];
}

fn entry(kind: Entry, value: &impl Serialize) -> Vec<u8> {
    let mut bytes = vec![kind as u8];
    crate::persist::encode_into(&mut bytes, value);
    bytes
}

/// What came of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
struct Response {
    outcome: Result<(Option<Handle>, Num), Reason>,
    /// A digest of its events; `None` if some were dropped.
    events: Option<u32>,
}

impl Response {
    const QUIET: Self = Self { outcome: Ok((None, Num::ZERO)), events: Some(0) };

    fn new(outcome: Outcome, events: Option<u32>) -> Self {
        let outcome = outcome.map(|Done { handle, amount, .. }| (handle, amount));
        Self { outcome: outcome.map_err(|refusal| refusal.reason), events }
    }
}

//! What a recording of a scenario does not hold: what its clients saw, and where it failed.

use tribunal_core::{Event, Handle, IntentNumber, Refusal, Replica, Request, Time};

use crate::{Failure, Namer};

/// Is told of things as they happen. Only the runner's own clients are shown to it.
pub trait Spectator {
    /// A client has played a frame.
    fn client_played(&mut self, frame: &Frame<'_>);

    /// A client has been dropped.
    fn client_left(&mut self, client: usize, time: Time);

    /// Something is not as the scenario says.
    fn failed(&mut self, failure: &Failure, name: Namer<'_>);
}

/// One frame of a client.
#[non_exhaustive]
pub struct Frame<'a> {
    /// Its number, from 1.
    pub client: usize,
    /// The server's clock.
    pub time: Time,
    /// As the frame left it.
    pub replica: &'a Replica,
    /// What it was asked since its last frame, with the answers that it gave on the spot.
    pub requests: &'a [(Request, Result<IntentNumber, Refusal>)],
    /// What it raised.
    pub events: &'a [Event],
    /// The server's handle for one of the replica's.
    pub on_server: &'a dyn Fn(Handle) -> Handle,
    /// What one of the server's handles is called.
    pub name: Namer<'a>,
}

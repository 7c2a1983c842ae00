//! The limits: as the manual states them, past them, and below them.

mod growth;
mod manual;
mod marathon;
mod refusals;

use tribunal_core::{Entity, Id, Peer, Request, Rules, Spawn, World};
use tribunal_workloads::RULES;

/// A world under the workloads' rules and `more`.
fn world(more: &str) -> World {
    World::new(Rules::parse(&format!("{RULES}\n{more}")).unwrap_or_else(|it| panic!("{it}")), 1)
}

fn id<I: Id>(peer: &impl Peer, name: &str) -> I {
    peer.rules().find(name).unwrap_or_else(|| panic!("no {name}"))
}

/// What a request that must succeed has made.
#[track_caller]
fn make<T: TryFrom<tribunal_core::Handle>>(world: &mut World, request: impl Into<Request>) -> T {
    world.execute(&request.into()).unwrap().made().unwrap()
}

fn spawn(world: &mut World, archetype: &str) -> Entity {
    make(world, Spawn::new(id(world, archetype)))
}

/// Polls every event, and counts them.
fn drain(peer: &mut impl Peer) -> usize {
    std::iter::from_fn(|| peer.poll_event()).count()
}

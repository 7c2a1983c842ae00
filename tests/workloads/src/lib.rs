//! The jobs that Tribunal is timed on. Each uses the public API, drains every event, and checks its
//! own results.

mod battle;
#[cfg(feature = "counts")]
pub mod counts;
mod simple;
pub mod studio;
mod volley;

pub use battle::{Battle, arpg, many_definitions};
pub use simple::{Buff, Cast, Damage, RULES, Stepping};
use tribunal_core::{Entity, EventType, Peer, Spawn, World};
pub use volley::Volley;

/// Steps in a second.
pub const STEPS: u64 = 60;

/// The vitality of a unit in the simple workloads: enough for any run, and exact in a peer's `f32`.
pub const HEALTH: i32 = 10_000_000;

/// A job that can be repeated, on Tribunal or on a peer.
pub trait Workload {
    /// Does one round, and gives how many operations or steps that was.
    fn round(&mut self) -> u64;

    /// Panics unless all the rounds so far had the results that they should.
    fn check(&mut self);
}

fn spawn(world: &mut World, spawn: Spawn) -> Entity {
    world.execute(&spawn.into()).ok().and_then(|done| done.made()).expect("a spawn")
}

/// Polls every event, reads what it is and to whom, and gives how many there were.
#[inline]
fn drain(world: &mut World) -> u64 {
    let mut count = 0;
    for event in world.poll_events() {
        std::hint::black_box((event.entity, EventType::of(&event.kind)));
        count += 1;
    }
    count
}

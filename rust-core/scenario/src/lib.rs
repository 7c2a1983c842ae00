//! Plays Tribunal scenarios: short stories with their expected results in them.
//!
//! A [`Scenario`] is loaded from a file and played on a [`Host`], through a [`Session`] that stands
//! in for the game engine. The crate serves Tribunal's own command line and tests, and uses only
//! the core's public API.

pub mod files;
mod host;
mod log;
mod net;
mod play;
mod scenario;
mod schema;
mod session;
mod spectator;
mod steps;
mod unsaved;
mod walls;

pub use host::*;
pub use log::{Line, Log};
pub use net::{Client, Conditions, MAX_CLIENTS, Network, intent_of};
pub use play::{Failure, Options, Verdict};
pub use scenario::{Scenario, rule_files};
pub use schema::schema;
pub use session::{Counts, Mismatch, Session};

/// The keys and keywords of scenarios, for the language server.
pub mod keys {
    use tribunal_rules::syntax::keys::Shape;

    pub use crate::scenario::SCENARIO;

    /// The keys of each kind of step. The first names it.
    pub fn steps() -> impl Iterator<Item = &'static Shape> {
        crate::steps::kinds().map(|kind| &kind.shape)
    }

    /// The events that `expect` counts.
    pub fn events() -> impl Iterator<Item = &'static str> {
        crate::Happened::COUNTED.iter().map(|(name, _)| *name)
    }
}
pub use spectator::{Frame, Spectator};

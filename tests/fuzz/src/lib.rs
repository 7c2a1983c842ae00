//! Fuzz targets: each takes any bytes, and panics only if Tribunal is at fault.
//!
//! Messages and files are sealed after they have been mutated, so that a checksum never keeps a
//! decoder from being reached. Whatever is accepted is then played with.

mod calls;
mod input;
mod messages;
mod stored;
mod text;
mod tree;
mod usage;

#[allow(dead_code)]
#[path = "../../../rust-core/core/tests/stored/crowd.rs"]
mod crowd;
// The fight that the stored formats are tested on, since it has some of every kind of state.
#[allow(dead_code)]
#[path = "../../../rust-core/core/tests/stored/fight.rs"]
mod fight;
#[allow(dead_code)]
#[path = "../../../rust-core/core/tests/stored/game.rs"]
mod game;
#[allow(dead_code)]
#[path = "../../../rust-core/core/tests/stored/tree.rs"]
mod layout;

/// One thing that reads outside bytes.
pub struct Target {
    /// What `cargo xtask fuzz` calls it.
    pub name: &'static str,
    /// Tries one input, and gives whether any of it was accepted.
    pub run: fn(&[u8]) -> bool,
    /// Inputs that are accepted, to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// Every target.
pub const TARGETS: [Target; 9] = [
    Target { name: "rules", run: text::rules, seeds: text::rules_seeds },
    Target { name: "formulas", run: text::formula, seeds: text::formula_seeds },
    Target { name: "imports", run: text::import, seeds: text::import_seeds },
    Target { name: "intents", run: messages::intents, seeds: messages::intent_seeds },
    Target { name: "views", run: messages::views, seeds: messages::view_seeds },
    Target { name: "saves", run: stored::save, seeds: stored::save_seeds },
    Target { name: "snapshots", run: stored::snapshot, seeds: stored::snapshot_seeds },
    Target { name: "recordings", run: stored::recording, seeds: stored::recording_seeds },
    Target { name: "calls", run: calls::run, seeds: calls::seeds },
];

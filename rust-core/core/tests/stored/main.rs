//! The stored formats, through the public API.

mod archetypes;
mod characters;
mod claims;
mod crowd;
mod fight;
mod game;
mod mechanics;
mod recordings;
mod reload;
mod samples;
mod sharing;
mod snapshots;
mod tree;

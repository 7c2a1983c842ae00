//! The stored formats, through the public API.

mod characters;
mod game;

//! The contracts of `docs/contracts.md`, tested through the public API where scenarios cannot reach.

mod abilities;
mod bounds;
mod damage;
mod effects;
mod flicker;
mod game;
mod handles;
mod hits;
mod impacts;
mod kits;
mod life;
mod manual;
mod motion;
mod pickups;
mod presses;
mod random;
mod requests;
mod texts;
mod triggers;
mod values;
mod zones;

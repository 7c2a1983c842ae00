//! The contracts of `docs/contracts.md`, tested through the public API where scenarios cannot reach.

mod abilities;
mod bounds;
mod damage;
mod effects;
mod game;
mod handles;
mod life;
mod manual;
mod pickups;
mod requests;
mod values;
mod zones;

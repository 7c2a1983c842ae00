//! Reads, checks and compiles Tribunal's rules.
//!
//! This crate never touches a file and knows no entities: rules arrive as named bytes and leave as
//! dense tables. Games use it through `tribunal-core`'s re-exports; the rest may change.

mod curve;
#[doc(hidden)]
pub mod decimal;
#[doc(hidden)]
pub mod defs;
#[doc(hidden)]
pub mod formula;
mod id;
#[allow(dead_code)] // Until the loader calls it.
mod import;
mod num;
mod rules;
#[doc(hidden)]
pub mod text;
mod time;

pub use curve::Curve;
pub use defs::{BaseOp, Kind, ModifierOp, Visibility};
pub use id::*;
pub use num::{NotANumber, Num};
pub use rules::Rules;
pub use time::{NotATime, Time};

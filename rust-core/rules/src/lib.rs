//! Reads, checks and compiles Tribunal's rules.
//!
//! This crate never touches a file and knows no entities: rules arrive as named bytes and leave as
//! dense tables. Games use it through `tribunal-core`'s re-exports; the rest may change.

mod curve;
#[doc(hidden)]
pub mod decimal;
#[doc(hidden)]
pub mod defs;
mod diagnostic;
#[doc(hidden)]
pub mod formula;
mod id;
mod import;
mod load;
#[doc(hidden)]
pub mod naming;
mod nearest;
mod num;
#[doc(hidden)]
pub mod printable;
mod rules;
mod schema;
mod sources;
#[doc(hidden)]
pub mod text;
mod time;

pub use curve::Curve;
pub use defs::{BaseOp, Kind, ModifierOp, TargetPart, Visibility};
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
#[doc(hidden)]
pub use diagnostic::{SourceText, quote};
pub use id::*;
#[doc(hidden)]
pub use nearest::{nearest, suggest};
pub use num::{NotANumber, Num};
pub use rules::Rules;
#[doc(hidden)]
pub use schema::schema;
pub use sources::RuleSources;
#[doc(hidden)]
pub use sources::SourcePart;
pub use time::{NotATime, Time};

/// The reader of TOML that rules, scenarios and the language server share.
#[doc(hidden)]
pub mod syntax {
    pub use crate::diagnostic::quote;
    pub use crate::import::contents::{Contents, RowContents};
    pub use crate::load::formula::{FUNCTIONS, Token, is_name, lenient_tokens, words};
    pub use crate::load::keys;
    pub use crate::load::syntax::{Field, Fields, Purpose};
    pub use crate::schema::object as schema_of;
}

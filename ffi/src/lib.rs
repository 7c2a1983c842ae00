//! Tribunal's C ABI. It holds no game rule, never calls the host, and keeps no pointer of the
//! host's beyond a call. The conventions are written once, in `conventions.txt`, which
//! opens the header.
//!
//! Every export has one shape: inside [`fault::guard`] or [`peer::with_peer`], it turns its raw
//! pointers into the checked types of [`pointer`], and only then acts. So a bad argument is found
//! before anything has changed.

#![allow(unsafe_code, reason = "this crate is the boundary with C")]
#![allow(clippy::missing_safety_doc, reason = "every export has the contract of the header")]

mod claims;
mod convert;
mod events;
mod explain;
mod fault;
mod interactions;
mod loader;
mod log;
mod moves;
mod network;
mod peer;
mod pointer;
mod positions;
mod reads;
mod recording;
mod requests;
mod rules;
mod stored;
mod study;
mod tooltips;
mod translation;

pub use claims::*;
pub use events::*;
pub use explain::*;
pub use fault::{tribunal_abi_version, tribunal_last_error};
pub use interactions::*;
pub use loader::*;
pub use log::*;
pub use moves::*;
pub use network::*;
pub use peer::*;
pub use positions::*;
pub use reads::*;
pub use recording::*;
pub use requests::*;
pub use rules::*;
pub use stored::*;
pub use study::*;
pub use tooltips::*;
pub use translation::*;
pub use tribunal_ffi_types::*;

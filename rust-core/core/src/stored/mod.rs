//! What is kept on disk, and must open in every later release.

pub(crate) mod character;
mod encoding;
mod envelope;
mod mismatch;

pub(crate) use encoding::{decode, encode};
pub use envelope::{Format, StoredError};
pub use mismatch::{Mismatch, Mismatches};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A whole file of this format, holding `value`.
pub(crate) fn write<T: Serialize>(format: Format, value: &T) -> Vec<u8> {
    envelope::seal(format, &encode(value))
}

/// The value in a file of this format.
pub(crate) fn read<T: DeserializeOwned>(format: Format, file: &[u8]) -> Result<T, StoredError> {
    decode(envelope::open(format, file)?)
}

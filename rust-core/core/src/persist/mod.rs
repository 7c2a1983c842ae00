//! What is kept on disk, and must open in every later release.
//!
//! Stored types are the core's own, written with fields, variants and ids by name. So a type may
//! gain a field that has a `#[serde(default)]`, or a variant, at any time. A field that is only a
//! cache is `#[serde(skip)]`, and rebuilt in its feature's `validate`. To rename or reshape one,
//! keep the old form readable, with `#[serde(alias)]` or `#[serde(from, into)]`. The samples in
//! `tests/stored` fail when an old file no longer opens, or any of it goes unread.

pub(crate) mod character;
mod decoder;
mod encoding;
mod envelope;
pub(crate) mod recording;
mod validate;

pub(crate) use encoding::{Bytes, decode, encode, encode_into};
pub use envelope::{Format, StoredError};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tribunal_rules::{Id, RuleSources, Rules, naming};

/// A whole file of this format, holding `value`.
pub(crate) fn write<T: Serialize>(format: Format, value: &T) -> Vec<u8> {
    envelope::seal(format, &encode(value))
}

/// The value in a file of this format.
pub(crate) fn read<T: DeserializeOwned>(format: Format, file: &[u8]) -> Result<T, StoredError> {
    decode(envelope::open(format, file)?)
}

/// The value that a file starts with, and what follows it.
pub(crate) fn read_first<T: DeserializeOwned>(
    format: Format,
    file: &[u8],
) -> Result<(T, &[u8]), StoredError> {
    let (body, rest) = envelope::open_first(format, file)?;
    Ok((decode(body)?, rest))
}

/// `value` with the ids that its names have under other rules.
pub(crate) fn carry<T: Serialize + DeserializeOwned>(
    value: &T,
    old: &Rules,
    new: &Rules,
) -> Option<T> {
    let (bytes, _) = naming::by_name(old, || encode(value));
    naming::by_name(new, || decode(&bytes)).0.ok()
}

/// The rules that a file holds; `loaded` itself, if those are the same.
pub(crate) fn load_rules(
    sources: &RuleSources,
    loaded: Option<&Rules>,
) -> Result<Rules, StoredError> {
    match loaded.filter(|rules| rules.sources() == sources) {
        Some(rules) => Ok(rules.clone()),
        None => Rules::load(sources).map_err(|errors| {
            let first = errors.iter().next().map_or("", |error| &error.message);
            StoredError::invalid(format_args!("its rules do not load: {first}"))
        }),
    }
}

/// A table with `count` places, from values by id. Unknown ids are left out.
pub(crate) fn by_place<I: Id, T: Clone>(values: Vec<(I, T)>, count: usize) -> Vec<Option<T>> {
    let mut all = vec![None; count];
    for (id, value) in values {
        if let Some(place) = all.get_mut(id.index()) {
            *place = Some(value);
        }
    }
    all
}

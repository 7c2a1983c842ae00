//! The envelope of every stored format. Its layout never changes.
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8 | `TRIBUNAL` |
//! | 4 | Which format |
//! | 4 | The format's version |
//! | 8 | The body's length |
//! | | The body |
//! | 8 | XXH3 of all that precedes it |
//!
//! Numbers are little-endian.

use std::fmt;

use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8; 8] = b"TRIBUNAL";

/// A kind of stored file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One character's progress.
    Character,
    /// The state of a world's interaction targets.
    Interactions,
    /// A whole world.
    Snapshot,
    /// A world, and all that was then done to it.
    Recording,
}

impl Format {
    const ALL: [Self; 4] = [Self::Character, Self::Interactions, Self::Snapshot, Self::Recording];

    /// What a file says that it is, from its first 12 bytes.
    pub fn of(file: &[u8]) -> Option<Self> {
        let rest = file.strip_prefix(MAGIC)?;
        Self::ALL.into_iter().find(|format| rest.starts_with(format.mark()))
    }

    fn mark(self) -> &'static [u8; 4] {
        match self {
            Self::Character => b"CHAR",
            Self::Interactions => b"INTR",
            Self::Snapshot => b"SNAP",
            Self::Recording => b"RECD",
        }
    }

    /// What this release writes. Raise it when an older release would misread a new file.
    fn version(self) -> u32 {
        match self {
            Self::Interactions => 1,
            Self::Character => 2,
            Self::Snapshot | Self::Recording => 3,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Character => "a character save",
            Self::Interactions => "an interaction save",
            Self::Snapshot => "a snapshot",
            Self::Recording => "a recording",
        })
    }
}

/// Why a stored file was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoredError {
    /// Tribunal did not write it.
    #[error("this is not a file that Tribunal wrote")]
    Foreign,
    /// It is another of Tribunal's formats.
    #[error("this is {found}, not {wanted}")]
    #[non_exhaustive]
    WrongFormat {
        /// What it is.
        found: Format,
        /// What was asked for.
        wanted: Format,
    },
    /// A later release wrote it.
    #[error(
        "a later release of Tribunal wrote this file: it has version {found} of the format, and \
         this release reads up to {supported}"
    )]
    #[non_exhaustive]
    Newer {
        /// The file's version.
        found: u32,
        /// The latest version that this release reads.
        supported: u32,
    },
    /// Its end is missing.
    #[error("the file is cut short")]
    CutShort,
    /// It has changed since it was written.
    #[error("the file is damaged: its checksum does not match")]
    Damaged,
    /// It is whole, but holds something that cannot be.
    #[error("the file's contents are not valid: {0}")]
    Invalid(String),
    /// The file is fine, but the entity that it was meant for is not there.
    #[error("the entity is gone, or belongs to another world")]
    StaleHandle,
}

impl StoredError {
    pub(crate) fn invalid(why: impl fmt::Display) -> Self {
        Self::Invalid(why.to_string())
    }
}

pub(super) fn seal(format: Format, body: &[u8]) -> Vec<u8> {
    seal_version(format, format.version(), body)
}

fn seal_version(format: Format, version: u32, body: &[u8]) -> Vec<u8> {
    let length = (body.len() as u64).to_le_bytes();
    let mut file = [&MAGIC[..], format.mark(), &version.to_le_bytes(), &length, body].concat();
    file.extend(xxh3_64(&file).to_le_bytes());
    file
}

/// The body of a file that is one envelope.
pub(super) fn open(format: Format, file: &[u8]) -> Result<&[u8], StoredError> {
    match open_first(format, file)? {
        (body, []) => Ok(body),
        _ => Err(StoredError::invalid("something follows its end")),
    }
}

/// The body of the envelope that a file starts with, and what follows that envelope.
pub(super) fn open_first(wanted: Format, file: &[u8]) -> Result<(&[u8], &[u8]), StoredError> {
    let mut rest = file.strip_prefix(MAGIC).ok_or(StoredError::Foreign)?;
    let _mark: [u8; 4] = take(&mut rest)?;
    let version = u32::from_le_bytes(take(&mut rest)?);
    let length = usize::try_from(u64::from_le_bytes(take(&mut rest)?)).unwrap_or(usize::MAX);
    let body = rest.split_off(..length).ok_or(StoredError::CutShort)?;
    let covered = &file[..file.len() - rest.len()];
    let checksum = xxh3_64(covered).to_le_bytes();
    if take(&mut rest)? != checksum {
        check_unwritten(&checksum, &file[covered.len()..])?;
        return Err(StoredError::CutShort);
    }

    let found = Format::of(file).ok_or(StoredError::invalid("its format is not known here"))?;
    if found != wanted {
        return Err(StoredError::WrongFormat { found, wanted });
    }
    if version > wanted.version() {
        return Err(StoredError::Newer { found: version, supported: wanted.version() });
    }
    Ok((body, rest))
}

/// Tells a torn write from damage, where the `rest` of a file does not start with the `checksum`
/// that it should. After a power cut a file may have its length, but zeros from some byte on.
pub(super) fn check_unwritten(checksum: &[u8], rest: &[u8]) -> Result<(), StoredError> {
    let written = rest.iter().zip(checksum).take_while(|(found, wanted)| found == wanted).count();
    if rest[written..].iter().all(|byte| *byte == 0) { Ok(()) } else { Err(StoredError::Damaged) }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], StoredError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(StoredError::CutShort)?;
    *bytes = rest;
    Ok(*taken)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_comes_back_as_it_went_in() {
        for format in Format::ALL {
            let file = seal(format, b"body");
            assert_eq!(Format::of(&file), Some(format));
            assert_eq!(open(format, &file), Ok(&b"body"[..]));
        }
    }

    #[test]
    fn any_changed_bit_and_any_cut_is_refused() {
        let file = seal(Format::Snapshot, b"body");
        for bit in 0..file.len() * 8 {
            let mut changed = file.clone();
            changed[bit / 8] ^= 1 << (bit % 8);
            assert!(open(Format::Snapshot, &changed).is_err(), "bit {bit}");
        }
        for length in MAGIC.len()..file.len() {
            assert_eq!(open(Format::Snapshot, &file[..length]), Err(StoredError::CutShort));
        }
    }

    #[test]
    fn each_refusal_names_its_cause() {
        let why = |file: &[u8]| open(Format::Snapshot, file).unwrap_err().to_string();
        assert_eq!(why(b"GVAS and so on"), "this is not a file that Tribunal wrote");
        assert_eq!(why(&seal(Format::Character, b"")), "this is a character save, not a snapshot");
        assert!(why(&seal_version(Format::Snapshot, 99, b"")).contains("version 99"));
        assert!(why(&[seal(Format::Snapshot, b""), vec![0]].concat()).contains("follows its end"));
    }
}

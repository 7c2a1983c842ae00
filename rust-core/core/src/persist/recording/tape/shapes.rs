//! Inputs as a known shape and its numbers.
//!
//! An input is MessagePack with everything by name, as in any stored file, so a later release reads
//! it as it does those. Its shape is that with each integer widened to eight bytes. A shape is
//! written once, and from then on only how its integers have changed since it was last used.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::numbers::{Rest, put, put_bytes, put_change};
use super::tag;
use crate::persist::Bytes;

/// Beyond these, a new shape takes the place of the oldest.
const MAX_SHAPES: usize = 4_096;
/// A longer input, such as a save, is written whole.
const MAX_SHAPED_BYTES: usize = 512;

const SIGNED: u8 = 0xd3;
/// For what is too large to be signed.
const UNSIGNED: u8 = 0xcf;

/// Takes the next token of MessagePack off `rest`, and gives its marker and value if it is an integer.
#[inline]
fn token(rest: &mut &[u8]) -> Option<Option<(u8, u64)>> {
    let marker = *rest.split_off_first()?;
    let mut number = |width: usize| {
        Some(rest.split_off(..width)?.iter().fold(0, |all, byte| all << 8 | u64::from(*byte)))
    };
    let skipped = match marker {
        0x00..=0x7f | 0xe0..=0xff => return Some(Some((SIGNED, marker.cast_signed() as u64))),
        0xcc..=0xcf => {
            let value = number(1 << (marker - 0xcc))?;
            return Some(Some((if value >> 63 == 0 { SIGNED } else { UNSIGNED }, value)));
        }
        0xd0..=0xd3 => {
            let spare = 64 - (8 << (marker - 0xd0));
            let value = (number(1 << (marker - 0xd0))? << spare).cast_signed() >> spare;
            return Some(Some((SIGNED, value.cast_unsigned())));
        }
        0x80..=0x9f | 0xc0 | 0xc2 | 0xc3 => 0,
        0xa0..=0xbf => u64::from(marker - 0xa0),
        0xc4..=0xc6 => number(1 << (marker - 0xc4))?,
        0xd9..=0xdb => number(1 << (marker - 0xd9))?,
        0xdc | 0xde => 2,
        0xdd | 0xdf => 4,
        _ => return None,
    };
    rest.split_off(..skipped as usize).map(|_| None)
}

#[derive(Clone, Debug)]
struct Known {
    /// With every integer 0.
    shape: Vec<u8>,
    last: Vec<u64>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ShapeWriter {
    known: Vec<Known>,
    /// By the hash of their shapes.
    places: BTreeMap<u64, usize>,
    defined: usize,
    /// Those of the input at hand, kept for their memory.
    shape: Vec<u8>,
    numbers: Vec<u64>,
}

impl ShapeWriter {
    pub(super) fn write(&mut self, out: &mut Vec<u8>, input: &[u8]) {
        if input.len() > MAX_SHAPED_BYTES || self.split(input).is_none() {
            out.push(tag::WHOLE);
            return put_bytes(out, input);
        }
        let hash = xxh3_64(&self.shape);
        let found = self.places.get(&hash).filter(|it| self.known[**it].shape == self.shape);
        let place = found.copied().unwrap_or_else(|| self.define(out, hash));
        out.push(tag::SHAPED);
        put(out, place as u64);
        for (last, number) in self.known[place].last.iter_mut().zip(&self.numbers) {
            put_change(out, std::mem::replace(last, *number), *number);
        }
    }

    fn split(&mut self, input: &[u8]) -> Option<()> {
        self.shape.clear();
        self.numbers.clear();
        let (mut rest, mut copied) = (input, 0);
        while !rest.is_empty() {
            let start = input.len() - rest.len();
            if let Some((marker, number)) = token(&mut rest)? {
                self.shape.extend_from_slice(&input[copied..start]);
                self.shape.extend_from_slice(&[marker, 0, 0, 0, 0, 0, 0, 0, 0]);
                self.numbers.push(number);
                copied = input.len() - rest.len();
            }
        }
        self.shape.extend_from_slice(&input[copied..]);
        Some(())
    }

    #[cold]
    fn define(&mut self, out: &mut Vec<u8>, hash: u64) -> usize {
        let place = self.defined % MAX_SHAPES;
        let new = Known { shape: self.shape.clone(), last: vec![0; self.numbers.len()] };
        match self.known.get_mut(place) {
            Some(old) => _ = self.places.remove(&xxh3_64(&std::mem::replace(old, new).shape)),
            None => self.known.push(new),
        }
        self.defined += 1;
        self.places.insert(hash, place);
        out.push(tag::SHAPE);
        put(out, place as u64);
        put_bytes(out, &self.shape);
        place
    }
}

/// A shape with the integers that it last had, which is the last input of that shape.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Bytes", into = "Bytes")]
struct Filled {
    input: Vec<u8>,
    /// Where each integer's eight bytes start.
    holes: Vec<usize>,
}

impl TryFrom<Bytes> for Filled {
    type Error = &'static str;

    fn try_from(Bytes(input): Bytes) -> Result<Self, Self::Error> {
        let (mut rest, mut holes) = (&input[..], Vec::new());
        while let Some(marker) = rest.first() {
            match token(&mut rest) {
                Some(None) => {}
                Some(_) if matches!(*marker, SIGNED | UNSIGNED) => {
                    holes.push(input.len() - rest.len() - 8);
                }
                _ => return Err("expected the shape of an input"),
            }
        }
        Ok(Self { input, holes })
    }
}

impl From<Filled> for Bytes {
    fn from(filled: Filled) -> Self {
        Self(filled.input)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct ShapeReader(Vec<Filled>);

impl ShapeReader {
    pub(super) fn define(&mut self, rest: &mut Rest<'_>) -> Option<()> {
        let (place, new) = (rest.place()?, Bytes(rest.bytes()?.to_vec()).try_into().ok()?);
        if place == self.0.len() {
            self.0.push(new);
        } else {
            *self.0.get_mut(place)? = new;
        }
        Some(())
    }

    pub(super) fn read(&mut self, rest: &mut Rest<'_>) -> Option<&[u8]> {
        let Filled { input, holes } = self.0.get_mut(rest.place()?)?;
        for hole in holes {
            let bytes = input[*hole..].first_chunk_mut()?;
            *bytes = rest.changed(u64::from_be_bytes(*bytes))?.to_be_bytes();
        }
        Some(input)
    }
}

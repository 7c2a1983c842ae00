//! Positions, which are most of a real game's inputs, as how far they are from a guess.
//!
//! The guess is that characters are reported in the order of last time, and that each has made its
//! last step again, stretched by as much as this frame is longer. Nothing is rounded away.

use serde::{Deserialize, Serialize};
use tribunal_rules::Num;

use super::numbers::{Rest, put, put_signed};
use super::tag;
use crate::protocol::handle::Typed;
use crate::{Entity, Point};

/// A pace is a ratio with this many bits after the point.
const PACE_BITS: u32 = 20;
const EVEN_PACE: i64 = 1 << PACE_BITS;
/// A shorter step, in a number's last digit, is too coarse to tell the pace by.
const TELLING_STEP: u64 = 1 << 14;

/// Errors of up to this on each axis fit in one byte, and in two.
const NEAR: i64 = 2;
const CLOSE: i64 = 12;

type Axes = [i64; 3];

fn axes(point: Point) -> Axes {
    [point.x, point.y, point.z].map(Num::steps)
}

/// The errors as the digits of one number, if none is beyond `reach`.
#[inline]
fn pack(errors: Axes, reach: i64) -> Option<i64> {
    let fits = errors.iter().all(|error| (-reach..=reach).contains(error));
    fits.then(|| errors.iter().fold(0, |all, error| all * (2 * reach + 1) + error + reach))
}

#[inline]
fn unpack(digits: i64, reach: i64) -> Axes {
    let base = 2 * reach + 1;
    [digits / (base * base) - reach, digits / base % base - reach, digits % base - reach]
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Mover {
    entity: Entity,
    at: Axes,
    step: Axes,
    /// The place of the one that was reported after it.
    next: usize,
}

impl Mover {
    #[inline]
    fn guess(&self, pace: i64) -> Axes {
        let stretched =
            |step: i64| step.wrapping_mul(pace).wrapping_add(EVEN_PACE / 2) >> PACE_BITS;
        std::array::from_fn(|axis| self.at[axis].wrapping_add(stretched(self.step[axis])))
    }

    #[inline]
    fn step_to(&self, to: Axes) -> Axes {
        std::array::from_fn(|axis| to[axis].wrapping_sub(self.at[axis]))
    }
}

/// What the writer and the reader both know.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Movers {
    all: Vec<Mover>,
    /// The places of the one that was last reported, and of the one that is expected.
    last: usize,
    next: usize,
    pace: i64,
}

impl Default for Movers {
    fn default() -> Self {
        Self { all: Vec::new(), last: 0, next: 0, pace: EVEN_PACE }
    }
}

impl Movers {
    fn expect(&mut self, place: usize) {
        self.next = place;
        if let Some(last) = self.all.get_mut(self.last) {
            last.next = place;
        }
    }

    fn admit(&mut self, place: usize, entity: Entity) -> Option<()> {
        let new = Mover { entity, at: [0; 3], step: [0; 3], next: place.wrapping_add(1) };
        if place == self.all.len() {
            self.all.push(new);
        } else {
            *self.all.get_mut(place)? = new;
        }
        self.expect(place);
        Some(())
    }

    /// Moves the one that is expected to where `to` says, given the guess.
    #[inline]
    fn advance(&mut self, to: impl FnOnce(Axes) -> Axes) -> Option<&Mover> {
        let mover = self.all.get_mut(self.next)?;
        let to = to(mover.guess(self.pace));
        (mover.step, mover.at) = (mover.step_to(to), to);
        (self.last, self.next) = (self.next, mover.next);
        Some(mover)
    }

    /// Takes an item that only changes the guess.
    pub(super) fn adjust(&mut self, tag: u8, rest: &mut Rest<'_>) -> Option<()> {
        match tag {
            tag::PACE => self.pace = EVEN_PACE.wrapping_add(rest.signed()?),
            tag::MOVER => self.expect(rest.place()?),
            _ => {
                self.admit(rest.place()?, Entity::from_bits(u64::from_le_bytes(rest.array()?))?)?
            }
        }
        Some(())
    }

    #[inline]
    pub(super) fn read(&mut self, tag: u8, rest: &mut Rest<'_>) -> Option<(Entity, Point)> {
        let errors = match tag {
            tag::NEAR.. => unpack((tag - tag::NEAR).into(), NEAR),
            tag::CLOSE.. => {
                unpack(u16::from_be_bytes([tag - tag::CLOSE, rest.byte()?]).into(), CLOSE)
            }
            _ => [rest.signed()?, rest.signed()?, rest.signed()?],
        };
        let mover = self
            .advance(|guess| std::array::from_fn(|axis| guess[axis].wrapping_add(errors[axis])))?;
        let [x, y, z] = mover.at.map(Num::from_steps);
        Some((mover.entity, Point { x, y, z }))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct PositionWriter {
    movers: Movers,
    /// Each slot's place among the movers.
    places: Vec<Option<u32>>,
}

impl PositionWriter {
    #[inline]
    pub(super) fn write(&mut self, out: &mut Vec<u8>, entity: Entity, to: Point) {
        if self.movers.all.get(self.movers.next).is_none_or(|next| next.entity != entity) {
            self.turn_to(out, entity);
        }
        let (to, mut errors) = (axes(to), [0; 3]);
        self.movers.advance(|guess| {
            errors = std::array::from_fn(|axis| to[axis].wrapping_sub(guess[axis]));
            to
        });
        if let Some(digits) = pack(errors, NEAR) {
            out.push(tag::NEAR + digits as u8);
        } else if let Some(digits) = pack(errors, CLOSE) {
            out.extend_from_slice(&[tag::CLOSE + (digits >> 8) as u8, digits as u8]);
        } else {
            out.push(tag::FAR);
            errors.into_iter().for_each(|error| put_signed(out, error));
        }
    }

    fn turn_to(&mut self, out: &mut Vec<u8>, entity: Entity) {
        let slot = entity.index() as usize;
        if slot >= self.places.len() {
            self.places.resize(slot + 1, None);
        }
        let place = *self.places[slot].get_or_insert(self.movers.all.len() as u32) as usize;
        let is_known = self.movers.all.get(place).is_some_and(|it| it.entity == entity);
        out.push(if is_known { tag::MOVER } else { tag::NEW_MOVER });
        put(out, place as u64);
        if is_known {
            self.movers.expect(place);
        } else {
            out.extend(entity.to_bits().to_le_bytes());
            self.movers.admit(place, entity);
        }
    }

    /// Frames differ in length, and a host reports where its characters are before it tells the
    /// time. So the pace is the median of how the steps of a few of them have grown.
    pub(super) fn set_pace(&mut self, out: &mut Vec<u8>, frame: &[(Entity, Point)]) {
        let pace_of = |(entity, to): &(Entity, Point)| {
            let mover = &self.movers.all[(*self.places.get(entity.index() as usize)?)? as usize];
            let steps = mover.step.into_iter().zip(mover.step_to(axes(*to)));
            let (old, new) = steps.max_by_key(|(old, _)| old.unsigned_abs())?;
            new.checked_mul(EVEN_PACE)
                .filter(|_| old.unsigned_abs() >= TELLING_STEP)?
                .checked_div(old)
        };
        let mut paces: smallvec::SmallVec<[i64; 32]> =
            frame.iter().step_by(frame.len() / 32 + 1).filter_map(pace_of).collect();
        paces.sort_unstable();
        if let Some(pace) = paces.get(paces.len() / 2).filter(|pace| **pace != self.movers.pace) {
            out.push(tag::PACE);
            put_signed(out, pace.wrapping_sub(EVEN_PACE));
            self.movers.pace = *pace;
        }
    }
}

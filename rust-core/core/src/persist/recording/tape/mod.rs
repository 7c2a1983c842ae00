//! The items of a block: inputs, responses and checks, in a few bytes each.
//!
//! An item is a [`tag`] and what that says. Most build on those before them, so a file that does not
//! start at the beginning carries its [`Reader`] as that stood at its start. This layout is stored,
//! so it never changes: a later release adds tags.

mod numbers;
mod positions;
mod shapes;
#[cfg(test)]
mod tests;

pub(super) use numbers::Rest;
use numbers::{put_bytes, put_change, put_signed};
use positions::{Movers, PositionWriter};
use serde::{Deserialize, Serialize};
use shapes::{ShapeReader, ShapeWriter};
use tribunal_rules::naming::by_name;
use tribunal_rules::{Num, Rules};

use super::{Input, Response};
use crate::persist::{decode, encode_into};
use crate::{Entity, Handle, Point, Reason, Request, StoredError};

mod tag {
    /// An input: its length and its MessagePack.
    pub(super) const WHOLE: u8 = 1;
    /// A place, and the length and the bytes of the shape that has it from now on.
    pub(super) const SHAPE: u8 = 2;
    /// An input: the place of its shape, and the change of each integer.
    pub(super) const SHAPED: u8 = 3;
    /// A check's length and bytes.
    pub(super) const CHECK: u8 = 4;
    /// A place among the movers, and the handle that has it from now on. It moves next.
    pub(super) const NEW_MOVER: u8 = 5;
    /// The place of the one that moves next.
    pub(super) const MOVER: u8 = 6;
    /// How much the pace is above 1.
    pub(super) const PACE: u8 = 7;
    /// A move: the error of the guess on each axis.
    pub(super) const FAR: u8 = 8;
    /// A response, with any of the three bits below. One that is not refused has its amount first.
    pub(super) const RESPONSE: u8 = 0x10;
    /// The reason's number follows.
    pub(super) const REFUSED: u8 = 1;
    /// The change from the last handle that was made follows.
    pub(super) const MADE: u8 = 2;
    /// Four bytes follow, which are the digest of the events.
    pub(super) const DIGESTED: u8 = 4;
    pub(super) const LAST_RESPONSE: u8 = RESPONSE | REFUSED | MADE | DIGESTED;
    /// From here on, a move with its errors in the rest of this byte and in the next.
    pub(super) const CLOSE: u8 = 0x40;
    /// From here on, a move with its errors in the rest of this byte.
    pub(super) const NEAR: u8 = 0x80;
}

/// An input, as it is stored in bytes `B`.
#[derive(Clone, Debug)]
pub(super) enum StoredInput<B> {
    Encoded(B),
    Move(Entity, Point),
}

impl<B: AsRef<[u8]>> StoredInput<B> {
    /// A name that the rules lack reads as an id that the world refuses.
    pub(super) fn under(&self, rules: &Rules) -> Result<Input, StoredError> {
        match self {
            Self::Encoded(bytes) => by_name(rules, || decode(bytes.as_ref())).0,
            Self::Move(entity, to) => Ok(Input::Execute(Request::Move(*entity, *to))),
        }
    }
}

/// An input borrows from the reader or the block, and a check from the block alone.
pub(super) enum Item<'r, 'b> {
    Input(StoredInput<&'r [u8]>),
    /// To the input before it, which has none if that is [`Response::QUIET`].
    Response(Response),
    /// Of the world as it is after the items before it.
    Check(&'b [u8]),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Writer {
    shapes: ShapeWriter,
    positions: PositionWriter,
    made: u64,
    /// The input at hand, kept for its memory.
    encoded: Vec<u8>,
}

impl Writer {
    pub(super) fn input(&mut self, out: &mut Vec<u8>, rules: &Rules, input: &Input) {
        if let Input::Execute(Request::Move(entity, to)) = *input {
            return self.position(out, entity, to);
        }
        by_name(rules, || encode_into(&mut self.encoded, input));
        self.shapes.write(out, &self.encoded);
        self.encoded.clear();
        self.encoded.shrink_to(4 << 10);
    }

    /// Makes the moves of a frame take less room, if it is called before they are written.
    pub(super) fn look_over(&mut self, out: &mut Vec<u8>, frame: &[(Entity, Point)]) {
        self.positions.set_pace(out, frame);
    }

    #[inline]
    pub(super) fn position(&mut self, out: &mut Vec<u8>, entity: Entity, to: Point) {
        self.positions.write(out, entity, to);
    }

    pub(super) fn response(&mut self, out: &mut Vec<u8>, Response { outcome, events }: Response) {
        let tag = tag::RESPONSE | if events.is_some() { tag::DIGESTED } else { 0 };
        match outcome {
            Ok((made, amount)) => {
                out.push(tag | if made.is_some() { tag::MADE } else { 0 });
                put_signed(out, amount.steps());
                if let Some(made) = made.map(Handle::to_bits) {
                    put_change(out, std::mem::replace(&mut self.made, made), made);
                }
            }
            Err(reason) => out.extend([tag | tag::REFUSED, reason.code()]),
        }
        if let Some(digest) = events {
            out.extend(digest.to_le_bytes());
        }
    }
}

pub(super) fn write_check(out: &mut Vec<u8>, check: &[u8]) {
    out.push(tag::CHECK);
    put_bytes(out, check);
}

/// What the items so far have left for those to come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Reader {
    shapes: ShapeReader,
    movers: Movers,
    made: u64,
}

impl Reader {
    /// Takes the next item off a block; `None` if what is there is none.
    #[inline]
    pub(super) fn read<'r, 'b: 'r>(&'r mut self, rest: &mut Rest<'b>) -> Option<Item<'r, 'b>> {
        let input = loop {
            match rest.byte()? {
                tag @ (tag::FAR | tag::CLOSE..) => {
                    let (entity, to) = self.movers.read(tag, rest)?;
                    break StoredInput::Move(entity, to);
                }
                tag::SHAPED => break StoredInput::Encoded(self.shapes.read(rest)?),
                tag::WHOLE => break StoredInput::Encoded(rest.bytes()?),
                tag::CHECK => return rest.bytes().map(Item::Check),
                tag @ tag::RESPONSE..=tag::LAST_RESPONSE => {
                    return self.response(tag, rest).map(Item::Response);
                }
                tag::SHAPE => self.shapes.define(rest)?,
                tag @ (tag::NEW_MOVER | tag::MOVER | tag::PACE) => self.movers.adjust(tag, rest)?,
                _ => return None,
            }
        };
        Some(Item::Input(input))
    }

    fn response(&mut self, tag: u8, rest: &mut Rest<'_>) -> Option<Response> {
        let has = |bit: u8| tag & bit != 0;
        let outcome = if has(tag::REFUSED) {
            Err(Reason::from_code(rest.byte()?)?)
        } else {
            let amount = Num::from_steps(rest.signed()?);
            if has(tag::MADE) {
                self.made = rest.changed(self.made)?;
            }
            Ok((Handle::from_bits(self.made).filter(|_| has(tag::MADE)), amount))
        };
        let events =
            if has(tag::DIGESTED) { Some(u32::from_le_bytes(rest.array()?)) } else { None };
        Some(Response { outcome, events })
    }
}

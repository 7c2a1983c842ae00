//! A file's inputs, responses and checks in order, whichever version of the format holds them.

use std::collections::BTreeMap;

use super::frames::Chain;
use super::tape::{Item, Reader, Rest, StoredInput};
use super::{Entry, Finish, Response};
use crate::persist::decode;
use crate::{Handle, StoredError};

#[derive(Clone, Debug)]
pub(super) enum Line<'a> {
    Input(StoredInput<Vec<u8>>),
    Response(Response),
    Check(&'a [u8]),
    /// These two are of versions 1 and 2, whose digests are those of [`super::old_check`].
    OldResponse(Response),
    OldCheck(&'a [u8]),
    /// What stands in place of the rest.
    Unreadable(StoredError),
}

#[derive(Clone, Debug)]
pub(super) struct Script<'a> {
    pub(super) names: BTreeMap<Handle, String>,
    pub(super) finish: Finish,
    next: Option<Line<'a>>,
    /// What follows that in its block.
    block: Rest<'a>,
    /// Those that follow the block, last first.
    entries: Vec<(Entry, &'a [u8])>,
    reader: Reader,
}

impl<'a> Script<'a> {
    /// Checks every frame of those that follow an envelope.
    pub(super) fn open(envelope: &[u8], mut frames: &'a [u8]) -> Result<Self, StoredError> {
        let (names, next, block, entries, reader) = Default::default();
        let mut script = Self { names, finish: Finish::CutShort, next, block, entries, reader };
        let mut chain = Chain::after(envelope);
        while let Some((kind, body)) = chain.take(&mut frames)? {
            match kind {
                Entry::Name => script.names.extend([decode::<(Handle, String)>(body)?]),
                Entry::Reader => script.reader = decode(body)?,
                Entry::End if !frames.is_empty() => return Err(StoredError::Damaged),
                Entry::End if decode(body)? => script.finish = Finish::Panicked,
                Entry::End => script.finish = Finish::Whole,
                Entry::Block if body.is_empty() => {}
                _ => script.entries.push((kind, body)),
            }
        }
        script.entries.reverse();
        script.take();
        Ok(script)
    }

    pub(super) fn peek(&self) -> Option<&Line<'a>> {
        self.next.as_ref()
    }

    /// Whether one line is left.
    pub(super) fn is_at_last(&self) -> bool {
        self.next.is_some() && self.block.0.is_empty() && self.entries.is_empty()
    }

    pub(super) fn take(&mut self) -> Option<Line<'a>> {
        let after = self.read();
        std::mem::replace(&mut self.next, after)
    }

    fn read(&mut self) -> Option<Line<'a>> {
        if self.block.0.is_empty() {
            match self.entries.pop()? {
                (Entry::Input, body) => {
                    return Some(Line::Input(StoredInput::Encoded(body.into())));
                }
                (Entry::Response, body) => {
                    return Some(decode(body).map_or_else(Line::Unreadable, Line::OldResponse));
                }
                (Entry::Check, body) => return Some(Line::OldCheck(body)),
                (_, body) => self.block = Rest(body),
            }
        }
        Some(match self.reader.read(&mut self.block) {
            Some(Item::Input(StoredInput::Encoded(it))) => {
                Line::Input(StoredInput::Encoded(it.into()))
            }
            Some(Item::Input(StoredInput::Move(who, to))) => {
                Line::Input(StoredInput::Move(who, to))
            }
            Some(Item::Response(response)) => Line::Response(response),
            Some(Item::Check(check)) => Line::Check(check),
            None => {
                (self.block, self.entries) = Default::default();
                Line::Unreadable(StoredError::invalid("a block of inputs cannot be read"))
            }
        })
    }
}

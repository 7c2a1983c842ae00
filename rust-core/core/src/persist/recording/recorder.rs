//! Writes a world's inputs down as they come.

use tribunal_rules::{Rules, Time};

use super::check::{self, Checker, Shares};
use super::frames::Chain;
use super::past::{Names, Past};
use super::tape::{self, Writer};
use super::{Entry, Input, Response, entry};
use crate::sim::outbox::Outbox;
use crate::world::peer::sealed::Sealed;
use crate::{Entity, Handle, Outcome, Peer, Point, World};

/// A block ends when the clock moves, or else at about this size.
const BLOCK_BYTES: usize = 4 << 10;
const LEAST_TIME: Time = Time::from_millis(1_000);
const LEAST_BYTES: usize = 64 << 10;
const MAX_NAME_CHARS: usize = 128;

/// How much of the past a recording keeps. The default is 10 minutes in at most 64 MiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Keep {
    /// At least this much is kept, if it fits, and at most a quarter more. [`Time::NEVER`] is all.
    pub time: Time,
    /// The most memory to keep it in. The inputs take about seven eighths of it, and the copy of
    /// the world that they start from is kept even if it does not fit in the rest.
    pub bytes: usize,
}

impl Default for Keep {
    fn default() -> Self {
        Self { time: Time::from_millis(600_000), bytes: 64 << 20 }
    }
}

/// The part of a growing file that the host has not taken yet.
#[derive(Clone, Debug)]
enum Stream {
    Unasked,
    Flowing {
        unsent: Vec<u8>,
        chain: Chain,
        /// How much of the open block it has had.
        taken: usize,
    },
    /// The host fell too far behind.
    Abandoned,
}

#[derive(Clone, Debug)]
pub(crate) struct Recorder {
    past: Past,
    writer: Writer,
    checker: Checker,
    /// The entry that is being written.
    block: Vec<u8>,
    stream: Stream,
    most_unsent: usize,
    names: Names,
    /// The world's clock after the last input, and how far that has gone forward in all.
    now: Time,
    elapsed: Time,
    /// While an input runs, how many events were waiting before it. A panic leaves it set.
    running: Option<usize>,
}

impl Recorder {
    pub(crate) fn new(world: &World, keep: Keep) -> Self {
        let keep = Keep { time: keep.time.max(LEAST_TIME), bytes: keep.bytes.max(LEAST_BYTES) };
        Self {
            past: Past::new(world, keep),
            writer: Writer::default(),
            checker: Checker::default(),
            block: vec![Entry::Block as u8],
            stream: Stream::Unasked,
            most_unsent: keep.bytes.saturating_mul(2),
            names: Names::default(),
            now: world.now(),
            elapsed: Time::ZERO,
            running: None,
        }
    }

    pub(crate) fn name(&mut self, world: &World, handle: Handle, name: &str) {
        let name: String = name.chars().take(MAX_NAME_CHARS).collect();
        if world.has_subject(handle) && self.names.set(world, handle, &name) {
            self.recover(world);
            self.end_block(None);
            let entry = entry(Entry::Name, &(handle, &name));
            self.stream.append(&entry, self.most_unsent);
            self.past.push(&entry, self.elapsed, None);
        }
    }

    pub(crate) fn before(&mut self, world: &World, input: &Input) {
        self.recover(world);
        self.writer.input(&mut self.block, world.rules(), input);
        self.running = Some(world.sim().out.waiting());
    }

    pub(crate) fn after(&mut self, world: &World, input: &Input, outcome: Outcome) {
        self.respond(world.rules(), &world.sim().out, outcome);
        let (then, now) = (std::mem::replace(&mut self.now, world.now()), world.now());
        let is_replaced = matches!(input, Input::Restore(_) | Input::Reload(_));
        if let Some(shares) = if is_replaced { Some(Shares::ALL) } else { Shares::due(then, now) } {
            tape::write_check(&mut self.block, self.checker.check(world, shares));
        }
        self.running = None;
        if is_replaced {
            self.end_block(Some(world));
        } else if now != then || self.block.len() >= BLOCK_BYTES {
            self.elapsed = self.elapsed + (now - then);
            self.end_block(None);
        }
    }

    /// Before the moves of a frame, each of which then has a call before it and one after it.
    pub(crate) fn before_moves(&mut self, world: &World, frame: &[(Entity, Point)]) {
        self.recover(world);
        self.writer.look_over(&mut self.block, frame);
    }

    #[inline]
    pub(crate) fn before_move(&mut self, out: &Outbox, entity: Entity, to: Point) {
        self.writer.position(&mut self.block, entity, to);
        self.running = Some(out.waiting());
    }

    #[inline]
    pub(crate) fn after_move(&mut self, rules: &Rules, out: &Outbox, outcome: Outcome) {
        if outcome.is_err() || self.running != Some(out.waiting()) || out.raised_since(0).is_none()
        {
            self.respond(rules, out, outcome);
        }
        self.running = None;
        if self.block.len() >= BLOCK_BYTES {
            self.end_block(None);
        }
    }

    fn respond(&mut self, rules: &Rules, out: &Outbox, outcome: Outcome) {
        let events = out.raised_since(self.running.unwrap_or_default());
        let response = Response::new(outcome, events.map(|events| check::story(rules, events)));
        if response != Response::QUIET {
            self.writer.response(&mut self.block, response);
        }
    }

    /// For a host that goes on after a panic: the input that caused it must not run again.
    #[inline]
    fn recover(&mut self, world: &World) {
        if self.running.take().is_some() {
            self.end_block(Some(world));
        }
    }

    fn end_block(&mut self, result: Option<&World>) {
        if self.block.len() > 1 {
            self.stream.follow(&self.block, true, self.most_unsent);
            self.past.push(&self.block, self.elapsed, result);
            self.block.truncate(1);
            self.block.shrink_to(4 * BLOCK_BYTES);
        }
    }

    /// After a panic the world may be in any state, so it is not looked at.
    pub(crate) fn file(&self, world: &World) -> Vec<u8> {
        let ((mut file, mut chain), mut last) = (self.past.file(), self.block.clone());
        let panicked = self.running.is_some();
        if !panicked {
            tape::write_check(&mut last, self.checker.clone().check(world, Shares::ALL));
        }
        chain.append(&mut file, &last);
        chain.append(&mut file, &entry(Entry::End, &panicked));
        file
    }

    pub(crate) fn poll(&mut self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        if matches!(self.stream, Stream::Unasked) {
            let chain;
            (bytes, chain) = self.past.file();
            self.stream = Stream::Flowing { unsent: Vec::new(), chain, taken: 1 };
        }
        self.stream.follow(&self.block, false, usize::MAX);
        let Stream::Flowing { unsent, .. } = &mut self.stream else { return None };
        bytes.append(unsent);
        Some(bytes)
    }
}

impl Stream {
    fn append(&mut self, entry: &[u8], most_unsent: usize) {
        if let Self::Flowing { unsent, chain, .. } = self {
            chain.append(unsent, entry);
            if unsent.len() > most_unsent {
                *self = Self::Abandoned;
            }
        }
    }

    /// Takes what it has not had of a block, as a block of its own.
    fn follow(&mut self, block: &[u8], has_ended: bool, most_unsent: usize) {
        let Self::Flowing { taken, .. } = self else { return };
        let news = &block[std::mem::replace(taken, if has_ended { 1 } else { block.len() })..];
        if !news.is_empty() {
            self.append(&[&block[..1], news].concat(), most_unsent);
        }
    }
}

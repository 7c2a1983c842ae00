//! What a recorder keeps: a copy of the world as it once was, and the blocks since.
//!
//! No snapshot is taken along the way, since that would hold up one frame. To forget a block is to
//! play it to the copy, so the copy trails the world at the world's own pace.

use std::collections::{BTreeMap, VecDeque};

use tribunal_rules::Time;

use super::frames::Chain;
use super::tape::{Item, Reader, Rest, StoredInput};
use super::{Entry, Keep, entry};
use crate::persist::{self, decode};
use crate::world::Snapshot;
use crate::world::peer::sealed::Sealed;
use crate::{Entity, Format, Handle, Peer, Point, World};

/// What a block takes besides its bytes: its place in the queue, and the allocator's share.
const BLOCK_OVERHEAD: usize = size_of::<Block>() + 16;

/// What the host calls things. Those that have gone are dropped once they may be many.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    all: BTreeMap<Handle, String>,
    swept_len: usize,
}

impl Names {
    /// Gives whether that is news.
    pub(super) fn set(&mut self, world: &World, handle: Handle, name: &str) -> bool {
        if self.all.len() > 2 * self.swept_len + 64 {
            self.all.retain(|handle, _| world.has_subject(*handle));
            self.swept_len = self.all.len();
        }
        self.all.insert(handle, name.to_owned()).is_none_or(|old| old != name)
    }
}

#[derive(Clone, Debug)]
struct Block {
    /// With its kind as its first byte.
    entry: Box<[u8]>,
    /// How long the recording had run at its end.
    ends: Time,
    /// The world after it and about how large that is, if it is not to be played a second time.
    result: Option<Box<(World, usize)>>,
}

/// Roughly the memory of a copy.
fn weight(world: &World) -> usize {
    let state = &world.sim().state;
    size_of::<World>() + 1_024 * state.characters.slot_count() as usize + 128 * state.timers.len()
}

impl Block {
    fn size(&self) -> usize {
        self.entry.len() + BLOCK_OVERHEAD + self.result.as_ref().map_or(0, |it| it.1)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Past {
    keep: Keep,
    /// The world, the reader and the names before the oldest block.
    world: World,
    reader: Reader,
    names: Names,
    /// Oldest first.
    blocks: VecDeque<Block>,
    size: usize,
    /// Empty between blocks, and kept for its memory.
    moves: Vec<(Entity, Point)>,
}

impl Past {
    pub(super) fn new(world: &World, keep: Keep) -> Self {
        let (reader, names, blocks, size, moves) = Default::default();
        Self { keep, world: world.silent_copy(), reader, names, blocks, size, moves }
    }

    /// Adds an entry when the recording has run for `elapsed`, and forgets what it is time to. With
    /// the `result` of a block that is slow or unsafe to play, that will stand in for playing it.
    pub(super) fn push(&mut self, entry: &[u8], elapsed: Time, result: Option<&World>) {
        let result =
            result.map(|world| Box::new((world.silent_copy(), entry.len() + weight(world))));
        let block = Block { entry: entry.into(), ends: elapsed, result };
        let share = self.even_share(elapsed);
        self.size += block.size();
        self.blocks.push_back(block);
        let mut forgotten = 0;
        while forgotten < self.urgency(elapsed).max(share) && self.blocks.len() > 1 {
            self.forget();
            forgotten += 1;
        }
    }

    /// The share of the blocks that are old enough which falls to the frame that ends at `elapsed`,
    /// if all are to go before the oldest must. A level's spawns may be thousands in one frame.
    fn even_share(&self, elapsed: Time) -> usize {
        let (Some(oldest), Some(newest)) = (self.blocks.front(), self.blocks.back()) else {
            return 0;
        };
        let (time, frame) = (self.keep.time, (elapsed - newest.ends).micros());
        let Some(over) = (elapsed - oldest.ends).micros().checked_sub(time.micros()) else {
            return 0;
        };
        let old = self.blocks.partition_point(|block| elapsed - block.ends >= time);
        let frames_left = (time.micros() / 4).saturating_sub(over).checked_div(frame);
        frames_left.map_or(0, |frames| old / (frames as usize).saturating_add(1))
    }

    /// How many blocks to forget for one that is added. It starts before the bounds are met, so that
    /// what was once busy is played over many frames. The last eighth of the bytes is room for that,
    /// and for the copy of the world.
    fn urgency(&self, elapsed: Time) -> usize {
        let (time, bytes) = (self.keep.time.micros(), self.keep.bytes);
        let age = self.blocks.front().map_or(0, |oldest| (elapsed - oldest.ends).micros());
        let by_age = age.checked_sub(time).map(|over| over / (time / 8));
        let by_size = self.size.checked_sub(bytes - bytes / 8).map(|over| over / (bytes / 32));
        match by_age.max(by_size.map(|it| it as u64)) {
            None => 0,
            Some(0) => 1,
            Some(1) => 2,
            Some(_) => usize::MAX,
        }
    }

    fn forget(&mut self) {
        let Some(block) = self.blocks.pop_front() else { return };
        self.size -= block.size();
        let Self { world, reader, names, moves, .. } = self;
        let (kind, mut rest) = (block.entry[0], Rest(&block.entry[1..]));
        if kind == Entry::Name as u8 {
            let (handle, name): (_, String) = decode(rest.0).expect("the recorder's own entry");
            names.set(world, handle, &name);
            return;
        }
        let flush = |world: &mut World, moves: &mut Vec<_>| {
            world.set_positions(moves);
            moves.clear();
        };
        while let Some(item) = reader.read(&mut rest) {
            match item {
                _ if block.result.is_some() => {}
                Item::Input(StoredInput::Move(entity, to)) => moves.push((entity, to)),
                Item::Input(input) => {
                    flush(world, moves);
                    let input = input.under(world.rules()).expect("the recorder's own input");
                    _ = world.perform(&input);
                    while world.poll_event().is_some() {}
                }
                Item::Response(_) | Item::Check(_) => {}
            }
        }
        flush(world, moves);
        while world.poll_event().is_some() {}
        if let Some(result) = block.result {
            *world = result.0;
        }
    }

    /// All that is kept, as a file with no end yet.
    pub(super) fn file(&self) -> (Vec<u8>, Chain) {
        let start =
            Snapshot { rules: self.world.rules().sources().clone(), world: self.world.encode() };
        let mut file = persist::write(Format::Recording, &start);
        let mut chain = Chain::after(&file);
        file.reserve(self.size);
        chain.append(&mut file, &entry(Entry::Reader, &self.reader));
        for name in self.names.all.iter().filter(|it| self.world.has_subject(*it.0)) {
            chain.append(&mut file, &entry(Entry::Name, &name));
        }
        self.blocks.iter().for_each(|block| chain.append(&mut file, &block.entry));
        (file, chain)
    }
}

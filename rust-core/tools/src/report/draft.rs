//! The part of a page that all its machines share, and how full it is.

use std::collections::BTreeMap;

use tribunal_core::{Entity, Handle, Peer, Rules, Target, World, one_line};

use super::data::{Data, Member, Place};

/// A page ends early at this many events, points and lines of explanations, so that a browser can
/// still open it.
const MAX_ENTRIES: usize = 4_000_000;
/// Likewise at this many lines of its logs: a browser's scrolling area is only so high.
const MAX_LINES: usize = 700_000;
/// Likewise at this many bytes of different texts.
const MAX_TEXT_BYTES: usize = 50 << 20;

/// One machine at one moment.
pub struct Scene<'a> {
    pub peer: &'a dyn Peer,
    /// The same, if it is the server. Only that can explain.
    pub world: Option<&'a World>,
    /// The server's handle for one of this machine's.
    pub on_server: &'a dyn Fn(Handle) -> Handle,
    /// What one of this machine's handles is called.
    pub name: &'a dyn Fn(Handle) -> String,
}

impl Scene<'_> {
    pub fn rules(&self) -> &Rules {
        self.peer.rules()
    }

    pub fn call(&self, handle: impl Into<Handle>) -> String {
        (self.name)(handle.into())
    }
}

#[derive(Default)]
pub struct Draft {
    pub data: Data,
    /// By the server's handle.
    places: BTreeMap<Handle, Place>,
    pub entries: usize,
    pub lines: usize,
}

impl Draft {
    /// Whether it has used one part in `parts` of its room.
    pub fn has_used(&self, parts: usize) -> bool {
        self.entries >= MAX_ENTRIES / parts
            || self.lines >= MAX_LINES / parts
            || self.data.words.bytes >= MAX_TEXT_BYTES / parts
    }

    /// Where a character or a target is in the cast, which it joins even if it has left the world.
    pub fn place(&mut self, scene: &Scene<'_>, handle: Handle) -> Option<Place> {
        self.place_named((scene.on_server)(handle), || scene.call(handle))
    }

    /// The same, by the server's handle.
    pub fn place_named(&mut self, handle: Handle, name: impl FnOnce() -> String) -> Option<Place> {
        let is_target = handle.cast::<Target>().is_some();
        if !is_target && handle.cast::<Entity>().is_none() {
            return None;
        }
        Some(*self.places.entry(handle).or_insert_with(|| {
            let name = one_line(name());
            self.data.cast.push(Member { name, kind: String::new(), is_target });
            self.data.cast.len() - 1
        }))
    }
}

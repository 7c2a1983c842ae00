//! Storage addressed by generational handles.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::Handle;
use crate::protocol::handle::{MAX_SERIAL, Salt, Typed};
use crate::sim::validator::{Validator, are_distinct};

/// Serials use the lower half of a handle's range. The upper half is for a replica's predictions.
pub(crate) const SERIAL_MASK: u32 = MAX_SERIAL >> 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Slot<H, T> {
    /// Numbers the slot's occupants and all that they hold, so that no serial comes twice.
    serial: u32,
    occupant: Option<(H, T)>,
}

/// Values of one kind. Freed slots are reused; their handles are not.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Slab<H, T> {
    slots: Vec<Slot<H, T>>,
    free: Vec<u32>,
}

impl<H, T> Default for Slab<H, T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new() }
    }
}

impl<H: Typed + PartialEq, T> Slab<H, T> {
    /// Stores a value, unless `limit` of them are stored already.
    pub(crate) fn insert(&mut self, salt: Salt, limit: u32, value: T) -> Option<H> {
        let index = self.free.pop().or_else(|| {
            let index = u32::try_from(self.slots.len()).ok().filter(|index| *index < limit)?;
            self.make_room(self.slots.len());
            self.slots.push(Slot { serial: 0, occupant: None });
            Some(index)
        })?;
        let handle = H::new(salt, index, self.next_serial(index));
        self.slots[index as usize].occupant = Some((handle, value));
        Some(handle)
    }

    /// By a little at a time, since doubling would leave up to half of a large world empty.
    fn make_room(&mut self, index: usize) {
        if index >= self.slots.capacity() {
            self.slots.reserve_exact(index - self.slots.len() + index / 16 + 16);
        }
    }

    pub(crate) fn remove(&mut self, handle: H) -> Option<T> {
        self.get(handle)?;
        self.free.push(handle.index());
        self.slots[handle.index() as usize].occupant.take().map(|(_, value)| value)
    }

    /// Sets or empties the slot that `handle` names. For a replica, whose server picks the slots.
    pub(crate) fn mirror(&mut self, handle: H, value: Option<T>) -> Option<T> {
        let index = handle.index() as usize;
        if index >= self.slots.len() {
            self.make_room(index);
            self.slots.resize_with(index + 1, || Slot { serial: 0, occupant: None });
        }
        let occupant = value.map(|value| (handle, value));
        std::mem::replace(&mut self.slots[index].occupant, occupant).map(|(_, value)| value)
    }

    /// A serial for something that the slot's occupant holds.
    #[inline]
    pub(crate) fn next_serial(&mut self, index: u32) -> u32 {
        let slot = &mut self.slots[index as usize];
        slot.serial = if slot.serial < SERIAL_MASK { slot.serial + 1 } else { 1 };
        slot.serial
    }

    #[inline]
    pub(crate) fn get(&self, handle: H) -> Option<&T> {
        self.at(handle.index()).filter(|(held, _)| *held == handle).map(|(_, value)| value)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, handle: H) -> Option<&mut T> {
        let (held, value) = self.slots.get_mut(handle.index() as usize)?.occupant.as_mut()?;
        (*held == handle).then_some(value)
    }

    /// How many slots there are, taken or free.
    pub(crate) fn slot_count(&self) -> u32 {
        self.slots.len() as u32
    }

    /// Whatever is in a slot now.
    #[inline]
    pub(crate) fn at(&self, index: u32) -> Option<(H, &T)> {
        let (handle, value) = self.slots.get(index as usize)?.occupant.as_ref()?;
        Some((*handle, value))
    }

    #[inline]
    pub(crate) fn at_mut(&mut self, index: u32) -> Option<(H, &mut T)> {
        let (handle, value) = self.slots.get_mut(index as usize)?.occupant.as_mut()?;
        Some((*handle, value))
    }

    /// The occupant that an effect's or an activation's handle points into.
    pub(crate) fn holder_of(&self, held: Handle) -> Option<H> {
        let (holder, _) = self.at(held.index())?;
        (holder.into().salt() == held.salt()).then_some(holder)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (H, &T)> {
        self.slots.iter().filter_map(|slot| slot.occupant.as_ref()).map(|(h, value)| (*h, value))
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (H, &mut T)> {
        self.slots.iter_mut().filter_map(|slot| slot.occupant.as_mut()).map(|(h, it)| (*h, it))
    }

    /// Checks that handles and slots agree, and keeps the values that `stays` picks.
    pub(crate) fn validate(
        &mut self,
        validator: &mut Validator<'_>,
        limit: u32,
        mut stays: impl FnMut(&mut Validator<'_>, H, &mut T) -> bool,
    ) {
        let is_vacant = |index: &u32| {
            self.slots.get(*index as usize).is_some_and(|slot| slot.occupant.is_none())
        };
        let is_sound = self.slots.len() <= limit as usize
            && self.free.iter().all(is_vacant)
            && are_distinct(&self.free);
        validator.require(is_sound, "the slots");
        for (index, slot) in (0..limit).zip(&mut self.slots) {
            let Some((handle, value)) = &mut slot.occupant else { continue };
            validator
                .require(*handle == H::new(validator.salt, index, handle.serial()), "the handles");
            if !stays(validator, *handle, value) {
                slot.occupant = None;
                self.free.push(index);
            }
        }
    }
}

/// For handles that were checked earlier in the pass. Slots are only freed between passes.
impl<H: Typed, T> Index<H> for Slab<H, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, handle: H) -> &T {
        &self.slots[handle.index() as usize].occupant.as_ref().expect("a checked handle").1
    }
}

impl<H: Typed, T> IndexMut<H> for Slab<H, T> {
    #[inline(always)]
    fn index_mut(&mut self, handle: H) -> &mut T {
        &mut self.slots[handle.index() as usize].occupant.as_mut().expect("a checked handle").1
    }
}

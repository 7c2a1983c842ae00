//! A priority queue for entries that mostly come in order.
//!
//! Timers of one length fall due in the order they were set, and rules have few lengths. So an entry
//! joins the first lane whose last entry is not after it, and the next one due is at the head of a
//! lane. Both take the same time however many are waiting. What fits no lane goes on a heap.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

const LANES: usize = 12;

/// Ordered as a number.
pub(super) type Entry = u128;

const NONE: Entry = Entry::MAX;

#[derive(Clone, Debug, Default)]
struct Lane {
    entries: VecDeque<Entry>,
    /// The latest that joined, even if it has left. It falls from each lane to the next.
    last: Entry,
}

#[derive(Clone, Debug)]
pub(super) struct Queue {
    lanes: Vec<Lane>,
    heap: BinaryHeap<Reverse<Entry>>,
    /// The least entry, and its lane; `LANES` stands for the heap.
    first: (Entry, usize),
    /// No entry outside that lane is less.
    rival: Entry,
    len: usize,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            lanes: Vec::new(),
            heap: BinaryHeap::new(),
            first: (NONE, LANES),
            rival: NONE,
            len: 0,
        }
    }
}

impl Queue {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The least entry, or the greatest number if there is none.
    #[inline]
    pub(super) fn first(&self) -> Entry {
        self.first.0
    }

    #[inline(never)]
    pub(super) fn push(&mut self, entry: Entry) {
        self.len += 1;
        match self.lanes.iter_mut().find(|lane| lane.last <= entry) {
            // Behind others, it cannot be the least.
            Some(lane) if (1..lane.entries.capacity()).contains(&lane.entries.len()) => {
                lane.last = entry;
                lane.entries.push_back(entry);
            }
            _ => self.make_room_for(entry),
        }
    }

    #[inline(never)]
    fn make_room_for(&mut self, entry: Entry) {
        let place =
            self.lanes.iter().position(|lane| lane.last <= entry).unwrap_or(self.lanes.len());
        if place == self.lanes.len() && place < LANES {
            self.lanes.push(Lane::default());
        }
        match self.lanes.get_mut(place) {
            Some(lane) => {
                // By a little, since doubling would leave up to half of a large world's lanes empty.
                if lane.entries.len() == lane.entries.capacity() {
                    lane.entries.reserve_exact(lane.entries.len() / 16 + 16);
                }
                lane.entries.extend([entry]);
                lane.last = entry;
            }
            None => self.heap.push(Reverse(entry)),
        }
        if entry < self.first.0 {
            (self.rival, self.first) = (self.first.0, (entry, place));
        } else if place != self.first.1 {
            self.rival = self.rival.min(entry);
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Entry> {
        let (entry, place) = self.first;
        self.len = self.len.checked_sub(1)?;
        if let Some(lane) = self.lanes.get_mut(place) {
            lane.entries.pop_front();
            if let Some(head) = lane.entries.front().filter(|head| **head < self.rival) {
                self.first.0 = *head;
                return Some(entry);
            }
        } else {
            self.heap.pop();
        }
        self.find_first();
        Some(entry)
    }

    pub(super) fn retain(&mut self, mut keeps: impl FnMut(Entry) -> bool) {
        self.heap.retain(|Reverse(entry)| keeps(*entry));
        self.len = self.heap.len();
        for lane in &mut self.lanes {
            // A vector's `retain` is much the quicker, and its buffer is the same.
            let mut entries = Vec::from(std::mem::take(&mut lane.entries));
            entries.retain(|entry| keeps(*entry));
            lane.entries = entries.into();
            self.len += lane.entries.len();
        }
        self.find_first();
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Entry> {
        let laned = self.lanes.iter().flat_map(|lane| lane.entries.iter().copied());
        laned.chain(self.heap.iter().map(|Reverse(entry)| *entry))
    }

    #[inline(never)]
    fn find_first(&mut self) {
        let mut first = (self.heap.peek().map_or(NONE, |Reverse(entry)| *entry), LANES);
        let mut rival = NONE;
        for (place, lane) in self.lanes.iter().enumerate() {
            match lane.entries.front() {
                Some(head) if *head < first.0 => (rival, first) = (first.0, (*head, place)),
                Some(head) => rival = rival.min(*head),
                None => {}
            }
        }
        (self.first, self.rival) = (first, rival);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn it_gives_what_a_heap_gives(steps in prop::collection::vec((0..20u8, 0..500u128), 0..600)) {
            let (mut queue, mut heap) = (Queue::default(), BinaryHeap::new());
            for (step, entry) in steps {
                match step {
                    0 => {
                        queue.retain(|other| other % 7 != entry % 7);
                        heap.retain(|Reverse(other)| other % 7 != entry % 7);
                    }
                    1..6 => prop_assert_eq!(queue.pop(), heap.pop().map(|Reverse(entry)| entry)),
                    _ => {
                        queue.push(entry);
                        heap.push(Reverse(entry));
                    }
                }
                prop_assert_eq!(queue.first(), heap.peek().map_or(NONE, |Reverse(entry)| *entry));
                prop_assert_eq!((queue.len(), queue.iter().count()), (heap.len(), heap.len()));
            }
        }
    }
}

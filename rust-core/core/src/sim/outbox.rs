//! What a pass leaves for the host: events, and notes of what the network must carry.

use std::collections::VecDeque;
use std::hint::cold_path;

use serde::{Deserialize, Serialize};
use tribunal_rules::{AbilityId, Num, TagId, Time};

use crate::limits::{MAX_ENTITIES, MAX_EVENTS};
use crate::protocol::handle::Typed;
use crate::{Damage, Entity, Event, EventKind, Impact, IntentNumber, Point, PolledEvents, Warning};

/// Cues that wait for the host to poll updates. They may be lost anyway, so more are dropped.
const MAX_NOTICES: usize = 1 << 16;

/// A cue that its owner's client plays by itself: the intent, and its place among that
/// activation's cues, from 1.
pub(crate) type CueKey = (IntentNumber, u32);

/// A one-shot happening that clients present.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Notice {
    Cue {
        cue: TagId,
        source: Option<Entity>,
        key: Option<CueKey>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        impact: Option<Impact>,
    },
    Impact(Impact),
    Damage(Damage),
    DamagePart(Damage),
    Negated {
        source: Option<Entity>,
        ability: Option<AbilityId>,
    },
    Assisted {
        victim: Entity,
    },
    KnockedBack {
        source: Option<Entity>,
        direction: Point,
        distance: Num,
        duration: Time,
    },
}

/// A notice, with whom it is about and when it happened.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct QueuedNotice {
    pub(crate) entity: Entity,
    pub(crate) time: Time,
    /// Keeps those of one entity in order when they are sorted.
    pub(crate) place: usize,
    pub(crate) notice: Notice,
}

/// A set of slots that remembers the order in which they were added.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "VecDeque<u32>", into = "VecDeque<u32>")]
pub(crate) struct DirtySet {
    order: VecDeque<u32>,
    member: Vec<bool>,
}

impl DirtySet {
    #[inline]
    pub(crate) fn add(&mut self, index: u32) {
        if self.member.get(index as usize) != Some(&true) {
            self.insert(index);
        }
    }

    fn insert(&mut self, index: u32) {
        if index as usize >= self.member.len() {
            self.member.resize(index as usize + 1, false);
        }
        self.member[index as usize] = true;
        self.order.push_back(index);
    }

    pub(crate) fn pop(&mut self) -> Option<u32> {
        let index = self.order.pop_front()?;
        self.member[index as usize] = false;
        Some(index)
    }
}

impl From<VecDeque<u32>> for DirtySet {
    fn from(order: VecDeque<u32>) -> Self {
        let mut touched = Self::default();
        order.into_iter().filter(|index| *index < MAX_ENTITIES).for_each(|it| touched.add(it));
        touched
    }
}

impl From<DirtySet> for VecDeque<u32> {
    fn from(touched: DirtySet) -> Self {
        touched.order
    }
}

/// Events in the order raised. Hosts drain them whole, so the buffer nearly always starts afresh.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Event>", into = "Vec<Event>")]
struct Events {
    all: Vec<Event>,
    polled: usize,
}

impl Events {
    #[inline]
    fn waiting(&self) -> &[Event] {
        &self.all[self.polled..]
    }

    /// Whether another fits. Those polled are let go only once they are many, to keep this cheap.
    #[cold]
    fn make_room(&mut self) -> bool {
        if self.polled >= self.all.len() / 2 {
            self.all.drain(..std::mem::take(&mut self.polled));
        }
        self.waiting().len() < MAX_EVENTS
    }
}

impl From<Vec<Event>> for Events {
    fn from(all: Vec<Event>) -> Self {
        Self { all, polled: 0 }
    }
}

impl From<Events> for Vec<Event> {
    fn from(events: Events) -> Self {
        events.waiting().to_vec()
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Outbox {
    events: Events,
    dropped: u64,
    #[serde(skip)]
    muted: bool,
    /// While there are fewer events than this, another needs no thought.
    #[serde(skip)]
    room: usize,
    /// Characters, pickups and targets whose views may have changed.
    pub(crate) characters: DirtySet,
    pub(crate) pickups: DirtySet,
    pub(crate) targets: DirtySet,
    /// `None` until somebody wants updates.
    pub(crate) notices: Option<Vec<QueuedNotice>>,
}

impl Outbox {
    /// Set while a character is being put together, which is not news.
    pub(crate) fn set_muted(&mut self, muted: bool) {
        (self.muted, self.room) = (muted, 0);
    }

    #[inline(always)]
    pub(crate) fn emit(&mut self, time: Time, entity: Option<Entity>, kind: EventKind) {
        let all = &mut self.events.all;
        if all.len() >= self.room || all.len() == all.capacity() {
            cold_path();
            return self.emit_with_care(Event { time, entity, kind });
        }
        all.push(Event { time, entity, kind });
    }

    #[inline(never)]
    fn emit_with_care(&mut self, event: Event) {
        if self.muted {
            return;
        }
        self.room = MAX_EVENTS;
        if self.events.make_room() {
            self.events.all.push(event);
        } else {
            self.dropped = self.dropped.saturating_add(1);
        }
    }

    #[inline(always)]
    pub(crate) fn notify(&mut self, entity: Entity, time: Time, notice: Notice) {
        if let Some(notices) = self.notices.as_mut().filter(|all| all.len() < MAX_NOTICES) {
            notices.push(QueuedNotice { entity, time, place: notices.len(), notice });
        }
    }

    /// Notes that a character's views may have changed, once somebody wants updates.
    #[inline(always)]
    pub(crate) fn touch(&mut self, entity: Entity) {
        if self.notices.is_some() {
            self.characters.add(entity.index());
        }
    }

    /// How many events have not been polled.
    pub(crate) fn waiting(&self) -> usize {
        self.events.waiting().len()
    }

    /// The events behind the first `waiting`, unless some may have been dropped.
    pub(crate) fn raised_since(
        &self,
        waiting: usize,
    ) -> Option<impl ExactSizeIterator<Item = &Event>> {
        (self.dropped == 0).then(|| self.events.waiting().iter().skip(waiting))
    }

    #[inline]
    pub(crate) fn poll(&mut self, now: Time) -> Option<Event> {
        let Some(event) = self.events.all.get(self.events.polled) else {
            self.events.all.clear();
            self.events.polled = 0;
            return (self.dropped != 0).then(|| self.warn_of_dropped(now));
        };
        self.events.polled += 1;
        Some(*event)
    }

    #[inline]
    pub(crate) fn poll_all(&mut self, now: Time) -> PolledEvents<'_> {
        if self.dropped != 0 || self.events.polled != 0 {
            self.tidy(now);
        }
        PolledEvents(self.events.all.drain(..))
    }

    #[inline]
    pub(crate) fn poll_some(&mut self, now: Time, most: usize, take: impl FnOnce(&[Event])) {
        if self.dropped != 0 && self.waiting() < most {
            self.tidy(now);
        }
        let waiting = self.events.waiting();
        take(&waiting[..most.min(waiting.len())]);
        if most < waiting.len() {
            self.events.polled += most;
        } else {
            self.events.all.clear();
            self.events.polled = 0;
        }
    }

    /// Leaves in the buffer just what is still to be handed out.
    #[cold]
    fn tidy(&mut self, now: Time) {
        self.events.all.drain(..std::mem::take(&mut self.events.polled));
        if self.dropped != 0 {
            let warning = self.warn_of_dropped(now);
            self.events.all.reserve_exact(1);
            self.events.all.push(warning);
        }
    }

    #[cold]
    fn warn_of_dropped(&mut self, now: Time) -> Event {
        let kind = EventKind::Warning(Warning::EventsDropped(std::mem::take(&mut self.dropped)));
        Event { time: now, entity: None, kind }
    }
}

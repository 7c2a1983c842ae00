//! Everything that a world is, as plain data. Each part is written by its own feature alone.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use tribunal_rules::{ArchetypeId, Num, Time};

use crate::gameplay::ability::{Abilities, Tethers};
use crate::gameplay::action::HitIds;
use crate::gameplay::attribute::{SharedValues, Sheet};
use crate::gameplay::claim::Tracks;
use crate::gameplay::combat::Combat;
use crate::gameplay::damage::RecentHits;
use crate::gameplay::effect::Effects;
use crate::gameplay::interaction::{Interactor, Targets};
use crate::gameplay::life::LifeState;
use crate::gameplay::motion::Motion;
use crate::gameplay::parking::Parking;
use crate::gameplay::payload::{PayloadInFlight, Volleys};
use crate::gameplay::pickup::PlacedPickup;
use crate::gameplay::progress::Kept;
use crate::gameplay::resource::Pools;
use crate::gameplay::tag::Tags;
use crate::gameplay::world_values::WorldValues;
use crate::gameplay::zone::Zones;
use crate::net::intent::Inbox;
use crate::protocol::handle::{Salt, Typed};
use crate::sim::lazy::Lazy;
use crate::sim::position::Position;
use crate::sim::slab::Slab;
use crate::sim::timer::{Alarm, TimerOwner, Timers};
use crate::{Entity, HostId, Life, Payload, Pickup, Reason, Refusal, Role};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) salt: Salt,
    pub(crate) now: Time,
    seed: u64,
    generator: Pcg32,
    pub(crate) timers: Timers,
    pub(crate) characters: Slab<Entity, Character>,
    pub(crate) pickups: Slab<Pickup, PlacedPickup>,
    pub(crate) payloads: Slab<Payload, PayloadInFlight>,
    #[serde(skip)]
    pub(crate) volleys: Volleys,
    pub(crate) hit_ids: HitIds,
    pub(crate) recent_hits: RecentHits,
    /// From owners and avatars to their entities.
    pub(crate) hosts: BTreeMap<HostId, Entity>,
    /// Despawned, and freed when the clock next moves.
    pub(crate) removed: Vec<Entity>,
    pub(crate) targets: Targets,
    #[serde(skip)]
    pub(crate) tethers: Tethers,
    #[serde(default, skip_serializing_if = "Parking::is_empty")]
    pub(crate) parking: Parking,
    #[serde(default, skip_serializing_if = "WorldValues::is_empty")]
    pub(crate) world_values: WorldValues,
    #[serde(default, skip_serializing_if = "Tracks::is_empty")]
    pub(crate) tracks: Tracks,
    #[serde(default, skip_serializing_if = "SharedValues::is_empty")]
    pub(crate) shared_values: SharedValues,
}

/// The parts of a view that can be cut, in the order in which they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ViewPart {
    Resources,
    Activations,
    Tags,
    Abilities,
    Attributes,
    Effects,
    Restrictions,
    /// Its effects on others. The character itself is whole without them.
    Applied,
}

/// What a hit or a tick touches comes first, so that it lies together in memory.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Character {
    pub(crate) archetype: ArchetypeId,
    /// How much of it is known here.
    pub(crate) role: Role,
    /// Where the view that it came from was cut. Only the start of that part is known, and none of
    /// those after it.
    #[serde(skip)]
    pub(crate) cut_at: Option<ViewPart>,
    pub(crate) team: u32,
    #[serde(rename = "body")]
    pub(crate) life_state: LifeState,
    pub(crate) interactor: Interactor,
    pub(crate) abilities: Lazy<Abilities>,
    pub(crate) effects: Effects,
    pub(crate) pools: Pools,
    pub(crate) sheet: Sheet,
    #[serde(default, skip_serializing_if = "Motion::is_idle")]
    pub(crate) motion: Motion,
    pub(crate) tags: Lazy<Tags>,
    /// Always known on the server.
    pub(crate) position: Position,
    pub(crate) zones: Lazy<Zones>,
    #[serde(default, skip_serializing_if = "Lazy::is_unmade")]
    pub(crate) combat: Lazy<Combat>,
    pub(crate) inbox: Inbox,
    /// What its save held that these rules have no place for.
    pub(crate) kept: Option<Box<Kept>>,
}

impl Character {
    /// A living character with no values yet.
    pub(crate) fn blank(archetype: ArchetypeId, role: Role) -> Self {
        Self {
            archetype,
            role,
            cut_at: None,
            team: 0,
            position: None.into(),
            life_state: LifeState::default(),
            sheet: Sheet::default(),
            pools: Pools::default(),
            motion: Motion::default(),
            tags: Lazy::default(),
            effects: Effects::default(),
            abilities: Lazy::default(),
            zones: Lazy::default(),
            combat: Lazy::default(),
            inbox: Inbox::default(),
            interactor: Interactor::default(),
            kept: None,
        }
    }

    /// Whether some of the character itself was cut from its view.
    pub(crate) fn is_partial(&self) -> bool {
        !self.has_all(ViewPart::Restrictions)
    }

    /// Whether its view had room for all of this part.
    pub(crate) fn has_all(&self, part: ViewPart) -> bool {
        self.cut_at.is_none_or(|cut_at| part < cut_at)
    }

    #[inline]
    pub(crate) fn is_alive(&self) -> bool {
        self.life_state.life() == Life::Alive
    }

    /// Every alarm that it keeps, on or off, given its slot.
    pub(crate) fn alarms(&self, index: u32) -> impl Iterator<Item = (Alarm, TimerOwner)> {
        let effects = self.effects.alarms().map(move |alarm| (alarm, TimerOwner::Effect(index)));
        effects.chain(self.abilities.alarms(index)).chain([
            (self.life_state.alarm(), TimerOwner::Life(index)),
            (self.inbox.alarm(), TimerOwner::Intent(index)),
            (self.motion.alarm(), TimerOwner::Motion(index)),
        ])
    }
}

impl State {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            salt: Salt::fresh(),
            now: Time::ZERO,
            seed,
            generator: Pcg32::seed_from_u64(seed),
            timers: Timers::default(),
            characters: Slab::default(),
            pickups: Slab::default(),
            payloads: Slab::default(),
            volleys: Volleys::default(),
            hit_ids: HitIds::default(),
            recent_hits: RecentHits::default(),
            hosts: BTreeMap::new(),
            removed: Vec::new(),
            targets: Targets::default(),
            tethers: Tethers::default(),
            parking: Parking::default(),
            world_values: WorldValues::default(),
            tracks: Tracks::default(),
            shared_values: SharedValues::default(),
        }
    }

    /// The seed, while nothing is in the world and no number has been drawn.
    pub(crate) fn unused_seed(&self) -> Option<u64> {
        let is_empty = self.characters.iter().next().is_none()
            && self.pickups.iter().next().is_none()
            && self.payloads.iter().next().is_none()
            && self.targets.handles().next().is_none()
            && self.parking.is_empty()
            && self.world_values.is_empty();
        (is_empty && self.generator == Pcg32::seed_from_u64(self.seed)).then_some(self.seed)
    }

    /// The character, unless it is gone or on its way out.
    #[inline]
    pub(crate) fn find(&self, entity: Entity) -> Option<&Character> {
        self.characters.get(entity).filter(|character| character.life_state.life() != Life::Removed)
    }

    /// As [`Self::find`], for a request.
    #[inline]
    pub(crate) fn check(&self, entity: Entity) -> Result<&Character, Refusal> {
        self.find(entity).ok_or_else(|| refused(Reason::StaleHandle))
    }

    /// As [`Self::check`], and refusing the dead.
    #[inline]
    pub(crate) fn check_alive(&self, entity: Entity) -> Result<&Character, Refusal> {
        Some(self.check(entity)?)
            .filter(|found| found.is_alive())
            .ok_or_else(|| refused(Reason::Dead))
    }

    /// Whether something of this probability happens. A certain outcome draws no number.
    pub(crate) fn roll(&mut self, probability: Num) -> bool {
        if probability <= Num::ZERO || probability >= Num::ONE {
            return probability >= Num::ONE;
        }
        (i64::from(self.generator.next_u32()) * Num::SCALE) >> 32 < probability.steps()
    }

    /// One of any number of values that the generator's next step stands for.
    pub(crate) fn peek_random(&self, draw: u64) -> u64 {
        Pcg32::seed_from_u64(self.generator.clone().next_u64().wrapping_add(draw)).next_u64()
    }

    /// Takes the step that [`Self::peek_random`] has used up.
    pub(crate) fn step_generator(&mut self) {
        self.generator.next_u64();
    }

    /// Whether an entry of the timer queue is still wanted.
    #[inline(always)]
    pub(crate) fn is_set(&self, alarm: Alarm, timer_owner: TimerOwner) -> bool {
        match timer_owner {
            TimerOwner::Pickup(index) => {
                self.pickups.at(index).is_some_and(|p| p.1.alarm() == alarm)
            }
            TimerOwner::Payload(index) => {
                self.payloads.at(index).is_some_and(|(_, flight)| flight.alarm() == alarm)
            }
            TimerOwner::Target(index) => self.targets.alarms(index).any(|(set, _)| set == alarm),
            TimerOwner::Effect(index) => self
                .characters
                .at(index)
                .is_some_and(|(_, found)| found.effects.wakes_by(alarm).is_some()),
            TimerOwner::Activation(index)
            | TimerOwner::Press(index)
            | TimerOwner::Upkeep(index)
            | TimerOwner::Motion(index)
            | TimerOwner::Suspended(index)
            | TimerOwner::Intent(index)
            | TimerOwner::Life(index) => self.characters.at(index).is_some_and(|(_, found)| {
                found.alarms(index).any(|set| set == (alarm, timer_owner))
            }),
        }
    }

    /// Every alarm that anything keeps, on or off.
    pub(crate) fn alarms(&self) -> impl Iterator<Item = (Alarm, TimerOwner)> {
        let characters = self.characters.iter().flat_map(|(h, it)| it.alarms(h.index()));
        let pickups =
            self.pickups.iter().map(|(h, it)| (it.alarm(), TimerOwner::Pickup(h.index())));
        let flights =
            self.payloads.iter().map(|(h, it)| (it.alarm(), TimerOwner::Payload(h.index())));
        let targets = self.targets.handles().flat_map(|it| self.targets.alarms(it.index()));
        characters.chain(pickups).chain(flights).chain(targets)
    }

    /// Whether the timer queue could be rebuilt with nothing lost.
    pub(crate) fn lists_every_alarm(&self) -> bool {
        let listed: BTreeSet<_> = self.alarms().collect();
        self.timers.entries().all(|entry| listed.contains(&entry) || !self.is_set(entry.0, entry.1))
    }

    /// Drops stale entries from the timer queue, once there may be many.
    #[inline]
    pub(crate) fn sweep_timers(&mut self) {
        if self.timers.wants_sweep() {
            self.sweep_timers_now();
        }
    }

    #[cold]
    fn sweep_timers_now(&mut self) {
        let mut timers = std::mem::take(&mut self.timers);
        timers.sweep(|alarm, timer_owner| self.is_set(alarm, timer_owner));
        self.timers = timers;
    }

    /// A handle for an effect instance or an activation of `entity`.
    #[inline]
    pub(crate) fn held_by<H: Typed>(&self, entity: Entity, serial: u32) -> H {
        H::new(self.salt, entity.index(), serial)
    }
}

#[inline(always)]
pub(super) fn refused(reason: Reason) -> Refusal {
    std::hint::cold_path();
    reason.into()
}

impl Index<Entity> for State {
    type Output = Character;

    #[inline(always)]
    fn index(&self, entity: Entity) -> &Character {
        &self.characters[entity]
    }
}

impl IndexMut<Entity> for State {
    #[inline(always)]
    fn index_mut(&mut self, entity: Entity) -> &mut Character {
        &mut self.characters[entity]
    }
}

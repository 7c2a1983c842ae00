//! Digests of what a world shows, for telling whether a replay is faithful.
//!
//! What goes into them is fixed for ever, or old recordings would seem to differ. So each is a sum
//! over tuples of named public values: neither the order of ids nor a new field or kind of event
//! moves it. They are cheap enough to be made in every frame, each time of a share of the world.

use std::collections::BTreeMap;

use tribunal_rules::{AttributeId, Id, Num, ResourceId, Rules, Time};
use xxhash_rust::xxh3::xxh3_64;

use crate::gameplay::attribute::Sheet;
use crate::gameplay::payload;
use crate::protocol::handle::Typed;
use crate::sim::slab::Slab;
use crate::world::peer::sealed::Sealed;
use crate::{Ending, Entity, EntityRef, Event, EventKind, EventType, Handle, Life, Peer, World};

/// Everything is checked once a second, in this many shares: those whose slots leave one remainder.
const SHARES: u8 = 128;

/// Beyond these, the digests of shared values are worked out afresh.
const MAX_SHARED: usize = 1_024;

/// What each digest of a character covers.
pub(super) const PARTS: [&str; 6] =
    ["life, level or place", "attributes", "resources", "tags", "effects", "abilities"];

#[inline]
fn digest<const N: usize>(words: [u64; N]) -> u64 {
    words.into_iter().fold(0x243f_6a88_85a3_08d3, |all, word| {
        let product = u128::from(all ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}

#[inline]
fn sum(digests: impl Iterator<Item = u64>) -> u64 {
    digests.fold(0, u64::wrapping_add)
}

#[inline]
fn name<I: Id>(rules: &Rules, id: I) -> u64 {
    xxh3_64(rules.name(id).as_bytes())
}

fn number(value: Num) -> u64 {
    value.steps().cast_unsigned()
}

fn moment(time: Option<Time>) -> u64 {
    time.unwrap_or(Time::NEVER).micros()
}

fn who(entity: Option<Entity>) -> u64 {
    entity.map_or(0, Entity::to_bits)
}

/// The digest of the events that tell the story; 0 for none. Changes of value are left to checks.
#[inline]
pub(super) fn story<'a>(rules: &Rules, events: impl Iterator<Item = &'a Event>) -> u32 {
    let told = events.filter_map(|event| {
        let ([a, b, c], kind) = (beat(rules, &event.kind)?, EventType::of(&event.kind).code());
        Some(digest([kind.into(), event.time.micros(), who(event.entity), a, b, c]))
    });
    sum(told) as u32
}

fn beat(rules: &Rules, kind: &EventKind) -> Option<[u64; 3]> {
    let how = |ending| match ending {
        Ending::Completed => 1,
        Ending::Canceled => 2,
        Ending::Interrupted => 3,
        Ending::Failed => 4,
    };
    Some(match *kind {
        EventKind::Damaged(hit) => [who(hit.cause.source), number(hit.dealt), number(hit.lost)],
        EventKind::Restored { resource, amount, .. } => [name(rules, resource), number(amount), 0],
        EventKind::Died { cause } => [who(cause.source), 0, 0],
        EventKind::Revived | EventKind::RespawnDue { .. } | EventKind::Respawned => [0; 3],
        EventKind::EffectApplied { effect, .. } => [name(rules, effect), 0, 0],
        EventKind::EffectStacked { effect, stacks, .. } => [name(rules, effect), stacks.into(), 0],
        EventKind::EffectRemoved { effect, expired, .. } => {
            [name(rules, effect), expired.into(), 0]
        }
        EventKind::Activated { ability, .. } => [name(rules, ability), 0, 0],
        EventKind::Ended { ability, ending, .. } => [name(rules, ability), how(ending), 0],
        EventKind::IntentRefused { refusal, .. } => [refusal.reason.code().into(), 0, 0],
        EventKind::Launched { kind, .. } => [name(rules, kind), 0, 0],
        EventKind::Cue { cue, .. } => [name(rules, cue), 0, 0],
        EventKind::Collected { kind, .. } => [name(rules, kind), 0, 0],
        EventKind::InteractionStarted { command, .. } => [name(rules, command), 0, 0],
        EventKind::InteractionEnded { command, ending, .. } => {
            [name(rules, command), how(ending), 0]
        }
        EventKind::VariantChanged { point, variant, .. } => {
            [name(rules, point), name(rules, variant), 0]
        }
        EventKind::Raised { event, .. } => [name(rules, event), 0, 0],
        EventKind::RequestDone { ticket, outcome: Ok(done) } => [ticket, 0, number(done.amount)],
        EventKind::RequestDone { ticket, outcome: Err(why) } => {
            [ticket, why.reason.code().into(), 0]
        }
        _ => return None,
    })
}

/// Some of the shares, in a row that goes round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shares {
    first: u8,
    count: u8,
}

impl Shares {
    pub(super) const ALL: Self = Self { first: 0, count: SHARES };

    /// Those whose turn comes as the clock goes from one time to another.
    pub(super) fn due(from: Time, to: Time) -> Option<Self> {
        let [from, to] =
            [from, to].map(|time| u128::from(time.micros()) * u128::from(SHARES) / 1_000_000);
        let count = to.checked_sub(from).map_or(SHARES, |count| count.min(SHARES.into()) as u8);
        (count > 0).then_some(Self { first: (from % u128::from(SHARES)) as u8, count })
    }

    fn of<H: Typed + PartialEq, T>(self, slab: &Slab<H, T>) -> impl Iterator<Item = (H, &T)> {
        let (first, count) = (u32::from(self.first), u32::from(self.count));
        let rounds = (0..slab.slot_count()).step_by(SHARES.into());
        let slots =
            move |round| (first..first + count).map(move |it| round + it % u32::from(SHARES));
        rounds.flat_map(slots).filter_map(|slot| slab.at(slot))
    }

    fn characters(self, world: &World) -> impl Iterator<Item = EntityRef<'_>> {
        let all = self.of(&world.sim().state.characters).filter_map(|it| world.entity(it.0).ok());
        all.filter(|it| it.life() != Life::Removed)
    }
}

/// The shares, the time, and the digests of the pickups, the payloads and the characters' handles.
const HEAD_BYTES: usize = 2 + 8 + 3 * 4;

/// Makes checks, and judges them. A check is a head, and two bytes for each part of each character.
/// The time goes into those, so that a difference which one check misses by chance shows in the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Checker {
    /// The latest check, kept for its memory.
    check: Vec<u8>,
    /// The digests of values that characters share, each with a sheet that keeps its address taken.
    shared: BTreeMap<usize, (u64, Sheet)>,
}

impl Checker {
    pub(super) fn check(&mut self, world: &World, shares: Shares) -> &[u8] {
        let (rules, state, time) = (world.rules(), &world.sim().state, world.now().micros());
        let pickups = shares.of(&state.pickups).map(|(pickup, it)| it.info(pickup)).map(|it| {
            digest([
                it.pickup.to_bits(),
                name(rules, it.kind),
                it.available.into(),
                moment(it.returns),
            ])
        });
        let payloads = shares.of(&state.payloads).map(payload::info).map(|it| {
            digest([it.payload.to_bits(), name(rules, it.kind), it.hits.into(), it.ends.micros()])
        });
        let handles = shares.characters(world).map(|it| digest([it.handle().to_bits()]));
        self.check.clear();
        self.check.extend([shares.first, shares.count]);
        self.check.extend(time.to_le_bytes());
        for all in [sum(pickups), sum(payloads), sum(handles)] {
            self.check.extend((all as u32).to_le_bytes());
        }
        for character in shares.characters(world) {
            let parts =
                self.parts(world, character).map(|it| (digest([time, it]) as u16).to_le_bytes());
            self.check.extend_from_slice(parts.as_flattened());
        }
        &self.check
    }

    fn parts(&mut self, world: &World, it: EntityRef<'_>) -> [u64; PARTS.len()] {
        let rules = world.rules();
        let life = match it.life() {
            Life::Alive => 1,
            Life::Dead => 2,
            Life::Waiting => 3,
            Life::Due => 4,
            Life::Removed => 5,
        };
        let place = it.position().map_or(0, |at| digest([at.x, at.y, at.z].map(number)));
        let (kind, respawns) = (name(rules, it.archetype()), moment(it.respawns_at()));
        let resource = |id: ResourceId| {
            it.resource(id)
                .map(|pool| digest([name(rules, id), number(pool.value), number(pool.max)]))
        };
        [
            digest([kind, life, respawns, number(it.level()), it.team().into(), place]),
            self.attributes(rules, &world.sim().state[it.handle()].sheet),
            sum(rules.ids().filter_map(resource)),
            sum(it.tags().map(|tag| name(rules, tag))),
            sum(it.effects().map(|it| {
                digest([
                    name(rules, it.effect),
                    it.stacks.into(),
                    moment(it.ends),
                    it.paused.into(),
                ])
            })),
            sum(it.abilities().map(|it| {
                let (left, is_active) = (it.cooldown_left.micros(), it.active.is_some());
                digest([name(rules, it.ability), number(it.rank), left, is_active.into()])
            })),
        ]
    }

    /// The sum over all its attributes, for the cost of those that it does not share.
    fn attributes(&mut self, rules: &Rules, sheet: &Sheet) -> u64 {
        let term = |id: AttributeId, value| digest([name(rules, id), number(value)]);
        let whole = || sum(rules.ids().filter_map(|id| Some(term(id, sheet.find(id)?))));
        let Some(address) = sheet.shared_address() else { return whole() };
        if self.shared.len() > MAX_SHARED {
            self.shared.clear();
        }
        let excess = sheet.excess(term);
        let shared = || (whole().wrapping_sub(excess), sheet.clone());
        self.shared.entry(address).or_insert_with(shared).0.wrapping_add(excess)
    }

    /// What first differs between a `recorded` check and the world, in words.
    pub(super) fn difference(
        &mut self,
        recorded: &[u8],
        world: &World,
        name: impl Fn(Handle) -> String,
    ) -> Option<String> {
        let shares = recorded.first_chunk().map_or(Shares::ALL, |[first, count]| Shares {
            first: *first,
            count: SHARES.min(*count),
        });
        let replayed = self.check(world, shares);
        if recorded == replayed {
            return None;
        }
        let differs =
            |bytes: std::ops::Range<usize>| recorded.get(bytes.clone()) != replayed.get(bytes);
        let mut digests = (HEAD_BYTES..replayed.len()).step_by(2);
        let part = digests.position(|start| differs(start..start + 2)).and_then(|place| {
            Some((shares.characters(world).nth(place / PARTS.len())?, PARTS[place % PARTS.len()]))
        });
        Some(match part {
            _ if differs(2..10) => "the clock".to_owned(),
            _ if differs(18..22) => "which characters there are".to_owned(),
            Some((it, part)) => format!("the {part} of {}", name(it.handle().into())),
            None if differs(10..14) => "the pickups".to_owned(),
            None => "the payloads in flight".to_owned(),
        })
    }
}

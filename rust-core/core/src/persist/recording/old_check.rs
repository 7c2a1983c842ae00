//! The digests of versions 1 and 2 of the format, by which those files are still judged. What goes
//! into them is fixed for ever.

use serde::{Deserialize, Serialize};
use tribunal_rules::naming::by_name;
use tribunal_rules::{AttributeId, ResourceId, Rules, Time};
use xxhash_rust::xxh3::xxh3_64;

use super::check::PARTS;
use crate::persist::encode;
use crate::{EntityRef, Event, EventKind, Handle, Peer, World};

fn digest(value: impl Serialize) -> u32 {
    xxh3_64(&encode(&value)) as u32
}

fn sum<T: Serialize>(values: impl IntoIterator<Item = T>) -> u32 {
    values.into_iter().map(digest).fold(0, u32::wrapping_add)
}

/// The digest of the events that tell the story; 0 for none. Changes of value are left to checks.
pub(super) fn story<'a>(rules: &Rules, events: impl ExactSizeIterator<Item = &'a Event>) -> u32 {
    if events.len() == 0 {
        return 0;
    }
    let told = events.filter_map(|event| Some((event.time, event.entity, beat(&event.kind)?)));
    by_name(rules, || sum(told)).0
}

fn beat(kind: &EventKind) -> Option<u32> {
    Some(match *kind {
        EventKind::Damaged(hit) => digest(("damaged", hit.cause.source, hit.dealt, hit.lost)),
        EventKind::Restored { resource, amount, .. } => digest(("restored", resource, amount)),
        EventKind::Died { cause } => digest(("died", cause.source)),
        EventKind::Revived => digest("revived"),
        EventKind::RespawnDue { .. } => digest("respawn due"),
        EventKind::Respawned => digest("respawned"),
        EventKind::EffectApplied { effect, .. } => digest(("applied", effect)),
        EventKind::EffectStacked { effect, stacks, .. } => digest(("stacked", effect, stacks)),
        EventKind::EffectRemoved { effect, expired, .. } => digest(("removed", effect, expired)),
        EventKind::Activated { ability, .. } => digest(("activated", ability)),
        EventKind::Ended { ability, ending, .. } => digest(("ended", ability, ending)),
        EventKind::IntentRefused { refusal, .. } => digest(("refused", refusal.reason)),
        EventKind::Launched { kind, .. } => digest(("launched", kind)),
        EventKind::Cue { cue, .. } => digest(("cue", cue)),
        EventKind::Collected { kind, .. } => digest(("collected", kind)),
        EventKind::InteractionStarted { command, .. } => digest(("began", command)),
        EventKind::InteractionEnded { command, ending, .. } => digest(("left", command, ending)),
        EventKind::VariantChanged { point, variant, .. } => digest(("shows", point, variant)),
        EventKind::Raised { event, .. } => digest(("raised", event)),
        EventKind::RequestDone { ticket, outcome } => {
            digest(("done", ticket, outcome.map(|it| it.amount).map_err(|it| it.reason)))
        }
        _ => return None,
    })
}

/// A world at one moment.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(super) struct Check {
    time: Time,
    characters: Vec<(Handle, [u32; PARTS.len()])>,
    pickups: u32,
    payloads: u32,
}

impl Check {
    pub(super) fn of(world: &World) -> Self {
        let rules = world.rules();
        let characters = world.entities().into_iter().filter_map(|it| world.entity(it).ok());
        let pickups = world.pickups().into_iter();
        let payloads = world.payloads().into_iter();
        let check = || Self {
            time: world.now(),
            characters: characters.map(|it| (it.handle().into(), parts(rules, it))).collect(),
            pickups: sum(pickups.map(|it| (it.pickup, it.kind, it.available, it.returns))),
            payloads: sum(payloads.map(|it| (it.payload, it.kind, it.hits, it.ends))),
        };
        by_name(rules, check).0
    }

    /// What first differs in `replayed`, in words.
    pub(super) fn difference(
        &self,
        replayed: &Self,
        name: impl Fn(Handle) -> String,
    ) -> Option<String> {
        if self == replayed {
            return None;
        }
        let mut pairs = self.characters.iter().zip(&replayed.characters);
        let part = pairs.find(|(was, is)| was != is).filter(|(was, is)| was.0 == is.0);
        let part = part.and_then(|((handle, was), (_, is))| {
            Some((*handle, (0..PARTS.len()).find(|part| was[*part] != is[*part])?))
        });
        Some(match part {
            _ if self.time != replayed.time => "the clock".to_owned(),
            Some((handle, part)) => format!("the {} of {}", PARTS[part], name(handle)),
            None if self.characters != replayed.characters => "which characters there are".into(),
            None if self.pickups != replayed.pickups => "the pickups".to_owned(),
            None => "the payloads in flight".to_owned(),
        })
    }
}

fn parts(rules: &Rules, it: EntityRef<'_>) -> [u32; PARTS.len()] {
    let place = it.position().map(|at| [at.x, at.y, at.z]);
    let attributes = rules.ids::<AttributeId>().filter_map(|id| Some((id, it.attribute(id)?)));
    let resources = rules.ids::<ResourceId>().filter_map(|id| Some((id, it.resource(id)?)));
    let abilities = it.abilities();
    [
        digest((it.archetype(), it.life(), it.respawns_at(), it.level(), it.team(), place)),
        sum(attributes),
        sum(resources.map(|(id, pool)| (id, pool.value, pool.max))),
        sum(it.tags()),
        sum(it.effects().map(|info| (info.effect, info.stacks, info.ends, info.paused))),
        sum(abilities.map(|it| (it.ability, it.rank, it.cooldown_left, it.active.is_some()))),
    ]
}

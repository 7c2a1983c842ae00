//! Two worlds that differ only in what a client may not know send it the same bytes, until
//! something happens in one that does not in the other.

use tribunal_core::{Detail, Event, EventKind, Id, Num, Point, Time, Visibility};

use super::{Verdict, demand};
use crate::Observation;
use crate::design::{Design, HANDICAP, MANA, PRIVATE, SECRET, SHIELD};
use crate::observation::{Scene, Twin};

/// What has happened in a twin, less the very differences that it was given and less the
/// particulars of refusals, which are no outcome.
pub fn outcome(twin: &Twin, design: &Design) -> (Vec<Event>, Scene, Vec<Num>) {
    let attributes = [SECRET, PRIVATE, HANDICAP];
    let is_secret = |place: usize| {
        [MANA, SHIELD].contains(&place) && design.resources[place].visible == Visibility::Server
    };
    let mut events = twin.events.clone();
    events.retain_mut(|event| match &mut event.kind {
        EventKind::AttributeChanged { attribute, .. } => !attributes.contains(&attribute.index()),
        EventKind::ResourceChanged { resource, .. } => !is_secret(resource.index()),
        EventKind::IntentRefused { refusal, .. } => {
            refusal.detail = Detail::None;
            true
        }
        _ => true,
    });
    let mut scene = twin.scene.clone();
    scene.positions.clear();
    for character in scene.characters.values_mut() {
        for place in attributes {
            (character.attributes[place], character.bases[place]) = (None, None);
        }
        for (place, pool) in character.resources.iter_mut().enumerate() {
            pool.take_if(|_| is_secret(place));
        }
    }
    let borne = scene.targets.values_mut().filter(|it| it.bearer.is_some());
    borne.flat_map(|it| &mut it.points).for_each(|point| point.at = Point::default());
    // A scene does not show the length of a cooldown that stands still, or whose ability has been
    // revoked since.
    let cooldown = |event: &Event| {
        let ability = match event.kind {
            EventKind::Activated { ability, .. } => ability,
            EventKind::Ended { ability, .. }
                if design.abilities[ability.index()].cools_from_end =>
            {
                ability
            }
            _ => return None,
        };
        let handicap = twin.scene.characters.get(&event.entity?)?.attributes[HANDICAP]?;
        Some(design.abilities[ability.index()].cooldown?.with(handicap))
    };
    (events, scene, twin.events.iter().filter_map(cooldown).collect())
}

pub fn twins(seen: &Observation) -> Verdict {
    let outcome = |twin| outcome(twin, &seen.game.design);
    // A scene does not show what is left of a cooldown that a secret has slowed and then stopped.
    let has_secret_rate = seen.game.design.resources[MANA].visible == Visibility::Server;
    let hides_an_outcome = |twin: &Twin| {
        let mut abilities = twin.scene.characters.values().flat_map(|it| &it.abilities);
        has_secret_rate && abilities.any(|it| it.recharge_left == Time::NEVER)
    };
    // Nor a press that waits, which it does in one way if it can be paid for and in another if not.
    let frames = seen.extras.twins.iter().take_while(|[a, b]| a.too_dear == b.too_dear);
    let alike = frames.take_while(|[a, b]| outcome(a) == outcome(b));
    for [first, second] in alike.take_while(|[a, _]| !hides_an_outcome(a)) {
        let mut events = first.events.iter().zip(&second.events);
        let hint =
            events.find(|(a, b)| a != b && matches!(a.kind, EventKind::IntentRefused { .. }));
        demand!(
            first.sent == second.sent,
            "one outcome is sent in two ways, after {hint:?}: {:?} and {:?}",
            first.sent,
            second.sent
        );
    }
    Ok(())
}

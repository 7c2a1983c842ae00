//! The payloads of each kind that each source has in flight, oldest first, so that a hit by name
//! looks at no others. They are linked through the payloads, and nothing is allocated for one.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use tribunal_rules::PayloadId;

use super::PayloadInFlight;
use crate::sim::state::State;
use crate::{Entity, Payload};

/// A payload's neighbours in its volley.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Links {
    older: Option<Payload>,
    pub(super) newer: Option<Payload>,
}

/// The oldest and the newest of each. Never iterated, so its order decides nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Volleys(HashMap<(Entity, PayloadId), (Payload, Payload)>);

impl Volleys {
    pub(super) fn oldest(&self, source: Entity, kind: PayloadId) -> Option<Payload> {
        self.0.get(&(source, kind)).map(|(oldest, _)| *oldest)
    }
}

/// Adds one that is newer than all the others.
pub(super) fn join(state: &mut State, payload: Payload) {
    let flight = &state.payloads[payload];
    let Some(source) = flight.cause.source else { return };
    match state.volleys.0.entry((source, flight.kind)) {
        Entry::Vacant(ends) => _ = ends.insert((payload, payload)),
        Entry::Occupied(mut ends) => {
            let older = std::mem::replace(&mut ends.get_mut().1, payload);
            state.payloads[older].links.newer = Some(payload);
            state.payloads[payload].links.older = Some(older);
        }
    }
}

/// Closes the gap of one that has ended.
pub(super) fn leave(state: &mut State, flight: &PayloadInFlight) {
    let (Links { older, newer }, Some(source)) = (flight.links, flight.cause.source) else {
        return;
    };
    older.into_iter().for_each(|older| state.payloads[older].links.newer = newer);
    newer.into_iter().for_each(|newer| state.payloads[newer].links.older = older);
    let Entry::Occupied(mut ends) = state.volleys.0.entry((source, flight.kind)) else { return };
    match (older, newer) {
        (None, None) => _ = ends.remove(),
        (None, Some(newer)) => ends.get_mut().0 = newer,
        (Some(older), None) => ends.get_mut().1 = older,
        (Some(_), Some(_)) => {}
    }
}

/// For a state that has just been decoded, whose handles are known to be sound.
pub(crate) fn rebuild(state: &mut State) {
    super::in_flight(state).into_iter().for_each(|info| join(state, info.payload));
}

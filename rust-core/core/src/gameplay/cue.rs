//! Cues, and the impacts that go with them and with hits.
//!
//! A request's impact waits in the pass's scratch and not in each context, so that what has none
//! copies none.

use tribunal_rules::{Num, TagId, Time};

use crate::gameplay::ability;
use crate::sim::context::Context;
use crate::sim::outbox::{Notice, Outbox};
use crate::sim::pass::{Pass, Scratch};
use crate::{Done, Entity, EventKind, Impact};

/// Does a request's work, during which the hits and cues on `target` carry `impact`.
#[inline(always)]
pub(crate) fn with_impact<T>(
    p: &mut Pass<'_>,
    target: Entity,
    impact: Option<&Impact>,
    work: impl FnOnce(&mut Pass<'_>) -> T,
) -> T {
    if let Some(impact) = impact.and_then(|impact| impact.unless_empty()) {
        (p.scratch.struck, p.scratch.impact) = (Some(target), impact);
    }
    let done = work(p);
    p.scratch.struck = None;
    done
}

/// Tells of the impact of the hit whose events come next, if it has one.
#[inline(always)]
pub(crate) fn announce_impact(scratch: &Scratch, out: &mut Outbox, (target, now): (Entity, Time)) {
    #[cold]
    #[inline(never)]
    fn announce(impact: &Impact, out: &mut Outbox, target: Entity, now: Time) {
        out.emit(now, Some(target), EventKind::Impact(*impact));
        out.notify(target, now, Notice::Impact(*impact));
    }
    if scratch.struck == Some(target) {
        announce(&scratch.impact, out, target, now);
    }
}

/// A `magnitude` from the rules replaces the request's.
pub(crate) fn play(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    on: Entity,
    cue: TagId,
    magnitude: Option<Num>,
) -> Done {
    let foreseen = context.activation.filter(|_| context.in_timeline);
    let key = foreseen.and_then(|activation| ability::next_cue(p.state, activation));
    let mut impact = (p.scratch.struck == Some(on)).then_some(p.scratch.impact);
    if let Some(magnitude) = magnitude {
        impact = impact.unwrap_or_default().with_magnitude(magnitude).unless_empty();
    }
    let source = context.cause.source;
    p.emit(on, EventKind::Cue { cue, source, impact });
    p.out.notify(on, p.state.now, Notice::Cue { cue, source, key, impact });
    Done::default()
}

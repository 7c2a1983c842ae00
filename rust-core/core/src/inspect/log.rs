//! What a peer tells `tracing`.
//!
//! Gameplay has no logging in it. A call is logged from outside, by its outcome and the events that
//! it raised, so that it costs one comparison while nobody subscribes.

use tracing::level_filters::LevelFilter;
use tracing::{Span, debug, field, info, trace, warn};
use tribunal_rules::Rules;

use crate::{EventKind, Outcome, Peer, Refusal, StoredError, describe_refusal, one_line};

#[inline(always)]
pub(crate) fn is_on() -> bool {
    LevelFilter::current() != LevelFilter::OFF
}

/// Makes a call within `span`, and logs the refusals and warnings that come of it.
pub(crate) fn call<P: Peer, T>(
    peer: &mut P,
    span: Span,
    call: impl FnOnce(&mut P) -> T,
    outcome: impl FnOnce(&T) -> Outcome,
) -> T {
    let (_span, before) = (span.entered(), Mark::of(peer));
    let result = call(peer);
    before.log_since(peer, outcome(&result));
    result
}

/// Where the event queue stood before a call.
struct Mark {
    waiting: usize,
    was_full: bool,
}

impl Mark {
    fn of(peer: &dyn Peer) -> Self {
        let out = &peer.sim().out;
        Self { waiting: out.waiting(), was_full: out.raised_since(0).is_none() }
    }

    #[inline(never)]
    fn log_since(self, peer: &dyn Peer, outcome: Outcome) {
        let (rules, raised) = (peer.rules(), peer.sim().out.raised_since(self.waiting));
        if raised.is_none() && !self.was_full {
            warn!("the event queue is full, and events are being dropped");
        }
        for event in raised.into_iter().flatten() {
            let entity = event.entity.map(field::display);
            match &event.kind {
                EventKind::Warning(warning) => {
                    warn!(time = %event.time, entity, "{}", one_line(warning.describe(rules)));
                }
                EventKind::RequestDone { ticket, outcome: Err(why) } => {
                    debug!(
                        ticket,
                        "a queued request is refused as {}",
                        describe_refusal(rules, why)
                    );
                }
                EventKind::IntentRefused { intent, refusal: why, .. } => {
                    debug!(
                        entity,
                        intent,
                        "an intent is refused as {}",
                        describe_refusal(rules, why)
                    );
                }
                _ => {}
            }
        }
        match outcome {
            Ok(_) => {
                trace!(now = %peer.now(), events = peer.sim().out.waiting().saturating_sub(self.waiting), "done")
            }
            Err(refusal) => _ = refused(rules, refusal),
        }
    }
}

/// Logs a refusal, and gives it back.
#[cold]
pub(crate) fn refused(rules: &Rules, refusal: impl Into<Refusal>) -> Refusal {
    let refusal = refusal.into();
    debug!("refused as {}", describe_refusal(rules, &refusal));
    refusal
}

/// Logs why a stored file was not taken. The reason may quote the file.
pub(crate) fn file_refused(error: &StoredError) {
    info!("the file is refused: {}", one_line(error.to_string()));
}

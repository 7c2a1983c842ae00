//! Under which of the log's filters an event goes, and whom else it concerns.

use tribunal_core::{Aim, Cause, Ending, EventKind, Handle, Rules};

/// The filter of the lines that only follow from another line, or matter to few.
pub const DETAILS: &str = "details";

/// An event's filter and its other party; `None` if it is not worth a line.
pub fn classify(kind: EventKind) -> Option<(&'static str, Option<Handle>)> {
    use EventKind::*;
    let by = |cause: Cause| cause.source.map(Handle::from);
    Some(match kind {
        Damaged(damage) => ("damage", by(damage.cause)),
        Negated { cause, .. } => ("damage", by(cause)),
        KnockedBack { source, .. } | EffectApplied { source, .. } => {
            ("effects", source.map(Handle::from))
        }
        Assisted { victim, .. } => ("life", Some(victim.into())),
        Restored { cause, .. } => ("healing", by(cause)),
        Died { cause, .. } => ("life", by(cause)),
        Ready { .. } | Despawned | Revived | Respawned | LevelChanged { .. } => ("life", None),
        Activated { aim, .. } | Launched { aim, .. } => ("abilities", aimed_at(aim)),
        Ended { ending, .. } if ending != Ending::Completed => ("abilities", None),
        Confirmed { .. } | RolledBack { .. } => ("prediction", None),
        EffectStacked { .. } | EffectRemoved { .. } => ("effects", None),
        ActionRefused { cause, .. } => ("refusals", by(cause)),
        IntentRefused { .. } | RequestDone { outcome: Err(_), .. } | Warning(_) => {
            ("refusals", None)
        }
        Collected { .. } => ("world", None),
        InteractionStarted { target, .. }
        | InteractionEnded { target, .. }
        | VariantChanged { target, .. }
        | Raised { target, .. } => ("world", Some(target.into())),
        TargetChanged { target, .. } => (DETAILS, Some(target.into())),
        // The curves show the first, and a death's own line the second.
        ResourceChanged { .. } | Killed { .. } | RequestDone { .. } => return None,
        _ => (DETAILS, None),
    })
}

pub fn aimed_at(aim: Aim) -> Option<Handle> {
    if let Aim::Entity(target) = aim { Some(target.into()) } else { None }
}

/// What a hit is counted under, such as `Stab (Venom)`.
pub fn means(rules: &Rules, cause: Cause) -> String {
    match (cause.ability.map(|id| rules.name(id)), cause.effect.map(|id| rules.name(id))) {
        (Some(ability), Some(effect)) => format!("{ability} ({effect})"),
        (ability, effect) => ability.or(effect).unwrap_or("direct").to_owned(),
    }
}

//! One line of a combat log for each event.

use tribunal_rules::{Num, RollId, Rules};

use super::describe_refusal;
use crate::{
    Aim, Cause, Damage, Ending, Entity, Event, EventKind, Handle, Impact, Point, one_line,
};

/// An event as one line, without its time. `name` says what to call an entity or a pickup. The
/// wording may change.
pub fn describe_event(rules: &Rules, event: &Event, name: &dyn Fn(Handle) -> String) -> String {
    one_line(Words { rules, name, subject: event.entity }.event(event.kind))
}

struct Words<'a> {
    rules: &'a Rules,
    name: &'a dyn Fn(Handle) -> String,
    subject: Option<Entity>,
}

impl Words<'_> {
    fn event(&self, kind: EventKind) -> String {
        let rules = self.rules;
        let who = self.subject.map_or_else(|| "the world".to_owned(), |entity| self.call(entity));
        match kind {
            EventKind::Ready { archetype } => format!("{who} appears as {}", rules.name(archetype)),
            EventKind::Controlled => format!("{who} is now controlled by a client"),
            EventKind::Despawned => format!("{who} is gone"),
            EventKind::AttributeChanged { attribute, old, new } => {
                format!("{who}: {} {old} -> {new}", rules.name(attribute))
            }
            EventKind::ResourceChanged { resource, old, new, max } if old == new => {
                format!("{who}: {} {new} of {max}", rules.name(resource))
            }
            EventKind::ResourceChanged { resource, old, new, max } => {
                format!("{who}: {} {old} -> {new} of {max}", rules.name(resource))
            }
            EventKind::LevelChanged { old, new } => format!("{who}: level {old} -> {new}"),
            EventKind::Damaged(damage) => format!("{who} takes {}", self.damage(damage)),
            EventKind::DamagePart(part) => {
                format!("{who}: part of a hit is {}", self.damage(part))
            }
            EventKind::Negated { by, cause } => {
                let by = by.map(|effect| format!(" with {}", rules.name(effect)));
                format!("{who} negates an action{}{}", self.cause(cause), by.unwrap_or_default())
            }
            EventKind::KnockedBack { source, direction, distance, duration } => {
                let by = self.cause(Cause { source, ..Cause::default() });
                let (x, y) = (direction.x, direction.y);
                format!("{who} is knocked back {distance} cm along ({x}, {y}) in {duration}{by}")
            }
            EventKind::Assisted { victim } => {
                format!("{who} assists in killing {}", self.call(victim))
            }
            EventKind::Restored { resource, amount, cause } => {
                format!("{who} regains {amount} {}{}", rules.name(resource), self.cause(cause))
            }
            EventKind::Died { cause } => format!("{who} dies{}", self.cause(cause)),
            EventKind::Killed { victim } => format!("{who} kills {}", self.call(victim)),
            EventKind::Revived => format!("{who} is revived"),
            EventKind::RespawnDue { .. } => format!("{who} is due to respawn"),
            EventKind::Respawned => format!("{who} respawns"),
            EventKind::LootDue { .. } => format!("{who} drops its loot"),
            EventKind::RemovalDue => format!("{who} is due to be removed"),
            EventKind::EffectApplied { effect, source, .. } => {
                let cause = Cause { source, ..Cause::default() };
                format!("{who} gains {}{}", rules.name(effect), self.cause(cause))
            }
            EventKind::EffectStacked { effect, stacks, .. } => {
                format!("{who} has {} x{stacks}", rules.name(effect))
            }
            EventKind::EffectRemoved { effect, expired: true, .. } => {
                format!("{who}'s {} wears off", rules.name(effect))
            }
            EventKind::EffectRemoved { effect, .. } => {
                format!("{who} loses {}", rules.name(effect))
            }
            EventKind::TagAdded { tag } => format!("{who}: +{}", rules.name(tag)),
            EventKind::TagRemoved { tag } => format!("{who}: -{}", rules.name(tag)),
            EventKind::AbilityGranted { ability, rank } => {
                let rank = note(rank != Num::ONE, || format!(" at rank {rank}"));
                format!("{who} can use {}{rank}", rules.name(ability))
            }
            EventKind::AbilityRevoked { ability } => {
                format!("{who} can no longer use {}", rules.name(ability))
            }
            EventKind::Activated { ability, aim, rate, predicted, .. } => {
                let rate = note(rate != Num::ONE, || format!(" at {rate}x speed"));
                let predicted = if predicted { " (predicted)" } else { "" };
                format!("{who} uses {}{}{rate}{predicted}", rules.name(ability), self.aim(aim))
            }
            EventKind::Ended { ability, ending, .. } => {
                format!("{who}'s {} {}", rules.name(ability), ends(ending))
            }
            EventKind::Confirmed { ability, .. } => {
                format!("{who}'s {} is confirmed", rules.name(ability))
            }
            EventKind::RolledBack { ability, .. } => {
                format!("{who}'s {} is rolled back", rules.name(ability))
            }
            EventKind::IntentRefused { refusal, predicted, .. } => {
                let what = predicted.map_or("input", |ability| rules.name(ability));
                format!("{who}'s {what} is refused as {}", describe_refusal(rules, &refusal))
            }
            EventKind::Launched { kind, aim, .. } => {
                format!("{who} launches {}{}", rules.name(kind), self.aim(aim))
            }
            EventKind::PayloadEnded { kind, .. } => {
                format!("{who}'s {} is spent", rules.name(kind))
            }
            EventKind::Cue { cue, impact, .. } => {
                format!("{who}: cue {}{}", rules.name(cue), lands(impact.unwrap_or_default()))
            }
            EventKind::Impact(impact) => format!("{who} is struck{}", lands(impact)),
            EventKind::Collected { kind, pickup } => {
                format!("{who} collects {} ({})", self.call(pickup), rules.name(kind))
            }
            EventKind::PickupChanged { kind, pickup, available } => {
                let state = if available { "can be collected" } else { "is away" };
                format!("{} ({}) {state}", self.call(pickup), rules.name(kind))
            }
            EventKind::ActionRefused { refusal, cause } => {
                let refusal = describe_refusal(rules, &refusal);
                format!("an action on {who}{} is refused as {refusal}", self.cause(cause))
            }
            EventKind::RequestDone { ticket, outcome: Ok(_) } => {
                format!("request {ticket} is done")
            }
            EventKind::RequestDone { ticket, outcome: Err(refusal) } => {
                format!("request {ticket} is refused as {}", describe_refusal(rules, &refusal))
            }
            EventKind::InteractionStarted { target, point, command } => {
                let (point, command) = (rules.name(point), rules.name(command));
                format!("{who} begins {command} at {} ({point})", self.call(target))
            }
            EventKind::InteractionEnded { target, command, ending, reason, .. } => {
                let ending = format!("{ending:?}").to_lowercase();
                let why = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
                format!("{who}: {} at {} {ending}{why}", rules.name(command), self.call(target))
            }
            EventKind::TargetChanged { target, present } => {
                format!("{} {}", self.call(target), if present { "is updated" } else { "is gone" })
            }
            EventKind::VariantChanged { target, point, variant } => {
                format!("{} ({}) is {}", self.call(target), rules.name(point), rules.name(variant))
            }
            EventKind::Raised { target, event } => {
                format!("{} raises {} for {who}", self.call(target), rules.name(event))
            }
            EventKind::Warning(warning) => {
                let whose = note(self.subject.is_some(), || format!(" ({who})"));
                format!("warning{whose}: {}", warning.describe(rules))
            }
        }
    }

    fn call(&self, handle: impl Into<Handle>) -> String {
        (self.name)(handle.into())
    }

    /// Such as `40 Fire damage from a's Bolt (Crit, 60 raw, 15 absorbed)`.
    fn damage(&self, damage: Damage) -> String {
        let rolls = self.rules.ids::<RollId>().filter(|roll| damage.rolls.has(*roll));
        let mut notes: Vec<String> = rolls.map(|roll| self.rules.name(roll).to_owned()).collect();
        let overkill = damage.dealt - damage.absorbed - damage.lost;
        notes.extend((damage.raw != damage.dealt).then(|| format!("{} raw", damage.raw)));
        notes
            .extend((damage.absorbed > Num::ZERO).then(|| format!("{} absorbed", damage.absorbed)));
        notes.extend((overkill > Num::ZERO).then(|| format!("{overkill} overkill")));

        let kind = damage.damage_type.map(|kind| format!(" {}", self.rules.name(kind)));
        let notes = note(!notes.is_empty(), || format!(" ({})", notes.join(", ")));
        let cause = self.cause(damage.cause);
        format!("{}{} damage{cause}{notes}", damage.dealt, kind.unwrap_or_default())
    }

    fn cause(&self, cause: Cause) -> String {
        let effect = cause.effect.map(|effect| self.rules.name(effect));
        let means = effect.or(cause.ability.map(|ability| self.rules.name(ability)));
        match (cause.source.filter(|source| Some(*source) != self.subject), means) {
            (Some(source), Some(means)) => format!(" from {}'s {means}", self.call(source)),
            (Some(source), None) => format!(" from {}", self.call(source)),
            (None, Some(means)) => format!(" from {means}"),
            (None, None) => String::new(),
        }
    }

    fn aim(&self, aim: Aim) -> String {
        match aim {
            Aim::Entity(target) if Some(target) != self.subject => {
                format!(" on {}", self.call(target))
            }
            Aim::At(point) => format!(" towards [{}, {}, {}]", point.x, point.y, point.z),
            Aim::Entity(_) | Aim::None => String::new(),
        }
    }
}

fn lands(impact: Impact) -> String {
    let point = |word: &str, point: Option<Point>| {
        point.map(|it| format!(" {word} [{}, {}, {}]", it.x, it.y, it.z)).unwrap_or_default()
    };
    let magnitude = impact.magnitude();
    let magnitude = note(magnitude != Num::ZERO, || format!(" with magnitude {magnitude}"));
    point("at", impact.location()) + &point("facing", impact.normal()) + &magnitude
}

fn ends(ending: Ending) -> &'static str {
    match ending {
        Ending::Completed => "completes",
        Ending::Canceled => "is canceled",
        Ending::Interrupted => "is interrupted",
        Ending::Failed => "fails",
    }
}

fn note(wanted: bool, text: impl FnOnce() -> String) -> String {
    if wanted { text() } else { String::new() }
}

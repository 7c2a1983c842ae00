//! Events, flattened.

use tribunal_core::{
    Cause, Damage, Ending, Event, EventKind, EventType, Handle, Id, Num, PointId, Target, Warning,
};
use tribunal_ffi_types::*;

use super::{bits, flag_if, from_aim, from_id, from_optional_id, refusal};

pub(crate) fn type_of(kind: TribunalEventKind) -> Option<EventType> {
    EventType::ALL.iter().copied().find(|known| u32::from(known.code()) == kind)
}

/// `flat` starts as zeros.
#[inline]
pub(crate) fn fill(flat: &mut TribunalEvent, event: &Event) {
    flat.kind = EventType::of(&event.kind).code().into();
    flat.time_us = event.time.micros();
    flat.entity = bits(event.entity);
    Filler(flat).particulars(&event.kind);
}

/// A hit's event, but for when and to whom.
pub(crate) fn damaged(damage: &Damage) -> TribunalEvent {
    let mut flat = TribunalEvent { kind: TRIBUNAL_EVENT_DAMAGED, ..Default::default() };
    Filler(&mut flat).damage(damage);
    flat
}

/// Writes the fields that `TribunalEventKind` lists for each kind.
struct Filler<'a>(&'a mut TribunalEvent);

impl Filler<'_> {
    #[inline]
    fn particulars(&mut self, kind: &EventKind) {
        match *kind {
            EventKind::Ready { archetype, .. } => self.0.id = from_id(archetype),
            EventKind::AttributeChanged { attribute, old, new, .. } => {
                self.0.id = from_id(attribute);
                self.change(old, new);
            }
            EventKind::ResourceChanged { resource, old, new, max, .. } => {
                (self.0.id, self.0.maximum) = (from_id(resource), max.to_f64());
                self.change(old, new);
            }
            EventKind::LevelChanged { old, new, .. } => self.change(old, new),
            EventKind::Damaged(ref damage) => self.damage(damage),
            EventKind::Restored { resource, amount, cause, .. } => {
                (self.0.id, self.0.value) = (from_id(resource), amount.to_f64());
                self.cause(cause);
            }
            EventKind::Died { cause, .. } => self.cause(cause),
            EventKind::Killed { victim, .. } => self.0.handle = victim.to_bits(),
            EventKind::RespawnDue { old_avatar, .. } => self.0.host = old_avatar,
            EventKind::LootDue { killer, .. } => self.0.source = bits(killer),
            EventKind::EffectApplied { effect, instance, source, .. } => {
                self.about(effect, instance).source = bits(source);
            }
            EventKind::EffectStacked { effect, instance, stacks, .. } => {
                self.about(effect, instance).stacks = stacks;
            }
            EventKind::EffectRemoved { effect, instance, expired, .. } => {
                self.about(effect, instance).flags = flag_if(expired, TRIBUNAL_IS_EXPIRED);
            }
            EventKind::TagAdded { tag, .. } | EventKind::TagRemoved { tag, .. } => {
                self.0.id = from_id(tag);
            }
            EventKind::AbilityGranted { ability, rank, .. } => {
                (self.0.id, self.0.value) = (from_id(ability), rank.to_f64());
            }
            EventKind::AbilityRevoked { ability, .. } => self.0.id = from_id(ability),
            EventKind::Activated { ability, activation, aim, rate, intent, predicted, .. } => {
                let flat = self.about(ability, activation);
                (flat.aim, flat.value, flat.intent) = (from_aim(aim), rate.to_f64(), intent);
                flat.flags = flag_if(predicted, TRIBUNAL_IS_PREDICTED);
            }
            EventKind::Ended { ability, activation, ending, intent, .. } => {
                let flat = self.about(ability, activation);
                (flat.code, flat.intent) = (ending_code(ending), intent);
            }
            EventKind::Confirmed { ability, activation, intent, .. }
            | EventKind::RolledBack { ability, activation, intent, .. } => {
                self.about(ability, activation).intent = intent;
            }
            EventKind::IntentRefused { intent, refusal, predicted, .. } => {
                (self.0.id, self.0.intent) = (from_optional_id(predicted), intent);
                self.0.refusal = refusal::to_host(refusal);
            }
            EventKind::Launched { kind, payload, aim, ability, .. } => {
                let flat = self.about(kind, payload);
                (flat.aim, flat.ability) = (from_aim(aim), from_optional_id(ability));
            }
            EventKind::PayloadEnded { kind, payload, .. } => _ = self.about(kind, payload),
            EventKind::Cue { cue, source, .. } => {
                (self.0.id, self.0.source) = (from_id(cue), bits(source));
            }
            EventKind::Collected { kind, pickup, .. } => _ = self.about(kind, pickup),
            EventKind::PickupChanged { kind, pickup, available, .. } => {
                self.about(kind, pickup).flags = flag_if(available, TRIBUNAL_IS_AVAILABLE);
            }
            EventKind::ActionRefused { refusal, cause, .. } => {
                self.0.refusal = refusal::to_host(refusal);
                self.cause(cause);
            }
            EventKind::RequestDone { ticket, outcome, .. } => {
                self.0.number = ticket;
                match outcome {
                    Ok(done) => {
                        (self.0.handle, self.0.value) = (bits(done.handle), done.amount.to_f64())
                    }
                    Err(refused) => self.0.refusal = refusal::to_host(refused),
                }
            }
            EventKind::Warning(warning) => (self.0.code, self.0.number) = warning_code(warning),
            EventKind::InteractionStarted { target, point, command, .. } => {
                self.at(target, point).command = from_id(command);
            }
            EventKind::InteractionEnded { target, point, command, ending, reason, .. } => {
                let flat = self.at(target, point);
                (flat.command, flat.code) = (from_id(command), ending_code(ending));
                flat.refusal.reason = reason.map_or(0, |reason| reason.code().into());
            }
            EventKind::TargetChanged { target, present, .. } => {
                self.0.handle = target.to_bits();
                self.0.flags = flag_if(present, TRIBUNAL_IS_AVAILABLE);
            }
            EventKind::VariantChanged { target, point, variant, .. } => {
                self.at(target, point).id = from_id(variant);
            }
            EventKind::Raised { target, event, .. } => _ = self.about(event, target),
            _ => {}
        }
    }

    fn about(&mut self, id: impl Id, handle: impl Into<Handle>) -> &mut TribunalEvent {
        (self.0.id, self.0.handle) = (from_id(id), handle.into().to_bits());
        self.0
    }

    fn at(&mut self, target: Target, point: PointId) -> &mut TribunalEvent {
        (self.0.handle, self.0.point) = (target.to_bits(), from_id(point));
        self.0
    }

    #[inline]
    fn change(&mut self, old: Num, new: Num) {
        (self.0.old_value, self.0.value) = (old.to_f64(), new.to_f64());
    }

    #[inline]
    fn cause(&mut self, cause: Cause) {
        self.0.source = bits(cause.source);
        self.0.host = cause.causer;
        self.0.effect = from_optional_id(cause.effect);
        self.0.ability = from_optional_id(cause.ability);
    }

    #[inline]
    fn damage(&mut self, damage: &Damage) {
        self.cause(damage.cause);
        self.0.id = from_optional_id(damage.damage_type);
        self.0.rolls = damage.rolls.bits();
        self.0.raw = damage.raw.to_f64();
        self.0.dealt = damage.dealt.to_f64();
        self.0.absorbed = damage.absorbed.to_f64();
        self.0.value = damage.lost.to_f64();
    }
}

pub(crate) fn ending_code(ending: Ending) -> TribunalEnding {
    match ending {
        Ending::Completed => TRIBUNAL_ENDING_COMPLETED,
        Ending::Canceled => TRIBUNAL_ENDING_CANCELED,
        Ending::Interrupted => TRIBUNAL_ENDING_INTERRUPTED,
        Ending::Failed => TRIBUNAL_ENDING_FAILED,
        _ => 0,
    }
}

/// Its code, and the number that goes with it.
fn warning_code(warning: Warning) -> (TribunalWarning, u64) {
    match warning {
        Warning::DividedByZero => (TRIBUNAL_WARNING_DIVIDED_BY_ZERO, 0),
        Warning::ChainTooDeep => (TRIBUNAL_WARNING_CHAIN_TOO_DEEP, 0),
        Warning::TooManyActions => (TRIBUNAL_WARNING_TOO_MANY_ACTIONS, 0),
        Warning::TooManyEffects => (TRIBUNAL_WARNING_TOO_MANY_EFFECTS, 0),
        Warning::EventsDropped(count) => (TRIBUNAL_WARNING_EVENTS_DROPPED, count),
        Warning::HeldTooLong => (TRIBUNAL_WARNING_HELD_TOO_LONG, 0),
        _ => (0, 0),
    }
}

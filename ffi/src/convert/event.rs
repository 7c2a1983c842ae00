//! Events, flattened as their table says.

use tribunal_core::*;
use tribunal_ffi_types::*;

use super::{flag_if, from_aim, from_id, refusal};

pub(crate) fn type_of(kind: TribunalEventKind) -> Option<EventType> {
    EventType::ALL.iter().copied().find(|known| u32::from(known.code()) == kind)
}

/// `flat` starts as zeros.
#[inline(always)]
pub(crate) fn fill(flat: &mut TribunalEvent, event: &Event) {
    flat.kind = EventType::of(&event.kind).code().into();
    flat.time_us = event.time.micros();
    flat.entity = event.entity.flat();
    fill_fields(flat, &event.kind);
}

/// A hit's event, but for when and to whom.
pub(crate) fn damaged(hit: &Damage) -> TribunalEvent {
    let mut flat = TribunalEvent { kind: TRIBUNAL_EVENT_DAMAGED, ..Default::default() };
    damage(&mut flat, hit);
    flat
}

macro_rules! fill_fields {
    (@put $flat:ident, $value:ident => $slot:ident) => { $flat.$slot = $value.flat() };
    (@put $flat:ident, $value:ident => $function:ident($($flag:ident)?)) => {
        self::$function($flat, $value, $($flag)?)
    };
    ($(
        $(#[$doc:meta])* $name:ident
        $({ $($field:ident: $type:ty => $slot:ident $(($($flag:ident)?))?),* })?
        $(($whole:ident: $whole_type:ty => $function:ident()))?
        = $code:literal $(, $counted:literal)?;
    )*) => {
        #[inline(always)]
        fn fill_fields(flat: &mut TribunalEvent, kind: &EventKind) {
            match kind {
                $(EventKind::$name $({ $($field,)* .. })? $(($whole))? => {
                    $($(fill_fields!(@put flat, $field => $slot $(($($flag)?))?);)*)?
                    $(self::$function(flat, $whole);)?
                })*
                _ => {}
            }
        }
    };
}

event_table!(fill_fields);

/// A value that fits one field.
trait Flat: Copy {
    type Field: Default;

    fn flat(self) -> Self::Field;
}

macro_rules! flat {
    ($($($type:ty),* => $field:ty = $convert:expr;)*) => {$($(
        impl Flat for $type {
            type Field = $field;

            #[inline]
            fn flat(self) -> $field {
                $convert(self)
            }
        }
    )*)*};
}

flat! {
    u32 => u32 = u32::from;
    u64 => u64 = u64::from;
    Num => f64 = Num::to_f64;
    Aim => TribunalAim = from_aim;
    Point => TribunalAim = |point| from_aim(Aim::At(point));
    Time => u64 = Time::micros;
    Ending => TribunalEnding = ending_code;
    Refusal => TribunalRefusal = refusal::to_host;
    Handle, Activation, Connection, EffectInstance, Entity, Payload, Pickup, Target
        => TribunalHandle = Self::to_bits;
    AbilityId, ActionId, ArchetypeId, AttributeId, CommandId, CooldownId, DamageTypeId, EffectId,
    GroupId, InputId, ParamId, PayloadId, PickupId, PointId, ResourceId, RollId, TagId,
    TargetTypeId, VariantId, ZoneId
        => TribunalId = from_id;
}

impl<T: Flat> Flat for Option<T> {
    type Field = T::Field;

    #[inline]
    fn flat(self) -> T::Field {
        self.map(T::flat).unwrap_or_default()
    }
}

fn flag(flat: &mut TribunalEvent, is_set: &bool, flag: TribunalFlags) {
    flat.flags |= flag_if(*is_set, flag);
}

#[inline]
fn cause(flat: &mut TribunalEvent, cause: &Cause) {
    (flat.source, flat.host) = (cause.source.flat(), cause.causer);
    (flat.effect, flat.ability) = (cause.effect.flat(), cause.ability.flat());
}

#[inline]
fn damage(flat: &mut TribunalEvent, damage: &Damage) {
    cause(flat, &damage.cause);
    (flat.id, flat.rolls) = (damage.damage_type.flat(), damage.rolls.bits());
    (flat.raw, flat.dealt) = (damage.raw.flat(), damage.dealt.flat());
    (flat.absorbed, flat.value) = (damage.absorbed.flat(), damage.lost.flat());
}

/// The normal borrows three fields, since a longer struct would cost every event.
fn impact(flat: &mut TribunalEvent, impact: &Impact) {
    let normal = impact.normal().unwrap_or_default();
    (flat.raw, flat.dealt, flat.absorbed) = (normal.x.flat(), normal.y.flat(), normal.z.flat());
    (flat.aim, flat.value) = (impact.location().map(Aim::At).flat(), impact.magnitude().flat());
}

fn optional_impact(flat: &mut TribunalEvent, given: &Option<Impact>) {
    given.iter().for_each(|given| impact(flat, given));
}

fn outcome(flat: &mut TribunalEvent, outcome: &Outcome) {
    match outcome {
        Ok(done) => (flat.handle, flat.value) = (done.handle.flat(), done.amount.flat()),
        Err(refused) => flat.refusal = refused.flat(),
    }
}

fn reason(flat: &mut TribunalEvent, reason: &Option<Reason>) {
    flat.refusal.reason = reason.map_or(0, |reason| reason.code().into());
}

fn warning(flat: &mut TribunalEvent, warning: &Warning) {
    (flat.code, flat.number) = match *warning {
        Warning::DividedByZero => (TRIBUNAL_WARNING_DIVIDED_BY_ZERO, 0),
        Warning::ChainTooDeep => (TRIBUNAL_WARNING_CHAIN_TOO_DEEP, 0),
        Warning::TooManyActions => (TRIBUNAL_WARNING_TOO_MANY_ACTIONS, 0),
        Warning::TooManyEffects => (TRIBUNAL_WARNING_TOO_MANY_EFFECTS, 0),
        Warning::EventsDropped(count) => (TRIBUNAL_WARNING_EVENTS_DROPPED, count),
        Warning::ActionSkipped(skipped) => {
            flat.id = super::from_id(skipped.ability());
            (TRIBUNAL_WARNING_ACTION_SKIPPED, 0)
        }
        Warning::EffectFlickers(effect) => {
            flat.id = from_id(effect);
            (TRIBUNAL_WARNING_EFFECT_FLICKERS, 0)
        }
        Warning::ViewCut => (TRIBUNAL_WARNING_VIEW_CUT, 0),
        Warning::HeldTooLong => (TRIBUNAL_WARNING_HELD_TOO_LONG, 0),
        _ => (0, 0),
    };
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

//! Between the core's values and the ABI's. Nothing here is `unsafe`.
//!
//! The core's enums can grow, so each match on one has a last arm that gives 0.

pub(crate) mod definition;
pub(crate) mod event;
pub(crate) mod info;
pub(crate) mod interaction;
pub(crate) mod refusal;
pub(crate) mod request;

use tribunal_core::{
    Activation, Aim, Connection, EffectInstance, Entity, Handle, Id, Num, Payload, Pickup, Point,
    Rules, Target, Time,
};
use tribunal_ffi_types::*;

use crate::fault::{Call, Fault};

/// A typed handle, with what to call it when another is given in its place.
pub(crate) trait Named: TryFrom<Handle> {
    const NAME: &'static str;
}

macro_rules! named {
    ($($handle:ty = $name:literal),*) => {$(
        impl Named for $handle {
            const NAME: &'static str = $name;
        }
    )*};
}

named!(
    Activation = "an activation",
    Connection = "a connection",
    EffectInstance = "an effect instance",
    Entity = "an entity",
    Handle = "a handle",
    Payload = "a payload",
    Pickup = "a pickup",
    Target = "a target"
);

#[inline]
pub(crate) fn optional_handle<T: Named>(bits: u64, field: &'static str) -> Call<Option<T>> {
    let cast = |any: Handle| any.cast().ok_or(Fault::WrongHandleType(field, T::NAME));
    Handle::from_bits(bits).map(cast).transpose()
}

#[inline]
pub(crate) fn handle<T: Named>(bits: u64, field: &'static str) -> Call<T> {
    optional_handle(bits, field)?.ok_or(Fault::StaleHandle(field))
}

#[inline]
pub(crate) fn bits(handle: Option<impl Into<Handle>>) -> TribunalHandle {
    handle.map_or(0, |handle| handle.into().to_bits())
}

#[inline]
pub(crate) fn id<I: Id>(rules: &Rules, id: TribunalId) -> Call<I> {
    let found = id.checked_sub(1).and_then(|index| rules.id_at(index as usize));
    found.ok_or(Fault::UnknownId(I::KIND, id))
}

#[inline]
pub(crate) fn from_id(id: impl Id) -> TribunalId {
    id.index() as u32 + 1
}

#[inline]
pub(crate) fn from_optional_id(id: Option<impl Id>) -> TribunalId {
    id.map_or(0, from_id)
}

#[inline(always)]
pub(crate) fn number(value: f64, field: &'static str) -> Call<Num> {
    Num::from_f64(value).map_err(|_| Fault::InvalidNumber(field))
}

pub(crate) fn point(TribunalPoint { x, y, z }: TribunalPoint, field: &'static str) -> Call<Point> {
    Ok(Point::new(number(x, field)?, number(y, field)?, number(z, field)?))
}

pub(crate) fn from_point(Point { x, y, z }: Point) -> TribunalPoint {
    TribunalPoint { x: x.to_f64(), y: y.to_f64(), z: z.to_f64() }
}

pub(crate) fn from_aim(aim: Aim) -> TribunalAim {
    let none = TribunalAim::default();
    match aim {
        Aim::Entity(at) => TribunalAim { kind: TRIBUNAL_AIM_ENTITY, entity: at.to_bits(), ..none },
        Aim::At(at) => TribunalAim { kind: TRIBUNAL_AIM_POINT, point: from_point(at), ..none },
        _ => none,
    }
}

pub(crate) fn from_deadline(time: Option<Time>) -> u64 {
    time.map_or(TRIBUNAL_NEVER, Time::micros)
}

pub(crate) fn flag_if(is_set: bool, flag: u32) -> u32 {
    if is_set { flag } else { 0 }
}

/// Refuses bits that a later version may give a meaning.
#[inline]
pub(crate) fn only_flags(flags: u32, known: u32, field: &'static str) -> Call<()> {
    if flags & !known == 0 { Ok(()) } else { Err(Fault::Unsupported(field, flags)) }
}

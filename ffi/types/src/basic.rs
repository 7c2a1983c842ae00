//! Statuses, handles and the small values that other structs embed.

/// Changes only if the ABI breaks. Additions leave it as it is.
pub const TRIBUNAL_ABI_VERSION: u32 = 1;

/// The time of something that is not going to happen.
pub const TRIBUNAL_NEVER: u64 = 0xFFFF_FFFF_FFFF_FFFF;

/// Whether a call worked. A request that was understood and refused gives `TRIBUNAL_OK`, with the
/// refusal in its outcome. From `TRIBUNAL_ERROR_NULL_POINTER` upwards a status is an error: the
/// call has changed nothing (a panic aside), and `tribunal_last_error` names the cause.
pub type TribunalStatus = u32;
pub const TRIBUNAL_OK: TribunalStatus = 0;
/// There is nothing to give: no more to poll, no such name, or a value that the entity lacks or
/// that this peer is not told.
pub const TRIBUNAL_NONE: TribunalStatus = 1;
/// The buffer or array is too short. The length needed was written, and nothing was consumed.
pub const TRIBUNAL_SHORT_BUFFER: TribunalStatus = 2;
/// `tribunal_advance` stopped early. Poll the events and call it again. Or a replay found its
/// recording cut short.
pub const TRIBUNAL_UNFINISHED: TribunalStatus = 3;
pub const TRIBUNAL_ERROR_NULL_POINTER: TribunalStatus = 16;
pub const TRIBUNAL_ERROR_BAD_UTF8: TribunalStatus = 17;
/// A struct's `size`, or a length, is impossible.
pub const TRIBUNAL_ERROR_BAD_SIZE: TribunalStatus = 18;
/// A kind, flag or field that this library does not know, or that this function does not take.
pub const TRIBUNAL_ERROR_UNSUPPORTED: TribunalStatus = 19;
/// A handle of one type was given where another is wanted.
pub const TRIBUNAL_ERROR_WRONG_HANDLE_TYPE: TribunalStatus = 20;
/// The handle is 0, its subject is gone, or it is another peer's. A request is refused instead.
pub const TRIBUNAL_ERROR_STALE_HANDLE: TribunalStatus = 21;
/// The id is 0 or not of these rules. A request is refused instead.
pub const TRIBUNAL_ERROR_UNKNOWN_ID: TribunalStatus = 22;
/// A number is not finite. A request is refused instead.
pub const TRIBUNAL_ERROR_INVALID_NUMBER: TribunalStatus = 23;
/// A world's function was called on a replica, or the reverse.
pub const TRIBUNAL_ERROR_WRONG_PEER: TribunalStatus = 24;
/// The rules did not load.
pub const TRIBUNAL_ERROR_BAD_RULES: TribunalStatus = 25;
/// One of the stated limits would be passed.
pub const TRIBUNAL_ERROR_LIMIT: TribunalStatus = 26;
/// A bug in Tribunal stopped this call. The peer, if there was one, is now poisoned.
pub const TRIBUNAL_ERROR_PANIC: TribunalStatus = 27;
/// An earlier call on this peer panicked. It can only give its recording, and be freed.
pub const TRIBUNAL_ERROR_POISONED: TribunalStatus = 28;
/// Bytes from the other side are damaged, or were made under other rules.
pub const TRIBUNAL_ERROR_MALFORMED: TribunalStatus = 29;
/// The client runs a version of Tribunal that cannot talk to this one.
pub const TRIBUNAL_ERROR_PROTOCOL_MISMATCH: TribunalStatus = 30;
/// The client loaded other rules.
pub const TRIBUNAL_ERROR_RULES_MISMATCH: TribunalStatus = 31;
/// The intent was made for an entity that its connection does not control.
pub const TRIBUNAL_ERROR_NOT_CONTROLLING: TribunalStatus = 32;
/// The intent repeats an earlier number.
pub const TRIBUNAL_ERROR_OUT_OF_ORDER: TribunalStatus = 33;
/// A stored file is damaged, of another kind, or from a later release.
pub const TRIBUNAL_ERROR_BAD_FILE: TribunalStatus = 34;
/// A recording does not play as it was recorded.
pub const TRIBUNAL_ERROR_REPLAY_DIFFERS: TribunalStatus = 35;
/// A study asks about what its recording does not hold, or has a balance file that cannot be played.
pub const TRIBUNAL_ERROR_BAD_STUDY: TribunalStatus = 36;

/// An entity, pickup, target, effect instance, activation, payload or connection of one peer. 0 is
/// none.
pub type TribunalHandle = u64;

/// Something that the rules name, counted from 1 within its `TribunalKind`. 0 is none. Ids mean
/// nothing to other rules: store names.
pub type TribunalId = u32;

/// The host's own number for an engine object. 0 is none. Tribunal only hands it back.
pub type TribunalHostId = u64;

/// A position in centimetres, or a direction.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalPoint {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// Which part of a `TribunalAim` counts.
pub type TribunalAimKind = u32;
pub const TRIBUNAL_AIM_NONE: TribunalAimKind = 0;
pub const TRIBUNAL_AIM_ENTITY: TribunalAimKind = 1;
/// A point or a direction, whichever the ability's `target` says.
pub const TRIBUNAL_AIM_POINT: TribunalAimKind = 2;

/// What an ability or payload is aimed at.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalAim {
    pub kind: TribunalAimKind,
    pub reserved: u32,
    pub entity: TribunalHandle,
    pub point: TribunalPoint,
}

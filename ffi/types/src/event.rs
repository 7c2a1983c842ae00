//! Events, and listening for them.

use std::ffi::c_char;

use crate::{TribunalAim, TribunalHandle, TribunalHostId, TribunalId, TribunalRefusal};

/// What happened to `entity`. Each kind lists the fields that it fills; the rest are 0. Those marked
/// *server* never come from a replica. Skip a kind that you do not know.
pub type TribunalEventKind = u32;

/// How an activation ended.
pub type TribunalEnding = u32;
pub const TRIBUNAL_ENDING_COMPLETED: TribunalEnding = 1;
pub const TRIBUNAL_ENDING_CANCELED: TribunalEnding = 2;
pub const TRIBUNAL_ENDING_INTERRUPTED: TribunalEnding = 3;
pub const TRIBUNAL_ENDING_FAILED: TribunalEnding = 4;

/// What a warning is about. `tribunal_describe_event` puts it in words.
pub type TribunalWarning = u32;
pub const TRIBUNAL_WARNING_DIVIDED_BY_ZERO: TribunalWarning = 1;
pub const TRIBUNAL_WARNING_CHAIN_TOO_DEEP: TribunalWarning = 2;
pub const TRIBUNAL_WARNING_TOO_MANY_ACTIONS: TribunalWarning = 3;
pub const TRIBUNAL_WARNING_TOO_MANY_EFFECTS: TribunalWarning = 4;
/// `number` events were lost, because they were not polled.
pub const TRIBUNAL_WARNING_EVENTS_DROPPED: TribunalWarning = 5;
pub const TRIBUNAL_WARNING_HELD_TOO_LONG: TribunalWarning = 6;
/// A replica was sent only part of a character: see `tribunal_world_enable_pages`.
pub const TRIBUNAL_WARNING_VIEW_CUT: TribunalWarning = 7;
/// The ability `id` ended while a list of its actions ran, and one of them did not run.
pub const TRIBUNAL_WARNING_ACTION_SKIPPED: TribunalWarning = 8;
/// The effect `id` stays paused on `entity`, because modifiers that were passed with an effect turn
/// its `while` on and off.
pub const TRIBUNAL_WARNING_EFFECT_FLICKERS: TribunalWarning = 9;

/// Bits of `flags` in what Tribunal writes.
pub type TribunalFlags = u32;
pub const TRIBUNAL_IS_PREDICTED: TribunalFlags = 1;
pub const TRIBUNAL_IS_EXPIRED: TribunalFlags = 2;
pub const TRIBUNAL_IS_AVAILABLE: TribunalFlags = 4;
/// An effect that `paused_by` holds.
pub const TRIBUNAL_IS_PAUSED: TribunalFlags = 8;
/// An entity whose view was cut at the size limit.
pub const TRIBUNAL_IS_PARTIAL: TribunalFlags = 16;
/// An entity whose position is known.
pub const TRIBUNAL_IS_PLACED: TribunalFlags = 32;
/// A part of a target that is not disabled for all.
pub const TRIBUNAL_IS_ENABLED: TribunalFlags = 64;
/// A point whose variant an override chose.
pub const TRIBUNAL_IS_OVERRIDDEN: TribunalFlags = 128;

/// One thing that happened. `TribunalEventKind` says what the fields mean for each kind.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalEvent {
    pub size: u32,
    pub kind: TribunalEventKind,
    /// On the server's clock.
    pub time_us: u64,
    /// 0 for what concerns no character.
    pub entity: TribunalHandle,
    /// The listener that this copy is for, or 0.
    pub listener: u64,
    pub source: TribunalHandle,
    pub handle: TribunalHandle,
    pub host: TribunalHostId,
    pub number: u64,
    pub id: TribunalId,
    pub effect: TribunalId,
    pub ability: TribunalId,
    /// The number that `tribunal_intend` gave, or 0.
    pub intent: u32,
    pub code: u32,
    pub flags: TribunalFlags,
    pub stacks: u32,
    /// Bit `id - 1` is set for each roll that came up.
    pub rolls: u32,
    pub value: f64,
    pub old_value: f64,
    pub maximum: f64,
    /// The damage asked for.
    pub raw: f64,
    /// The damage after its type's formula, `damage_scale` and what triggers prevented.
    pub dealt: f64,
    /// The damage that shields took.
    pub absorbed: f64,
    pub aim: TribunalAim,
    pub refusal: TribunalRefusal,
    pub point: TribunalId,
    pub command: TribunalId,
}

/// What to call an entity or pickup in a description.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalName {
    pub size: u32,
    /// Of `text`, in bytes.
    pub length: u32,
    pub handle: TribunalHandle,
    pub text: *const c_char,
}

/// What a new listener hears of the past.
pub type TribunalReplay = u32;
/// Nothing: future events only.
pub const TRIBUNAL_REPLAY_NONE: TribunalReplay = 0;
/// The matching events of this frame. A frame starts with `tribunal_advance`.
pub const TRIBUNAL_REPLAY_THIS_FRAME: TribunalReplay = 1;
/// The latest matching event, however old.
pub const TRIBUNAL_REPLAY_LATEST: TribunalReplay = 2;

/// Which way `tribunal_recap` leads.
pub type TribunalRecap = u32;
/// From nothing to the present: each character is ready, what is under way starts, and each pickup
/// and target changes. An ability's start has the time at which it started.
pub const TRIBUNAL_RECAP_START: TribunalRecap = 1;
/// From the present to nothing: what is under way is interrupted, and each character despawns.
pub const TRIBUNAL_RECAP_END: TribunalRecap = 2;

/// Bits of `TribunalListenOptions.flags`.
pub type TribunalListenFlags = u32;
/// The listener hears one event, and is then gone.
pub const TRIBUNAL_LISTEN_ONCE: TribunalListenFlags = 1;

/// What a listener wants to hear.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalListenOptions {
    pub size: u32,
    /// 0 for every kind.
    pub kind: TribunalEventKind,
    /// 0 for every entity.
    pub entity: TribunalHandle,
    pub replay: TribunalReplay,
    pub flags: TribunalListenFlags,
}

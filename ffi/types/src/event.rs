//! Events, and listening for them.

use std::ffi::c_char;

use crate::{TribunalAim, TribunalHandle, TribunalHostId, TribunalId, TribunalRefusal};

/// What happened to `entity`. Each kind names the fields that it fills; the rest are 0. A *cause*
/// is `source` (the instigator), `host` (the causer), `effect` and `ability`. Those marked *server*
/// never come from a replica. Skip a kind that you do not know.
pub type TribunalEventKind = u32;
/// Its values may be read: it has spawned, or its first view has come. `id` is its archetype.
pub const TRIBUNAL_EVENT_READY: TribunalEventKind = 1;
/// A connection has taken control of it. That client may now read its own values and send intents.
pub const TRIBUNAL_EVENT_CONTROLLED: TribunalEventKind = 2;
/// It is being removed, or on a client is no longer relevant.
pub const TRIBUNAL_EVENT_DESPAWNED: TribunalEventKind = 3;
/// The attribute `id` went from `old_value` to `value`.
pub const TRIBUNAL_EVENT_ATTRIBUTE_CHANGED: TribunalEventKind = 4;
/// The resource `id` went from `old_value` to `value` of `maximum`, other than by regeneration or
/// upkeep.
pub const TRIBUNAL_EVENT_RESOURCE_CHANGED: TribunalEventKind = 5;
/// Its level went from `old_value` to `value`.
pub const TRIBUNAL_EVENT_LEVEL_CHANGED: TribunalEventKind = 6;
/// It lost `value` of the vital resource to damage of the type `id`. Fills the cause, `rolls`,
/// `raw`, `dealt` and `absorbed`. On a client it may be lost.
pub const TRIBUNAL_EVENT_DAMAGED: TribunalEventKind = 7;
/// It regained `value` of the resource `id`. Fills the cause. *Server.*
pub const TRIBUNAL_EVENT_RESTORED: TribunalEventKind = 8;
/// It died. Fills the cause; a client is told `source` alone.
pub const TRIBUNAL_EVENT_DIED: TribunalEventKind = 9;
/// It killed the entity `handle`. *Server.*
pub const TRIBUNAL_EVENT_KILLED: TribunalEventKind = 10;
/// It was raised in place.
pub const TRIBUNAL_EVENT_REVIVED: TribunalEventKind = 11;
/// Release its old avatar `host`, and attach a new one. *Server.*
pub const TRIBUNAL_EVENT_RESPAWN_DUE: TribunalEventKind = 12;
/// A new life began.
pub const TRIBUNAL_EVENT_RESPAWNED: TribunalEventKind = 13;
/// An enemy was killed by `source`: drop its loot. *Server.*
pub const TRIBUNAL_EVENT_LOOT_DUE: TribunalEventKind = 14;
/// A dead enemy's time is up: despawn it. *Server.*
pub const TRIBUNAL_EVENT_REMOVAL_DUE: TribunalEventKind = 15;
/// `source` gave it the instance `handle` of the effect `id`. Of clients, only the owner is told of
/// effects.
pub const TRIBUNAL_EVENT_EFFECT_APPLIED: TribunalEventKind = 16;
/// The instance `handle` of the effect `id` now has `stacks`.
pub const TRIBUNAL_EVENT_EFFECT_STACKED: TribunalEventKind = 17;
/// The instance `handle` of the effect `id` ended: early, unless `TRIBUNAL_IS_EXPIRED`.
pub const TRIBUNAL_EVENT_EFFECT_REMOVED: TribunalEventKind = 18;
/// It gained exactly the tag `id`, which it did not hold.
pub const TRIBUNAL_EVENT_TAG_ADDED: TribunalEventKind = 19;
/// It lost its last count of exactly the tag `id`.
pub const TRIBUNAL_EVENT_TAG_REMOVED: TribunalEventKind = 20;
/// It has the ability `id` at the rank `value`.
pub const TRIBUNAL_EVENT_ABILITY_GRANTED: TribunalEventKind = 21;
/// It lost the ability `id`.
pub const TRIBUNAL_EVENT_ABILITY_REVOKED: TribunalEventKind = 22;
/// The ability `id` began as the activation `handle`: play its montage at the rate `value`. Fills
/// `aim` and `intent`. With `TRIBUNAL_IS_PREDICTED` it is later confirmed or rolled back, once.
pub const TRIBUNAL_EVENT_ACTIVATED: TribunalEventKind = 23;
/// The activation `handle` of the ability `id` ended. `code` is a `TribunalEnding`. Fills `intent`.
pub const TRIBUNAL_EVENT_ENDED: TribunalEventKind = 24;
/// The server agreed with the predicted activation `handle` of the ability `id`. Fills `intent`.
pub const TRIBUNAL_EVENT_CONFIRMED: TribunalEventKind = 25;
/// The predicted activation `handle` of the ability `id` did not happen. Fills `intent`.
pub const TRIBUNAL_EVENT_ROLLED_BACK: TribunalEventKind = 26;
/// `intent` met `refusal`. `id` is the ability that its client had predicted, if any.
pub const TRIBUNAL_EVENT_INTENT_REFUSED: TribunalEventKind = 27;
/// It launched the payload `handle` of the kind `id` towards `aim`, by `ability`. *Server.*
pub const TRIBUNAL_EVENT_LAUNCHED: TribunalEventKind = 28;
/// The payload `handle` of the kind `id` is over. *Server.*
pub const TRIBUNAL_EVENT_PAYLOAD_ENDED: TribunalEventKind = 29;
/// Play the cue `id`, a tag, set off by `source`. On a client it may be lost.
pub const TRIBUNAL_EVENT_CUE: TribunalEventKind = 30;
/// It collected the pickup `handle` of the kind `id`. *Server.*
pub const TRIBUNAL_EVENT_COLLECTED: TribunalEventKind = 31;
/// The pickup `handle` of the kind `id` went away or, with `TRIBUNAL_IS_AVAILABLE`, appeared.
pub const TRIBUNAL_EVENT_PICKUP_CHANGED: TribunalEventKind = 32;
/// An action of the rules met `refusal` and was skipped. Fills the cause. *Server.*
pub const TRIBUNAL_EVENT_ACTION_REFUSED: TribunalEventKind = 33;
/// The request with the ticket `number` met `refusal`, or gave `handle` and `value`. *Server.*
pub const TRIBUNAL_EVENT_REQUEST_DONE: TribunalEventKind = 34;
/// Something was dropped, and play went on. `code` is a `TribunalWarning`.
pub const TRIBUNAL_EVENT_WARNING: TribunalEventKind = 35;
/// It began `command` at the point `point` of the target `handle`, or joined its route. Of clients,
/// only its own is told.
pub const TRIBUNAL_EVENT_INTERACTION_STARTED: TribunalEventKind = 36;
/// Its part in that ended. `code` is a `TribunalEnding`, and `refusal.reason` says why it failed.
pub const TRIBUNAL_EVENT_INTERACTION_ENDED: TribunalEventKind = 37;
/// The target `handle` went away or, with `TRIBUNAL_IS_AVAILABLE`, appeared or changed.
pub const TRIBUNAL_EVENT_TARGET_CHANGED: TribunalEventKind = 38;
/// The point `point` of the target `handle` now shows the variant `id`.
pub const TRIBUNAL_EVENT_VARIANT_CHANGED: TribunalEventKind = 39;
/// Its command on the target `handle` raised the tag `id`. *Server.*
pub const TRIBUNAL_EVENT_RAISED: TribunalEventKind = 40;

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
    /// The damage after its type's formula and `damage_scale`.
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

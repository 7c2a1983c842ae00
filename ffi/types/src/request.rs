//! Requests and their outcomes.

use crate::{
    TribunalAim, TribunalHandle, TribunalHostId, TribunalId, TribunalKind, TribunalPoint,
    TribunalRefusal,
};

/// What a request asks. Each kind names the fields that it reads, and ignores the rest.
///
/// Kinds from 100 to 199 are the actions of the rules. All of those act on `entity` and also read
/// `source` (the instigator), `host` (the causer), `hit_id`, parameters in `values`, and `handle`:
/// an activation to act under, which lends its owner, rank and parameters.
pub type TribunalRequestKind = u32;
/// Makes a character of the archetype `id` at `point`, with `team`, `owner`, the avatar `host` and
/// the level `amount` (1 if left out). Attributes and resources in `values` replace the
/// archetype's for the first life. Gives the entity.
pub const TRIBUNAL_REQUEST_SPAWN: TribunalRequestKind = 1;
/// Removes `entity`.
pub const TRIBUNAL_REQUEST_DESPAWN: TribunalRequestKind = 2;
/// Reports that `entity` is at `point`.
pub const TRIBUNAL_REQUEST_MOVE: TribunalRequestKind = 3;
/// Puts `entity` in `team`.
pub const TRIBUNAL_REQUEST_SET_TEAM: TribunalRequestKind = 4;
/// Gives `entity` the avatar `host`. If its respawn is due, this completes it.
pub const TRIBUNAL_REQUEST_ATTACH_AVATAR: TribunalRequestKind = 5;
/// Takes the avatar of `entity` away, which interrupts its abilities.
pub const TRIBUNAL_REQUEST_DETACH_AVATAR: TribunalRequestKind = 6;
/// Asks for the respawn of `entity`. One that was due and got no avatar is announced again.
pub const TRIBUNAL_REQUEST_RESPAWN: TribunalRequestKind = 7;
/// Removes the effect instance `handle`.
pub const TRIBUNAL_REQUEST_REMOVE_INSTANCE: TribunalRequestKind = 8;
/// Starts the ability `id` of `entity` or, if `id` is 0, the first eligible one with `input`.
/// Reads `aim`, and parameters in `values`. Gives the activation, unless it waits in its `buffer`.
pub const TRIBUNAL_REQUEST_ACTIVATE: TribunalRequestKind = 9;
/// Lets go of a held ability, or completes a `"host"` one. It is the activation `handle` or, if
/// that is 0, the ability of `entity` that has `id` or `input`.
pub const TRIBUNAL_REQUEST_RELEASE: TribunalRequestKind = 10;
/// Ends an ability as canceled. It is chosen as for a release.
pub const TRIBUNAL_REQUEST_CANCEL: TribunalRequestKind = 11;
/// Ends an ability as interrupted. It is chosen as for a release.
pub const TRIBUNAL_REQUEST_INTERRUPT: TribunalRequestKind = 12;
/// Ends an ability as failed. It is chosen as for a release.
pub const TRIBUNAL_REQUEST_FAIL: TribunalRequestKind = 13;
/// Reports a hit on `entity` by the activation or payload `handle` or, if that is 0, by the ability
/// `id` of `source`. Reads the causer `host`, and parameters in `values`.
pub const TRIBUNAL_REQUEST_HIT: TribunalRequestKind = 14;
/// Likewise, by the oldest payload of the kind `id` that `source` has in flight.
pub const TRIBUNAL_REQUEST_HIT_LAUNCHED: TribunalRequestKind = 15;
/// Ends the payload `handle` early.
pub const TRIBUNAL_REQUEST_END_PAYLOAD: TribunalRequestKind = 16;
/// Places a pickup of the kind `id`, whose engine object is `host`. Gives the pickup.
pub const TRIBUNAL_REQUEST_PLACE: TribunalRequestKind = 17;
/// `entity` collects the pickup `handle`. Reads parameters in `values`.
pub const TRIBUNAL_REQUEST_COLLECT: TribunalRequestKind = 18;
/// Takes the pickup `handle` out of the world.
pub const TRIBUNAL_REQUEST_REMOVE_PICKUP: TribunalRequestKind = 19;
/// `entity` has entered the zone `id`, which is the aura of `source` or the volume `host`.
pub const TRIBUNAL_REQUEST_ENTER: TribunalRequestKind = 20;
/// `entity` has left the zone that it entered with the same `id`, `source` and `host`.
pub const TRIBUNAL_REQUEST_LEAVE: TribunalRequestKind = 21;
/// Places a target of the kind `id` at `point`, or on the bearer `entity`. Its engine object is
/// `host`, and `bytes` are its save id, if any. Gives the target.
pub const TRIBUNAL_REQUEST_PLACE_TARGET: TribunalRequestKind = 40;
/// Takes the target `handle` out of the world.
pub const TRIBUNAL_REQUEST_REMOVE_TARGET: TribunalRequestKind = 41;
/// Enables the target `handle`, or its `target_point`, or that point's `command`: for `entity`
/// alone, or if that is 0 for all.
pub const TRIBUNAL_REQUEST_ENABLE: TribunalRequestKind = 42;
/// Disables a part of a target. It is chosen as for enabling.
pub const TRIBUNAL_REQUEST_DISABLE: TribunalRequestKind = 43;
/// Sets what is left of the cooldown of a part, chosen as for enabling, to `time_us`.
pub const TRIBUNAL_REQUEST_SET_COOLDOWN: TribunalRequestKind = 44;
/// Overrides the variant of `target_point` on the target `handle` with `id`; 0 ends the override.
pub const TRIBUNAL_REQUEST_SWITCH_VARIANT: TribunalRequestKind = 45;
/// Reports that the target `handle`, or its `target_point`, is at `point`.
pub const TRIBUNAL_REQUEST_MOVE_TARGET: TribunalRequestKind = 46;
/// Keeps the target `handle` for the entities whose handles fill `bytes`; with none, for anybody.
pub const TRIBUNAL_REQUEST_ALLOW: TribunalRequestKind = 47;
/// Makes `bytes` the save id of the target `handle`.
pub const TRIBUNAL_REQUEST_SET_SAVE_ID: TribunalRequestKind = 48;
/// `entity` presses `command` at `target_point` of the target `handle`. Reads the `layout` that the
/// player saw, unless it is 0, and with `TRIBUNAL_HAS_POINT` the client's position `point`.
pub const TRIBUNAL_REQUEST_INTERACT: TribunalRequestKind = 49;
/// `entity` lets go. That cancels a hold, and ends nothing between taps.
pub const TRIBUNAL_REQUEST_RELEASE_INTERACTION: TribunalRequestKind = 50;
/// Ends the interaction of `entity` as canceled.
pub const TRIBUNAL_REQUEST_CANCEL_INTERACTION: TribunalRequestKind = 51;
/// Ends the interaction of `entity` as failed.
pub const TRIBUNAL_REQUEST_FAIL_INTERACTION: TribunalRequestKind = 52;
/// Deals `amount` of the damage type `id`; 0 is unmitigated. Gives the vital resource lost.
pub const TRIBUNAL_REQUEST_DAMAGE: TribunalRequestKind = 100;
/// Restores `amount` of the resource `id`, up to its maximum. Gives the amount restored.
pub const TRIBUNAL_REQUEST_RESTORE: TribunalRequestKind = 101;
/// Likewise, beyond its maximum if need be.
pub const TRIBUNAL_REQUEST_OVERFILL: TribunalRequestKind = 102;
/// Takes up to `amount` of the resource `id`. Gives the amount taken.
pub const TRIBUNAL_REQUEST_DRAIN: TribunalRequestKind = 103;
/// Takes all of the resources in `values`, or none.
pub const TRIBUNAL_REQUEST_SPEND: TribunalRequestKind = 104;
/// Applies the effect `id`. Attributes in `values` are further modifiers, and make it an instance
/// of its own. Gives the instance, if the effect lasts.
pub const TRIBUNAL_REQUEST_APPLY: TribunalRequestKind = 105;
/// Removes `stacks` of the effect `id` (all, if left out). Gives the stacks removed.
pub const TRIBUNAL_REQUEST_REMOVE: TribunalRequestKind = 106;
/// Removes the effects that match the tag `id`.
pub const TRIBUNAL_REQUEST_DISPEL: TribunalRequestKind = 107;
/// Changes the base of the attribute `id` by `op` (add, multiply or override) and `amount`.
pub const TRIBUNAL_REQUEST_CHANGE_BASE: TribunalRequestKind = 108;
/// Plays the cue `id`, which is a tag.
pub const TRIBUNAL_REQUEST_CUE: TribunalRequestKind = 109;
/// Adds one count of the tag `id`, until it is removed or the entity dies.
pub const TRIBUNAL_REQUEST_ADD_TAG: TribunalRequestKind = 110;
/// Removes one count of the tag `id` that was added so.
pub const TRIBUNAL_REQUEST_REMOVE_TAG: TribunalRequestKind = 111;
/// Sets the level to `amount`.
pub const TRIBUNAL_REQUEST_SET_LEVEL: TribunalRequestKind = 112;
/// Grants the ability `id` at the rank `amount`. If that is left out, a new ability has rank 1 and
/// a known one keeps its own.
pub const TRIBUNAL_REQUEST_GRANT: TribunalRequestKind = 113;
/// Takes the ability `id` away.
pub const TRIBUNAL_REQUEST_REVOKE: TribunalRequestKind = 114;
/// Raises the dead in place, with `amount` of the vital resource.
pub const TRIBUNAL_REQUEST_REVIVE: TribunalRequestKind = 115;
/// Launches the payload `id` towards `aim`. Gives the payload.
pub const TRIBUNAL_REQUEST_LAUNCH: TribunalRequestKind = 116;
/// Brings the next charge of the ability `id` nearer by `time_us`.
pub const TRIBUNAL_REQUEST_REDUCE_COOLDOWN: TribunalRequestKind = 117;
/// Runs the entry `id` of the rules' `[actions]`.
pub const TRIBUNAL_REQUEST_PERFORM: TribunalRequestKind = 118;

/// Bits of `TribunalRequest.flags`. An optional field that is 0 is left out, unless its `HAS` bit
/// says that 0 is meant.
pub type TribunalRequestFlags = u32;
pub const TRIBUNAL_HAS_AMOUNT: TribunalRequestFlags = 1;
pub const TRIBUNAL_HAS_STACKS: TribunalRequestFlags = 2;
pub const TRIBUNAL_HAS_HIT_ID: TribunalRequestFlags = 4;
/// A removal takes only what `source` applied.
pub const TRIBUNAL_ONLY_FROM_SOURCE: TribunalRequestFlags = 8;
/// A position that may be left out is given.
pub const TRIBUNAL_HAS_POINT: TribunalRequestFlags = 16;

/// How a modifier, or a change of base, combines.
pub type TribunalOp = u32;
pub const TRIBUNAL_OP_ADD: TribunalOp = 0;
pub const TRIBUNAL_OP_MULTIPLY: TribunalOp = 1;
pub const TRIBUNAL_OP_OVERRIDE: TribunalOp = 2;
pub const TRIBUNAL_OP_MULTIPLY_ADDITIVE: TribunalOp = 3;
pub const TRIBUNAL_OP_DIVIDE_ADDITIVE: TribunalOp = 4;
pub const TRIBUNAL_OP_ADD_FINAL: TribunalOp = 5;

/// A named number in a request.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalValue {
    pub size: u32,
    /// A parameter, an attribute or a resource.
    pub kind: TribunalKind,
    pub id: TribunalId,
    /// For a modifier.
    pub op: TribunalOp,
    pub value: f64,
}

/// One thing to do. `TribunalRequestKind` says what the fields mean for each kind.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalRequest {
    pub size: u32,
    pub kind: TribunalRequestKind,
    pub entity: TribunalHandle,
    pub source: TribunalHandle,
    pub handle: TribunalHandle,
    pub id: TribunalId,
    pub flags: TribunalRequestFlags,
    pub amount: f64,
    pub host: TribunalHostId,
    /// Makes a (source, entity, hit id) count once within 10 s.
    pub hit_id: u64,
    /// `value_count` of them, read during the call only.
    pub values: *const TribunalValue,
    pub value_count: u32,
    pub input: TribunalId,
    pub op: TribunalOp,
    pub stacks: u32,
    /// 0 is none: nobody's ally and everybody's enemy.
    pub team: u32,
    pub reserved: u32,
    /// What a character belongs to: a player state, or the enemy itself.
    pub owner: TribunalHostId,
    pub time_us: u64,
    pub point: TribunalPoint,
    pub aim: TribunalAim,
    /// A point of a target, by its id.
    pub target_point: TribunalId,
    pub command: TribunalId,
    pub layout: u32,
    pub byte_count: u32,
    /// `byte_count` of them, read during the call only.
    pub bytes: *const u8,
}

/// How a request turned out. It succeeded if `refusal.reason` is 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalOutcome {
    pub size: u32,
    /// From `tribunal_check`: the ability that would start.
    pub ability: TribunalId,
    /// What it made.
    pub handle: TribunalHandle,
    /// What it took or gave.
    pub amount: f64,
    /// From `tribunal_enqueue`, the ticket; from `tribunal_intend`, the intent's number.
    pub number: u64,
    pub refusal: TribunalRefusal,
}

//! Targets of interaction, focus and prompts.

use crate::{
    TribunalEnding, TribunalFlags, TribunalHandle, TribunalHostId, TribunalId, TribunalPoint,
    TribunalReason, TribunalRefusal, TribunalRequestFlags,
};

/// A placed target.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalTargetInfo {
    pub size: u32,
    pub kind: TribunalId,
    pub target: TribunalHandle,
    /// Clients are not told.
    pub host: TribunalHostId,
    /// The character that it is on.
    pub bearer: TribunalHandle,
}

/// One part of a target, as it is for all: the whole if `point` is 0, else a point if `command` is
/// 0, else a command.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalPartInfo {
    pub size: u32,
    pub point: TribunalId,
    pub command: TribunalId,
    /// `TRIBUNAL_IS_ENABLED`, and for a point `TRIBUNAL_IS_OVERRIDDEN`.
    pub flags: TribunalFlags,
    pub cooldown_left_us: u64,
    /// This and the rest are filled for a point.
    pub variant: TribunalId,
    /// How many are using it.
    pub interactors: u32,
    pub position: TribunalPoint,
}

/// A character's latest interaction.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalInteractionInfo {
    pub size: u32,
    /// 0 while it is under way.
    pub ending: TribunalEnding,
    pub target: TribunalHandle,
    pub point: TribunalId,
    pub command: TribunalId,
    /// Why it failed.
    pub reason: TribunalReason,
    pub reserved: u32,
    /// From 0 to 1.
    pub progress: f64,
}

/// Where a player stands and looks, and what has its focus so far.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalGaze {
    pub size: u32,
    pub previous_point: TribunalId,
    pub previous_target: TribunalHandle,
    pub entity: TribunalHandle,
    pub position: TribunalPoint,
    /// Of any length. With none, distance alone decides.
    pub facing: TribunalPoint,
}

/// The point that a player would interact with.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalFocus {
    pub size: u32,
    pub point: TribunalId,
    pub target: TribunalHandle,
}

/// Asks what a point of a target offers to `entity`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalPromptQuery {
    pub size: u32,
    pub point: TribunalId,
    pub target: TribunalHandle,
    pub entity: TribunalHandle,
    /// From 0. It wraps round.
    pub page: u32,
    /// 0 puts all on one page.
    pub page_size: u32,
    /// `TRIBUNAL_HAS_POINT` if `position` is given.
    pub flags: TribunalRequestFlags,
    pub reserved: u32,
    pub position: TribunalPoint,
}

/// One command, as it stands for one character.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalPromptLine {
    pub size: u32,
    pub command: TribunalId,
    pub variant: TribunalId,
    /// For the request that presses it.
    pub layout: u32,
    /// The page that it is on, and how many there are.
    pub page: u32,
    pub pages: u32,
    /// How often it must be pressed.
    pub taps: u32,
    /// How many it takes.
    pub quorum: u32,
    /// How long it must be held.
    pub hold_us: u64,
    /// Of the cooldown that ends last, the character's own included.
    pub cooldown_left_us: u64,
    pub cooldown_total_us: u64,
    /// From 0 to 1.
    pub progress: f64,
    /// Why it is unavailable.
    pub refusal: TribunalRefusal,
}

/// One of a prompt line's texts.
pub type TribunalPromptText = u32;
pub const TRIBUNAL_PROMPT_LABEL: TribunalPromptText = 1;
/// Empty while the command is available.
pub const TRIBUNAL_PROMPT_FAILURE: TribunalPromptText = 2;

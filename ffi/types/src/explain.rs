//! Questions about a character.

use std::ffi::c_char;

use crate::{TribunalFormat, TribunalHandle, TribunalName};

/// What `tribunal_world_explain` is asked.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalQuestion {
    pub size: u32,
    pub format: TribunalFormat,
    /// Its hits and deaths can be asked about after it is despawned, while history has them.
    pub entity: TribunalHandle,
    /// Whom an ability would be aimed at, or 0.
    pub target: TribunalHandle,
    /// As a person types it: the name of an attribute, resource or ability, `hit`, `hit 2` for the one
    /// before, `death`, or nothing for all of them.
    pub about: *const c_char,
    /// What to call characters. Any other is called by its archetype and handle.
    pub names: *const TribunalName,
    pub about_length: u32,
    pub name_count: u32,
}

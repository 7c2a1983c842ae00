//! Studies: the command line's tools, on what is in memory.

use std::ffi::c_char;

use crate::TribunalFormat;

/// What `tribunal_study` does, with the fields and arguments that each kind reads besides `name`.
pub type TribunalStudyKind = u32;
/// `bytes`: a recording. Gives the page of `tribunal report`.
pub const TRIBUNAL_STUDY_REPORT: TribunalStudyKind = 1;
/// `bytes`: a recording; `rules`; `format`: text or JSON. Gives what those rules change in it.
pub const TRIBUNAL_STUDY_CHANGES: TribunalStudyKind = 2;
/// `bytes`: a recording. Gives a scenario, and as further parts the files that go beside it.
pub const TRIBUNAL_STUDY_SCENARIO: TribunalStudyKind = 3;
/// `bytes`: a recording; `who`, `about`, `time_us`; `format`: text or JSON. Gives an explanation.
pub const TRIBUNAL_STUDY_EXPLAIN: TribunalStudyKind = 4;
/// `bytes`: a balance file, or none to fight all archetypes in pairs; `rules`; `seeds`; `format`:
/// text, CSV or HTML. Gives win rates, times to kill and damage by ability. It uses every core.
pub const TRIBUNAL_STUDY_BALANCE: TribunalStudyKind = 5;

/// What `tribunal_study` is asked.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TribunalStudy {
    pub size: u32,
    pub kind: TribunalStudyKind,
    pub bytes: *const u8,
    /// A page's title, and the start of each part's name.
    pub name: *const c_char,
    /// A character's name in the recording.
    pub who: *const c_char,
    /// As in `TribunalQuestion`.
    pub about: *const c_char,
    /// `TRIBUNAL_NEVER` is the end of the recording.
    pub time_us: u64,
    pub byte_count: u32,
    pub name_length: u32,
    pub who_length: u32,
    pub about_length: u32,
    pub format: TribunalFormat,
    /// Fights for each matchup. 0 is as the balance file says, or 200.
    pub seeds: u32,
}

//! Opens a scenario or a recording for a tool. A scenario is recorded first, so that both take one
//! path.

use std::path::Path;

use tribunal_core::{Format, one_line};
use tribunal_scenario::{
    Conditions, Failure, InProcess, Options, Scenario, Spectator, Verdict, files,
};
use tribunal_tools::{Playback, ToolError};

use crate::console::style::BAD;
use crate::{Console, Result, Status};

/// A file that a tool was given.
pub struct Source<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
    /// How it went, if it is a scenario.
    pub verdict: Option<Verdict>,
}

impl<'a> Source<'a> {
    /// Reads the file, and plays it if it is a scenario.
    pub fn open(
        path: &'a Path,
        network: Option<Conditions>,
        spectator: Option<&mut dyn Spectator>,
    ) -> Result<Self> {
        let bytes = files::read_stored(path)?;
        if Format::of(&bytes).is_some() || !files::is_scenario(&bytes) {
            return Ok(Self { path, bytes, verdict: None });
        }
        let scenario = Scenario::from_bytes(path, &bytes)?;
        let mut options = Options::default();
        (options.record, options.network) = (true, network);
        let mut verdict = scenario.play_before(spectator, &mut InProcess::default(), &options);
        let why = || verdict.failures.iter().map(failure_note).collect::<Vec<_>>().join("; ");
        let bytes = verdict.recording.take().ok_or_else(why)?;
        Ok(Self { path, bytes, verdict: Some(verdict) })
    }

    /// Whether it is one of the core's own files, such as a recording.
    pub fn is_stored(&self) -> bool {
        self.verdict.is_none() && Format::of(&self.bytes).is_some()
    }

    /// A note for each of a scenario's failures.
    pub fn failures(&self) -> Vec<String> {
        self.verdict.iter().flat_map(|verdict| &verdict.failures).map(failure_note).collect()
    }

    /// Runs `job` on its playback, or else says what is wrong with the file.
    pub fn play(
        &self,
        notices: Vec<String>,
        console: &mut Console,
        job: impl FnOnce(Playback<'_>, &mut Console) -> Result<(), ToolError>,
    ) -> Result<Status> {
        let playback = match Format::of(&self.bytes) {
            Some(_) => Playback::open(&self.bytes, notices),
            None => Err(ToolError::File(NEITHER.to_owned())),
        };
        match playback.and_then(|playback| job(playback, console)) {
            Ok(()) => Ok(Status::Fine),
            Err(ToolError::Call(message)) => Err(message.into()),
            Err(ToolError::File(why)) => {
                let line = one_line(format!("{}: {why}", self.path.display()));
                console.line(format_args!("{BAD}FAIL{BAD:#}  {line}"));
                Ok(Status::Failed)
            }
        }
    }
}

const NEITHER: &str = "a scenario or a recording is needed, and this is neither. A scenario has \
    `steps`; rules are for `tribunal check`, and balance files for `tribunal balance`";

fn failure_note(failure: &Failure) -> String {
    let (line, message) = (failure.diagnostic.line, &failure.diagnostic.message);
    format!("the scenario fails on line {line}: {message}")
}

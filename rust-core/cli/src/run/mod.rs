//! `tribunal run`, for any host.

mod network;
mod report;
mod watch;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::Parser;
pub use network::NetworkFlags;
pub use report::LogPrinter;
use report::Report;
use tribunal_core::{Format, Time};
use tribunal_scenario::{Host, Options, Scenario, files};
use watch::Watch;

use crate::{Console, Result, Status, output};

/// Plays scenarios and checks what they expect
#[derive(Debug, Parser)]
pub struct Run {
    /// Scenario files, or folders to search for files that have `steps`
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The length of the frames that a wait is played in
    #[arg(long, default_value = "16ms", value_name = "TIME", value_parser = frame_length)]
    frame: Time,

    #[command(flatten)]
    network: NetworkFlags,

    /// Print the same facts as one JSON object
    #[arg(long)]
    json: bool,

    /// Print what happened in every scenario, as is done for one alone
    #[arg(long)]
    log: bool,

    /// Write a recording to this file; for a folder or several scenarios, one each into this folder
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,

    /// Replace the world by its restored snapshot after each step, which must change nothing
    #[arg(long)]
    snapshot_every_step: bool,

    /// Play again whenever a scenario, its rules or their imports are saved, until interrupted
    #[arg(long)]
    watch: bool,
}

impl Run {
    /// Plays the scenarios.
    pub fn run(&self, host: &mut dyn Host, console: &mut Console) -> Result<Status> {
        if !self.watch {
            return self.run_once(host, console);
        }
        self.scenarios()?;
        while console.is_open() {
            let watch = Watch::new(&self.paths)?;
            // A file may be missing for a moment, or until it is put back.
            if let Err(problem) = self.run_once(host, console) {
                console.line(tribunal_core::one_line(format!("error: {problem}")));
            }
            if !self.json {
                console.line("\nwatching for changes; Ctrl+C stops\n");
            }
            if console.is_open() {
                watch.wait();
            }
        }
        Ok(Status::Fine)
    }

    fn run_once(&self, host: &mut dyn Host, console: &mut Console) -> Result<Status> {
        let paths = self.scenarios()?;
        let recordings = self.recordings(&paths)?;
        let keeps_log = self.log || paths.len() == 1;
        let options = self.options(keeps_log);
        let mut report = Report::new(self.json, keeps_log);
        for (place, path) in paths.iter().enumerate() {
            let _span = tracing::info_span!("scenario", file = ?path).entered();
            let outcome = Scenario::load(path);
            let outcome = outcome.map(|it| (it.play(host, &options), it.warnings().clone()));
            report.add(console, path, &outcome);
            let recording = outcome.ok().and_then(|(verdict, _)| verdict.recording);
            if let Some((bytes, out)) = recording.zip(recordings.get(place)) {
                output::write(out, &bytes)?;
            }
        }
        Ok(report.finish(console))
    }

    fn options(&self, keeps_log: bool) -> Options {
        let mut options = Options::default();
        (options.frame, options.keeps_log) = (self.frame, keeps_log);
        options.record = self.record.is_some();
        options.snapshot_every_step = self.snapshot_every_step;
        options.network = self.network.conditions();
        options
    }

    /// Where each scenario's recording goes, if anywhere.
    fn recordings(&self, scenarios: &[PathBuf]) -> Result<Vec<PathBuf>, String> {
        let Some(out) = &self.record else { return Ok(Vec::new()) };
        let mut all = vec![out.clone()];
        if out.is_dir() || !matches!(&self.paths[..], [one] if one.is_file()) {
            std::fs::create_dir_all(out)
                .map_err(|cause| format!("cannot make the folder `{}`: {cause}", out.display()))?;
            let mut taken = BTreeSet::new();
            all = scenarios.iter().map(|path| out.join(recording_name(path, &mut taken))).collect();
        }
        let is_another_file = |path: &&PathBuf| {
            let old = files::read_stored(path).unwrap_or_default();
            !old.is_empty() && Format::of(&old) != Some(Format::Recording)
        };
        match all.iter().find(is_another_file) {
            Some(path) => {
                Err(format!("`{}` is there already, and is not a recording", path.display()))
            }
            None => Ok(all),
        }
    }

    /// Each scenario that the paths name, once.
    fn scenarios(&self) -> Result<Vec<PathBuf>, String> {
        let mut scenarios = Vec::new();
        for path in &self.paths {
            let found = files::find_scenarios(path).map_err(|error| error.to_string())?;
            // A shell's `*.toml` brings rule files along with the scenarios; those are passed over.
            if found.is_empty() && (path.is_dir() || self.paths.len() == 1) {
                return Err(no_scenarios(&format!("`{}`", path.display())));
            }
            scenarios.extend(found);
        }
        let mut seen = BTreeSet::new();
        scenarios.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
        if scenarios.is_empty() {
            return Err(no_scenarios("these files"));
        }
        Ok(scenarios)
    }
}

/// Scenarios in different folders may share a name, and their recordings must not.
fn recording_name(scenario: &Path, taken: &mut BTreeSet<String>) -> String {
    let stem = scenario.file_stem().unwrap_or_default().to_string_lossy();
    let numbered = (2..).map(|number| format!("{stem}-{number}.recording"));
    let mut names = [format!("{stem}.recording")].into_iter().chain(numbered);
    names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

fn no_scenarios(place: &str) -> String {
    format!(
        "no scenario in {place}: a scenario has `steps`. Rules are for `tribunal check`, and recordings for `tribunal replay`"
    )
}

fn frame_length(text: &str) -> Result<Time, String> {
    let frame = text.parse::<Time>().map_err(|error| error.to_string())?;
    if frame == Time::ZERO { Err("a frame lasts at least 1us".to_owned()) } else { Ok(frame) }
}

//! `tribunal run`, for any host.

mod console;
mod report;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
pub use console::{Console, Status, style};
use report::{Played, Report};
use tribunal_core::{Num, Time};

use crate::{Conditions, Host, Options, Scenario, files};

/// Plays scenarios and checks what they expect
#[derive(Debug, Parser)]
#[non_exhaustive]
pub struct Run {
    /// Scenario files, or folders to search for files that have `steps`
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// The length of the frames that a wait is played in
    #[arg(long, default_value = "16ms", value_name = "TIME", value_parser = frame_length)]
    pub frame: Time,

    /// Also feed this many clients, and check at the end that each sees just what it should
    #[arg(long, value_name = "N", value_parser = Conditions::parse_clients)]
    pub clients: Option<usize>,

    /// The round trip between the server and each client
    #[arg(long, requires = "clients", value_name = "TIME", value_parser = Conditions::parse_delay)]
    pub latency: Option<Time>,

    /// Each one-way trip takes up to this much longer
    #[arg(long, requires = "clients", value_name = "TIME", value_parser = Conditions::parse_delay)]
    pub jitter: Option<Time>,

    /// The share of packets that are lost, such as 10%
    #[arg(long, requires = "clients", value_name = "SHARE", value_parser = Conditions::parse_loss)]
    pub loss: Option<Num>,

    /// Print the same facts as one JSON object
    #[arg(long)]
    pub json: bool,

    /// Print what happened in every scenario, as is done for one alone
    #[arg(long)]
    pub log: bool,
}

/// The whole of a program that plays scenarios on `host`, with the arguments, output and exit
/// status of `tribunal run`.
pub fn main(host: &mut dyn Host) -> ExitCode {
    let arguments = Run::parse();
    Console::run(|console| arguments.run(host, console))
}

impl Run {
    /// Plays the scenarios. The error is a wrong call.
    pub fn run(&self, host: &mut dyn Host, console: &mut Console) -> Result<Status, String> {
        let paths = self.scenarios()?;
        let keeps_log = self.log || paths.len() == 1;
        let options = Options { keeps_log, ..self.options() };
        let mut report = Report::new(self.json, keeps_log);
        for path in paths {
            let outcome = Scenario::load(&path).map(|scenario| Played {
                verdict: scenario.play(host, &options),
                warnings: scenario.warnings().clone(),
            });
            report.add(console, &path, &outcome);
        }
        Ok(report.finish(console))
    }

    /// How the arguments say to play.
    pub fn options(&self) -> Options {
        let network = self.clients.filter(|clients| *clients > 0).map(|clients| Conditions {
            clients,
            latency: self.latency.unwrap_or_default(),
            jitter: self.jitter.unwrap_or_default(),
            loss: self.loss.unwrap_or_default(),
            listen: false,
        });
        Options { frame: self.frame, keeps_log: false, network }
    }

    /// Each scenario that the paths name, once.
    pub fn scenarios(&self) -> Result<Vec<PathBuf>, String> {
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

fn no_scenarios(place: &str) -> String {
    format!("no scenario in {place}: a scenario has `steps`, and rules are for `tribunal check`")
}

fn frame_length(text: &str) -> Result<Time, String> {
    let frame: Time = text.parse().map_err(|error| format!("{error}"))?;
    if frame == Time::ZERO { Err("a frame lasts at least 1us".to_owned()) } else { Ok(frame) }
}

//! `tribunal replay`.

mod changes;
mod to_scenario;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tribunal_core::{Diagnostics, Peer, Player, one_line};
use tribunal_scenario::files;
use tribunal_tools::replay::changes::Changes;
use tribunal_tools::replay::{Verdict, judge};
use tribunal_tools::seconds;

use crate::console::style::{BAD, GOOD};
use crate::run::LogPrinter;
use crate::{Console, Result, Status};

/// Replays recordings, and names the first moment that differs
#[derive(clap::Args)]
pub struct Replay {
    /// Recordings. For one alone, what happened is printed too
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Play the same inputs against these rules, and show what changes
    #[arg(long, value_name = "PATH")]
    rules: Option<PathBuf>,

    /// Write a scenario that plays the same inputs and expects the same results; print it if no
    /// file is named
    #[arg(long, value_name = "OUT", num_args = 0..=1, conflicts_with = "json")]
    to_scenario: Option<Option<PathBuf>>,

    /// Print the same facts as one JSON object
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub fn run(&self, console: &mut Console) -> Result<Status> {
        if self.rules.is_none() && self.to_scenario.is_none() {
            return self.replay_each(console);
        }
        let [path] = &self.files[..] else {
            return Err("`--rules` and `--to-scenario` take one recording at a time".into());
        };
        let file = files::read_stored(path)?;
        let verdict = judge(&file, None);
        // The recording of a panic cannot be played to its end, and the others not trusted.
        let Some(player) = Player::open(&file).ok().filter(|_| verdict.is_fine()) else {
            self.report(console, &[(path, verdict)]);
            return Ok(Status::Failed);
        };
        let rules = self.rules.as_deref().map(|it| changes::load(it, player.world().rules()));
        if let Some(Err(error)) = &rules
            && let Some(errors) = error.downcast_ref::<Diagnostics>().filter(|_| self.json)
        {
            console.json(&json!({ "ok": false, "errors": errors.to_json() }));
            return Ok(Status::Failed);
        }
        match (&self.to_scenario, rules.transpose()?) {
            (Some(out), rules) => {
                let live = rules.zip(self.rules.as_deref());
                to_scenario::write(console, player, out.as_deref(), live)
            }
            (None, Some(rules)) => {
                let found = Changes::find(player, rules)?;
                if self.json {
                    console.json(&found.to_json());
                } else {
                    console.line(found.lines(changes::row).join("\n"));
                }
                Ok(Status::Fine)
            }
            (None, None) => self.replay_each(console),
        }
    }

    fn replay_each(&self, console: &mut Console) -> Result<Status> {
        let mut all = Vec::new();
        for path in &self.files {
            let file = files::read_stored(path)?;
            let mut log = LogPrinter::default();
            let print: &mut dyn FnMut(_, String) =
                &mut |time, text| log.line(console, time, 0, &text);
            all.push((path, judge(&file, (self.files.len() == 1 && !self.json).then_some(print))));
            log.finish(console);
        }
        self.report(console, &all);
        Ok(Status::of(all.iter().all(|(_, verdict)| verdict.is_fine())))
    }

    fn report(&self, console: &mut Console, all: &[(&PathBuf, Verdict)]) {
        if self.json {
            let is_fine = all.iter().all(|(_, verdict)| verdict.is_fine());
            let each: Value = all.iter().map(|(path, verdict)| to_json(verdict, path)).collect();
            return console.json(&json!({ "ok": is_fine, "recordings": each }));
        }
        for (path, verdict) in all {
            let (style, word) = if verdict.is_fine() { (GOOD, "ok") } else { (BAD, "FAIL") };
            let line = one_line(format!("{}: {}", path.display(), verdict.words));
            console.line(format_args!("{style}{word}{style:#}  {line}"));
        }
    }
}

fn to_json(verdict: &Verdict, path: &Path) -> Value {
    json!({
        "file": path.to_string_lossy(),
        "ok": verdict.is_fine(),
        "result": verdict.result,
        "message": verdict.words,
        "inputs": verdict.inputs,
        "time": seconds(verdict.time),
    })
}

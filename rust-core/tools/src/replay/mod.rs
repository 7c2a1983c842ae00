//! `tribunal replay`.

pub mod changes;
pub mod transcript;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tribunal_core::{
    Call, EventKind, Finish, Peer, Player, Step, StoredError, Time, describe_event,
    describe_refusal, one_line,
};
use tribunal_scenario::command::style::{BAD, GOOD};
use tribunal_scenario::command::{Console, Status, print_log, seconds};
use tribunal_scenario::{Log, files};

use crate::playback::Trouble;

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

/// How far a recording played, and how that ended.
struct Verdict {
    result: &'static str,
    words: String,
    inputs: u64,
    time: Time,
}

impl Verdict {
    fn refused(error: &StoredError) -> Self {
        Self { result: "refused", words: error.to_string(), inputs: 0, time: Time::ZERO }
    }

    fn is_fine(&self) -> bool {
        matches!(self.result, "faithful" | "cut_short")
    }

    fn print(&self, console: &mut Console, path: &Path) {
        let (style, word) = if self.is_fine() { (GOOD, "ok") } else { (BAD, "FAIL") };
        let line = one_line(format!("{}: {}", path.display(), self.words));
        console.line(format_args!("{style}{word}{style:#}  {line}"));
    }

    fn to_json(&self, path: &Path) -> Value {
        json!({
            "file": path.to_string_lossy(),
            "ok": self.is_fine(),
            "result": self.result,
            "message": self.words,
            "inputs": self.inputs,
            "time": seconds(self.time),
        })
    }
}

fn status(is_fine: bool) -> Status {
    if is_fine { Status::Fine } else { Status::Failed }
}

impl Replay {
    /// Runs the command. The error is a wrong call.
    pub fn run(&self, console: &mut Console) -> Result<Status, String> {
        if self.rules.is_none() && self.to_scenario.is_none() {
            return self.replay_each(console);
        }
        let [path] = &self.files[..] else {
            return Err("`--rules` and `--to-scenario` take one recording at a time".to_owned());
        };
        let file = files::read_stored(path).map_err(|error| error.to_string())?;
        let verdict = judge(&file, &mut Log::default());
        // The recording of a panic cannot be played to its end, and the others not trusted.
        let Some(player) = Player::open(&file).ok().filter(|_| verdict.is_fine()) else {
            self.report(console, &[(path, verdict, Log::default())]);
            return Ok(Status::Failed);
        };
        let rules = self.rules.as_deref().map(|it| changes::load(it, player.world().rules()));
        let rules = match rules.transpose()?.transpose() {
            Ok(rules) => rules,
            Err(errors) if self.json => {
                console
                    .line(format_args!("{:#}", json!({ "ok": false, "errors": errors.to_json() })));
                return Ok(Status::Failed);
            }
            Err(errors) => {
                console.diagnostics(&errors);
                return Ok(Status::Failed);
            }
        };
        match (&self.to_scenario, rules) {
            (Some(out), rules) => {
                transcript::write(console, player, out.as_deref(), rules.zip(self.rules.as_deref()))
            }
            (None, rules) => {
                let shown = rules.map(|rules| changes::show(console, player, rules, self.json));
                shown.transpose().map_err(|error| error.to_string())?;
                Ok(Status::Fine)
            }
        }
    }

    fn replay_each(&self, console: &mut Console) -> Result<Status, String> {
        let mut all = Vec::new();
        for path in &self.files {
            let file = files::read_stored(path).map_err(|error| error.to_string())?;
            let mut log = Log::new(self.files.len() == 1);
            all.push((path, judge(&file, &mut log), log));
        }
        self.report(console, &all);
        Ok(status(all.iter().all(|(_, verdict, _)| verdict.is_fine())))
    }

    fn report(&self, console: &mut Console, all: &[(&PathBuf, Verdict, Log)]) {
        if self.json {
            let is_fine = all.iter().all(|(_, verdict, _)| verdict.is_fine());
            let each: Value = all.iter().map(|(path, verdict, _)| verdict.to_json(path)).collect();
            return console
                .line(format_args!("{:#}", json!({ "ok": is_fine, "recordings": each })));
        }
        for (path, verdict, log) in all {
            print_log(console, log);
            verdict.print(console, path);
        }
    }
}

/// A player at the start of a recording that plays as it was recorded.
pub fn faithful(file: &[u8]) -> Result<Player<'_>, Trouble> {
    let verdict = judge(file, &mut Log::default());
    if verdict.is_fine() { Ok(Player::open(file)?) } else { Err(Trouble::File(verdict.words)) }
}

/// What a step tells a reader, each line with its time.
fn lines(player: &Player<'_>, step: &Step) -> Vec<(Time, String)> {
    let (rules, now) = (player.world().rules(), player.world().now());
    let told = step
        .events
        .iter()
        .filter(|event| !matches!(event.kind, EventKind::RequestDone { outcome: Ok(_), .. }));
    let describe = |event| describe_event(rules, event, &|handle| player.label(handle));
    let mut lines: Vec<_> = told.map(|event| (event.time, describe(event))).collect();
    let note = match (&step.call, &step.outcome) {
        (_, Err(refusal)) => {
            format!("a request is refused as {}", describe_refusal(rules, refusal))
        }
        (Call::Restore, _) => "a snapshot is restored".to_owned(),
        (Call::Reload, _) => "the rules are reloaded".to_owned(),
        (Call::Import(_), _) => "a save is imported".to_owned(),
        _ => return lines,
    };
    lines.insert(0, (now, note));
    lines
}

/// Plays a recording up to its end or its first difference.
fn judge(file: &[u8], log: &mut Log) -> Verdict {
    let mut player = match Player::open(file) {
        Ok(player) => player,
        Err(error) => return Verdict::refused(&error),
    };
    let (start, mut inputs) = (player.world().now(), 0);
    let (result, words) = loop {
        let stepped = catch_unwind(AssertUnwindSafe(|| player.step()));
        let now = player.world().now();
        let span = || format!("{inputs} inputs, from {start} to {now}");
        let step = match (stepped, player.finish()) {
            (Ok(Ok(Some(step))), _) => step,
            (Ok(Err(error)), _) => return Verdict::refused(&error),
            (Err(_), _) => break ("panics", format!("input {} panics, at {now}", inputs + 1)),
            (Ok(Ok(None)), Finish::CutShort) => {
                let words =
                    "the file is cut short; up to its last whole entry it plays as recorded";
                break ("cut_short", format!("{words} ({})", span()));
            }
            (Ok(Ok(None)), Finish::Panicked) => {
                let words = "a faithful replay, but the last input no longer panics";
                break ("faithful", format!("{words} ({})", span()));
            }
            (Ok(Ok(None)), _) => break ("faithful", format!("a faithful replay ({})", span())),
        };
        inputs += 1;
        if log.is_kept() {
            lines(&player, &step).into_iter().for_each(|(time, text)| log.add(time, 0, text));
        }
        if let Some(difference) = step.difference {
            break ("differs", format!("it first differs at {now}, input {inputs}: {difference}"));
        }
    };
    Verdict { result, words, inputs, time: player.world().now() }
}

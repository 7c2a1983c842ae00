//! What `run` prints, as text or as JSON.

use std::path::Path;

use serde_json::{Value, json};
use tribunal_core::{Diagnostics, Time, one_line};
use tribunal_scenario::{Failure, Line, Log, Verdict};
use tribunal_tools::seconds;

use crate::console::style::{BAD, FAINT, GOOD};
use crate::{Console, Status};

/// A scenario's verdict and warnings, or else the errors that kept it from loading.
type Outcome = Result<(Verdict, Diagnostics), Diagnostics>;

/// Text is printed as each scenario ends; JSON is one object at the end.
pub struct Report {
    json: Option<Vec<Value>>,
    is_detailed: bool,
    passed: usize,
    failed: usize,
}

impl Report {
    pub fn new(is_json: bool, is_detailed: bool) -> Self {
        Self { json: is_json.then(Vec::new), is_detailed, passed: 0, failed: 0 }
    }

    pub fn add(&mut self, console: &mut Console, path: &Path, outcome: &Outcome) {
        let has_passed = outcome.as_ref().is_ok_and(|(verdict, _)| verdict.failures.is_empty());
        *if has_passed { &mut self.passed } else { &mut self.failed } += 1;
        if let Some(scenarios) = &mut self.json {
            scenarios.push(scenario_json(path, has_passed, outcome));
            return;
        }
        if let Some((verdict, warnings)) = outcome.as_ref().ok().filter(|_| self.is_detailed) {
            console.diagnostics(warnings);
            print_log(console, &verdict.log);
        }
        let (style, word) = if has_passed { (GOOD, "pass") } else { (BAD, "FAIL") };
        console
            .line(format_args!("{style}{word}{style:#}  {}", one_line(path.display().to_string())));
        match outcome {
            Ok((verdict, _)) => {
                let failures = verdict.failures.iter();
                console.diagnostics(&failures.map(|failure| failure.diagnostic.clone()).collect());
            }
            Err(errors) => console.diagnostics(errors),
        }
    }

    pub fn finish(self, console: &mut Console) -> Status {
        let Self { passed, failed, .. } = self;
        match self.json {
            Some(scenarios) => {
                console.json(&json!({ "passed": passed, "failed": failed, "scenarios": scenarios }))
            }
            None => console.line(format_args!("{passed} passed, {failed} failed")),
        }
        Status::of(failed == 0)
    }
}

/// The time is shown only where it changes, so that what happens together stands together.
#[derive(Default)]
pub struct LogPrinter {
    last_time: Option<Time>,
}

impl LogPrinter {
    pub fn line(&mut self, console: &mut Console, time: Time, client: usize, text: &str) {
        let is_new = self.last_time.replace(time) != Some(time);
        let clock = if is_new { format!("{:.3}s", seconds(time)) } else { String::new() };
        let viewer = if client == 0 { String::new() } else { format!("[client {client}] ") };
        console.line(format_args!("{FAINT}{clock:>9}  {viewer}{FAINT:#}{}", one_line(text)));
    }

    pub fn finish(self, console: &mut Console) {
        if self.last_time.is_some() {
            console.line("");
        }
    }
}

fn print_log(console: &mut Console, log: &Log) {
    let mut printer = LogPrinter::default();
    for Line { time, client, text, .. } in &log.lines {
        printer.line(console, *time, *client, text);
    }
    if log.omitted > 0 {
        console.line(format_args!("... and {} more lines", log.omitted));
    }
    printer.finish(console);
}

fn scenario_json(path: &Path, has_passed: bool, outcome: &Outcome) -> Value {
    let nothing = Default::default();
    let (verdict, warnings) = outcome.as_ref().unwrap_or(&nothing);
    let line = |line: &Line| json!({ "time": seconds(line.time), "client": line.client, "text": line.text });
    json!({
        "file": path.to_string_lossy(),
        "passed": has_passed,
        "time": seconds(verdict.time),
        "errors": outcome.as_ref().err().map_or(json!([]), Diagnostics::to_json),
        "warnings": warnings.to_json(),
        "failures": verdict.failures.iter().map(failure_json).collect::<Value>(),
        "log": verdict.log.lines.iter().map(line).collect::<Value>(),
        "log_omitted": verdict.log.omitted,
    })
}

fn failure_json(failure: &Failure) -> Value {
    let (wanted, actual) = failure.difference.clone().unzip();
    let mut facts = failure.diagnostic.to_json();
    facts["time"] = json!(seconds(failure.time));
    facts["wanted"] = json!(wanted);
    facts["actual"] = json!(actual);
    facts
}

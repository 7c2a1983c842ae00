//! Tests of the scenario runner, and the scenarios in `tests/scenarios`.

mod describe;
mod loading;
mod network;
mod playing;

use std::path::{Path, PathBuf};

use tribunal_core::Diagnostics;
use tribunal_scenario::{InProcess, Options, Scenario, Verdict, files};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/scenarios")
}

/// A scenario on `base.toml` whose steps start on line 3.
fn load(steps: &str, tables: &str) -> Result<Scenario, Diagnostics> {
    let text = format!("rules = 'base.toml'\nsteps = [\n{}\n]\n{tables}", steps.trim());
    Scenario::from_bytes(&folder().join("story.toml"), text.as_bytes())
}

fn play(steps: &str, tables: &str) -> Verdict {
    let mut options = Options::default();
    options.keeps_log = true;
    load(steps, tables).unwrap().play(&mut InProcess::default(), &options)
}

fn messages(verdict: &Verdict) -> Vec<&str> {
    verdict.failures.iter().map(|failure| failure.diagnostic.message.as_str()).collect()
}

fn assert_all_pass(options: &Options) {
    let paths = files::find_scenarios(&folder()).unwrap();
    assert!(paths.len() >= 20, "only {} scenarios were found", paths.len());
    let mut failures = Vec::new();
    for path in paths {
        let verdict = Scenario::load(&path).unwrap().play(&mut InProcess::default(), options);
        failures.extend(verdict.failures.into_iter().map(|failure| failure.diagnostic));
    }
    assert!(failures.is_empty(), "{options:?}\n{}", Diagnostics::from_iter(failures));
}

#[test]
fn every_scenario_passes_whatever_the_frame_length() {
    for frame in ["1ms", "16.667ms", "250ms"] {
        let mut options = Options::default();
        options.frame = frame.parse().unwrap();
        assert_all_pass(&options);
    }
}

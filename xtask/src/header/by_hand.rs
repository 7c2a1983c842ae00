//! What the core's tables leave to be written by hand has been written.
//!
//! Outside the core no compiler can tell: its enums are `#[non_exhaustive]`, and to C++ a kind is
//! only a number.

use regex::Regex;

use super::kinds::{Row, rows};
use crate::workspace;

const PLUGIN: &str = "ue-plugin/Tribunal/Source/Tribunal";

/// Requests that no scenario can make: they name by handle what a step names by definition.
const WITHOUT_A_STEP: &[&str] = &[
    "Request::RemoveInstance",
    "Request::StopActivation",
    "Request::EndPayload",
    "TargetChange::SaveId",
];

/// Fails unless the code of the files under `folder` whose path from there matches `part` mentions
/// each of `wanted`, but for those that are `excused`.
#[track_caller]
fn assert_named(folder: &str, part: &str, wanted: Vec<String>, excused: &[&str]) {
    let (root, pattern) = (workspace::root().join(folder), Regex::new(part).unwrap());
    let mut files = workspace::files_under(&root, &[]).unwrap();
    files.retain(|file| pattern.is_match(&file.strip_prefix(&root).unwrap().to_string_lossy()));
    let text: String = files.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
    let code = Regex::new("//.*").unwrap().replace_all(&text, "");
    // A request with a struct of its own is made from that.
    let pattern = |name: &str| format!(r"\b({name}|{}::new)\b", name.replace("Request::", ""));
    let is_named = |name: &String| Regex::new(&pattern(name)).unwrap().is_match(&code);
    let missing: Vec<_> =
        wanted.iter().filter(|it| !excused.contains(&it.as_str()) && !is_named(it)).collect();
    assert!(!wanted.is_empty() && missing.is_empty(), "{folder} {part} lacks {missing:?}");
}

fn requests() -> impl Iterator<Item = Row> {
    rows().into_iter().filter(|row| !row.is_event())
}

fn variants(rows: impl Iterator<Item = Row>) -> Vec<String> {
    rows.map(|row| format!("{}::{}", row.of, row.name)).collect()
}

fn verbs(rows: impl Iterator<Item = Row>) -> Vec<String> {
    rows.filter_map(|row| row.verb).map(str::to_owned).collect()
}

fn constants(rows: impl Iterator<Item = Row>) -> Vec<String> {
    rows.flat_map(|row| row.constants().map(|(name, _)| name).collect::<Vec<_>>()).collect()
}

#[test]
fn the_core_raises_every_event() {
    let events = variants(rows().into_iter().filter(Row::is_event));
    assert_named("rust-core/core/src", "^(gameplay|net|sim|world)", events, &[]);
}

#[test]
fn the_plugin_delivers_every_event() {
    let cases = constants(rows().into_iter().filter(Row::is_event));
    let only_logged = ["case TRIBUNAL_EVENT_REQUEST_DONE", "case TRIBUNAL_EVENT_VARIANT_CHANGED"];
    let cases = cases.iter().map(|name| format!("case {name}")).collect();
    assert_named(PLUGIN, "Broadcaster", cases, &only_logged);
}

#[test]
fn the_plugin_makes_every_request() {
    // A game knows which payload hit, and so has its handle. A frame's moves go in one `tribunal_set_positions`.
    let not_needed = ["TRIBUNAL_REQUEST_HIT_LAUNCHED", "TRIBUNAL_REQUEST_MOVE"];
    assert_named(PLUGIN, ".cpp", constants(requests()), &not_needed);
}

#[test]
fn irregular_requests_cross_the_c_abi() {
    let irregular = || requests().filter(|row| row.generated.is_none());
    for folder in ["ffi/src/convert", "tests/hosts/abi/src"] {
        assert_named(folder, "request", constants(irregular()), &[]);
        assert_named(folder, "request", variants(irregular()), &[]);
    }
}

#[test]
fn a_request_without_a_plain_step_has_one_by_hand() {
    let irregular = || variants(requests().filter(|row| row.verb.is_none()));
    assert_named("rust-core/scenario/src/steps", "", irregular(), WITHOUT_A_STEP);
    assert_named("rust-core/tools/src/replay/transcript", "", irregular(), WITHOUT_A_STEP);
    assert_named("tests/unreal/src/host", "", irregular(), WITHOUT_A_STEP);
}

#[test]
fn the_simulator_makes_every_request() {
    // Its rules play cues.
    assert_named("tests/simulator/src/play", "", variants(requests()), &["Action::Cue"]);
    let not_in_the_rules = ["add_tag", "remove_tag"];
    let actions = requests().filter(|row| row.of == "Action");
    assert_named("tests/simulator/src/design", "", verbs(actions), &not_in_the_rules);
}

#[test]
fn the_manual_has_every_plain_step() {
    assert_named("docs", "^scenarios.md", verbs(requests()), &[]);
}

//! Tests of the `tribunal` program, each in a folder that `tribunal init` has filled.

mod balance;
mod insight;
mod log;
mod manual;
mod replay;
mod text;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const WRONG: &str = "rules = 'rules.toml'
steps = [
  { spawn = 'a', archetype = 'Hero' },
  { expect = 'a', values = { Health = 7 } },
]";

struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.expect("init", 0);
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tribunal"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env_remove("CLICOLOR_FORCE")
            .env_remove("RUST_LOG");
        command
    }

    /// All that the call prints, given that it ends with `status`.
    #[track_caller]
    fn expect(&self, arguments: &str, status: i32) -> String {
        printed(&mut self.command(arguments), status)
    }

    #[track_caller]
    fn json(&self, arguments: &str, status: i32) -> Value {
        serde_json::from_str(&self.expect(arguments, status)).unwrap()
    }
}

#[track_caller]
fn printed(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{command:?}:\n{text}");
    assert!(!text.contains('\u{1b}'), "colour reached a pipe:\n{text}");
    text
}

#[test]
fn the_starter_checks_cleanly_and_plays_with_a_combat_log() {
    let project = Project::new();
    assert!(project.expect("check .", 0).ends_with("0 errors, 0 warnings\n"));
    let log = project.expect("run first-fight.toml", 0);
    assert!(log.contains("hero takes 16 Physical damage from goblin's Slash"), "{log}");
    assert!(log.ends_with("\n1 passed, 0 failed\n"), "{log}");
}

#[test]
fn checking_a_folder_says_what_it_leaves_out() {
    let project = Project::new();
    project.write("spells/zap.toml", "[abilities.Zap]");
    for folder in [".", "./"] {
        let output = project.expect(&format!("check {folder}"), 0);
        assert!(output.contains("zap.toml is in a subfolder, so it is not read"), "{output}");
        assert_eq!(output.matches("subfolder").count(), 1, "{output}");
        assert!(output.contains("the scenarios here, of which there are 1"), "{output}");
    }
}

#[test]
fn init_never_overwrites_and_writes_all_or_nothing() {
    let project = Project::new();
    project.write("mine/first-fight.toml", "mine");
    assert!(project.expect("init mine", 2).contains("already exists"));
    assert_eq!(project.text("mine/first-fight.toml"), "mine");
    assert!(!project.path("mine/rules.toml").exists());
    project.expect("init new/deep", 0);
    project.expect("run new", 0);
}

#[test]
fn several_scenarios_get_a_line_each_and_broken_ones_count_as_failed() {
    let project = Project::new();
    project.write("wrong.toml", WRONG);
    project.write("below/broken.toml", "steps = [{");
    project.write(".hidden/wrong.toml", WRONG);
    let output = project.expect("run . first-fight.toml rules.toml", 1);
    assert!(output.contains("wrong.toml:4:"), "{output}");
    assert!(output.contains("a, Health: wanted 7, actual 100"), "{output}");
    assert!(!output.contains("appears as"), "{output}");
    assert!(output.ends_with("\n1 passed, 2 failed\n"), "{output}");
}

#[test]
fn run_gives_the_same_facts_as_json() {
    let project = Project::new();
    project.write("wrong.toml", WRONG);
    let report = project.json("run wrong.toml --json", 1);
    assert_eq!([&report["passed"], &report["failed"]], [0, 1]);
    let scenario = &report["scenarios"][0];
    let failure = &scenario["failures"][0];
    assert_eq!(failure["line"], 4);
    assert_eq!([&failure["wanted"], &failure["actual"]], ["7", "100"]);
    assert_eq!(scenario["log"][0]["text"], "a appears as Hero");
}

#[test]
fn check_reports_every_error_of_a_folder_with_the_nearest_name() {
    let project = Project::new();
    project.write("more.toml", "[abilities.Dash]\ncooldwon = 1\ncost = { Manna = 1 }");
    let output = project.expect("check .", 1);
    for wanted in ["more.toml:2:1", "`cooldown`", "more.toml:3:10", "`Mana`", "2 errors"] {
        assert!(output.contains(wanted), "{wanted}:\n{output}");
    }
    let report = project.json("check . --json", 1);
    assert_eq!(report["ok"], false);
    assert_eq!(report["checked"][0]["errors"][1]["line"], 3);
}

#[test]
fn check_warns_and_says_which_abilities_are_predicted() {
    let project = Project::new();
    project.write(
        "more.toml",
        "attributes.Luck = { default = 1, visible = 'server' }
        abilities.Gamble = { cooldown = 'Luck', blocked_by = ['Never.Given'] }",
    );
    let output = project.expect("check .", 0);
    assert!(output.contains("Never.Given") && output.contains("2 warnings"), "{output}");
    assert!(output.contains("Slash     predicted"), "{output}");
    let gamble = output.lines().find(|line| line.starts_with("Gamble")).unwrap();
    assert!(gamble.contains("not predicted") && gamble.contains("Luck"), "{gamble}");
}

#[test]
fn check_reads_a_scenario_without_playing_it() {
    let project = Project::new();
    project.write("wrong.toml", WRONG);
    project.expect("check wrong.toml", 0);
    project
        .write("stories/typo.toml", &WRONG.replace("'rules", "'../rules").replace("Hero", "Hiro"));
    assert!(project.expect("check stories", 1).contains("did you mean `Hero`?"));
}

#[test]
fn imports_are_read_relative_to_the_file_that_names_them() {
    let project = Project::new();
    project.write("more.toml", "imports.Power = 'data/power.csv'");
    assert!(project.expect("check .", 1).contains("power.csv"));
    project.write("data/power.csv", "Name,1,2\nBolt,10,20\n");
    project.write("below/story.toml", "rules = '..'\nsteps = []");
    project.expect("run below", 0);
}

#[test]
fn a_wrong_call_exits_with_2_and_names_the_cause() {
    let project = Project::new();
    project.write("empty/notes.txt", "");
    for (arguments, cause) in [
        ("", "Usage"),
        ("run", "PATH"),
        ("chek .", "check"),
        ("check nowhere", "nowhere"),
        ("check empty", "no rule files"),
        ("run . nowhere", "nowhere"),
        ("run empty", "no scenario"),
        ("run rules.toml", "no scenario"),
        ("run . --frame 0ms", "at least"),
        ("run . --frame soon", "250ms"),
        ("run . --latency 1s", "--clients"),
        ("run . --clients 2 --loss 100%", "below 100%"),
        ("run . --clients 100000", "256"),
        ("init rules.toml", "cannot write"),
    ] {
        let output = project.expect(arguments, 2);
        assert!(output.contains(cause), "{arguments}:\n{output}");
    }
}

#[test]
fn clients_are_fed_unless_the_scenario_brings_its_own() {
    let project = Project::new();
    let flags = "--clients 2 --latency 150ms --jitter 30ms --loss 10%";
    let log = project.expect(&format!("run first-fight.toml {flags}"), 0);
    assert!(log.contains("[client 2] goblin dies"), "{log}");
    project.write("own.toml", &format!("network.clients = 1\n{}", WRONG.replace('7', "100")));
    let log = project.expect(&format!("run own.toml {flags}"), 0);
    assert!(log.contains("[client 1]") && !log.contains("[client 2]"), "{log}");
}

#[test]
fn a_closed_pipe_changes_nothing() {
    let project = Project::new();
    project.write("wrong.toml", WRONG);
    for (arguments, status) in [("schema", 0), ("run first-fight.toml", 0), ("run .", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            project.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(status), &[][..]));
    }
    let (_, closed) = std::io::pipe().unwrap();
    let output = project.command("run . -v").stderr(closed).output().unwrap();
    assert!(output.stdout.ends_with(b"1 failed\n"));
}

#[test]
fn the_schema_covers_rules_and_steps() {
    let schema = Project::new().json("schema", 0);
    for key in ["abilities", "steps", "seed"] {
        assert!(schema["properties"][key]["description"].is_string(), "{key}");
    }
}

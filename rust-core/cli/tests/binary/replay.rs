//! Recordings, snapshots and `--watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use tribunal_core::*;

use crate::Project;

impl Project {
    fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        assert!(text.contains(old), "{name} lacks {old}");
        self.write(name, &text.replace(old, new));
    }

    fn recorded() -> Self {
        let project = Self::new();
        project.write("game/rules.toml", RULES);
        project.write("game/Hits.csv", "Name,1,2\nBite,10,20\n");
        project.write("game/bite.toml", BITE);
        project.expect("run game/bite.toml --record bite.recording", 0);
        project
    }
}

fn rules_without_imports() -> Rules {
    let text = RULES.replace("imports.Hits", "#").replace("curve('Hits/Bite', 1)", "10");
    Rules::parse(&text).unwrap()
}

const RULES: &str = r#"
imports.Hits = "Hits.csv"
resources.Health = { max = 100, vital = true, regen = 1 }
archetypes.Rat = { values = { Health = "max" }, abilities = ["Bite"] }
abilities.Bite = { target = "enemy", cooldown = "1s", do = [{ damage = "curve('Hits/Bite', 1)" }] }
"#;

const BITE: &str = r#"
rules = "rules.toml"
steps = [
  { spawn = "<a>", archetype = "Rat" },
  { spawn = "b", archetype = "Rat", team = "blue" },
  { activate = "Bite", by = "<a>", to = "b" },
  { wait = "1500ms" },
  { activate = "Bite", by = "<a>", to = "b" },
  { damage = "2 * target.level", to = "b" },
  { expect = "b", values = { Health = 79.5 } },
]"#;

#[test]
fn a_recording_replays_with_its_names_after_its_rules_are_gone() {
    let project = Project::recorded();
    fs::remove_dir_all(project.path("game")).unwrap();
    let log = project.expect("replay bite.recording", 0);
    assert!(log.contains("b takes 10 damage from <a>'s Bite"), "{log}");
    assert!(log.contains("a faithful replay") && log.ends_with("from 0s to 1.5s)\n"), "{log}");
    let facts = project.json("replay bite.recording --json", 0);
    assert_eq!(facts["recordings"][0]["result"], "faithful");
}

#[test]
fn a_damaged_foreign_or_cut_recording_is_never_called_faithful() {
    let project = Project::recorded();
    let whole = fs::read(project.path("bite.recording")).unwrap();
    let mut changed = whole.clone();
    changed[whole.len() - 40] ^= 1;
    for (bytes, status, cause) in [
        (&changed[..], 1, "damaged"),
        (BITE.as_bytes(), 1, "not a file that Tribunal wrote"),
        (&whole[..100], 1, "cut short"),
        (&whole[..whole.len() - 40], 0, "cut short; up to its last whole entry"),
    ] {
        fs::write(project.path("bad"), bytes).unwrap();
        let output = project.expect("replay bad", status);
        assert!(output.contains(cause) && !output.contains("faithful"), "{output}");
    }
    assert!(project.expect("replay missing", 2).contains("cannot read"));
}

#[test]
fn recording_never_overwrites_another_kind_of_file_or_leaves_half_of_one() {
    let project = Project::recorded();
    project.expect("run game/bite.toml --record bite.recording", 0);
    let output = project.expect("run game/bite.toml --record game/rules.toml", 2);
    assert!(output.contains("is not a recording"), "{output}");
    assert_eq!(project.text("game/rules.toml"), RULES);
    assert!(project.expect("run game/bite.toml --record no/where", 2).contains("cannot write"));
    project.expect("replay bite.recording --to-scenario bite.recording", 2);
    project.expect("replay bite.recording", 0);
}

#[test]
fn changed_rules_show_what_changes() {
    let project = Project::recorded();
    let same = project.expect("replay bite.recording --rules game", 0);
    assert_eq!(same, "these rules change nothing\n");

    project.edit("game/rules.toml", r#""1s""#, r#""2s""#);
    let changes = project.expect("replay bite.recording --rules game", 0);
    for line in [
        "1.500s  - b takes 10 damage from <a>'s Bite",
        "1.500s  + a request is refused as cooldown (500ms left)",
        "- b ends alive, with Health 79.5",
        "+ b ends alive, with Health 89.5",
    ] {
        assert!(changes.contains(line), "{changes}");
    }
    assert!(!changes.contains("0.000s"), "{changes}");

    project.edit("game/rules.toml", "cooldown", "coldown");
    assert!(project.expect("replay bite.recording --rules game", 1).contains("coldown"));
}

#[test]
fn a_recording_becomes_a_scenario_that_guards_the_live_rules() {
    let project = Project::recorded();
    project.expect("replay bite.recording --to-scenario alone.toml", 0);
    project.expect("replay bite.recording --to-scenario live.toml --rules game", 0);
    let scenario = project.text("live.toml");
    assert!(scenario.contains(r#"{ activate = "Bite", by = "<a>", to = "b" },"#), "{scenario}");
    assert!(scenario.contains(r#"{ wait = "1.5s" },"#), "{scenario}");

    project.edit("game/Hits.csv", "10", "11");
    project.expect("run alone.toml", 0);
    assert!(project.expect("run live.toml", 1).contains("wanted 79.5, actual 77.5"));
}

#[test]
fn a_scenario_that_needs_no_other_file_can_be_printed() {
    let project = Project::recorded();
    assert!(project.expect("replay bite.recording --to-scenario", 2).contains("files beside it"));
    project.expect("run first-fight.toml --record first.recording", 0);
    project.write("printed.toml", &project.expect("replay first.recording --to-scenario", 0));
    project.expect("run printed.toml", 0);
}

#[test]
fn a_recording_that_starts_mid_fight_becomes_a_scenario_with_a_snapshot() {
    let project = Project::new();
    let rules = rules_without_imports();
    let mut world = World::new(rules.clone(), 0);
    let mut spawn = Spawn::new(rules.find("Rat").unwrap());
    spawn.team = 7;
    let old: Entity = world.execute(&spawn.clone().into()).unwrap().made().unwrap();
    world.advance_to(Time::from_millis(60_000));
    world.start_recording(Keep::default());
    world.advance_to(Time::from_millis(60_016));
    let new = world.execute(&spawn.into()).unwrap().made().unwrap();
    let blow = Act::new(Action::Damage(5.into(), None), old);
    world.execute(&blow.clone().by(new).into()).unwrap_err();
    world.execute(&blow.into()).unwrap();
    fs::write(project.path("late.recording"), world.recording().unwrap()).unwrap();

    project.expect("replay late.recording --to-scenario late.toml", 0);
    let scenario = project.text("late.toml");
    for part in [r#"load_world = "late-1.snapshot""#, r#"refused = "friendly""#, "Health = 95"] {
        assert!(scenario.contains(part), "{scenario}");
    }
    project.edit("late.toml", "#0.1", "#9.1");
    assert!(project.expect("run late.toml", 1).contains("the snapshot has no `#9.1`"));
}

#[test]
fn the_log_of_a_long_recording_reaches_its_end() {
    let project = Project::new();
    let rules = rules_without_imports();
    let mut world = World::new(rules.clone(), 0);
    world.start_recording(Keep::default());
    let spawn = Spawn::new(rules.find("Rat").unwrap());
    let rat = world.execute(&spawn.into()).unwrap().made().unwrap();
    let hit = |amount: i32| Act::new(Action::Damage(amount.into(), None), rat).into();
    (0..100_000).for_each(|_| _ = world.execute(&hit(-1)));
    world.execute(&hit(73)).unwrap();
    fs::write(project.path("long.recording"), world.recording().unwrap()).unwrap();
    let log = project.expect("replay long.recording", 0);
    assert!(log.lines().skip(100_000).any(|line| line.contains(" 73 ")));
}

#[test]
fn every_scenarios_recording_becomes_a_scenario_that_passes() {
    let (project, root) = (Project::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    let mut record = project.command("run --record all");
    assert!(record.arg(root.join("tests/scenarios")).output().unwrap().status.success());
    let all = fs::read_dir(project.path("all")).unwrap().map(|entry| entry.unwrap().path());
    let fails = |path: &PathBuf| {
        let mut command = project.command("replay --to-scenario again.toml");
        !command.arg(path).output().unwrap().status.success()
    };
    assert_eq!(all.filter(fails).collect::<Vec<_>>(), [] as [&Path; 0]);
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// The program, and what waits for the totals of its next run.
fn watch(project: &Project, arguments: &str) -> (Running, impl Fn() -> String) {
    let mut command = project.command(arguments);
    let mut running = Running(command.stdout(Stdio::piped()).spawn().unwrap());
    let (sender, totals) = std::sync::mpsc::channel();
    let lines = BufReader::new(running.0.stdout.take().unwrap()).lines().map_while(Result::ok);
    std::thread::spawn(move || {
        lines.filter(|line| line.ends_with(" failed")).try_for_each(|line| sender.send(line))
    });
    // Only a run that never comes waits this long.
    (running, move || totals.recv_timeout(std::time::Duration::from_secs(120)).unwrap())
}

#[test]
fn watch_plays_again_when_a_scenario_its_rules_or_an_import_is_saved() {
    let project = Project::recorded();
    let (_running, next) = watch(&project, "run game/bite.toml --watch");
    assert_eq!(next(), "1 passed, 0 failed");
    project.edit("game/Hits.csv", "10", "10.5");
    assert_eq!(next(), "0 passed, 1 failed");
    project.edit("game/bite.toml", "79.5", "78.50");
    assert_eq!(next(), "1 passed, 0 failed");
    project.edit("game/rules.toml", "max = 100", "max = ");
    assert_eq!(next(), "0 passed, 1 failed");
    project.edit("game/rules.toml", "max = ", "max = 100");
    assert_eq!(next(), "1 passed, 0 failed");
}

#[test]
fn watch_sees_a_save_by_renaming_a_new_scenario_and_a_folder_that_was_missing() {
    let project = Project::recorded();
    let (_running, next) = watch(&project, "run game --watch --record game/out");
    // A new folder, such as that of the recordings, may play them once more.
    let reaches = |total: &str| assert!((0..4).any(|_| next() == total), "{total}");
    reaches("1 passed, 0 failed");
    project.write("draft", &RULES.replace("Hits.csv", "../data/new/Hits.csv"));
    fs::rename(project.path("draft"), project.path("game/rules.toml")).unwrap();
    reaches("0 passed, 1 failed");
    project.write("staged/new/Hits.csv", "Name,1,2\nBite,10,20\n");
    fs::rename(project.path("staged"), project.path("data")).unwrap();
    reaches("1 passed, 0 failed");
    project.write("game/more/empty.toml", "steps = []");
    reaches("2 passed, 0 failed");
}

#[cfg(unix)]
#[test]
fn a_new_output_has_the_usual_permissions_and_a_replaced_one_keeps_its_own() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::recorded();
    let mode = |name| fs::metadata(project.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("bite.recording"), mode("rules.toml")], [mode("game/rules.toml"); 2]);
    fs::set_permissions(project.path("bite.recording"), fs::Permissions::from_mode(0o640)).unwrap();
    project.expect("run game/bite.toml --record bite.recording", 0);
    assert_eq!(mode("bite.recording"), 0o640);
    assert_eq!(fs::read_dir(project.path(".")).unwrap().count(), 4, "a draft is left behind");
}

#[test]
fn included_files_are_checked_recorded_and_watched() {
    let project = Project::new();
    project.write("game/rules.toml", "include = '../parts'\nconstants.Rat.Size = 1");
    project.write("parts/deep/rats.toml", &format!("constants.Rat.Age = 2{RULES}"));
    project.write("parts/deep/Hits.csv", "Name,1,2\nBite,10,20\n");
    project.write("parts/empty/notes.txt", "");
    project.write("game/bite.toml", BITE);
    project.write("game/more.toml", "include = 'read'");
    project.write("game/read/a.toml", "");
    project.write("game/unread/b.toml", "");
    let notes = project.expect("check game", 0);
    assert!(notes.contains("b.toml is in a subfolder") && !notes.contains("a.toml"), "{notes}");
    project.expect("run game/bite.toml --record bite.recording", 0);
    project.expect("replay bite.recording --rules game/rules.toml", 0);

    let (running, next) = watch(&project, "run game/bite.toml --watch");
    assert_eq!(next(), "1 passed, 0 failed");
    project.write("parts/empty/new.toml", "broken");
    assert_eq!(next(), "0 passed, 1 failed");
    drop(running);

    fs::remove_dir_all(project.path("parts")).unwrap();
    assert!(project.expect("check game", 1).contains("cannot read `parts/`"));
    project.expect("replay bite.recording --to-scenario alone.toml", 0);
    let alone = project.text("alone.toml");
    assert!(alone.contains("Size = 1") && alone.contains("Age = 2"), "{alone}");
}

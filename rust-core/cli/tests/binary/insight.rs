//! `explain`, `report` and `balance`.

use std::fs;

use serde_json::Value;

use crate::{Project, printed};

const FIGHT: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/examples/realms/scenarios/fight.toml");
const MATCHUPS: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/examples/realms/balance/matchups.toml");

/// A tank that needs 4 blows of 30 to kill, and takes 10 blows of 10.
const DUEL: &str = "
resources.Health = { max = 100, vital = true }
archetypes.Tank = { values.Health = 'max', abilities = ['=1+1', 'Rest'] }
archetypes.'<script>' = { values.Health = 'max', abilities = ['Poke'] }
abilities.'=1+1' = { target = 'enemy', do = [{ damage = 30 }] }
abilities.Rest = { do = [{ restore = 'Health', amount = 100 }] }
abilities.Poke = { duration = '500ms', windows = [{ from = '250ms', to = '251ms', do = [{ damage = 10 }] }] }";

impl Project {
    /// As `expect`, for a file whose path may have spaces.
    #[track_caller]
    fn on(&self, command: &str, file: &str, rest: &str, status: i32) -> String {
        printed(self.command(command).arg(file).args(rest.split_whitespace()), status)
    }

    pub fn page_data(&self, name: &str) -> Value {
        let page = self.text(name);
        let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
        serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
    }

    fn with_duel(tank: &str) -> Self {
        let project = Self::new();
        project.write("duel/rules.toml", DUEL);
        let fighters = format!("Tank = {{ reaction = '1s', {tank} }}\n'<script>'.reaction = '1s'");
        project.write("duel/plan.toml", &format!("rules = '.'\nseeds = 4\n[fighters]\n{fighters}"));
        project
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

#[test]
fn explain_answers_for_any_moment_of_a_scenario_or_its_recording() {
    let project = Project::new();
    project.on("run", FIGHT, "--record fight.recording", 0);
    for file in [FIGHT, "fight.recording"] {
        let explain = |rest| project.on("explain", file, rest, 0);
        assert_has(&explain("paladin hit --at 1.5s"), "Blocked came up");
        assert_has(&explain("Paladin hit --at 1.499s"), "Blocked did not come up");
        assert_has(&explain("paladin hit 2"), "Health loses 48: 150 -> 102");
        assert_has(&explain("paladin Stamina --at 1.257s"), "Stamina is 97.43 of 100");
        assert_has(
            &explain("paladin MovementSpeed --at 1.5s"),
            "from ShieldRaised (paladin's Block)",
        );
        assert_has(&explain("paladin ShieldBash --on cleric"), "it needs an enemy");
        assert_has(&explain("cleric death"), "at 3.5s, cleric is killed by ogre's Crush");
        assert_has(&explain("cleric Health --at 8.5s"), "Health is 80 of 80");
    }
    let json = project.json("explain fight.recording cleric death --json", 0);
    assert_eq!(json["explanation"]["parts"][0]["raw"], 90);
}

#[test]
fn a_wrong_question_or_a_bad_file_is_refused_with_its_cause() {
    let project = Project::new();
    assert_has(&project.on("explain", FIGHT, "palladin", 2), "did you mean `paladin`");
    assert_has(&project.on("explain", FIGHT, "paladin Armour", 2), "did you mean `Armor`");
    assert_has(&project.on("explain", FIGHT, "paladin --at 1h", 2), "ends at 8.5s");

    project.on("run", FIGHT, "--record fight.recording", 0);
    let path = project.path("fight.recording");
    let mut bytes = fs::read(&path).unwrap();
    bytes[200] ^= 1;
    fs::write(&path, bytes).unwrap();
    project.write("out.html", "the earlier page");
    assert_has(&project.expect("report fight.recording -o out.html", 1), "damaged");
    for call in ["report rules.toml -o out.html", "explain rules.toml hero"] {
        assert_has(&project.expect(call, 1), "rules.toml: a scenario or a recording is needed");
    }
    let call = "report fight.recording -o out.html --clients 1";
    assert_has(&project.expect(call, 2), "`--clients` needs a scenario");
    assert_eq!(project.text("out.html"), "the earlier page");
    assert_has(&project.expect("report first-fight.toml -o ./first-fight.toml", 2), "overwrite");
    assert_has(&project.expect("report first-fight.toml -o no/folder/out.html", 2), "out.html");
}

#[test]
fn no_output_replaces_rules_a_scenario_an_import_or_a_recording() {
    let project = Project::new();
    project.write("Hits.csv", "---,1\nBite,10\n");
    project.write("more.toml", "imports.Hits = 'Hits.csv'");
    project.expect("run first-fight.toml --record a.recording", 0);
    project.expect("run first-fight.toml --record b.recording", 0);
    for command in ["report a.recording -o", "balance . -o", "replay a.recording --to-scenario"] {
        for file in ["rules.toml", "first-fight.toml", "b.recording"] {
            assert_has(&project.expect(&format!("{command} {file}"), 2), "would overwrite");
        }
    }
    assert_has(&project.expect("balance . -o Hits.csv", 2), "which it reads");
    project.expect("run .", 0);
    project.expect("replay b.recording", 0);
}

#[test]
fn a_report_holds_the_fight_and_a_part_of_it_takes_over_what_is_under_way() {
    let project = Project::new();
    project.on("report", FIGHT, "-o fight.html", 0);
    let data = project.page_data("fight.html");
    let subjects = &data["machines"][0]["subjects"];
    let [paladin, cleric, ogre] = ["0", "1", "2"].map(|place| &subjects[place]);
    let life = r#"[[0.0,3,"alive"],[3.5,2,"dead"],[8.5,2,"alive"]]"#;
    assert_eq!(cleric["life"].to_string(), life);
    assert_eq!(ogre["lanes"]["abilities"][0][5].to_string(), "[[0.5,0.8]]");
    let points = paladin["resources"][0]["points"].as_array().unwrap().iter();
    let health: Vec<_> = points.take(4).map(|it| format!("{} {}", it[0], it[2])).collect();
    assert_eq!(health, ["0.0 150.0", "0.5 150.0", "0.5 102.0", "1.5 102.0"]);

    project.on("report", FIGHT, "-o part.html --from 1.2s --to 3s", 0);
    let data = project.page_data("part.html");
    let subjects = &data["machines"][0]["subjects"];
    assert_eq!(subjects["2"]["lanes"]["abilities"][0][5].to_string(), "[[1.5,1.8]]");
    assert_eq!(subjects["1"]["life"].as_array().unwrap().len(), 1);
}

#[test]
fn a_report_explains_an_attribute_anew_when_only_its_make_up_changes() {
    let project = Project::new();
    let scenario = "
        steps = [
          { spawn = 'a', archetype = 'Hero' },
          { apply = 'Plate', to = 'a' },
          { apply = 'Weak', to = 'a' },
        ]
        resources.Health = { max = 10, vital = true }
        archetypes.Hero.values.Health = 'max'
        effects.Plate = { duration = '1s', modifiers = [{ attribute = 'Armor', op = 'add', value = 7 }] }
        effects.Weak = { duration = '1s', modifiers = [{ attribute = 'Might', op = 'add', value = -2 }] }
        [attributes]
        Armor = { default = 5, max = 5 }
        Might = { default = 3 }
        Best = { derived = 'max(Might, 9)' }";
    project.write("capped.toml", scenario);
    project.expect("report capped.toml -o out.html", 0);
    let words = project.page_data("out.html")["words"].to_string();
    assert_has(&words, "add 7 from Plate");
    assert_has(&words, "Might = 1");
}

#[test]
fn a_report_says_when_a_scenarios_own_network_wins_over_the_flags() {
    let project = Project::new();
    let scenario = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/report/clients.toml");
    let said = project.on("report", scenario, "-o out.html --clients 5", 0);
    assert_has(&said, "own `network` is played");
    assert_eq!(project.page_data("out.html")["machines"].as_array().unwrap().len(), 3);
}

#[test]
fn a_failing_scenario_still_gets_its_report_which_says_so() {
    let project = Project::new();
    project.write("wrong.toml", crate::WRONG);
    assert_has(&project.expect("report wrong.toml -o out.html", 0), "fails on line 4");
    assert_has(&project.page_data("out.html")["failures"].to_string(), "wanted 7");
}

#[test]
fn balance_gives_the_figures_that_the_rules_imply() {
    let table = Project::with_duel("priorities = ['=1+1']").expect("balance duel/plan.toml", 0);
    assert_has(&table, "Tank wins 100.0% (likely 51.0% to 100.0%), and kills in 4.0s");
    assert_has(&table, "=1+1           4.0     100.0  100.0%");
    assert_has(&table, "30.0  100.0%");

    let resting = "priorities = [{ use = 'Rest', if = 'Health < 90 and target.Health > 0' }]";
    assert_has(&Project::with_duel(resting).expect("balance duel/plan.toml", 0), "4 timed out");
}

#[test]
fn balance_is_the_same_on_any_number_of_threads_and_varies_by_seed() {
    let project = Project::new();
    let csv = |rest: &str| project.on("balance", MATCHUPS, &format!("--format csv {rest}"), 0);
    let alone = csv("--seeds 12 --jobs 1");
    assert_eq!(alone, csv("--seeds 12 --jobs 5"));
    let first: Vec<_> = alone.lines().nth(1).unwrap().split(',').collect();
    assert_ne!(first[10], first[14], "every fight took the same time");
}

#[test]
fn names_stay_text_in_the_csv_and_the_pages() {
    let project = Project::with_duel("");
    project.expect("balance duel/plan.toml -o out.csv --record fights", 0);
    assert_has(&project.text("out.csv"), r#""Tank","'=1+1","#);
    project.expect("balance duel -o out.html", 0);
    let page = project.text("out.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"), "{page}");
    project.expect("report fights/1-tank-vs-script.recording -o out.html", 0);
    assert_eq!(project.page_data("out.html")["cast"][1]["name"], "<script>");
    assert_eq!(project.text("out.html").matches("<script").count(), 2);
}

#[test]
fn every_mistake_in_a_balance_file_is_reported_at_its_line() {
    let tank = "acuracy = 2, priorities = ['Rst', { use = 'Rest', if = 'Helth < 5' }]";
    let project = Project::with_duel(tank);
    let errors = project.expect("balance duel/plan.toml", 1);
    for part in ["`accuracy`?", "from 0 to 1", "`Rest`?", "`Health`?", "plan.toml:4:"] {
        assert_has(&errors, part);
    }
    assert_eq!(errors.matches("error:").count(), 4, "{errors}");
    assert_has(&project.expect("run duel", 2), "no scenario");
}

use std::fs;

use tribunal_scenario::{InProcess, Options, Scenario, files};

use crate::{folder, load};

/// Each error as `line: message (help)`.
fn errors(steps: &str, tables: &str) -> Vec<String> {
    let errors = load(steps, tables).err().expect("the scenario should not load");
    let spell = |it: &tribunal_core::Diagnostic| {
        format!("{}: {} ({})", it.line, it.message, it.help.as_deref().unwrap_or_default())
    };
    errors.iter().map(spell).collect()
}

#[test]
fn each_mistake_in_a_step_gives_one_error_that_names_it() {
    for (step, wanted) in [
        ("{ damge = 1, to = 'a' }", "did you mean `damage`?"),
        ("{ teleport = 'a' }", "unknown step `teleport`"),
        ("{ to = 'a' }", "does not say what to do"),
        ("{ damage = 1, wait = 1, to = 'a' }", "both `damage` and `wait`"),
        ("{ damage = 1 }", "`to` is missing"),
        ("{ damage = true, to = 'a' }", "expected a number"),
        ("{ damage = 1, to = 'aa' }", "did you mean `a`?"),
        ("{ damage = 1, to = 'a', type = 'Fysical' }", "did you mean `Physical`?"),
        ("{ damage = 1, to = 'a', refused = 'imune' }", "did you mean `immune`?"),
        ("{ damage = 'target.Helth', to = 'a' }", "did you mean `Health`?"),
        ("{ damage = 1, to = 'a', then = [{ aply = 'X' }] }", "`apply`"),
        ("{ spawn = 'A', archetype = 'Hero' }", "already in this scenario"),
        ("{ spawn = 'b', archetype = 'Hero', values = { Armor = 'max' } }", "only a resource"),
        ("{ move = 'a', at = [1, 2] }", "three numbers"),
        ("{ wait = 'soon' }", "expected a time"),
        ("{ wait = '1 + source.Power' }", "reads no character"),
        ("{ collect = 'a', by = 'a' }", "is a character, not a pickup"),
        ("{ together = [{ wait = 1 }] }", "only requests"),
        ("{ together = [{ spawn = 'b', archetype = 'Hero' }, { despawn = 'b' }] }", "no handle"),
        ("{ expect = 'a', value = { Health = 1 } }", "did you mean `values`?"),
        ("{ expect = 'a', values = { Helth = 1 } }", "did you mean `Health`?"),
        ("{ expect = 'a', values = { Health = nan } }", "a finite number"),
        ("{ expect = 'a', events = { dies = 1 } }", "did you mean `died`?"),
        ("{ expect = 'a', available = true }", "only a pickup"),
        ("7", "expected a table"),
    ] {
        let errors = errors(&format!("{{ spawn = 'a', archetype = 'Hero' }},\n{step}"), "");
        assert!(errors.iter().all(|error| error.starts_with("4: ")), "{step}: {errors:#?}");
        assert!(errors[0].contains(wanted), "{step}: {errors:#?}");
        assert!(errors.len() == 1 || step.contains("then"), "{step}: {errors:#?}");
    }
}

#[test]
fn mistakes_about_clients_are_found_before_playing() {
    for (step, network, wanted) in [
        ("{ respawn = 'a', client = 1 }", "", "has no [network]"),
        ("{ respawn = 'a', client = 2 }", "[network]", "client 2 is not connected"),
        ("{ respawn = 'a', client = 0 }", "[network]", "`listen = true`"),
        ("{ disconnect = 1 }, { expect = 'a', client = 1 }", "[network]", "not connected"),
        ("{ join = 1 }", "[network]", "already connected"),
        ("{ cut_link = 0 }", "network.listen = true", "has no link"),
        ("{ damage = 1, to = 'a', client = 1, params = {} }", "[network]", "no parameters"),
        ("", "network.loss = 10", "below 100%"),
        ("", "network.clients = -1", "from 0 to 256"),
        ("", "network.latncy = 1", "did you mean `latency`?"),
    ] {
        let errors = errors(&format!("{{ spawn = 'a', archetype = 'Hero' }},\n{step}"), network);
        assert!(errors.len() == 1 && errors[0].contains(wanted), "{step}: {errors:#?}");
    }
}

#[test]
fn errors_in_steps_and_in_rules_come_at_once() {
    let steps = "{ spawn = 'a', archetype = 'Hero', lvel = 2 },\n{ despawn = 'b' },";
    let errors = errors(steps, "[abilities.Dash]\ncooldwon = 1");
    let lines: Vec<_> = errors.iter().map(|error| &error[..1]).collect();
    assert_eq!(lines, ["7", "3", "4"], "{errors:#?}");
}

#[test]
fn a_mistake_in_a_compiled_step_does_not_hide_unknown_names_in_others() {
    let steps = "{ spawn = 'a', archetype = 'Heroe' },\n{ damage = '1 +', to = 'a' },";
    assert_eq!(errors(steps, "").len(), 2);
}

#[test]
fn a_misspelt_top_level_key_is_told_what_scenarios_have() {
    assert_eq!(errors("", "seeed = 1"), ["5: unknown key `seeed` (did you mean `seed`?)"]);
}

#[test]
fn a_tag_that_only_an_expectation_mentions_draws_a_warning() {
    let steps = "{ spawn = 'a', archetype = 'Hero' }, { expect = 'a', no_tags = ['State.Ded'] }";
    let scenario = load(steps, "").unwrap();
    let warning = scenario.warnings().iter().next().unwrap();
    assert_eq!(warning.help.as_deref(), Some("did you mean `State.Dead`?"));
}

#[test]
fn a_missing_rules_file_is_one_error_on_its_line() {
    let text =
        "\nrules = ['base.toml', 'nowhere.toml']\nsteps = [{ spawn = 'a', archetype = 'X' }]";
    let errors = Scenario::from_bytes(&folder().join("s.toml"), text.as_bytes()).err().unwrap();
    let [error] = errors.iter().as_slice() else { panic!("{errors}") };
    assert_eq!(error.line, 2);
    assert!(error.message.contains("nowhere.toml"), "{error}");
}

#[test]
fn rules_may_be_the_folder_that_holds_the_scenario() {
    let dir = tempfile::tempdir().unwrap();
    fs::copy(folder().join("base.toml"), dir.path().join("base.toml")).unwrap();
    let story = "rules = ['.', 'base.toml']\r\n[[steps]]\r\nspawn = 'a'\r\narchetype = 'Hero'\r\n\
        [[steps]]\r\nby = 'a'\r\n[steps.spend]\r\nMana = '2 * 5'\r\n\
        [[steps]]\r\nexpect = 'a'\r\nvalues.Mana = 40\r\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{story}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(dir.path().join("story.toml"), utf16).unwrap();
    let scenario = Scenario::load(&dir.path().join("story.toml")).unwrap();
    assert_eq!(scenario.step_count(), 3);
    assert!(scenario.play(&mut InProcess::default(), &Options::default()).failures.is_empty());
}

#[test]
fn a_broken_scenario_is_still_a_scenario() {
    for broken in ["steps = [\n{ wait = 1", "[[steps]]\nwait = ", "rules = 'a.toml'\nstpes = []"] {
        assert!(files::is_scenario(broken.as_bytes()), "{broken}");
        assert!(Scenario::from_bytes(&folder().join("s.toml"), broken.as_bytes()).is_err());
    }
    assert!(!files::is_scenario(b"[attributes]\nsteps = { default = 0 }"));
}

#[test]
fn every_reference_in_the_schema_is_defined() {
    let schema = tribunal_scenario::schema();
    let text = schema.to_string();
    let names: Vec<_> =
        text.split("#/definitions/").skip(1).filter_map(|s| s.split('"').next()).collect();
    assert!(names.contains(&"step"));
    for name in names {
        assert!(schema["definitions"][name].is_object(), "{name}");
    }
}

#[test]
fn the_manual_shows_every_step_and_its_keys() {
    let manual = ["scenarios", "interactions"]
        .map(|page| fs::read_to_string(folder().join(format!("../../docs/{page}.md"))))
        .map(Result::unwrap_or_default)
        .concat();
    for step in tribunal_scenario::schema()["definitions"]["step"]["anyOf"].as_array().unwrap() {
        for key in step["properties"].as_object().unwrap().keys() {
            let is_shown =
                manual.contains(&format!("`{key}`")) || manual.contains(&format!("{key} = "));
            assert!(is_shown, "`{key}` of {} is not in docs/scenarios.md", step["required"]);
        }
    }
}

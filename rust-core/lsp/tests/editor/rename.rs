use std::path::Path;

use serde_json::{Value, json};
use tribunal_rules::{CooldownId, InputId, ParamId, Rules};
use tribunal_scenario::{InProcess, Options, Scenario, files};

use crate::GAME;
use crate::client::Client;

const SHEET: &str = "game/sheet.toml";
const SKILLS: &str = "game/skills.toml";

fn rename(client: &mut Client, name: &str, context: &str, new: &str) -> Result<Value, Value> {
    client.ask("rename", name, context, json!({ "newName": new }))
}

fn assert_passes(scenario: &Path) {
    let verdict =
        Scenario::load(scenario).unwrap().play(&mut InProcess::default(), &Options::default());
    assert!(verdict.failures.is_empty(), "{:?}", verdict.failures);
}

/// `wanted` is each part of the game that changes, as it is afterwards. Putting `old` back in those
/// must give the files as they were, so nothing else has changed.
fn check(name: &str, context: &str, [old, new]: [&str; 2], wanted: &[&str], redirects: &str) {
    let mut client = Client::new(GAME);
    let edit = rename(&mut client, name, context, new).unwrap();
    client.apply(&edit);
    let mut all: String = GAME.iter().map(|(name, _)| client.text(name)).collect();
    for part in wanted {
        assert!(all.contains(part), "{part} in {all}");
        all = all.replacen(part, &part.replace(new, old), 1);
    }
    let table =
        if redirects.is_empty() { String::new() } else { format!("\n[redirects]\n{redirects}\n") };
    assert!(all.contains(&table), "{all}");
    assert_eq!(all.replacen(&table, "", 1), GAME.iter().map(|(_, text)| *text).collect::<String>());
    assert_passes(&client.path("game/scenarios/fight.toml"));
}

#[test]
fn an_attribute_is_renamed_in_formulas_but_not_in_prose_teams_or_a_let() {
    let wanted = [
        "Power = { default",
        "+ Power\"",
        "target.Power",
        "\"max\", Power = 7",
        "{Power * 2}",
        ") * Power",
        "source.Power",
        "87, Power = 7",
        "Power > 1",
    ];
    check(SKILLS, "source.Mi|ght", ["Might", "Power"], &wanted, "Might = \"Power\"");
}

#[test]
fn a_namesake_of_another_kind_keeps_its_name() {
    let wanted = ["effects.Singe", "\\\"Singe\\\"", "apply = \"Singe", "{ Singe = 1"];
    check(SKILLS, "effects.Bu|rn", ["Burn", "Singe"], &wanted, "Burn = \"Singe\"");
    let wanted = ["launch = \"Orb", "Orb.do]]\nlet", "Orb.do]]\ndamage", "hit = \"Orb"];
    check(SKILLS, "launch = \"|Fireball", ["Fireball", "Orb"], &wanted, "Fireball = \"Orb\"");
    check(SKILLS, "let = \"|Might", ["Might", "more"], &["let = \"more", "damage = \"more"], "");
}

#[test]
fn a_fighter_that_is_named_after_its_archetype_follows_it() {
    let wanted = [
        "archetypes.Mage",
        "\"a\", archetype = \"Mage",
        "\"b\", archetype = \"Mage",
        "side = \"Mage",
        "fighters.Mage",
        "\narchetype = \"Mage",
    ];
    check(SHEET, "archetypes.He|ro", ["Hero", "Mage"], &wanted, "Hero = \"Mage\"");
    check(
        "balance/duel.toml",
        "\"Tw|in",
        ["Twin", "Foe"],
        &["against = \"Foe", "fighters.Foe"],
        "",
    );
}

#[test]
fn a_tag_takes_the_tags_below_it_along() {
    let redirects = "\"State.Burning\" = \"State.Lit\"\n\"State.Burning.Hot\" = \"State.Lit.Hot\"";
    check(
        SKILLS,
        "\"State.Bur|ning\"",
        ["State.Burning", "State.Lit"],
        &["State.Lit.Hot\"]", "[\"State.Lit\""],
        redirects,
    );
}

#[test]
fn a_key_gets_the_quotes_that_its_new_name_needs() {
    let mut client = Client::new(GAME);
    for (context, new) in
        [("Ma|na = {", "Мана"), ("Bolt.Da|mage", "Zap.Harm"), ("damage.Fi|re", "Holy Fire")]
    {
        let edit = rename(&mut client, SHEET, context, new).unwrap();
        client.apply(&edit);
        assert!(client.text(SHEET).contains(&format!("\"{new}\"")));
        assert_passes(&client.path("game/scenarios/fight.toml"));
    }
}

#[test]
fn redirects_stay_sound_in_any_spelling_and_when_a_name_comes_back() {
    const RULES: &str = "resources.Health = { max = 1, vital = true }\neffects.B = {}\n";
    for (redirects, after_one, after_two) in [
        (
            "[redirects]\r\nA = 'B'",
            "[redirects]\nB = \"C\"\nA = 'C'",
            "[redirects]\nC = \"A\"\nB = \"A\"\n",
        ),
        (
            "redirects = { A = 'B' }",
            "redirects = { B = \"C\", A = 'C' }",
            "redirects = { C = \"A\", B = \"A\",  }",
        ),
        (
            "redirects.A = 'B'\n",
            "redirects.B = \"C\"\nredirects.A = 'C'\n",
            "redirects.C = \"A\"\nredirects.B = \"A\"\n",
        ),
    ] {
        let mut client = Client::new(&[("rules.toml", &format!("{RULES}{redirects}"))]);
        for (context, new, wanted) in
            [("effects.B|", "C", after_one), ("effects.C|", "A", after_two)]
        {
            let edit = rename(&mut client, "rules.toml", context, new).unwrap();
            client.apply(&edit);
            let text = client.text("rules.toml").replace('\r', "");
            assert!(text.ends_with(wanted), "{text}");
        }
    }
}

#[test]
fn the_old_names_that_saves_and_game_code_hold_are_still_found() {
    const RULES: &str = "resources.Health = { max = 1, vital = true }
        abilities.A = { input = 'Key', shared_cooldown = { Global = 1 }, do.damage = 'param.Force' }";
    let mut client = Client::new(&[("rules.toml", RULES)]);
    for (context, new) in [("K|ey", "Button"), ("Glo|bal", "Shared"), ("For|ce", "Power")] {
        let edit = rename(&mut client, "rules.toml", context, new).unwrap();
        client.apply(&edit);
    }
    let rules = Rules::parse(&client.text("rules.toml")).unwrap();
    assert!(rules.warnings().is_empty(), "{}", rules.warnings());
    assert_eq!(rules.name(rules.find::<InputId>("Key").unwrap()), "Button");
    assert_eq!(rules.name(rules.find::<CooldownId>("Global").unwrap()), "Shared");
    assert_eq!(rules.name(rules.find::<ParamId>("Force").unwrap()), "Power");
}

#[test]
fn a_rename_that_would_break_something_is_refused_with_the_reason() {
    let mut client = Client::new(GAME);
    for (name, context, new, reason) in [
        (SKILLS, "abilities.Bo|lt", "fireball", "taken: see the ability `Fireball`"),
        (SHEET, "Mi|ght = { d", "Base", "taken: see the constant `Base`"),
        (SHEET, "Mi|ght = { d", "Raw Power", "could not read `Raw Power`"),
        (SHEET, "Mi|ght = { d", "rank", "could not read `rank`"),
        (SHEET, "Mi|ght = { d", "", "cannot be empty"),
        (SHEET, "Rea|ch = { d", "Level", "would not load"),
        (SHEET, "Stats/Kni|ght", "Squire", "imported table"),
        (SKILLS, "State.Stu|nned", "State.Dazed", "rename it in Unreal"),
        (SKILLS, "cool|down", "rest", "no name here"),
    ] {
        let error = rename(&mut client, name, context, new).unwrap_err();
        assert!(error["message"].as_str().unwrap().contains(reason), "{error}");
    }
}

/// The redirects are left out, since they would hide a name that was missed.
#[test]
fn an_example_game_plays_the_same_with_every_definition_renamed() {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/examples/shooter");
    let mut client = Client::new(&[]);
    let mut rules = Vec::new();
    for file in files::toml_files(&example, 2).unwrap() {
        let name = file.strip_prefix(&example).unwrap().to_str().unwrap().to_owned();
        client.write(&name, files::read(&file).unwrap());
        rules.extend((file.parent() == Some(&example)).then_some(name));
    }
    let mut count = 0;
    for name in rules {
        let document = json!({ "uri": client.uri(&name) });
        let outline =
            client.request("textDocument/documentSymbol", json!({ "textDocument": document }));
        for symbol in outline.unwrap().as_array().unwrap().iter().rev() {
            count += 1;
            let (position, new) = (&symbol["selectionRange"]["start"], format!("Renamed{count}"));
            let params = json!({ "textDocument": document, "position": position, "newName": new });
            let mut edit = client.request("textDocument/rename", params).unwrap();
            for change in edit["documentChanges"].as_array_mut().unwrap() {
                change["edits"].as_array_mut().unwrap().retain(|it| it["annotationId"].is_null());
            }
            client.apply(&edit);
        }
    }
    assert!(count > 20, "{count}");
    files::find_scenarios(&client.path("")).unwrap().iter().for_each(|it| assert_passes(it));
}

#[test]
fn a_redirect_ends_its_lines_as_an_unopened_file_does() {
    let mut client = Client::new(GAME);
    for (name, text) in GAME {
        client.write(name, text.replace('\n', "\r\n"));
    }
    let edit = rename(&mut client, SKILLS, "source.Mi|ght", "Power").unwrap().to_string();
    assert!(edit.contains(r"[redirects]\r\n"), "{edit}");
}

use serde_json::{Value, json};

use crate::client::Client;
use crate::{GAME, SKILLS};

const FIGHT: &str = "game/scenarios/fight.toml";

fn message(diagnostic: &Value) -> &str {
    diagnostic["message"].as_str().unwrap()
}

#[test]
fn the_quick_fix_puts_the_nearest_name_in_place_of_the_wrong_one() {
    let mut client = Client::new(GAME);
    for (name, right, wrong) in [
        ("game/skills.toml", "Mana = 12", "Manna = 12"),
        ("game/skills.toml", "apply = \"Burn\"", "apply = \"Burnn\""),
        ("game/skills.toml", "source.Might", "source.Mihgt"),
        ("game/skills.toml", "cooldown = \"2s\"", "cooldwn = \"2s\""),
        ("game/skills.toml", "\"enemy\"", "\"enmy\""),
        ("game/skills.toml", "stacks(", "staks("),
        ("game/skills.toml", ") * Might", ") * Mighty"),
        ("game/skills.toml", "\"State.Stunned\"", "\"State.Stuned\""),
        ("game/sheet.toml", "'Stats/Knight'", "'Stats/Knigt'"),
        ("game/sheet.toml", "'Reach')", "'Raech')"),
        (FIGHT, "activate = \"Bolt\"", "activate = \"Blot\""),
        ("balance/duel.toml", "Might > 1", "Migt > 1"),
    ] {
        let sound = client.text(name);
        client.set(name, &sound.replacen(right, wrong, 1));
        let diagnostics = client.diagnostics(name, 1);
        let document = json!({ "uri": client.uri(name) });
        let (range, context) = (&diagnostics[0]["range"], json!({ "diagnostics": diagnostics }));
        let params = json!({ "textDocument": document, "range": range, "context": context });
        let fixes = client.request("textDocument/codeAction", params).unwrap();
        client.apply(&fixes[0]["edit"]);
        assert_eq!(client.text(name), sound, "{diagnostics:?}");
        client.diagnostics(name, 0);
    }
}

#[test]
fn columns_count_utf16_whatever_the_line_endings() {
    let mut client = Client::new(GAME);
    let line = "abilities.\"火😀\" = { meta.name = \"Огонь 🔥\", cost = { \"Ма😀\" = 1 } }";
    for text in [format!("\u{FEFF}{line}"), format!("# 😀\r\n\r\n{line}\r\n")] {
        client.set("game/new.toml", &text);
        let range = &client.diagnostics("game/new.toml", 1)[0]["range"];
        assert_eq!(client.covered("game/new.toml", range), "\"Ма😀\"");
        client.edit("game/new.toml", "Ма😀", "Mana");
        client.diagnostics("game/new.toml", 0);
    }
}

#[test]
fn unsaved_text_counts_for_other_files_until_it_is_closed() {
    let mut client = Client::new(GAME);
    client.open(FIGHT);
    client.diagnostics(FIGHT, 0);
    client.set("game/skills.toml", &SKILLS.replace("[abilities.Fireball]", "[abilities.Orb]"));
    assert!(
        message(&client.diagnostics("game/sheet.toml", 1)[0])
            .contains("unknown ability `Fireball`")
    );
    assert!(message(&client.diagnostics(FIGHT, 1)[0]).contains("see sheet.toml:23"));
    client.set("game/not-on-disk.toml", "[abilities.Fireball]");
    client.diagnostics("game/sheet.toml", 0);
    client.diagnostics(FIGHT, 0);
    client.tell("didClose", "game/not-on-disk.toml");
    client.diagnostics("game/sheet.toml", 1);
    client.tell("didClose", "game/skills.toml");
    client.diagnostics("game/sheet.toml", 0);
}

#[test]
fn a_change_on_disk_is_seen_when_the_editor_tells_of_it() {
    let mut client = Client::new(GAME);
    client.open("game/sheet.toml");
    client.diagnostics("game/sheet.toml", 0);
    client.write("game/data/stats.csv", "Name,Reach\nSquire,1\n");
    let changes = json!([{ "uri": client.uri("game/data/stats.csv"), "type": 2 }]);
    client.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
    assert!(message(&client.diagnostics("game/sheet.toml", 1)[0]).contains("no row `Knight`"));
}

#[test]
fn a_file_is_checked_with_the_rules_that_it_is_part_of() {
    const SHEET: &str = "resources.Health = { max = 1, vital = true }\n";
    const USE: &str = "abilities.A.cost = { Health = 1, Nothing = 1 }";
    let including = format!("include = ['heroes', '../shared/items.toml']\n{SHEET}");
    let alternative = format!("{SHEET}{USE}");
    let files = [
        ("game/main.toml", &*including),
        ("game/heroes/deep/mage.toml", ""),
        ("shared/items.toml", ""),
        ("apart/sheet.toml", SHEET),
        ("apart/other/skills.toml", ""),
        ("apart/test.toml", "rules = ['sheet.toml', 'other/skills.toml']\nsteps = []"),
        ("either/one.toml", SHEET),
        ("either/two.toml", &alternative),
        ("either/test.toml", "rules = 'two.toml'\nsteps = []"),
    ];
    for (name, text) in [
        ("game/heroes/deep/mage.toml", USE),
        ("game/heroes/not/on/disk.toml", USE),
        ("shared/items.toml", USE),
        ("apart/other/skills.toml", USE),
        ("either/two.toml", &alternative),
    ] {
        let mut client = Client::new(&files);
        client.set(name, text);
        assert!(
            message(&client.diagnostics(name, 1)[0]).contains("unknown resource `Nothing`"),
            "{name}"
        );
    }
}

#[test]
fn another_programs_file_is_left_alone() {
    let mut client = Client::new(&[]);
    client.set("Cargo.toml", "[package]\nname = 'game'\n[target.x]");
    client.diagnostics("Cargo.toml", 0);
}

#[test]
fn a_save_plays_the_scenarios_that_it_concerns() {
    let mut client = Client::new(GAME);
    client.open("game/sheet.toml");
    client.edit("game/sheet.toml", "Base = 10", "Base = 11");
    client.tell("didSave", "game/sheet.toml");
    let failure = &client.diagnostics(FIGHT, 1)[0];
    assert!(message(failure).contains("Health: wanted 87, actual 85"));
    assert_eq!(client.covered(FIGHT, &failure["range"]), "87");

    client.open(FIGHT);
    client.edit(FIGHT, "87", "86");
    client.diagnostics(FIGHT, 0);
    client.tell("didSave", FIGHT);
    assert!(message(&client.diagnostics(FIGHT, 1)[0]).contains("wanted 86"));
    client.edit("game/sheet.toml", "Base = 11", "Base = 10.5");
    client.tell("didSave", "game/sheet.toml");
    client.diagnostics(FIGHT, 0);
}

#[test]
fn a_scenario_that_would_play_for_hours_holds_nothing_up() {
    let mut client = Client::new(GAME);
    let waits = "{ wait = '60m' },".repeat(2_000);
    let endless = format!(
        "rules = '..'\nnetwork.clients = 8\nsteps = [{{ spawn = 'a', archetype = 'Hero' }}, {waits}]"
    );
    client.set("game/scenarios/endless.toml", &endless);
    client.tell("didSave", "game/scenarios/endless.toml");
    assert!(!client.ask("hover", FIGHT, "He|ro", json!({})).unwrap().is_null());
    client.open(FIGHT);
    client.edit(FIGHT, "87", "1");
    client.tell("didSave", FIGHT);
    assert!(message(&client.diagnostics(FIGHT, 1)[0]).contains("wanted 1"));
    client.request("shutdown", Value::Null).unwrap();
    assert!(client.exit());
}

#[test]
fn a_priority_that_the_fighter_lacks_is_a_warning() {
    let (mut client, name) = (Client::new(GAME), "balance/duel.toml");
    client.write("game/more.toml", "[abilities.Spare]");
    let text = client.text(name) + "\n[fighters.Third]\narchetype = 'Hero'\npriorities = ['Spare']";
    client.set(name, &text);
    let warning = client.diagnostics(name, 1)[0].clone();
    assert!(message(&warning).contains("does not have `Spare`"), "{warning}");
    assert_eq!(warning["severity"], 2);
}

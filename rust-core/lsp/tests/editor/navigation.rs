use serde_json::json;

use crate::GAME;
use crate::client::Client;

const SHEET: &str = "game/sheet.toml";
const SKILLS: &str = "game/skills.toml";
const FIGHT: &str = "game/scenarios/fight.toml";

#[test]
fn hover_gives_a_keys_help_or_a_definitions_numbers() {
    let mut client = Client::new(GAME);
    client.open(SKILLS);
    client.diagnostics(SKILLS, 0);
    for (name, context, wanted) in [
        (SKILLS, "cool|down", "The time for a charge to come back"),
        (SKILLS, "\"ene|my\"", "`ally`"),
        (SKILLS, "sta|cks(", "stacks(target, 'Effect')"),
        (SKILLS, "apply = \"Bu|rn", "duration = \"3s\""),
        (
            SKILLS,
            "abilities.Bu|rn",
            "cooldown = \"9s\"\ntarget = \"enemy\"  # from Bolt\ncost.Mana = 12",
        ),
        (SKILLS, "Bolt.Da|mage", "\"Base * 2\"\n# Bolt.Damage = 20\n# Base = 10"),
        (SHEET, "Stats/Kni|ght", "Speed = 3\nReach = 250"),
        (SHEET, "'Rea|ch'", "# column Reach\nReach = 250"),
        (FIGHT, "acti|vate", "Starts this ability."),
        (FIGHT, "\"Bo|lt", "cooldown = \"2s\""),
    ] {
        let hover = client.ask("hover", name, context, json!({})).unwrap();
        assert!(hover["contents"]["value"].as_str().expect(context).contains(wanted), "{hover}");
    }
    assert!(client.ask("hover", SKILLS, "# Bu|rn", json!({})).unwrap().is_null());
}

#[test]
fn a_name_leads_to_its_definition_and_not_to_a_namesake() {
    let mut client = Client::new(GAME);
    for (name, context, wanted) in [
        (SKILLS, "apply = \"Bu|rn", "game/skills.toml:2 Burn"),
        (SKILLS, "\\\"Bu|rn", "game/skills.toml:2 Burn"),
        (SKILLS, "Bolt.Da|mage", "game/sheet.toml:7 Bolt.Damage"),
        (SKILLS, "{Mi|ght * 2}", "game/sheet.toml:10 Might"),
        (SKILLS, "damage = \"Might|", "game/skills.toml:22 Might"),
        (SKILLS, "State.Stu|nned", "game/data/tags.ini:2 State.Stunned"),
        (SHEET, "Stats/Kni|ght", "game/data/stats.csv:3 Knight"),
        (SHEET, "'Rea|ch'", "game/data/stats.csv:1 Reach"),
        (SHEET, "data/sta|ts.csv", "game/data/stats.csv:1 "),
        (FIGHT, "activate = \"Fire|ball", "game/skills.toml:18 Fireball"),
        (FIGHT, "hit = \"Fire|ball", "game/skills.toml:21 Fireball"),
        (FIGHT, "to = \"|b", "game/scenarios/fight.toml:4 b"),
        ("balance/duel.toml", "side = \"He|ro", "balance/duel.toml:4 Hero"),
        ("balance/duel.toml", "fighters.He|ro", "game/sheet.toml:20 Hero"),
    ] {
        let found = client.ask("definition", name, context, json!({})).unwrap();
        assert_eq!(client.places(&found), [wanted], "{context}");
    }
}

#[test]
fn references_reach_scenarios_and_balance_files_but_no_other_game() {
    let mut client = Client::new(GAME);
    client.write(
        "other/rules.toml",
        "include = []\n[abilities.Bolt]\n[archetypes.A]\nabilities = 'Bolt'",
    );
    let without = json!({ "context": { "includeDeclaration": false } });
    let found = client.ask("references", SKILLS, "abilities.Bo|lt", without).unwrap();
    let wanted = [
        "balance/duel.toml:5",
        "game/scenarios/fight.toml:5",
        "game/sheet.toml:23",
        "game/skills.toml:15",
    ];
    assert_eq!(client.places(&found), wanted.map(|place| format!("{place} Bolt")));
}

#[test]
fn the_outline_lists_definitions_with_their_parts_and_steps() {
    let mut client = Client::new(GAME);
    client.set(
        "game/door.toml",
        "[targets.Door]\n[targets.Door.commands.Open]\nhold = 1\n[effects.Lit]\nduration = ",
    );
    let mut outline = |name: &str| {
        let params = json!({ "textDocument": { "uri": client.uri(name) } });
        client.request("textDocument/documentSymbol", params).unwrap()
    };
    let (door, fight) = (outline("game/door.toml"), outline(FIGHT));
    let names = [&door[0], &door[0]["children"][0], &door[1], &fight[2]]
        .map(|it| it["name"].as_str().unwrap());
    assert_eq!(names, ["Door", "Open", "Lit", "activate Bolt"]);
    assert_eq!(door[0]["range"]["end"], json!({ "line": 2, "character": 8 }));
}

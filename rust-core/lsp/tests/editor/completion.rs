use serde_json::{Value, json};
use tribunal_rules::syntax::keys::{self, Form, Key, Shape};

use crate::GAME;
use crate::client::{Client, edited};

/// What is offered at the `|` of a file that has only this text.
fn offers(client: &mut Client, name: &str, typed: &str) -> Vec<Value> {
    client.set(name, &typed.replace('|', ""));
    client.ask("completion", name, typed, json!({})).unwrap()["items"].as_array().unwrap().clone()
}

/// Each case is what is typed, some labels that must be offered, and one that must not.
fn check(name: &str, cases: &[(&str, &str, &str)]) {
    let mut client = Client::new(GAME);
    for (typed, wanted, unwanted) in cases {
        let items = offers(&mut client, name, typed);
        let labels: Vec<_> = items.iter().map(|item| item["label"].as_str().unwrap()).collect();
        assert!(wanted.split(' ').all(|it| labels.contains(&it)), "{typed}: {labels:?}");
        assert!(!labels.contains(unwanted), "{typed}: {labels:?}");
    }
}

#[test]
fn keys_keywords_and_names_are_offered_in_half_typed_rules() {
    check(
        "game/new.toml",
        &[
            ("|", "format include abilities steps", "matchups"),
            ("[abil|", "abilities", "cooldown"),
            ("[abilities.X]\nrange = 1\n|\n[effects.Y]", "cooldown cost", "range"),
            ("[abilities.X]\ncoo|", "cooldown", "period"),
            ("[abilities.X.|]", "cost", "period"),
            ("[abilities.X]\ntarget = \"|", "enemy self", "Burn"),
            ("[abilities.X]\nsaved = |", "true false", "enemy"),
            ("[abilities.X]\nduration = \"|\"", "held Base", "infinite"),
            ("[abilities.X]\nextends = \"|\"", "Bolt", "Hero"),
            ("[abilities.X]\ncost = { |\ncooldown = 1", "Mana Health", "Might"),
            ("[abilities.X.cost]\nM|", "Mana", "Might"),
            ("[abilities.X]\ndo = [{ |", "damage apply let", "chance"),
            ("[abilities.X]\ndo = [{ damage = 1, | }]", "type chance", "apply"),
            ("[abilities.X]\ndo = [\n  { apply = \"B|\n  { damage = 1 },\n]", "Burn", "Bolt"),
            ("[abilities.X]\ndo = [{ apply = \"Burn\"\n\n[effects.Y]\nper|", "period", "apply"),
            (
                "[abilities.X]\nrequires = [\"A\",\nblocked_by = \"St|",
                "State.Dead State.Stunned Zone.Water",
                "St",
            ),
            ("[[effects.Y.triggers]]\nevent = '|'", "damaged", "enemy"),
            ("effects.Y.modifiers = [{ attribute = \"|\" }]", "Might", "Mana"),
            (
                "# 火の玉 😀\r\n[abilities.\"火\"]\r\ndo = { damage = \"1\", type = \"|\r\n",
                "Fire",
                "Burn",
            ),
        ],
    );
}

#[test]
fn names_are_offered_inside_formulas() {
    check(
        "game/new.toml",
        &[
            ("[abilities.X]\nif = \"2 * |", "Might Mana Bolt.Damage level clamp target", "Burn"),
            ("[abilities.X]\nif = \"max(1, target.M|\"", "Might Mana level", "Base"),
            ("[abilities.X]\nif = \"has(|", "source target", "Might"),
            ("[abilities.X]\nif = \"has(target, '|\"", "Zone.Water", "Burn"),
            ("[abilities.X]\nif = \"stacks(target, '|')\"", "Burn", "Zone.Water"),
            ("[abilities.X]\nif = \"table('|\"", "Stats", "Knight"),
            ("[abilities.X]\nif = \"table('Stats/|\"", "Knight", "Reach"),
            ("[abilities.X]\nif = \"table('Stats/Knight', '|')\"", "Reach Speed", "Knight"),
            (
                "[abilities.X]\ndo = [{ let = \"a\", value = 1 }, { damage = \"|\" }, { let = \"b\" }]",
                "a",
                "b",
            ),
            ("[abilities.X]\nmeta.description = \"Deals {Mi|\"", "Might", "Burn"),
        ],
    );
}

#[test]
fn steps_and_fighters_are_offered_their_own_keys_and_names() {
    check(
        "game/scenarios/new.toml",
        &[
            ("rules = \"..\"\nsteps = [\n  { |", "spawn wait expect", "by"),
            ("rules = \"..\"\nsteps = [{ spawn = \"a\", archetype = \"|", "Hero", "Bolt"),
            (
                "rules = \"..\"\nsteps = [{ spawn = \"a\" }, { activate = \"Bolt\", by = \"|\" }]",
                "a",
                "Hero",
            ),
            (
                "rules = \"..\"\nsteps = [{ activate = \"Bolt\", refused = \"|\" }]",
                "cooldown",
                "Bolt",
            ),
            ("rules = \"..\"\n[[steps]]\nexpect = \"a\"\n[steps.events]\n|", "died", "Health"),
            ("rules = \"..\"\nsteps = []\n|", "seed network effects", "fighters"),
        ],
    );
    check(
        "balance/new.toml",
        &[
            ("rules = \"../game\"\n|\n[fighters.Hero]", "seeds matchups", "effects"),
            ("rules = \"../game\"\n[fighters.|", "Hero", "Bolt"),
            ("rules = \"../game\"\n[fighters.Hero]\npriorities = [\"|", "Bolt", "Hero"),
            ("rules = \"../game\"\nmatchups = [{ side = \"|\" }]\n[fighters.Big]", "Big", "Hero"),
        ],
    );
}

#[test]
fn an_offer_replaces_the_word_and_brings_the_quotes_that_it_needs() {
    let mut client = Client::new(GAME);
    for (typed, label, result) in [
        ("target = |", "enemy", "target = \"enemy\""),
        ("saved = t|", "true", "saved = true"),
        ("if = \"1 + target.M|ht + 2\"", "Might", "if = \"1 + target.Might + 2\""),
        ("requires = \"State.|\"", "State.Dead", "requires = \"State.Dead\""),
        ("do = [{ apply = \"B| }]", "Burn", "do = [{ apply = \"Burn }]"),
        (
            "cost = { 😀 = 1, | }\n[resources.\"Ярость\"]",
            "Ярость",
            "cost = { 😀 = 1, \"Ярость\" }\n[resources.\"Ярость\"]",
        ),
    ] {
        let items = offers(&mut client, "game/new.toml", &format!("[abilities.X]\n{typed}"));
        let item = items.iter().find(|item| item["label"] == label).expect(typed);
        let text = edited(&client.text("game/new.toml"), &[item["textEdit"].clone()]);
        assert_eq!(text, format!("[abilities.X]\n{result}"));
    }
}

#[test]
fn nothing_is_offered_in_a_comment_in_prose_or_after_a_closing_quote() {
    let mut client = Client::new(GAME);
    for typed in
        ["# co|", "meta.name = \"Mi|\"", "effects = [\"Burn\"|]", "do = { apply = \"Burn\"| }"]
    {
        let items = offers(&mut client, "game/new.toml", &format!("[abilities.X]\n{typed}"));
        assert_eq!(items, [Value::Null; 0], "{typed}");
    }
}

#[test]
fn of_very_many_names_those_that_match_are_offered() {
    let many: String = (0..2_000).map(|number| format!("[effects.E{number}]\n")).collect();
    let mut client = Client::new(&[("many.toml", &many)]);
    client.set("new.toml", "actions.X.apply = \"e1999");
    let list = client.ask("completion", "new.toml", "e1999|", json!({})).unwrap();
    assert_eq!(
        (&list["isIncomplete"], &list["items"][0]["label"]),
        (&json!(true), &json!("E1999"))
    );
}

/// A key that does not would be skipped by a rename, in silence.
#[test]
fn every_key_that_holds_names_says_of_what() {
    fn check_form(key: &Key, form: &Form, nouns: &[keys::Noun], silent: &mut Vec<&str>) {
        match form {
            Form::Name | Form::Names | Form::Map(_) if nouns.is_empty() => silent.push(key.help),
            Form::Map(inner) => check_form(key, inner, key.naming.values, silent),
            Form::Either(one, other) => {
                [one, other].iter().for_each(|it| check_form(key, it, nouns, silent))
            }
            Form::Table(shape) | Form::Tables(shape) => check_shape(shape, silent),
            _ => {}
        }
    }
    fn check_shape(shape: &Shape, silent: &mut Vec<&str>) {
        shape.all().for_each(|key| check_form(key, &key.form, key.naming.nouns, silent));
    }
    let files = [&keys::FILE, &tribunal_scenario::keys::SCENARIO, &tribunal_tools::balance::FILE];
    let mut silent = Vec::new();
    let all = files.into_iter().chain(keys::every_verb()).chain(tribunal_scenario::keys::steps());
    all.for_each(|shape| check_shape(shape, &mut silent));
    assert_eq!(silent, [""; 0], "give each `.naming(...)` or `.defining(...)`");
}

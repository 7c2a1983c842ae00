use serde_json::{Value, json};
use tribunal_core::{Peer, Reason, Request, inspect};
use tribunal_scenario::{Host, InProcess, Options};

use crate::{load, play};

const FIGHT: &str = "
{ spawn = 'a', archetype = 'Hero', values = { Armor = 100, Shield = 5 } },
{ together = [{ spawn = 'g', archetype = 'Goblin' }] },
{ grant = 'Stomp', to = 'g' },
{ activate = 'Stomp', by = 'g', to = 'a' },
{ wait = '500ms' },
{ activate = 'Stomp', by = 'g', to = 'a', refused = 'cooldown' },
{ grant = 'Stomp', to = 'a' },
{ activate = 'Stomp', by = 'a', to = 'g', refused = 'blocked' },";

const STOMP: &str = "
[abilities.Stomp]
target = 'enemy'
cooldown = '2s'
blocked_by = ['State.Stunned']
do = [{ damage = 60, type = 'Physical' }, { apply = 'Stun' }]
[effects.Stun]
duration = '3s'
grants = ['State.Stunned']
";

#[test]
fn the_log_tells_who_did_what_and_why_not() {
    let log = play(FIGHT, STOMP).log;
    let lines: Vec<_> = log.lines.iter().map(|line| line.text.as_str()).collect();
    for wanted in [
        "g appears as Goblin",
        "g uses Stomp on a",
        "a takes 30 Physical damage from g's Stomp (60 raw, 5 absorbed)",
        "a: Health 100 -> 75 of 100",
        "a gains Stun from g",
        "activate Stomp is refused as cooldown (1.5s left)",
        "activate Stomp is refused as blocked (State.Stunned, from the effect Stun)",
    ] {
        assert!(lines.contains(&wanted), "{wanted}: {lines:#?}");
    }
}

#[test]
fn an_entity_can_be_inspected_as_text_and_as_json() {
    let mut host = InProcess::default();
    assert!(load(FIGHT, STOMP).unwrap().play(&mut host, &Options::default()).failures.is_empty());
    let world = host.world().unwrap();
    let hero = world.entities()[0];
    let inspection = inspect(world, hero).unwrap();

    let facts: Value = serde_json::from_str(&inspection.to_json()).unwrap();
    assert_eq!(
        [&facts["archetype"], &facts["role"], &facts["life"]],
        ["Hero", "authority", "alive"]
    );
    assert_ne!(facts["owner"], facts["avatar"]);
    assert_eq!(facts["resources"][0], json!({ "name": "Health", "value": 75, "max": 100 }));
    assert_eq!(facts["effects"][0]["seconds_left"], 2.5);
    assert_eq!(facts["abilities"][0]["name"], "Stomp");
    assert_eq!([&facts["last_damage"]["lost"], &facts["counts"]["hits"]], [25, 1]);
    let text = inspection.to_string();
    assert!(text.contains("resources:\n  Health, value 75, max 100\n"), "{text}");
    assert!(text.contains("tags: State.Stunned\n"), "{text}");

    world.execute(&Request::Despawn(hero)).unwrap();
    world.advance_to("1m".parse().unwrap());
    assert_eq!(inspect(world, hero).unwrap_err().reason, Reason::StaleHandle);
}

#[test]
fn a_name_cannot_start_a_line_of_the_log() {
    let mut host = InProcess::default();
    load(FIGHT, STOMP).unwrap().play(&mut host, &Options::default());
    let world = host.world().unwrap();
    world.execute(&Request::Despawn(world.entities()[1])).unwrap();
    let event = host.poll_event(&|_| "x\n\u{1b}[2J".to_owned()).unwrap().unwrap();
    assert!(event.text.starts_with(r"x\n\u{1b}[2J"), "{}", event.text);
}

//! Snapshots.

use tribunal_core::*;

use crate::fight::{self, Fight, aftermath};
use crate::game::*;
use crate::tree::{self, Value};

#[test]
fn a_restored_world_plays_on_exactly_as_the_original() {
    let mut original = Fight::new().world;
    for _ in 0..8 {
        let mut restored = World::from_snapshot(&original.snapshot()).unwrap();
        assert_eq!(aftermath(&mut restored), aftermath(&mut original.clone()));
        original.wait(370);
    }
}

#[test]
fn handles_stay_valid() {
    let Fight { world, hero, ogre, connection, .. } = Fight::new();
    let activation = world.entity(hero).unwrap().activations().next().unwrap().activation;
    let instance = world.entity(ogre).unwrap().effects().next().unwrap().instance;
    let mut restored = World::from_snapshot(&world.snapshot()).unwrap();
    restored.ask(Request::StopActivation(activation, Stop::Cancel));
    restored.ask(Request::RemoveInstance(instance));
    restored.ask(Request::EndPayload(world.payloads()[0].payload));
    restored.ask(Request::RemovePickup(world.pickups()[0].pickup));
    restored.disconnect(connection).unwrap();
}

#[test]
fn a_replica_carries_on_with_a_world_made_from_a_snapshot() {
    let mut fight = Fight::new();
    fight.wait(1_000);
    fight.world = World::from_snapshot(&fight.world.snapshot()).unwrap();
    fight.client.story();
    fight.press("Slash");
    fight.wait(200);
    let own = fight.client.controlled().unwrap();
    assert!(fight.client.story().iter().any(|line| line.contains("confirm")));
    assert_eq!(fight.client.value(own, "Health"), fight.world.value(fight.hero, "Health"));
}

#[test]
fn a_new_host_gets_every_view_and_the_same_host_none_again() {
    let mut world = world("archetypes.Rat.values = { MaxHealth = 5, Health = 'max' }");
    world.spawn("Rat");
    while world.poll_update().is_some() {}
    let snapshot = world.snapshot();
    assert!(World::from_snapshot(&snapshot).unwrap().poll_update().is_some());
    world.restore(&snapshot).unwrap();
    assert_eq!(world.poll_update(), None);
}

#[test]
fn going_back_in_time_tells_clients_who_is_gone_and_what_was_undone() {
    let mut fight = Fight::new();
    fight.wait(100);
    let (snapshot, health) = (fight.world.snapshot(), fight.world.value(fight.ogre, "Health"));
    fight.world.spawn("Ogre");
    fight.wait(2_000);
    fight.world.restore(&snapshot).unwrap();
    fight.client.seek();
    while let Some(update) = fight.world.poll_update() {
        fight.client.apply(update.bytes).unwrap();
    }
    assert_eq!(fight.client.entities().len(), fight.world.entities().len());
    let ogre = fight.client.local(fight.ogre.into()).cast().unwrap();
    let seen = fight.client.confirmed(ogre, fight.world.now()).unwrap();
    assert_eq!(seen.resource(fight.world.id("Health")).unwrap().value.to_f64(), health);
}

#[test]
fn a_snapshot_does_not_depend_on_how_its_rules_are_numbered() {
    let mut original = Fight::new().world;
    let snapshot = original.snapshot();
    let first = "tags = ['A']\nattributes.Aim.derived = '0'\neffects.Aim = {}\nabilities.Aim = {}\n\
        resources.Aid = { max = 1, optional = true }\ndamage.Aim.rolls = { Aim = '1' }";
    let mut sources = RuleSources::new();
    sources.add_rules("first.toml", first);
    sources.add_rules("fight.toml", fight::RULES);
    let renumbered = World::new(Rules::load(&sources).unwrap(), 0).snapshot();
    let moved = tree::with_world(&renumbered, &tree::world_of(&snapshot));
    assert_eq!(aftermath(&mut World::from_snapshot(&moved).unwrap()), aftermath(&mut original));
}

#[test]
fn a_bad_file_is_refused_and_changes_nothing() {
    let mut world = Fight::new().world;
    let snapshot = world.snapshot();
    let mut damaged = snapshot.clone();
    damaged[snapshot.len() / 2] ^= 1;
    assert_eq!(world.restore(&damaged), Err(StoredError::Damaged));
    assert_eq!(world.restore(&snapshot[..snapshot.len() - 1]), Err(StoredError::CutShort));
    assert_eq!(world.restore(b"format = 1"), Err(StoredError::Foreign));
    let why = world.restore(&fight::save()).unwrap_err().to_string();
    assert_eq!(why, "this is a character save, not a snapshot");

    let other_rules = World::new(rules(""), 0).snapshot();
    let mismatched = tree::with_world(&other_rules, &tree::world_of(&snapshot));
    assert!(matches!(world.restore(&mismatched), Err(StoredError::Invalid(_))));
    assert_eq!(world.snapshot(), snapshot);
}

/// Makes every kind of call that follows what the state refers to.
fn exercise(world: &mut World, connection: Connection) {
    let entities = world.entities();
    for entity in &entities {
        inspect(world, *entity).unwrap();
        let save = world.export_character(*entity).unwrap();
        world.import_character(*entity, &save).ok();
        world
            .execute(&Hit::new(Weapon::Ability(entities[0], world.id("Slash")), *entity).into())
            .ok();
    }
    for _ in 0..2 {
        while world.poll_update().is_some() {}
        world.wait(700);
    }
    world.disconnect(connection).ok();
    for entity in entities.into_iter().rev() {
        world.execute(&Request::SetTeam(entity, 1)).ok();
        world.execute(&Request::Despawn(entity)).ok();
        world.wait(1);
    }
}

#[test]
fn no_well_formed_snapshot_leads_to_a_panic() {
    let Fight { mut world, connection, .. } = Fight::new();
    // They are only ever handed out, and would take most of the time.
    world.story();
    let snapshot = world.snapshot();
    let (mut refusals, mut played) = (Vec::new(), 0);
    tree::for_each_mutation(tree::world_of(&snapshot), |mutated: &Value| {
        match world.restore(&tree::with_world(&snapshot, mutated)) {
            Err(error) => refusals.push(error.to_string()),
            Ok(()) => {
                played += 1;
                exercise(&mut world, connection);
            }
        }
    });
    assert!(refusals.len() > 500 && played > 500, "{} refused, {played} played", refusals.len());
    for part in ["the activations", "the waiting presses", "the progress bars", "the targets"] {
        assert!(refusals.iter().any(|refusal| refusal.contains(part)), "{part}");
    }
}

#[test]
fn no_well_formed_save_leads_to_a_panic() {
    let (Fight { world, hero, connection, .. }, save) = (Fight::new(), fight::save());
    let mut imported = 0;
    tree::for_each_mutation(tree::body(&save), |mutated| {
        let mut world = world.clone();
        if world.import_character(hero, &tree::with_body(&save, mutated)).is_ok() {
            imported += 1;
            world.restore(&world.snapshot()).unwrap();
            exercise(&mut world, connection);
        }
    });
    assert!(imported > 20, "{imported}");
}

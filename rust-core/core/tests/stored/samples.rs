//! Files that each release wrote, which every later one must open. `cargo xtask samples` writes
//! this version's; those of a version that has been released are never written again.

use std::fs;
use std::path::{Path, PathBuf};

use tribunal_core::*;

use crate::fight::{self, Fight, aftermath};
use crate::game::*;
use crate::{claims, crowd, mechanics, recordings, tree};

const REWRITE: &str = "if this version is not released yet, run `cargo xtask samples`";

/// Fields of old snapshots that are read into something else now, or that no longer matter.
const RETIRED: &[&str] = &["state.characters.slots.occupant.partial"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples")
}

/// The sample of this name from every version.
fn samples(name: &str) -> Vec<(PathBuf, Vec<u8>)> {
    static WRITTEN: std::sync::Once = std::sync::Once::new();
    WRITTEN.call_once(write_if_asked);
    let own = root().join(env!("CARGO_PKG_VERSION"));
    assert!(own.join(name).exists(), "this version has no {name}: {REWRITE}");
    let files = fs::read_dir(root()).unwrap().map(|folder| folder.unwrap().path().join(name));
    files.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect()
}

fn write_if_asked() {
    if std::env::var_os("TRIBUNAL_WRITE_SAMPLES").is_none() {
        return;
    }
    let folder = root().join(env!("CARGO_PKG_VERSION"));
    let write = |name: &str, bytes: Vec<u8>| fs::write(folder.join(name), bytes).unwrap();
    fs::create_dir_all(&folder).unwrap();
    let mut fight = Fight::recorded();
    write("hero.character", fight::save());
    write("fight.interactions", fight.world.export_interactions());
    write("fight.snapshot", fight.world.snapshot());
    write("fight.outcome", outcome(&mut fight.world.clone()).into());
    fight.wait(1_000);
    fight.world.restore(&fight.world.snapshot()).unwrap();
    fight.world.advance_until_respawn(ms(2_500));
    fight.world.disconnect(fight.connection).unwrap();
    fight.world.reload(Rules::parse(&fight::RULES.replace("400", "500")).unwrap()).unwrap();
    aftermath(&mut fight.world);
    write("fight.recording", fight.world.recording().unwrap());
    let world = mechanics::begun();
    write("mechanics.snapshot", world.snapshot());
    write("mechanics.character", world.export_character(world.entities()[0]).unwrap());
    let mut world = claims::begun();
    write("claims.snapshot", world.snapshot());
    world.start_recording(Keep::default());
    claims::finish(&mut world);
    write("claims.recording", world.recording().unwrap());
    write("crowd.snapshot", crowd::recorded().snapshot());
    write("crowd.recording", crowd::recorded().recording().unwrap());
}

/// Where a world ends up, in words that no release changes.
fn outcome(world: &mut World) -> String {
    aftermath(world);
    let line = |entity| {
        let values = ["Health", "Stamina", "Power"].map(|name| world.value(entity, name));
        let Tally { hits, deaths, respawns, .. } = world.entity(entity).unwrap().tally();
        format!("{values:?}, {hits} hits, {deaths} deaths, {respawns} respawns\n")
    };
    world.entities().into_iter().map(line).collect()
}

#[test]
fn every_versions_character_save_is_imported() {
    for (path, save) in samples("hero.character") {
        let mut world = World::new(Rules::parse(fight::RULES).unwrap(), 0);
        let hero = world.spawn("Hero");
        let report = world.import_character(hero, &save);
        let report = report.unwrap_or_else(|why| panic!("{path:?}: {why}; {REWRITE}"));
        assert_eq!(named(&report), ["ability Lost"]);
        assert_eq!(["Strength", "Health"].map(|name| world.value(hero, name)), [24.0, 268.0]);
        assert_eq!(world.rank(hero, "Bolt"), Some(2.0));
    }
}

#[test]
fn every_versions_interaction_save_is_imported() {
    for (path, save) in samples("fight.interactions") {
        let mut world = World::new(Rules::parse(fight::RULES).unwrap(), 0);
        let hero = world.spawn("Hero");
        let mut place = PlaceTarget::new(world.id("Saddle"), Point::default());
        place.save_id = "saddle".into();
        let saddle = world.ask(place).made().unwrap();
        let mut far = PlaceTarget::new(world.id("Winch"), Point::default());
        far.save_id = "far".into();
        world.ask(far);
        let report = world.import_interactions(&save);
        assert!(report.unwrap_or_else(|why| panic!("{path:?}: {why}; {REWRITE}")).is_empty());

        let (point, command) = (world.id("Main"), world.id("Mount"));
        let enable = TargetChange::Enable(TargetPart::Command(point, command), None);
        world.ask(Request::ChangeTarget(saddle, enable));
        let press = world.execute(&Request::Interact(hero, Interact::new(saddle, point, command)));
        assert_eq!(press.unwrap_err().detail, Detail::TimeLeft(ms(8_800)));
    }
}

fn read_in_full(path: &Path, snapshot: &[u8]) -> World {
    let world = World::from_snapshot(snapshot);
    let world = world.unwrap_or_else(|why| panic!("{path:?}: {why}; {REWRITE}"));
    let read = tree::fields(&tree::world_of(&world.snapshot()));
    let mut unread = tree::fields(&tree::world_of(snapshot));
    unread.retain(|it| !read.contains(it) && !RETIRED.iter().any(|old| it.starts_with(old)));
    assert!(unread.is_empty(), "{path:?} has {unread:?}, which nothing reads; {REWRITE}");
    world
}

#[test]
fn every_versions_shields_delays_and_cooldowns_go_on() {
    for (path, snapshot) in samples("mechanics.snapshot") {
        let mut world = read_in_full(&path, &snapshot);
        let hero = world.entities()[0];
        mechanics::check_hero(&mut world, hero, ms(6_000));
    }
    for (_, save) in samples("mechanics.character") {
        let (mut world, hero) = world_with(mechanics::RULES, "Unit");
        assert!(world.import_character(hero, &save).unwrap().is_empty());
        mechanics::check_hero(&mut world, hero, ms(5_000));
    }
}

#[test]
fn every_versions_snapshot_is_read_in_full_and_plays_on_as_it_did() {
    for (path, snapshot) in samples("fight.snapshot") {
        let mut world = read_in_full(&path, &snapshot);
        let wanted = fs::read_to_string(path.with_extension("outcome")).unwrap();
        assert_eq!(outcome(&mut world), wanted, "{path:?}; {REWRITE}");
    }
}

#[test]
fn every_field_that_is_written_today_is_in_a_sample() {
    let mut unsampled = tree::fields(&tree::world_of(&Fight::new().world.snapshot()));
    for (_, snapshot) in samples("fight.snapshot") {
        unsampled = &unsampled - &tree::fields(&tree::world_of(&snapshot));
    }
    assert!(unsampled.is_empty(), "no sample has {unsampled:?}; {REWRITE}");
}

#[test]
fn every_versions_recording_replays_faithfully() {
    for (path, recording) in samples("fight.recording") {
        let player = Player::open(&recording);
        let mut player = player.unwrap_or_else(|why| panic!("{path:?}: {why}; {REWRITE}"));
        let (events, differences) = recordings::play(&mut player);
        assert_eq!(differences, [""; 0], "{path:?}; {REWRITE}");
        assert!(events.len() > 100 && player.finish() == Finish::Whole);
    }
}

#[test]
fn every_versions_digests_and_checks_still_find_a_difference() {
    for (path, recording) in samples("fight.recording") {
        for (old, new, found) in [
            (r#"period = "300ms""#, r#"period = "250ms""#, "400ms: its events are not"),
            ("Stamina = 20", "Stamina = 21", "in the resources of hero"),
        ] {
            let rules = Rules::parse(&fight::RULES.replace(old, new)).unwrap();
            let edited = tree::with_rules_of(&recording, &World::new(rules, 0).snapshot());
            let mut player = Player::open(&edited).unwrap();
            let first = std::iter::from_fn(|| player.step().unwrap()).find_map(|it| it.difference);
            let first = format!("{}: {}", player.world().now(), first.unwrap_or_default());
            assert!(first.contains(found), "{path:?}: {first}");
        }
    }
}

#[test]
fn every_versions_past_positions_swings_and_shots_still_take_claims() {
    for (path, snapshot) in samples("claims.snapshot") {
        claims::finish(&mut read_in_full(&path, &snapshot));
    }
    for (path, recording) in samples("claims.recording") {
        let mut player = Player::open(&recording).unwrap();
        assert_eq!(recordings::play(&mut player).1, [""; 0], "{path:?}; {REWRITE}");
        claims::check(player.world());
    }
}

#[test]
fn every_versions_crowd_walks_on_from_a_forgotten_start() {
    let places = |world: &World| -> Vec<_> {
        world.entities().into_iter().map(|it| world.entity(it).unwrap().position()).collect()
    };
    for (path, snapshot) in samples("crowd.snapshot") {
        let world = read_in_full(&path, &snapshot);
        let [rat, .., mage] = world.entities()[..] else { panic!("{path:?} has no crowd") };
        assert_eq!([rat, mage].map(|it| world.value(it, "A7")), [7.0, 12.0], "{path:?}");
    }
    for (path, recording) in samples("crowd.recording") {
        let mut player = Player::open(&recording).unwrap();
        assert_eq!(recordings::play(&mut player).1, [""; 0], "{path:?}; {REWRITE}");
        assert_eq!(places(player.world()), places(&crowd::recorded()), "{path:?}; {REWRITE}");
    }
}

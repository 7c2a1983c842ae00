//! Under large rules characters share their archetype's values. Nothing that a host sees may tell.

use tribunal_core::*;

use crate::game::*;

const GAME: &str = r#"
attributes.Power = { default = "10 * level", visible = "all" }
attributes.Speed = { default = 600, max = 700, visible = "all" }
attributes.Reach = { derived = "Power + level", visible = "all" }
attributes.MaxRage = {}
resources.Health = { max = 100, vital = true }
resources.Rage = { max = "MaxRage", optional = true }
archetypes.Unit = { kind = "player", values = { Health = "max" }, respawn = { after = "1s" } }
effects.Haste = { duration = "9s", modifiers = [{ attribute = "Speed", op = "add", value = 150 }] }
effects.Might = { duration = "9s", modifiers = [{ attribute = "Power", op = "multiply", value = 2 }] }
"#;

fn padded(game: &str, count: usize) -> Rules {
    let pad = |n| format!("attributes.Pad{n} = {{ default = {n}, visible = \"all\" }}\n");
    Rules::parse(&(game.to_owned() + &(0..count).map(pad).collect::<String>())).unwrap()
}

fn sheets(peer: &impl Peer) -> Vec<[Option<Num>; 4]> {
    let ids = ["Power", "Speed", "Reach", "MaxRage"].map(|name| peer.rules().find(name).unwrap());
    let sheet = |entity| ids.map(|id| peer.entity(entity).unwrap().attribute(id));
    peer.entities().into_iter().map(sheet).collect()
}

/// Three units: one untouched, one levelled and buffed, and one with an attribute that the others lack.
fn played(padding: usize) -> World {
    let mut world = World::new(padded(GAME, padding), 0);
    let [_, veteran, berserker] = [(); 3].map(|()| world.spawn("Unit"));
    world.act(veteran, Action::ChangeBase(world.id("Power"), BaseOp::Add, 3.into()));
    world.act(veteran, Action::SetLevel(5.into()));
    world.apply(veteran, "Might");
    world.apply(veteran, "Haste");
    world.act(berserker, Action::ChangeBase(world.id("MaxRage"), BaseOp::Override, 50.into()));
    world
}

fn numbers(all: [[i32; 4]; 3]) -> [[Option<Num>; 4]; 3] {
    all.map(|sheet| sheet.map(|number| (number != 0).then(|| number.into())))
}

const PLAYED: [[i32; 4]; 3] = [[10, 600, 11, 0], [106, 700, 111, 0], [10, 600, 11, 50]];

#[test]
fn one_characters_changes_reach_no_other() {
    let [mut small, mut large] = [0, 60].map(played);
    assert_eq!(sheets(&large), numbers(PLAYED));
    assert_eq!(large.story(), small.story());
    for world in [&mut small, &mut large] {
        for entity in world.entities() {
            world.ask(Request::Kill(entity));
        }
        world.wait(1_000);
        for (avatar, entity) in (1..).zip(world.entities()) {
            world.ask(Request::AttachAvatar(entity, avatar));
        }
        assert_eq!(sheets(world), numbers([[10, 600, 11, 0], [50, 600, 55, 0], [10, 600, 11, 0]]));
    }
    assert_eq!(large.story(), small.story());
}

#[test]
fn a_snapshot_and_a_replica_have_each_characters_own_values() {
    let mut world = played(60);
    assert_eq!(sheets(&World::from_snapshot(&world.snapshot()).unwrap()), numbers(PLAYED));
    let mut replica = Replica::new(world.rules().clone());
    while let Some(update) = world.poll_update() {
        replica.apply(update.bytes).unwrap();
    }
    // Only its owner is told of `MaxRage`.
    assert_eq!(sheets(&replica), numbers([PLAYED[0], PLAYED[1], PLAYED[0]]));
}

#[test]
fn a_reload_may_start_or_end_the_sharing() {
    for (before, after) in [(0, 60), (60, 0), (60, 70)] {
        let mut world = played(before);
        world.reload(padded(&GAME.replace("10 * level", "20 * level"), after)).unwrap();
        let tuned = [[20, 600, 21, 0], [206, 700, 211, 0], [20, 600, 21, 50]];
        assert_eq!(sheets(&world), numbers(tuned), "from {before} to {after}");
    }
}

#[test]
fn the_values_of_levels_that_nobody_has_are_forgotten() {
    let mut world = played(60);
    let climber = world.entities()[0];
    let mut largest_up_to = |levels: std::ops::Range<i32>| {
        let size = |level: i32| {
            world.act(climber, Action::SetLevel(level.into()));
            world.story();
            if level % 4 == 0 { world.snapshot().len() } else { 0 }
        };
        levels.map(size).max().unwrap()
    };
    let (early, late) = (largest_up_to(100..170), largest_up_to(170..400));
    assert!(late < early + early / 4, "{early}, {late}");
    assert_eq!(sheets(&World::from_snapshot(&world.snapshot()).unwrap()), sheets(&world));
}

#[test]
fn an_effect_that_both_adds_and_multiplies_tells_of_each_change_once() {
    let text = r#"
attributes = { Armor = { default = 10 }, Speed = { default = 600 } }
resources.Health = { max = 100, vital = true }
archetypes.Unit.values = { Health = "max" }
[effects.Plate]
duration = "1s"
modifiers = [{ attribute = "Speed", op = "multiply", value = 0.5 }, { attribute = "Armor", op = "add", value = 5 }]
"#;
    let mut world = World::new(padded(text, 0), 0);
    let unit = world.spawn("Unit");
    world.apply(unit, "Plate");
    world.wait(1_000);
    let changes = std::iter::from_fn(|| world.poll_event()).filter_map(|event| match event.kind {
        EventKind::AttributeChanged { new, .. } => Some(new),
        _ => None,
    });
    assert_eq!(Vec::from_iter(changes), [15, 300, 10, 600].map(Num::from));
}

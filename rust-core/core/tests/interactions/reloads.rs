//! Targets under new rules.

use tribunal_core::*;

use crate::level::{Level, SHEET, at};
use crate::saves::{VAULT, info, robbed, with_vault};

#[test]
fn a_reload_keeps_each_points_state_and_follows_what_starts_disabled() {
    let (mut level, vault) = robbed();
    level.change(
        vault,
        TargetChange::Disable(TargetPart::Point(level.id("Dial")), Some(level.hero)),
    );
    let reload = |level: &mut Level, targets: &str| {
        level.world.reload(Rules::parse(&format!("{SHEET}{targets}")).unwrap()).unwrap();
        World::from_snapshot(&level.world.snapshot()).unwrap();
    };
    let before = level.world.export_interactions();
    reload(&mut level, &format!("targets.Attic.enabled = false\n{VAULT}"));
    assert_eq!(level.world.export_interactions(), before);

    let fewer =
        "targets.Vault.points.Door.variants = { Shut.commands.Open.enabled = false, Ajar = {} }";
    reload(&mut level, fewer);
    let (after, door) = (info(&level, vault), level.id("Door"));
    assert_eq!(
        after.disabled,
        [TargetPart::Point(door), TargetPart::Command(door, level.id("Open"))]
    );
    assert_eq!((after.points[0].variant, after.cooldowns.len()), (level.id("Ajar"), 0));

    reload(&mut level, &fewer.replace(".enabled = false", " = {}"));
    assert_eq!(info(&level, vault).disabled, [TargetPart::Point(door)]);

    while level.world.poll_event().is_some() {}
    reload(&mut level, "");
    let told = level.world.poll_event().unwrap().kind;
    assert!(matches!(told, EventKind::TargetChanged { present: false, .. }), "{told:?}");
}

#[test]
fn a_reload_fails_the_holder_of_a_command_that_has_moved_to_another_target() {
    let mut level = Level::new("targets.Door.commands = { Pick.hold = '5s', Kick = {} }");
    let (door, hero) = (level.place("Door", at(0, 0)), level.hero);
    level.run(Request::Interact(hero, level.press(door, "Pick")));
    let moved = "targets = { Door.commands.Kick = {}, Safe.commands.Pick = {} }";
    level.world.reload(Rules::parse(&format!("{SHEET}{moved}")).unwrap()).unwrap();
    let latest = level.world.interactions().latest(hero).unwrap();
    assert_eq!(latest.reason, Some(Reason::UnknownCommand));
    level.run(Request::Interact(hero, level.press(door, "Kick")));
}

#[test]
fn a_reload_leaves_a_part_as_play_left_it() {
    let rules = format!("targets.Attic.enabled = false\n{VAULT}");
    let (mut level, vault) = with_vault(&rules, "Vault");
    for _ in 0..2 {
        level.change(vault, TargetChange::Disable(TargetPart::Whole, None));
    }
    let before = info(&level, vault).disabled;
    assert_eq!(before.len(), 2);
    level.world.reload(Rules::parse(&format!("tags = ['New']{SHEET}{rules}")).unwrap()).unwrap();
    assert_eq!(info(&level, vault).disabled, before);
}

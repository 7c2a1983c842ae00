//! The focus, as a client chooses it from replicated state.

use tribunal_core::*;

use crate::level::{Level, at};

const TARGETS: &str = r#"
targets.Door.commands.Use = {}
targets.Lever.commands.Pull.hold = "5s"
targets.Wall = {}
"#;

fn look(level: &mut Level, from: Point, facing: Point, had: Option<Target>) -> Option<Target> {
    level.sync(Time::ZERO);
    let mut gaze = Gaze::new(level.local(level.hero), from, facing);
    gaze.previous = had.map(|target| Focus::new(level.local(target), level.id("Main")));
    let focus = level.client.interactions().focus(&gaze)?;
    level.world.interactions().targets().into_iter().find(|it| level.local(*it) == focus.target)
}

#[test]
fn it_goes_to_what_is_ahead_and_of_two_ahead_to_the_nearer() {
    let mut level = Level::new(TARGETS);
    let [far, near, aside] = [at(190, 0), at(120, 0), at(0, 50)].map(|it| level.place("Door", it));
    assert_eq!(look(&mut level, at(0, 0), at(1, 0), None), Some(near));
    assert_eq!(look(&mut level, at(0, 0), at(0, 1), None), Some(aside));
    assert_eq!(look(&mut level, at(150, 0), at(1, 0), None), Some(far));
    assert_eq!(look(&mut level, at(0, 0), at(-1, 0), None), None);
    assert_eq!(look(&mut level, at(-500, 0), at(1, 0), None), None);
    assert_eq!(look(&mut level, at(0, 0), at(0, 0), None), Some(aside), "by distance alone");
}

#[test]
fn a_trembling_view_between_two_does_not_flicker() {
    let mut level = Level::new(TARGETS);
    let [left, right] = [at(100, -30), at(100, 30)].map(|it| level.place("Door", it));
    assert_eq!(look(&mut level, at(0, 0), at(100, 3), None), Some(right));
    assert_eq!(look(&mut level, at(0, 0), at(100, -3), None), Some(left));
    assert_eq!(look(&mut level, at(0, 0), at(100, -3), Some(right)), Some(right));
    assert_eq!(look(&mut level, at(0, 0), at(100, -30), Some(right)), Some(left));
}

#[test]
fn it_does_not_flicker_at_the_edge_of_range_or_view() {
    let mut level = Level::new(TARGETS);
    let door = level.place("Door", at(0, 0));
    for (from, facing, is_kept) in [
        (at(-210, 0), at(1, 0), true),
        (at(-230, 0), at(1, 0), false),
        (at(-100, 0), at(1, 2), true),
        (at(-100, 0), at(1, 5), false),
    ] {
        assert_eq!(look(&mut level, from, facing, None), None);
        assert_eq!(look(&mut level, from, facing, Some(door)), is_kept.then_some(door));
    }
}

#[test]
fn what_cannot_be_used_or_is_no_candidate_gets_none() {
    let mut level = Level::new(TARGETS);
    let [off, kept, open] = [10, 20, 150].map(|x| level.place("Door", at(x, 0)));
    level.place("Wall", at(5, 0));
    let other = level.spawn();
    level.change(off, TargetChange::Disable(TargetPart::Whole, Some(level.hero)));
    level.change(kept, TargetChange::Allow(vec![other]));
    assert_eq!(look(&mut level, at(0, 0), at(1, 0), Some(off)), Some(open));

    let mut gaze = Gaze::new(level.hero, at(0, 0), at(1, 0));
    let candidates = [off, kept];
    gaze.candidates = Some(&candidates);
    assert_eq!(level.world.interactions().focus(&gaze), None);
}

#[test]
fn what_is_being_held_keeps_it() {
    let mut level = Level::new(TARGETS);
    let (lever, door) = (level.place("Lever", at(100, 0)), level.place("Door", at(-50, 0)));
    level.run(Request::Interact(level.hero, level.press(lever, "Pull")));
    assert_eq!(look(&mut level, at(0, 0), at(-1, 0), None), Some(lever));
    level.run(Request::StopInteraction(level.hero, Stop::Release));
    assert_eq!(look(&mut level, at(0, 0), at(-1, 0), Some(lever)), Some(door));
}

#[test]
fn it_is_judged_from_where_the_player_stands_in_all_three_directions() {
    let mut level = Level::new(TARGETS);
    let places =
        [Point::new(0, 900, 1_000), Point::new(0, 1_000, 900), Point::new(0, 1_000, 1_100)];
    let [south, below, above] = places.map(|it| level.place("Door", it));
    let from = Point::new(0, 1_000, 1_000);
    for (facing, wanted) in [([0, -1, 0], south), ([0, 0, -1], below), ([0, 0, 1], above)] {
        let facing = Point::new(facing[0], facing[1], facing[2]);
        assert_eq!(look(&mut level, from, facing, None), Some(wanted));
    }
    level.run(Act::new(Action::Damage(100.into(), None), level.hero));
    assert_eq!(look(&mut level, from, Point::new(0, 0, 1), None), None, "the dead have none");
}

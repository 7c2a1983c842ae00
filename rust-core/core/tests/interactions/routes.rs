//! Several characters at one target.

use tribunal_core::*;

use crate::level::{Level, at, seconds};

const TARGETS: &str = r#"
[targets.Winch.commands]
Crank = { taps = 2, route = { quorum = 2, progress = "each" } }
Heave = { hold = "10s", route = { quorum = 1, max = 1, progress = "each", on_release = "stay" } }
Pull = { hold = "10s", lock = "none", route = { quorum = 1, on_release = "stay" } }
Oil = { taps = 2, lock = "none", cost = { Mana = 1 }, failure_text = { busy = "Wait", cannot_afford = "No oil" } }
Pump = { taps = 3, lock = "none", route = { quorum = 2 } }
Kick = { on_complete = [{ damage = 1 }] }
"#;

fn with_winch() -> (Level, Target, [Entity; 3]) {
    let mut level = Level::new(TARGETS);
    let mut place = PlaceTarget::new(level.id("Winch"), at(0, 0));
    (place.host, place.save_id) = (77, "winch".into());
    let winch = level.run(place).made().unwrap();
    let crew = [level.hero, level.spawn(), level.spawn()];
    (level, winch, crew)
}

fn press(level: &mut Level, entity: Entity, winch: Target, command: &str) {
    level.run(Request::Interact(entity, level.press(winch, command)));
}

fn latest(level: &Level, entity: Entity) -> (f64, Option<Ending>) {
    let info = level.world.interactions().latest(entity).unwrap();
    (info.progress.to_f64(), info.ending)
}

#[test]
fn each_taps_a_bar_of_its_own_and_one_who_is_done_need_not_tap_on() {
    let (mut level, winch, [first, second, _]) = with_winch();
    for entity in [first, second, second] {
        press(&mut level, entity, winch, "Crank");
    }
    assert_eq!([first, second].map(|it| latest(&level, it)), [(0.5, None), (1.0, None)]);
    level.sync(seconds(2));
    let after = [first, second].map(|it| latest(&level, it));
    assert_eq!(after, [(0.0, Some(Ending::Failed)), (1.0, None)]);
    for _ in 0..2 {
        press(&mut level, first, winch, "Crank");
    }
    assert_eq!(latest(&level, second), (1.0, Some(Ending::Completed)));
}

#[test]
fn a_route_remembers_only_as_many_leavers_as_it_has_places() {
    let (mut level, winch, [first, second, _]) = with_winch();
    for entity in [first, second] {
        press(&mut level, entity, winch, "Heave");
        level.sync(seconds(2));
        level.run(Request::StopInteraction(entity, Stop::Release));
    }
    let taken_up = [second, first].map(|entity| {
        press(&mut level, entity, winch, "Heave");
        let (progress, _) = latest(&level, entity);
        level.run(Request::StopInteraction(entity, Stop::Release));
        progress
    });
    assert_eq!(taken_up, [0.2, 0.0]);
}

#[test]
fn kept_progress_locks_nothing_belongs_to_its_command_and_does_not_outlast_a_load() {
    let (mut level, winch, [first, second, third]) = with_winch();
    let save = level.world.export_interactions();
    press(&mut level, first, winch, "Heave");
    level.sync(seconds(2));
    level.run(Request::StopInteraction(first, Stop::Release));
    press(&mut level, third, winch, "Kick");
    press(&mut level, second, winch, "Pull");
    level.sync(seconds(1));
    level.world.import_interactions(&save).unwrap();
    level.sync(seconds(1));
    assert_eq!(latest(&level, second), (0.2, None));
    level.run(Request::StopInteraction(second, Stop::Release));
    press(&mut level, first, winch, "Heave");
    assert_eq!(latest(&level, first), (0.0, None));
}

#[test]
fn only_the_one_who_is_late_times_out() {
    let (mut level, winch, [first, second, _]) = with_winch();
    press(&mut level, first, winch, "Pull");
    press(&mut level, second, winch, "Oil");
    level.sync(seconds(5));
    let after = [first, second].map(|it| latest(&level, it));
    assert_eq!(after, [(0.5, None), (0.0, Some(Ending::Failed))]);
}

#[test]
fn one_whose_upkeep_eats_the_price_fails() {
    let mut level = Level::new(
        "targets.Well.commands.Wish = { hold = '5s', cost = { Mana = 60 } }
         abilities.Glow = { duration = 'held', upkeep = { Mana = 10 } }",
    );
    let (well, hero, glow) = (level.place("Well", at(0, 0)), level.hero, level.id("Glow"));
    level.run(Act::new(Action::Grant(glow, None), hero));
    level.run(Activate::new(hero, glow));
    press(&mut level, hero, well, "Wish");
    level.sync(seconds(6));
    assert_eq!(level.world.interactions().latest(hero).unwrap().reason, Some(Reason::CannotAfford));
}

#[test]
fn a_commands_actions_name_the_targets_actor_as_their_causer() {
    let (mut level, winch, [hero, ..]) = with_winch();
    press(&mut level, hero, winch, "Kick");
    let causer = std::iter::from_fn(|| level.world.poll_event()).find_map(|it| match it.kind {
        EventKind::Damaged(hit) => Some(hit.cause.causer),
        _ => None,
    });
    assert_eq!(causer, Some(77));
}

#[test]
fn a_line_has_the_failure_text_of_its_own_refusal() {
    let (mut level, winch, [hero, ..]) = with_winch();
    level.run(Act::new(Action::Drain(level.id("Mana"), 100.into()), hero));
    level.sync(Time::ZERO);
    assert_eq!(level.prompt(winch, 0, 9).lines[3].failure_text, "No oil");
}

#[test]
fn taps_count_only_with_a_quorum_and_two_routes_do_not_mix() {
    let (mut level, winch, [first, second, third]) = with_winch();
    press(&mut level, third, winch, "Pull");
    for entity in [first, first, first, second] {
        press(&mut level, entity, winch, "Pump");
    }
    assert_eq!([first, third].map(|it| latest(&level, it)), [(0.3333, None), (0.0, None)]);
}

#[test]
fn a_lost_client_leaves_a_route_that_server_code_began() {
    let (mut level, winch, [hero, other, _]) = with_winch();
    press(&mut level, other, winch, "Pump");
    level.sync(Time::ZERO);
    let pump = level.press(level.local(winch), "Pump");
    level.client.intend(level.local(hero), &Intent::Interact(pump)).unwrap();
    level.sync(Time::ZERO);
    level.world.disconnect(level.link).unwrap();
    assert_eq!([hero, other].map(|it| latest(&level, it).1), [Some(Ending::Failed), None]);
}

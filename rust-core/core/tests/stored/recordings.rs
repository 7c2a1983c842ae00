//! Recordings.

use tribunal_core::*;

use crate::fight::{self, Fight, aftermath};
use crate::game::*;
use crate::{crowd, tree};

/// A world that is recorded from its start, with `change` made to what it keeps, and its rat.
fn recorded(change: impl FnOnce(&mut Keep)) -> (World, Entity) {
    let mut world = world("archetypes.Rat.values = { MaxHealth = 1000, Health = 'max' }");
    let mut keep = Keep::default();
    change(&mut keep);
    world.start_recording(keep);
    let rat = world.spawn("Rat");
    (world, rat)
}

/// Plays to the end, and gives every event and every difference.
pub fn play(player: &mut Player<'_>) -> (Vec<Event>, Vec<String>) {
    let (mut events, mut differences) = (Vec::new(), Vec::new());
    while let Some(step) = player.step().unwrap() {
        events.extend(step.events);
        differences.extend(step.difference.map(|it| format!("{}: {it}", player.world().now())));
    }
    (events, differences)
}

#[track_caller]
fn replay(file: &[u8]) -> Player<'_> {
    let mut player = Player::open(file).unwrap();
    assert_eq!(play(&mut player).1, [""; 0]);
    player
}

#[test]
fn a_replay_gives_every_event_and_ends_in_the_same_world() {
    let mut fight = Fight::recorded();
    fight.wait(3_000);
    let file = fight.world.recording().unwrap();
    let mut player = Player::open(&file).unwrap();
    let (events, differences) = play(&mut player);
    assert_eq!((differences, player.finish()), (vec![], Finish::Whole));
    assert_eq!(events, std::iter::from_fn(|| fight.world.poll_event()).collect::<Vec<_>>());
    assert_eq!(player.name(fight.ogre.into()), Some("ogre"));
    assert_eq!(aftermath(&mut player.world().clone()), aftermath(&mut fight.world));
}

#[test]
fn a_recording_may_start_mid_fight_and_span_restores_and_reloads() {
    let mut world = Fight::new().world;
    assert_eq!(world.recording(), None);
    world.start_recording(Keep::default());
    let snapshot = world.snapshot();
    world.wait(1_500);
    world.restore(&snapshot).unwrap();
    world.wait(300);
    world.reload(Rules::parse(&fight::RULES.replace("Burning", "Scalded")).unwrap()).unwrap();
    world.apply(world.entities()[0], "Scalded");
    aftermath(&mut world);
    assert!(
        replay(&world.recording().unwrap()).world().rules().find::<EffectId>("Scalded").is_some()
    );
    world.stop_recording();
    assert_eq!(world.recording(), None);
}

#[test]
fn refused_requests_and_unknown_ids_replay_as_refused() {
    let foreign: DamageTypeId = Rules::parse(fight::RULES).unwrap().find("Fire").unwrap();
    let (mut world, rat) = recorded(|_| {});
    let refusal = world.execute(&Act::new(Action::Damage(1.into(), Some(foreign)), rat).into());
    assert_eq!(refusal.unwrap_err().reason, Reason::UnknownId);
    assert_eq!(replay(&world.recording().unwrap()).world().value(rat, "Health"), 1_000.0);
}

fn short_recording() -> Vec<u8> {
    let (mut world, rat) = recorded(|_| {});
    world.name_in_recording(rat, "rat");
    for _ in 0..2 {
        world.act(rat, Action::Damage(10.into(), None));
        world.wait(600);
    }
    world.recording().unwrap()
}

#[test]
fn any_changed_byte_is_refused() {
    let file = short_recording();
    for (place, flip) in (0..file.len()).flat_map(|place| [1, 0x80, 0xff].map(|it| (place, it))) {
        let mut changed = file.clone();
        changed[place] ^= flip;
        // A last byte that has become 0 is what a power cut leaves.
        let is_torn = changed[place..] == [0];
        let finish = Player::open(&changed).ok().map(|player| player.finish());
        assert_eq!(finish, is_torn.then_some(Finish::CutShort), "byte {place}");
    }
    assert!(Player::open(&[&file[..], &[0]].concat()).is_err());
}

#[test]
fn a_file_cut_anywhere_plays_to_its_last_whole_entry() {
    let file = short_recording();
    let mut reached = Vec::new();
    for length in 8..file.len() {
        if let Err(error) = Player::open(&file[..length]) {
            assert_eq!((error, reached.len()), (StoredError::CutShort, 0));
            continue;
        }
        let player = replay(&file[..length]);
        assert_eq!(player.finish(), Finish::CutShort);
        let world = player.world();
        reached.push((world.now(), world.entities().first().map(|it| world.value(*it, "Health"))));
    }
    reached.dedup();
    let health = [None, Some(1_000.0), Some(990.0), Some(980.0)];
    assert_eq!(reached, [0, 0, 600, 1_200].map(ms).into_iter().zip(health).collect::<Vec<_>>());
}

/// A power cut leaves a file with its length, and zeros where its last blocks were not written.
#[test]
fn a_tail_of_zeros_from_anywhere_plays_as_a_cut_there_does() {
    let file = short_recording();
    let play =
        |file: &[u8]| Player::open(file).map(|mut player| (play(&mut player), player.finish()));
    for written in 8..file.len() {
        for zeros in [1, 4, 5, 12, 13, 14, file.len() - written, 4_096] {
            let torn = [&file[..written], &vec![0; zeros]].concat();
            // Some of the zeros may be those that belong there.
            let intact = torn.iter().zip(&file).take_while(|(a, b)| a == b).count();
            if intact < file.len() {
                assert_eq!(play(&torn), play(&file[..intact]), "{zeros} zeros at {written}");
            }
        }
    }
}

#[test]
fn zeros_hide_no_damage_before_them_and_no_entries_after_them() {
    let file = short_recording();
    let mut changed = [&file[..file.len() - 20], &[0; 64]].concat();
    changed[file.len() - 200] ^= 1;
    assert_eq!(Player::open(&changed).err(), Some(StoredError::Damaged));
    let mut holed = file.clone();
    holed[file.len() - 200..file.len() - 100].fill(0);
    assert_eq!(Player::open(&holed).err(), Some(StoredError::Damaged));
}

/// The differences in a fight's replay by a library that behaves as if its rules were edited so.
fn differences_under(old: &str, new: &str) -> Vec<String> {
    let mut fight = Fight::recorded();
    fight.wait(3_000);
    let edited = World::new(Rules::parse(&fight::RULES.replace(old, new)).unwrap(), 0).snapshot();
    let file = tree::with_rules_of(&fight.world.recording().unwrap(), &edited);
    play(&mut Player::open(&file).unwrap()).1
}

#[test]
fn a_replay_names_the_first_moment_that_differs() {
    assert_eq!(differences_under("Nothing", "Nothing"), [""; 0]);
    assert_eq!(
        differences_under(r#"period = "300ms""#, r#"period = "250ms""#)[0],
        "400ms: its events are not those that were recorded"
    );
    assert_eq!(
        differences_under("Stamina = 20", "Stamina = 21")[0],
        "1.05s: the state is not as recorded, in the resources of hero"
    );
    assert_eq!(
        differences_under(r#"from = "50ms", to = "700ms""#, r#"from = "650ms", to = "700ms""#)[0],
        "150ms: it was recorded as succeeding with an amount of 0, and replays as being refused \
         as window_closed"
    );
}

#[test]
fn the_last_stretch_is_kept_with_its_names_and_the_rest_forgotten() {
    let (mut world, rat) = recorded(|keep| keep.time = ms(8_000));
    world.name_in_recording(rat, "rat");
    for second in 1..=60 {
        world.act(rat, Action::Damage(1.into(), None));
        world.wait(1_000);
        world.story();
        let file = world.recording().unwrap();
        let kept = world.now() - Player::open(&file).unwrap().world().now();
        assert!((ms(second * 1_000).min(ms(8_000))..=ms(11_000)).contains(&kept), "{kept}");
        assert_eq!(replay(&file).name(rat.into()), Some("rat"));
    }
}

#[test]
fn a_busy_world_stays_within_its_bytes() {
    let (mut world, rat) = recorded(|keep| keep.bytes = 100_000);
    let at = |n: i32| Point::new(n * 613 % 997, n * 389 % 991, 0);
    (0..50_000).for_each(|n| _ = world.ask(Request::Move(rat, at(n))));
    let file = world.recording().unwrap();
    assert!((80_000..100_000).contains(&file.len()), "{}", file.len());
    assert_eq!(replay(&file).world().entity(rat).unwrap().position(), Some(at(49_999)));
}

#[test]
fn what_is_forgotten_may_hold_clients_restores_and_reloads() {
    let (mut fight, mut keep) = (Fight::new(), Keep::default());
    keep.time = ms(1_000);
    fight.world.start_recording(keep);
    let snapshot = fight.world.snapshot();
    for frame in 0..100 {
        match frame {
            30 => fight.world.restore(&snapshot).unwrap(),
            60 => {
                let renamed = Rules::parse(&fight::RULES.replace("Burning", "Scalded")).unwrap();
                fight.world.reload(renamed).unwrap();
            }
            ..30 => fight.wait(50),
            _ => fight.world.wait(50),
        }
        if frame % 9 == 0 {
            let file = fight.world.recording().unwrap();
            assert_eq!(replay(&file).world().now(), fight.world.now());
        }
    }
    fight.world.story();
    let file = fight.world.recording().unwrap();
    let kept = fight.world.now() - Player::open(&file).unwrap().world().now();
    assert!((ms(1_000)..=ms(1_250)).contains(&kept), "{kept}");
    assert_eq!(aftermath(&mut replay(&file).world().clone()), aftermath(&mut fight.world));
}

#[test]
fn a_check_names_the_one_character_of_a_crowd_that_differs() {
    let file = crowd::recorded().recording().unwrap();
    assert_eq!(Player::open(&file).unwrap().world().now(), ms(1_900));
    let first_under = |old: &str, new: &str| {
        let rules = Rules::parse(&crowd::rules_text().replace(old, new)).unwrap();
        let edited = tree::with_rules_of(&file, &World::new(rules, 0).snapshot());
        play(&mut Player::open(&edited).unwrap()).1.into_iter().next()
    };
    assert_eq!(first_under("Nothing", "Nothing"), None);
    for (old, new, what) in [
        ("value = 5", "value = 6", "2.6s: the attributes of mage"),
        ("Warded", "Shielded", "2.6s: the tags of mage"),
        ("9s", "8s", "2.6s: the effects of mage"),
        ("4s", "3s", "2.6s: the abilities of mage"),
        ("5s", "6s", "3s: the payloads in flight"),
    ] {
        let wanted = what.replace(": ", ": the state is not as recorded, in ");
        assert_eq!(first_under(old, new), Some(wanted));
    }
}

#[test]
fn a_frames_positions_do_and_replay_what_a_move_for_each_would() {
    let mut world = Fight::new().world;
    let gone = world.spawn("Ogre");
    world.ask(Request::Despawn(gone));
    world.story();
    let (mut one_by_one, mut moved) = (world.clone(), world.entities());
    moved.insert(1, gone);
    let frame: Vec<_> = (0..).zip(moved).map(|(n, it)| (it, Point::new(9_000 * n, 1, 2))).collect();
    world.start_recording(Keep::default());
    assert_eq!(world.set_positions(&frame), 1);
    let moves: Vec<_> = frame.iter().map(|(entity, to)| Request::Move(*entity, *to)).collect();
    moves.iter().for_each(|request| _ = one_by_one.execute(request));
    assert_eq!(world.snapshot(), one_by_one.snapshot());

    let file = world.recording().unwrap();
    let mut player = Player::open(&file).unwrap();
    let steps = std::iter::from_fn(|| player.step().unwrap()).map(|it| (it.call, it.difference));
    assert!(steps.eq(moves.into_iter().map(|request| (Call::Execute(request), None))));
    assert!(!world.story().is_empty(), "a move should have broken something off");
}

#[test]
fn a_file_that_is_appended_to_keeps_everything() {
    let (mut world, rat) = recorded(|keep| keep.time = ms(1_000));
    let mut file = Vec::new();
    for _ in 0..20 {
        world.act(rat, Action::Damage(1.into(), None));
        world.wait(500);
        file.extend(world.poll_recording().unwrap());
    }
    assert_eq!(Player::open(&file).unwrap().world().now(), Time::ZERO);
    assert_eq!(replay(&file).world().value(rat, "Health"), 980.0);
}

#[test]
fn a_stream_that_nobody_takes_is_given_up() {
    let (mut world, _) = recorded(|keep| keep.bytes = 0);
    world.poll_recording().unwrap();
    (0..10_000).for_each(|_| world.wait(1));
    assert_eq!(world.poll_recording(), None);
    assert_eq!(replay(&world.recording().unwrap()).world().now(), ms(10_000));
}

#[test]
fn under_changed_rules_inputs_follow_things_to_their_new_handles() {
    let mut fight = Fight::recorded();
    fight.wait(3_000);
    let late = fight.world.spawn("Ogre");
    fight.world.name_in_recording(late, "latecomer");
    let burning = fight.world.apply(late, "Burning").made().unwrap();
    fight.world.ask(Request::RemoveInstance(burning));
    let file = fight.world.recording().unwrap();

    // Each passive takes a serial, so the slot that is reused gives another handle.
    let changed =
        fight::RULES.replace("[archetypes.Ogre]", "[archetypes.Ogre]\neffects = ['Braced']");
    let mut player = Player::open(&file).unwrap();
    player.change_rules(Rules::parse(&changed).unwrap()).unwrap();
    while let Some(step) = player.step().unwrap() {
        assert!(step.outcome.is_ok(), "{step:?}");
    }
    let world = player.world();
    let named = world.entities().into_iter().find(|it| player.label((*it).into()) == "latecomer");
    let partner = named.unwrap();
    assert_ne!(partner, late);
    assert_eq!([world.stacks(partner, "Braced"), world.stacks(partner, "Burning")], [1, 0]);
    assert_eq!(world.value(fight.hero, "Stamina"), fight.world.value(fight.hero, "Stamina"));
}

#[test]
fn a_crowd_that_came_in_one_frame_is_forgotten_over_many() {
    let (mut world, _) = recorded(|keep| keep.time = Time::from_millis(4_000));
    for number in 1..1_000 {
        let rat = world.spawn("Rat");
        world.name_in_recording(rat, &format!("rat {number}"));
    }
    world.advance_to(Time::from_millis(3_950));
    let forgotten = Vec::from_iter((79..=101).map(|frame| {
        world.advance_to(Time::from_millis(50 * frame));
        Player::open(&world.recording().unwrap()).unwrap().world().entities().len()
    }));
    assert_eq!((forgotten[0], forgotten[22]), (0, 1_000));
    assert!(forgotten.windows(2).all(|pair| pair[1] - pair[0] <= 60), "{forgotten:?}");
}

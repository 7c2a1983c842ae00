//! Far past a limit comes a clear refusal, within a cap on memory and time.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use tribunal_core::limits::*;
use tribunal_core::*;

use crate::{drain, id, make, spawn, world};

/// It tells a hang from a slow machine, and is no measure of speed. Each case takes seconds at most.
const PATIENCE: Duration = Duration::from_secs(300);

/// Fails if the job ever holds more than `most_mib` of the heap, or does not end.
#[track_caller]
fn capped(most_mib: u64, job: impl FnOnce() + Send + 'static) {
    let (done, finished) = channel();
    std::thread::spawn(move || done.send(allocation_counter::measure(job).bytes_max));
    match finished.recv_timeout(PATIENCE) {
        Ok(peak) => assert!(peak <= most_mib << 20, "it took {} MiB", peak >> 20),
        Err(RecvTimeoutError::Timeout) => panic!("it does not end"),
        Err(RecvTimeoutError::Disconnected) => panic!("it failed"),
    }
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

#[track_caller]
fn do_not_load(text: &str, cause: &str) {
    let errors = Rules::parse(&format!("resources.Health = {{ max = 1, vital = true }}\n{text}"))
        .unwrap_err();
    let shown = errors.to_string();
    assert!(shown.contains(cause), "{}", &shown[..shown.len().min(1_000)]);
    assert!(shown.len() < 200_000, "the message has {} bytes", shown.len());
}

fn limit(most: usize) -> Refusal {
    Reason::Limit.with(Detail::Limit(most as u32))
}

#[test]
fn a_huge_file_is_refused_unread() {
    let huge = vec![b'#'; 100 << 20];
    capped(1, move || {
        let mut sources = RuleSources::new();
        sources.add_rules("huge.toml", &huge);
        assert!(Rules::load(&sources).unwrap_err().to_string().contains("larger than 32 MiB"));
    });
}

#[test]
fn deep_long_and_multiplying_rules_are_refused() {
    capped(128, || {
        do_not_load(&format!("tags = {}", "[".repeat(200_000)), "nests more than 64");
        do_not_load(&format!("damage_scale = '{}'", "1+".repeat(200_000)), "at most 1000");
        do_not_load(&format!("effects.{} = {{}}", "E".repeat(200_000)), "256");
        let heirs = lines(3_000, |n| format!("effects.E{n}.extends = 'Big'"));
        let tags = lines(3_000, |n| format!("'T{n}',"));
        do_not_load(&format!("{heirs}effects.Big.tags = [{tags}]"), "too large");
    });
}

#[test]
fn too_many_definitions_are_refused() {
    capped(256, || do_not_load(&lines(70_000, |n| format!("damage.D{n} = {{}}")), "65535"));
}

#[test]
fn a_full_world_refuses_another_character_until_one_goes() {
    capped(256, || {
        let mut world = world("");
        let last = (0..MAX_ENTITIES).map(|_| spawn(&mut world, "Unit")).last().unwrap();
        let another = Spawn::new(id(&world, "Unit"));
        assert_eq!(world.execute(&another.clone().into()), Err(limit(MAX_ENTITIES as usize)));
        world.execute(&Request::Despawn(last)).unwrap();
        world.advance_to(Time::MILLISECOND);
        make::<Entity>(&mut world, another);
    });
}

#[test]
fn too_many_clients_are_refused() {
    capped(2, || {
        let mut world = world("");
        let hello = Replica::new(world.rules().clone()).hello();
        let admitted = (0..100_000).filter(|_| world.connect(&hello).is_ok()).count();
        assert_eq!(admitted, MAX_CONNECTIONS as usize);
        assert_eq!(world.connect(&hello), Err(NetError::Limit));
    });
}

#[test]
fn a_flood_of_requests_fills_the_queue_and_no_more() {
    capped(32, || {
        let mut world = world("");
        let request = Request::SetTeam(spawn(&mut world, "Unit"), 1);
        let taken = (0..1_000_000).filter(|_| world.enqueue(request.clone()).is_ok()).count();
        assert_eq!((taken, world.enqueue(request)), (MAX_QUEUED, Err(limit(MAX_QUEUED))));
    });
}

#[test]
fn a_flood_of_intents_is_held_to_the_rate() {
    capped(2, || {
        let mut world = world("[abilities.Poke]");
        let (hero, poke) = (spawn(&mut world, "Unit"), id::<AbilityId>(&world, "Poke"));
        world.execute(&Act::new(Action::Grant(poke, None), hero).into()).unwrap();
        let mut client = Replica::new(world.rules().clone());
        let link = world.connect(&client.hello()).unwrap();
        world.control(link, Some(hero)).unwrap();
        let (mut ran, mut limited) = (0, 0);
        // A thousand presses in each of two seconds.
        for frame in 1..=200 {
            while let Some(update) = world.poll_update() {
                client.apply(update.bytes).unwrap();
            }
            for _ in 0..10 {
                let press = Intent::Activate(poke.into(), Aim::None);
                client.intend(client.controlled().unwrap(), &press).unwrap();
                world.receive_intent(link, client.poll_intent().unwrap()).unwrap();
            }
            world.advance_to(Time::from_millis(10 * frame));
            drain(&mut client);
            while let Some(event) = world.poll_event() {
                match event.kind {
                    EventKind::Activated { .. } => ran += 1,
                    EventKind::IntentRefused { refusal, .. } => {
                        limited += u32::from(refusal.reason == Reason::RateLimited);
                    }
                    _ => {}
                }
            }
        }
        let allowed = INTENT_BURST + 2 * INTENTS_PER_SECOND;
        assert!((allowed - 2..=allowed).contains(&ran), "{ran}");
        assert_eq!(ran + limited, 2_000);
    });
}

/// A world in which `count` cues play every millisecond.
fn fluttering(count: usize) -> World {
    let ticks = "{ cue = 'Cue.Tick' },".repeat(count);
    let effect = "[effects.Flutter]\nduration = 'infinite'\nperiod = '1ms'";
    let mut world = world(&format!("{effect}\non_tick = [{ticks}]"));
    let hero = spawn(&mut world, "Unit");
    world.execute(&Act::new(Action::Apply(id(&world, "Flutter")), hero).into()).unwrap();
    drain(&mut world);
    world
}

#[test]
fn a_huge_wait_on_a_one_millisecond_period_stops_short() {
    capped(1, || {
        let reached = fluttering(0).advance_to(Time::NEVER);
        assert_eq!(reached, Time::from_millis(MAX_TIMERS_PER_ADVANCE.into()));
    });
}

#[test]
fn heavy_ticks_stop_it_sooner_and_events_that_do_not_fit_are_counted() {
    capped(192, || {
        let mut world = fluttering(512);
        let ticks = MAX_ACTIONS_PER_ADVANCE / 512;
        assert_eq!(world.advance_to(Time::NEVER), Time::from_millis(ticks));
        let last = std::iter::from_fn(|| world.poll_event()).nth(MAX_EVENTS).unwrap();
        let dropped = MAX_ACTIONS_PER_ADVANCE - MAX_EVENTS as u64;
        assert_eq!(last.kind, EventKind::Warning(Warning::EventsDropped(dropped)));

        world.advance_to(Time::from_millis(ticks + 1));
        assert_eq!(drain(&mut world), 512, "it goes on where it stopped");

        world.advance_to(Time::NEVER);
        let beyond = world.poll_events().skip(MAX_EVENTS).map(|event| event.kind);
        assert_eq!(Vec::from_iter(beyond), [last.kind]);
    });
}

#[test]
fn a_file_that_claims_a_huge_length_takes_no_room() {
    capped(1, || {
        let mut file = world("").snapshot();
        file[16..24].copy_from_slice(&(1_u64 << 40).to_le_bytes());
        assert_eq!(World::from_snapshot(&file).err(), Some(StoredError::CutShort));
    });
}

//! Ten times the job takes about ten times the memory and the work. Work is counted in allocations,
//! bytes and events, which are the same in every run.

use tribunal_core::*;
use tribunal_workloads::{Battle, RULES, Workload, many_definitions};

use crate::{drain, id, make, spawn, world};

/// Tables double when they are full, so a measure can be up to twice what is in use.
const MOST_GROWTH: u64 = 20;
const MOST_GROWTH_OF_COUNTS: u64 = 12;

/// Does a job at its usual size and at ten times that. The job gives how much it has produced.
#[track_caller]
fn grows_in_step(what: &str, usual: usize, job: impl Fn(usize) -> usize) {
    let [small, large] = [usual, 10 * usual].map(|size| {
        let mut produced = 0;
        let heap = allocation_counter::measure(|| produced = job(size) as u64);
        [produced, heap.count_total, heap.bytes_total, heap.bytes_max]
    });
    let measures = [
        ("output", MOST_GROWTH_OF_COUNTS),
        ("allocations", MOST_GROWTH_OF_COUNTS),
        ("bytes allocated", MOST_GROWTH),
        ("peak bytes", MOST_GROWTH),
    ];
    for (place, (measure, most)) in measures.into_iter().enumerate() {
        let (small, large) = (small[place], large[place]);
        println!("{what}, {measure}: {small} -> {large} ({:.1}x)", large as f64 / small as f64);
        assert!(small > 0 && large <= most * small, "{what}, {measure}: {small} -> {large}");
    }
}

#[test]
fn loading_grows_with_the_definitions() {
    grows_in_step("loading", 200, |count| {
        Rules::parse(&many_definitions(count)).unwrap().ids::<EffectId>().len()
    });
}

#[test]
fn importing_grows_with_the_rows() {
    grows_in_step("importing", 1_000, |count| {
        let rows: String = (0..count).map(|row| format!("R{row},{row},\"(A=1,B=2)\"\n")).collect();
        let read = |row| format!("[attributes.A{row}]\ndefault = \"table('T/R{row}', 'Value')\"\n");
        let reads: String = (0..count).step_by(20).map(read).collect();
        let mut sources = RuleSources::new();
        sources.add_rules("rules.toml", format!("imports.T = 't.csv'\n{RULES}"));
        sources.add_rules("reads.toml", reads);
        sources.add_import("t.csv", format!("Name,Value,Cost\n{rows}"));
        Rules::load(&sources).unwrap().ids::<AttributeId>().len()
    });
}

#[test]
fn a_battle_and_its_snapshot_grow_with_the_fighters() {
    grows_in_step("battle", 100, |count| {
        let mut battle = Battle::new(count);
        (0..3).for_each(|_| _ = battle.round());
        let snapshot = battle.world().snapshot();
        battle.world().restore(&snapshot).unwrap();
        snapshot.len()
    });
}

#[test]
fn a_client_grows_with_what_it_sees() {
    grows_in_step("client", 200, |count| {
        let mut world = world("");
        let mut client = Replica::new(world.rules().clone());
        for _ in 0..count {
            let unit = spawn(&mut world, "Unit");
            world.execute(&Act::new(Action::Apply(id(&world, "Poison")), unit).into()).unwrap();
        }
        let second = |second: u64| {
            world.advance_to(Time::from_millis(1_000 * second));
            while let Some(update) = world.poll_update() {
                client.apply(update.bytes).unwrap();
            }
            drain(&mut world) + drain(&mut client)
        };
        (0..3).map(second).sum()
    });
}

#[test]
fn a_volley_grows_with_its_payloads() {
    grows_in_step("volley", 100, |count| {
        let mut world = world("[payloads.Arrow]\nmax_hits = 1\ndo = [{ damage = 1 }]");
        let (arrow, foe) = (id(&world, "Arrow"), spawn(&mut world, "Unit"));
        let archers: Vec<_> = (0..count).map(|_| spawn(&mut world, "Unit")).collect();
        for archer in &archers {
            make::<Payload>(
                &mut world,
                Act::new(Action::Launch(arrow, Aim::None), foe).by(*archer),
            );
        }
        for archer in archers {
            world.execute(&Hit::new(Weapon::Launched(archer, arrow), foe).into()).unwrap();
        }
        drain(&mut world)
    });
}

#[test]
fn a_recording_grows_with_the_match() {
    grows_in_step("recording", 10, |seconds| {
        let mut battle = Battle::new(4);
        battle.world().start_recording(Keep::default());
        (0..seconds).for_each(|_| _ = battle.round());
        let file = battle.world().recording().unwrap();
        let mut player = Player::open(&file).unwrap();
        while player.step().unwrap().is_some() {}
        file.len()
    });
}

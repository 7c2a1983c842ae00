//! Times Tribunal, its peers and the floors in one run. `cargo xtask bench` starts it, with the path
//! of the shared library, and presents the JSON that it prints.

mod abi;
mod abi_floor;
mod floors;
mod peers;
mod timing;

use serde_json::{Value, json};
use timing::{Contender, once, race};
use tribunal_core::{Keep, Rules};
use tribunal_workloads::{Battle, Buff, Cast, Damage, STEPS, Stepping, Workload, many_definitions};

const UNITS: usize = 10_000;
const ROUNDS: u32 = 100;
const BATTLE_ROUNDS: u32 = 10;

fn entry(name: &'static str, workload: impl Workload + 'static) -> Contender {
    (name, Box::new(workload))
}

fn main() {
    let library = std::env::args_os().nth(1).expect("the path of the shared library");
    let mut recorded = Battle::new(UNITS);
    recorded.world().start_recording(Keep::default());
    let figures = json!({
        "damage": race(ROUNDS, vec![
            entry("tribunal", Damage::new(UNITS)),
            entry("tribunal, C ABI", abi::Damage::new(&library, UNITS)),
            entry("floor of the C ABI", abi_floor::Damage::new(UNITS)),
            entry("tribunal, cast", Cast::new(UNITS)),
            entry("bevy_gauge", peers::Gauge::damage(UNITS)),
            entry("floor", floors::Array::new(UNITS)),
        ]),
        "buff": race(ROUNDS, vec![
            entry("tribunal", Buff::new(UNITS)),
            entry("bevy_alchemy", peers::AlchemyBuff::new(UNITS, false)),
            entry("bevy_alchemy, by command", peers::AlchemyBuff::new(UNITS, true)),
            entry("bevy_gauge, no timer", peers::Gauge::buff(UNITS)),
            entry("game_stat, no timer", peers::StatBuff::new(UNITS)),
        ]),
        "ticking": race(ROUNDS, vec![
            entry("tribunal", Stepping::new(UNITS, true)),
            entry("bevy_alchemy", peers::AlchemyStepping::new(UNITS, true)),
            entry("floor", floors::Wheel::new(UNITS, true)),
        ]),
        "idle": race(ROUNDS, vec![
            entry("tribunal", Stepping::new(UNITS, false)),
            entry("tribunal, 100,000", Stepping::new(10 * UNITS, false)),
            entry("bevy_alchemy", peers::AlchemyStepping::new(UNITS, false)),
            entry("floor", floors::Wheel::new(UNITS, false)),
        ]),
        "battle": race(BATTLE_ROUNDS, vec![
            entry("tribunal", Battle::new(UNITS)),
            entry("tribunal, recording", recorded),
            entry("tribunal, 100,000", Battle::new(10 * UNITS)),
        ]),
        "rare": rare_costs(),
    });
    println!("{figures}");
}

/// Each is the least of three tries, since the machine's own pauses fall on other steps each time.
fn rare_costs() -> Value {
    let steps = (20 * STEPS) as usize;
    let (mut step_ns, mut massacre_ns, mut load_ns) = (vec![f64::MAX; steps], f64::MAX, f64::MAX);
    let text = many_definitions(5_000);
    for _ in 0..3 {
        let mut battle = Battle::new(UNITS);
        for least in &mut step_ns {
            *least = least.min(once(|| battle.step()));
        }
        battle.check();
        let mut fresh = Battle::new(UNITS);
        fresh.round();
        massacre_ns = massacre_ns.min(once(|| fresh.massacre()));
        load_ns = load_ns.min(once(|| assert!(Rules::parse(&text).is_ok())));
    }
    // The first step sends every entity's first view, which is no part of a battle.
    let worst_ns = step_ns[1..].iter().copied().fold(0.0, f64::max);
    json!({
        "worst step of battle": worst_ns,
        "step in which 10,000 die": massacre_ns,
        "loading 5,000 effects and 5,000 abilities": load_ns,
    })
}

//! Memory and allocations. They are counts, the same in every run, so tests can hold them.

use tribunal_core::Entity;

use crate::{Battle, Buff, Cast, Damage, Stepping, Workload};

/// The heap that a world of `count` ticking units holds, for each of them. That includes spare
/// capacity, the rules and the timer queue, but not the host's own list of handles.
pub fn bytes_per_entity(count: usize) -> u64 {
    let mut kept: Option<Stepping> = None;
    let used = allocation_counter::measure(|| {
        let ticking = kept.insert(Stepping::new(count, true));
        for _ in 0..3 {
            ticking.round();
        }
    });
    (used.bytes_current as u64).div_ceil(count as u64) - size_of::<Entity>() as u64
}

/// The allocations in ten rounds of each workload, once its buffers have grown.
pub fn allocations(count: usize) -> [(&'static str, u64); 6] {
    [
        ("damage", steady(Damage::new(count), 10)),
        ("buff", steady(Buff::new(count), 10)),
        ("ticking", steady(Stepping::new(count, true), 10)),
        ("idle", steady(Stepping::new(count, false), 10)),
        ("cast", steady(Cast::new(count), 10)),
        ("battle", steady(Battle::new(count), 120)),
    ]
}

fn steady(mut workload: impl Workload, warm_up_rounds: u32) -> u64 {
    let mut play = |rounds: u32| (0..rounds).map(|_| workload.round()).sum::<u64>();
    play(warm_up_rounds);
    let made = allocation_counter::measure(|| assert!(play(10) > 0)).count_total;
    workload.check();
    made
}

//! Memory and allocations. They are counts, the same in every run, so tests can hold them.

use tribunal_core::{Entity, Keep, Peer, Replica, Rules};

use crate::studio::{HERTZ, Studio};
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

/// What each of `mobs` more mobs adds to the heap of the studio's server, and of a replica that sees
/// them all, after two seconds of play.
pub fn bytes_per_mob(rules: &Rules, mobs: usize) -> [u64; 2] {
    let [fewer, more] = [mobs, 2 * mobs].map(|mobs| {
        let mut kept = None;
        let both = allocation_counter::measure(|| {
            let (studio, replica) =
                kept.insert((Studio::new(rules, mobs), Replica::new(rules.clone())));
            for _ in 0..2 * HERTZ {
                studio.step_for(|view| _ = replica.apply(view).expect("a view"));
                while replica.poll_event().is_some() {}
            }
            assert!(replica.entities().len() > mobs);
        });
        let (_studio, replica) = kept.expect("both");
        let freed = allocation_counter::measure(|| drop(replica));
        [both.bytes_current + freed.bytes_current, -freed.bytes_current]
    });
    let hosts = [size_of::<Entity>() as u64, 0];
    [0, 1].map(|peer| ((more[peer] - fewer[peer]) as u64).div_ceil(mobs as u64) - hosts[peer])
}

/// How quickly the file of a recording grows.
pub fn recording_bytes_per_second(mut studio: Studio, seconds: u64) -> u64 {
    studio.world().start_recording(Keep::default());
    let mut length_after = |seconds: u64| {
        (0..seconds).for_each(|_| _ = studio.round());
        studio.world().recording().expect("a recording").len() as u64
    };
    let before = length_after(1);
    (length_after(seconds) - before) / seconds
}

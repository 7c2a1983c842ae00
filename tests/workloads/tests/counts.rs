//! Holds the counts that the manual's page on speed states.

use std::sync::LazyLock;

use tribunal_core::{Keep, Rules};
use tribunal_workloads::studio::{HEROES, HERTZ, MOBS, Size, Studio};
use tribunal_workloads::{Workload, counts};

static LARGE: LazyLock<Rules> = LazyLock::new(|| Size::LARGE.rules());

#[test]
fn a_ticking_entity_takes_at_most_700_bytes() {
    let bytes = counts::bytes_per_entity(10_000);
    assert!((100..=700).contains(&bytes), "{bytes}");
}

#[test]
fn no_workload_allocates_in_its_steady_state() {
    for (workload, count) in counts::allocations(240) {
        assert_eq!(count, 0, "{workload}");
    }
}

#[test]
fn a_mob_takes_at_most_1000_bytes_under_large_rules() {
    let [server, replica] = counts::bytes_per_mob(&LARGE, MOBS);
    assert!([server, replica].iter().all(|it| (100..=1_000).contains(it)), "{server}, {replica}");
}

#[test]
fn a_studios_snapshot_takes_at_most_6_mb() {
    let mut studio = Studio::new(&LARGE, MOBS);
    studio.round();
    let bytes = studio.world().snapshot().len();
    assert!(bytes <= 6_000_000, "{bytes}");
}

#[test]
fn five_minutes_of_a_studios_match_fit_the_default_recording() {
    let room = Keep::default().bytes as u64 * 7 / 8;
    let bytes = counts::recording_bytes_per_second(Studio::new(&LARGE, MOBS), 2);
    assert!((10_000..=room / 300).contains(&bytes), "{bytes}");
}

#[test]
fn a_position_takes_at_most_4_bytes_of_a_recording() {
    let new = || Studio::new(&Size::SMALL.rules(), MOBS);
    let [still, moving] =
        [new(), new().moving()].map(|it| counts::recording_bytes_per_second(it, 2));
    let positions = HERTZ * (HEROES + MOBS) as u64;
    assert!((positions..=4 * positions).contains(&(moving - still)), "{still}, {moving}");
}

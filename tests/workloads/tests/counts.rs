//! Holds the counts that the manual's page on speed states.

use tribunal_workloads::counts;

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

//! A short run of every target, with no instrumentation.

use tribunal_fuzz::TARGETS;
use xxhash_rust::xxh3::xxh3_64;

const MUTATIONS: usize = 40;

/// A seed with one byte changed, or with a few more.
fn mutated(seed: &[u8], round: usize) -> Vec<u8> {
    let random = xxh3_64(&round.to_le_bytes());
    let mut bytes = seed.to_vec();
    match bytes.get_mut(random as usize % seed.len().max(8)) {
        Some(byte) if round.is_multiple_of(2) => *byte ^= 1 << (random >> 61),
        _ => bytes.extend(&random.to_le_bytes()[..4]),
    }
    bytes
}

#[test]
fn every_seed_is_accepted_and_so_are_some_of_its_mutations() {
    for target in &TARGETS {
        let seeds = (target.seeds)();
        for (number, seed) in seeds.iter().enumerate() {
            assert!((target.run)(seed), "seed {number} of {}", target.name);
        }
        let rounds = seeds.iter().cycle().take(MUTATIONS).enumerate();
        let accepted = rounds.filter(|(round, seed)| (target.run)(&mutated(seed, *round))).count();
        assert!(accepted > 0, "no mutation gets past the first check of {}", target.name);
    }
}

//! Plays seeds, and reports those that fail and how often each path was reached.

use std::ops::Range;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use clap::Parser;
use tribunal_simulator::{Coverage, Observation, simulate};

/// Plays random matches under random rules and faults, and checks the contracts after every call.
#[derive(Parser)]
#[command(bin_name = "cargo xtask simulate")]
struct Args {
    /// How many seeds to play
    #[arg(long, default_value_t = 200)]
    seeds: u64,

    /// The first of them
    #[arg(long, default_value_t = 0)]
    from: u64,

    /// Play this seed alone, and print its rules, calls and events
    #[arg(long, conflicts_with_all = ["seeds", "from"])]
    seed: Option<u64>,
}

#[derive(Default)]
struct Totals {
    coverage: Coverage,
    failed: u64,
}

impl Totals {
    fn play(&mut self, seed: u64, watch: &mut dyn FnMut(&mut Observation)) {
        if let Err(fault) = simulate(seed, &mut self.coverage, watch) {
            self.failed += 1;
            println!("seed {seed} failed: {fault}\n  cargo xtask simulate --seed {seed}");
        }
    }
}

fn play_on_every_core(seeds: Range<u64>) -> Totals {
    let next = AtomicU64::new(seeds.start);
    let work = || {
        let mut totals = Totals::default();
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for seed in taken.take_while(|seed| seeds.contains(seed)) {
            totals.play(seed, &mut |_| {});
        }
        totals
    };
    thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        let mut all = Totals::default();
        for worker in workers {
            let part = worker.join().expect("a seed's panic is caught");
            all.coverage.add(&part.coverage);
            all.failed += part.failed;
        }
        all
    })
}

fn main() -> ExitCode {
    let args = Args::parse();
    let (played, failed) = match args.seed {
        Some(seed) => {
            let mut totals = Totals::default();
            totals.play(seed, &mut |seen| print!("{seen}"));
            (1, totals.failed)
        }
        None => {
            let seeds = args.from..args.from.saturating_add(args.seeds);
            let totals = play_on_every_core(seeds.clone());
            print!("{}", totals.coverage);
            (seeds.end - seeds.start, totals.failed)
        }
    };
    println!("{} passed, {failed} failed", played - failed);
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

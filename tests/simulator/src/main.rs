//! Plays seeds, and reports those that fail and how often each path was reached.

use std::ops::Range;
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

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

/// A usual match takes a fifth of a second.
const PATIENCE: Duration = Duration::from_secs(300);

/// Ends the program, naming the seed, unless what this gives is dropped in time.
fn guard_against_hang(seed: u64) -> mpsc::Sender<()> {
    let (playing, ended) = mpsc::channel();
    thread::spawn(move || {
        if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            println!("seed {seed} does not end\n  cargo xtask simulate --seed {seed}");
            std::process::exit(1);
        }
    });
    playing
}

fn fails(seed: u64, coverage: &mut Coverage, watch: &mut dyn FnMut(&mut Observation)) -> bool {
    let Err(fault) = simulate(seed, coverage, watch) else { return false };
    println!("seed {seed} failed: {fault}\n  cargo xtask simulate --seed {seed}");
    true
}

/// Adds what the seeds reach to `coverage`, and gives how many failed.
fn play_on_every_core(seeds: Range<u64>, coverage: &mut Coverage) -> u64 {
    let left = Mutex::new(seeds);
    let work = || {
        let mut reached = Coverage::default();
        let taken = std::iter::from_fn(|| left.lock().ok()?.next());
        let guarded = taken.map(|seed| (seed, guard_against_hang(seed)));
        let failed = guarded.filter(|(seed, _)| fails(*seed, &mut reached, &mut |_| {})).count();
        (reached, failed as u64)
    };
    thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        let parts = workers.into_iter().map(|it| it.join().expect("a seed's panic is caught"));
        parts.inspect(|(reached, _)| coverage.add(reached)).map(|(_, failed)| failed).sum()
    })
}

fn main() -> ExitCode {
    let args = Args::parse();
    let mut coverage = Coverage::default();
    let (played, failed) = match args.seed {
        Some(seed) => (1, fails(seed, &mut coverage, &mut |seen| print!("{seen}")).into()),
        None => {
            let seeds = args.from..args.from.saturating_add(args.seeds);
            let failed = play_on_every_core(seeds.clone(), &mut coverage);
            print!("{coverage}");
            (seeds.end - seeds.start, failed)
        }
    };
    println!("{} passed, {failed} failed", played - failed);
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

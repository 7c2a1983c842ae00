//! `tribunal balance`.

mod condition;
mod fight;
mod output;
mod plan;
mod results;
mod tally;

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use std::{fs, panic, thread};

use fight::Fight;
pub use output::Format;
use plan::{MAX_SEEDS, Plan};
use tally::Tally;
use tribunal_core::{Rules, one_line};
use tribunal_scenario::command::{Console, Status};
use tribunal_scenario::files;

use crate::overwrite;

const MAX_FIGHTS: u64 = 10_000_000;
const MAX_JOBS: usize = 1_024;

/// Fights archetypes against each other over many seeds, and gives win rates, times to kill and
/// damage by ability
#[derive(clap::Args)]
pub struct Balance {
    /// A balance file; or rules, to fight all their archetypes in pairs
    path: PathBuf,

    /// Fights for each matchup [default: as the file says, or 200]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SEEDS)))]
    seeds: Option<u32>,

    /// Threads to use. No result depends on it [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// [default: by the extension of OUT, or else table]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// Write the results to this file instead of printing them
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Also write each matchup's first fight into this folder, for `report` and `explain`
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
}

impl Balance {
    /// Runs the command. The error is a wrong call.
    pub fn run(&self, console: &mut Console) -> Result<Status, String> {
        let mut plan = match Plan::load(&self.path)? {
            Ok(plan) => plan,
            Err(errors) => {
                console.diagnostics(&errors);
                return Ok(Status::Failed);
            }
        };
        if let Some(output) = &self.output {
            let sources = plan.rules.sources().parts().map(|(_, name, _)| Path::new(name));
            overwrite::refuse(output, sources.chain([self.path.as_path()]))?;
        }
        for note in complete(&mut plan, self.seeds)? {
            writeln!(io::stderr(), "{note}").ok();
        }
        let tallies = match fight_all(&plan, self.jobs, io::stderr().is_terminal()) {
            Ok(tallies) => tallies,
            Err(why) => {
                console.line(one_line(format!("FAIL  {why}")));
                return Ok(Status::Failed);
            }
        };
        let recordings = self.record.as_ref().map(|folder| record(&plan, folder)).transpose()?;

        let format =
            self.format.or(self.output.as_deref().map(Format::of)).unwrap_or(Format::Table);
        let title = self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy();
        let text = format.render(&title, &results::of(&plan, tallies));
        match &self.output {
            Some(path) => files::write_atomically(path, text.as_bytes())?,
            None => console.line(text.trim_end()),
        }
        // Printed CSV or HTML must be all that is printed.
        if self.output.is_some() || format == Format::Table {
            for path in recordings.iter().flatten().chain(&self.output) {
                console.line(one_line(format!("wrote {}", path.display())));
            }
        }
        Ok(Status::Fine)
    }
}

/// The results under `rules`, of the balance file with this name and content, which may be empty.
pub fn study(
    rules: Rules,
    (name, file): (&str, &[u8]),
    seeds: Option<u32>,
    format: Format,
) -> Result<String, String> {
    let mut plan = if file.is_empty() {
        Plan::in_pairs(rules).map_err(|why| format!("the rules have {why}"))?
    } else {
        Plan::read(Path::new(name), file, Some(rules)).map_err(|errors| errors.render(false))?
    };
    complete(&mut plan, seeds)?;
    Ok(format.render(name, &results::of(&plan, fight_all(&plan, None, false)?)))
}

/// Sets the seeds, and each parameter that the plan lacks. Gives a note for each of those.
fn complete(plan: &mut Plan, seeds: Option<u32>) -> Result<Vec<String>, String> {
    plan.seeds = seeds.unwrap_or(plan.seeds);
    if plan.fights() > MAX_FIGHTS {
        return Err(format!("that is {} fights, and the most is {MAX_FIGHTS}", plan.fights()));
    }
    let missing = plan.missing_params();
    missing.iter().for_each(|param| plan.params.set(*param, 0));
    let note = |param| format!("note: `params` has no {}, so it is 0", plan.rules.name(param));
    Ok(missing.into_iter().map(note).collect())
}

/// Each matchup's tally. A fight depends on its matchup and seed alone, and tallies add up the same
/// in any order, so it does not matter which thread takes which.
fn fight_all(
    plan: &Plan,
    jobs: Option<NonZeroUsize>,
    shows_bar: bool,
) -> Result<Vec<Tally>, String> {
    let jobs = jobs.or(thread::available_parallelism().ok()).map_or(1, usize::from).min(MAX_JOBS);
    let (next, seeds) = (AtomicU64::new(0), u64::from(plan.seeds));
    let blank = || plan.matchups.iter().map(|_| Tally::default()).collect::<Vec<_>>();
    let work = || {
        let mut tallies = blank();
        while let number = next.fetch_add(1, Ordering::Relaxed)
            && number < plan.fights()
        {
            let (place, seed) = ((number / seeds) as usize, number % seeds);
            match Fight::new(plan, &plan.matchups[place], seed, false).and_then(Fight::play) {
                Ok((tally, _)) => tallies[place].add(tally),
                Err(why) => {
                    next.store(plan.fights(), Ordering::Relaxed);
                    return Err((number, format!("{}, seed {seed}: {why}", plan.title(place))));
                }
            }
        }
        Ok(tallies)
    };
    let outcomes: Vec<_> = thread::scope(|scope| {
        // A thread that the system refuses only leaves more for the others.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let workers: Vec<_> = (0..jobs).map_while(spawn).collect();
        let is_done = || workers.iter().all(|worker| worker.is_finished());
        if shows_bar {
            show_progress(plan.fights(), || (!is_done()).then(|| next.load(Ordering::Relaxed)));
        }
        let joined =
            workers.into_iter().map(|it| it.join().unwrap_or_else(|why| panic::resume_unwind(why)));
        joined.chain(std::iter::once_with(work)).collect()
    });
    if let Some((_, why)) = outcomes.iter().filter_map(|outcome| outcome.as_ref().err()).min() {
        return Err(why.clone());
    }
    let mut totals = blank();
    for tallies in outcomes.into_iter().flatten() {
        totals.iter_mut().zip(tallies).for_each(|(total, tally)| total.add(tally));
    }
    Ok(totals)
}

/// Draws a bar until `begun` gives `None`.
fn show_progress(total: u64, begun: impl Fn() -> Option<u64>) {
    const WIDTH: usize = 30;
    let mut length = 0;
    while let Some(begun) = begun().map(|begun| begun.min(total)) {
        let filled = "#".repeat((begun * WIDTH as u64 / total) as usize);
        let line = format!("[{filled:-<WIDTH$}] {begun} of {total} fights");
        length = line.len();
        write!(io::stderr(), "\r{line}").ok();
        thread::sleep(Duration::from_millis(50));
    }
    write!(io::stderr(), "\r{:length$}\r", "").ok();
}

fn record(plan: &Plan, folder: &Path) -> Result<Vec<PathBuf>, String> {
    let cannot = |error| format!("cannot write `{}`: {error}", folder.display());
    fs::create_dir_all(folder).map_err(cannot)?;
    let mut paths = Vec::new();
    for (place, matchup) in plan.matchups.iter().enumerate() {
        let (_, world) = Fight::new(plan, matchup, 0, true)?.play()?;
        let title = plan.title(place).to_lowercase();
        let words = title.split(|letter: char| !letter.is_ascii_alphanumeric());
        let slug: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let path = folder.join(format!("{}-{:.60}.recording", place + 1, slug.join("-")));
        files::write_atomically(&path, &world.recording().unwrap_or_default())?;
        paths.push(path);
    }
    Ok(paths)
}

//! The runs that may catch a mutant: each test, scenario and seed by itself.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{Read, Seek};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};

use super::build::Built;
use crate::workspace;

const NETWORK: &str = "--clients 2 --latency 150ms --loss 10% --snapshot-every-step";

pub struct Trial {
    command: Vec<OsString>,
    folder: PathBuf,
}

/// What a trial does with no mutant on.
pub struct Baseline {
    pub took: Duration,
    /// The mutants that would make a difference to it.
    pub meets: BTreeSet<usize>,
}

pub fn tests(built: &Built) -> Result<Vec<Trial>> {
    let mut all = Vec::new();
    for program in &built.tests {
        let list = String::from_utf8(Command::new(program).arg("--list").output()?.stdout)?;
        all.extend(list.lines().filter_map(|line| line.strip_suffix(": test")).map(|name| Trial {
            command: vec![program.into(), "--exact".into(), name.into()],
            folder: built.tree.join("rust-core/core"),
        }));
    }
    Ok(all)
}

/// Each scenario below `folders`, plain and then with clients and snapshots.
pub fn scenarios(built: &Built, folders: &[PathBuf]) -> Result<Vec<Trial>> {
    let has_steps = regex::bytes::Regex::new(r"(?m)^(steps *=|\[\[steps)")?;
    let mut all = Vec::new();
    for folder in folders {
        for file in workspace::files_under(folder, &[])? {
            if workspace::has_extension(&file, &["toml"]) && has_steps.is_match(&fs::read(&file)?) {
                let run = [built.programs.join("tribunal").into(), "run".into(), file.into()];
                all.extend(["", NETWORK].map(|flags| {
                    Trial {
                        command: run
                            .iter()
                            .cloned()
                            .chain(flags.split_whitespace().map(Into::into))
                            .collect(),
                        folder: workspace::root(),
                    }
                }));
            }
        }
    }
    Ok(all)
}

pub fn seeds(built: &Built, count: u32) -> Vec<Trial> {
    let program = built.programs.join("simulate");
    let seed = |seed| Trial {
        command: vec![program.clone().into(), "--seeds=1".into(), format!("--from={seed}").into()],
        folder: built.tree.clone(),
    };
    (0..count).map(seed).collect()
}

impl Trial {
    pub fn baseline(&self) -> Result<Baseline> {
        let (met, started) = (tempfile::NamedTempFile::new()?, Instant::now());
        let failure = self.fails("TRIBUNAL_MUTANTS_MET", met.path().into(), Duration::MAX)?;
        ensure!(failure.is_none(), "{:?} fails with no mutant on", self.command);
        let meets = fs::read_to_string(met)?.lines().map(str::parse).collect::<Result<_, _>>()?;
        Ok(Baseline { took: started.elapsed(), meets })
    }

    /// Those of `mutants` that make it fail or hang by themselves, each with what it printed.
    ///
    /// They are tried all at once, and then by halves. So one that another hides is missed, but none
    /// counts as caught wrongly.
    pub fn catches(&self, mutants: &[usize], baseline: &Baseline) -> Result<Vec<(usize, String)>> {
        let list: Vec<String> = mutants.iter().map(usize::to_string).collect();
        let grace = Duration::from_millis(if mutants.len() == 1 { 3_000 } else { 300 });
        let fails =
            || self.fails("TRIBUNAL_MUTANTS", list.join(",").into(), 4 * baseline.took + grace);
        Ok(match mutants {
            [] => Vec::new(),
            [only] => Vec::from_iter(fails()?.map(|printed| (*only, printed))),
            _ if fails()?.is_none() => Vec::new(),
            _ => {
                let (left, right) = mutants.split_at(mutants.len() / 2);
                [self.catches(left, baseline)?, self.catches(right, baseline)?].concat()
            }
        })
    }

    fn fails(&self, variable: &str, value: OsString, patience: Duration) -> Result<Option<String>> {
        let (mut output, started) = (tempfile::tempfile()?, Instant::now());
        let mut child = Command::new(&self.command[0])
            .args(&self.command[1..])
            .current_dir(&self.folder)
            .env(variable, value)
            .env("RUST_BACKTRACE", "0")
            .env("PROPTEST_RNG_SEED", "1")
            .env("PROPTEST_MAX_SHRINK_ITERS", "0")
            .env("PROPTEST_DISABLE_FAILURE_PERSISTENCE", "1")
            .stdout(output.try_clone()?)
            .stderr(Stdio::null())
            .spawn()
            .with_context(|| format!("cannot start {:?}", self.command[0]))?;
        while child.try_wait()?.is_none() {
            if started.elapsed() > patience {
                child.kill()?;
            }
            thread::sleep(Duration::from_micros(500));
        }
        let mut printed = Vec::new();
        output.rewind()?;
        output.take(1 << 16).read_to_end(&mut printed)?;
        Ok((!child.wait()?.success()).then(|| String::from_utf8_lossy(&printed).into_owned()))
    }
}

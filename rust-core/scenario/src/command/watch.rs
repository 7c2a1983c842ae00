//! `--watch`: waits for a file that the scenarios are made from to change.
//!
//! It looks at times and sizes a few times a second. That needs no service of the system's, and
//! works on network drives and with editors that save by renaming.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use crate::{Scenario, files};

const INTERVAL: Duration = Duration::from_millis(150);

type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

/// The files as they were before a run.
pub struct Watch<'a> {
    /// As on the command line, and searched each time for new scenarios.
    paths: &'a [PathBuf],
    /// The rule files, rule folders and imports that the scenarios name.
    inputs: BTreeSet<PathBuf>,
    stamps: Stamps,
}

impl<'a> Watch<'a> {
    pub fn new(paths: &'a [PathBuf]) -> Self {
        let scenarios =
            paths.iter().flat_map(|path| files::find_scenarios(path).unwrap_or_default());
        let inputs = scenarios.flat_map(|path| Scenario::inputs(&path)).collect();
        let mut watch = Self { paths, inputs, stamps: Vec::new() };
        watch.stamps = watch.look();
        watch
    }

    fn look(&self) -> Stamps {
        let found = self.paths.iter().map(|path| files::toml_files(path, usize::MAX));
        let named = self.inputs.iter().map(|path| files::toml_files(path, 1));
        let stamp = |path: PathBuf| {
            let facts = fs::metadata(&path).ok();
            (path, facts.and_then(|facts| Some((facts.modified().ok()?, facts.len()))))
        };
        found.chain(named).flatten().flatten().map(stamp).collect()
    }

    /// Returns once something has changed and then come to rest, so that no half-saved file is read.
    pub fn wait(self) {
        let mut last = self.stamps.clone();
        loop {
            thread::sleep(INTERVAL);
            let now = self.look();
            if now == last && now != self.stamps {
                return;
            }
            last = now;
        }
    }
}

//! Plays the scenarios that a save may have changed.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use tribunal_scenario::{InProcess, Options, Scenario, files};

use super::Finding;
use crate::project::{Disk, Editor, Project, Reach};
use crate::server::Event;
use crate::text::Text;
use crate::threads;

/// How long one scenario may play.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Played {
    pub path: PathBuf,
    /// As it was played.
    pub text: Text,
    pub failures: Vec<Finding>,
}

/// Each save starts a run of its own, and stops the one before.
#[derive(Default)]
pub struct Player {
    latest_run: Arc<AtomicU64>,
    /// The files that were saved since a run last came to its end, the latest first.
    saved: Vec<PathBuf>,
}

impl Player {
    pub fn saved(&mut self, path: PathBuf, disk: Arc<Disk>, editor: Editor, events: Sender<Event>) {
        self.saved.retain(|earlier| *earlier != path);
        self.saved.insert(0, path);
        let number = self.latest_run.fetch_add(1, Ordering::Relaxed) + 1;
        let (run, saved) = (Run { number, latest: self.latest_run.clone() }, self.saved.clone());
        threads::spawn(move || {
            let project = disk.survey(&editor, Reach::Wide);
            let mut scenarios = Vec::new();
            for path in &saved {
                let mut more = project.scenarios_of(path);
                more.retain(|it| !scenarios.contains(it));
                more.sort_by_key(|it| (it != path, !editor.open.contains_key(it)));
                scenarios.extend(more);
            }
            for path in scenarios.into_iter().take_while(|_| !run.is_overtaken()) {
                let played = run.play(&project, path);
                events.send(Event::Played(number, played)).ok();
            }
            events.send(Event::AllPlayed(number)).ok();
        });
    }

    pub fn is_latest(&self, run: u64) -> bool {
        self.latest_run.load(Ordering::Relaxed) == run
    }

    pub fn finish(&mut self, run: u64) {
        if self.is_latest(run) {
            self.saved.clear();
        }
    }
}

#[derive(Clone)]
struct Run {
    number: u64,
    latest: Arc<AtomicU64>,
}

impl Run {
    fn is_overtaken(&self) -> bool {
        self.latest.load(Ordering::Relaxed) != self.number
    }

    fn play(&self, project: &Project, path: PathBuf) -> Played {
        let diagnostics = files::with_unsaved(project.unsaved(), || match Scenario::load(&path) {
            Ok(scenario) => {
                let failures = scenario.play(&mut self.host(), &Options::default()).failures;
                failures.into_iter().map(|failure| failure.diagnostic).collect()
            }
            // The checker tells of an open file's errors, and keeps them up to date.
            Err(_) if project.editor.open.contains_key(&path) => Vec::new(),
            Err(errors) => errors.iter().cloned().collect(),
        });
        let findings = diagnostics.iter().map(|diagnostic| Finding::new(project, diagnostic));
        let failures = findings.filter(|finding| finding.path == path).collect();
        Played { text: project.documents[&path].text.clone(), path, failures }
    }

    fn host(&self) -> InProcess {
        let (run, start) = (self.clone(), Instant::now());
        InProcess::until(move || {
            (run.is_overtaken() || start.elapsed() > PATIENCE).then(|| {
                let seconds = PATIENCE.as_secs();
                format!(
                    "this was stopped after {seconds} seconds; `tribunal run` plays it to the end"
                )
            })
        })
    }
}

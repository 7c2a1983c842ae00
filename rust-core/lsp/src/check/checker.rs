//! The thread that loads the open files whenever one changes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use tribunal_rules::syntax::{Field, Purpose};
use tribunal_rules::{SourceText, nearest};

use super::{Finding, Level, load};
use crate::document::Document;
use crate::features::hover::Constants;
use crate::meaning::TOP_LEVELS;
use crate::project::{Disk, Editor, Reach, Scope, Site, Table};
use crate::server::Event;
use crate::threads::{self, survives};

/// How long typing must pause before a load starts.
const PAUSE: Duration = Duration::from_millis(40);

pub struct Job {
    /// Counts the editor's changes.
    pub revision: u64,
    pub editor: Editor,
    pub reach: Reach,
    /// What the user is working on, which is checked first.
    pub first: Option<PathBuf>,
}

#[derive(Default)]
pub struct Outcome {
    pub findings: Vec<Finding>,
    pub constants: Constants,
}

/// What an outcome was worked out from, by path.
#[derive(Default)]
struct Inputs(BTreeMap<PathBuf, Arc<Document>>, BTreeMap<PathBuf, Arc<Table>>);

pub fn start(disk: Arc<Disk>, events: Sender<Event>) -> Sender<Job> {
    let (sender, jobs) = mpsc::channel();
    threads::spawn(move || {
        let mut checker = Checker { disk, events, jobs, known: Vec::new() };
        let mut next = None;
        while let Some(job) = next.or_else(|| checker.jobs.recv().ok()) {
            let job = checker.latest(job);
            next = checker.run(&job);
        }
    });
    sender
}

struct Checker {
    disk: Arc<Disk>,
    events: Sender<Event>,
    jobs: Receiver<Job>,
    known: Vec<(Inputs, Arc<Outcome>)>,
}

impl Checker {
    fn latest(&self, mut job: Job) -> Job {
        while let Ok(next) = self.jobs.recv_timeout(PAUSE) {
            job = Job { reach: job.reach.max(next.reach), ..next };
        }
        job
    }

    /// Gives the job that cut this one short, if any.
    fn run(&mut self, job: &Job) -> Option<Job> {
        let project = Arc::new(survives(|| self.disk.survey(&job.editor, job.reach))?);
        // A scenario may read files that no survey follows, such as snapshots.
        self.known
            .retain(|(inputs, _)| job.reach == Reach::Near && inputs.are_in(&project.documents));
        self.events.send(Event::Surveyed(job.revision, project.clone())).ok();

        let mut open: Vec<_> =
            job.editor.open.keys().filter(|it| project.documents.contains_key(*it)).collect();
        open.sort_by_key(|path| Some(*path) != job.first.as_ref());
        for path in open {
            if let Ok(newer) = self.jobs.try_recv() {
                return Some(newer);
            }
            let outcome = survives(|| self.outcome(&project.scope(path))).unwrap_or_default();
            self.events.send(Event::Checked(job.revision, path.clone(), outcome)).ok();
        }
        None
    }

    fn outcome(&mut self, scope: &Scope<'_>) -> Arc<Outcome> {
        if is_foreign(scope.document) {
            return Arc::default();
        }
        let inputs = Inputs(
            scope.documents().map(|(path, it)| (path.to_owned(), it.clone())).collect(),
            scope.tables().map(|(_, path, it)| (path.to_owned(), it.clone())).collect(),
        );
        let is_same = |known: &Inputs| same(&known.0, &inputs.0) && same(&known.1, &inputs.1);
        if let Some((_, outcome)) = self.known.iter().find(|(known, _)| is_same(known)) {
            return outcome.clone();
        }
        let outcome = Arc::new(check(scope));
        self.known.push((inputs, outcome.clone()));
        outcome
    }
}

impl Inputs {
    fn are_in(&self, documents: &BTreeMap<PathBuf, Arc<Document>>) -> bool {
        self.0.iter().all(|(path, own)| documents.get(path).is_some_and(|it| Arc::ptr_eq(own, it)))
    }
}

fn same<T>(one: &BTreeMap<PathBuf, Arc<T>>, other: &BTreeMap<PathBuf, Arc<T>>) -> bool {
    one.values().map(Arc::as_ptr).eq(other.values().map(Arc::as_ptr))
}

fn check(scope: &Scope<'_>) -> Outcome {
    let loaded = load(scope, scope.project.unsaved());
    let constants = loaded.as_ref().map(|(rules, _)| rules.tables().meta.constants.clone());
    let diagnostics = loaded.as_ref().map_or_else(|errors| errors, |(_, warnings)| warnings);
    let mut findings: Vec<_> =
        diagnostics.iter().map(|it| Finding::new(scope.project, it)).collect();
    if scope.document.purpose != Purpose::Rules {
        findings.extend(note_of_broken_rules(scope, &findings));
    }
    Outcome { findings, constants: constants.unwrap_or_default() }
}

/// Without this, a scenario whose rules are broken would look fine, though it was not checked.
fn note_of_broken_rules(scope: &Scope<'_>, findings: &[Finding]) -> Option<Finding> {
    let error = findings.iter().find(|it| it.level == Level::Error && it.path != scope.path)?;
    let link =
        Site::all(scope.path, scope.document, true).find(|it| it.mention.key.name == "rules");
    let (file, line) = (error.path.file_name()?.display(), error.range.start.line + 1);
    Some(Finding {
        path: scope.path.to_owned(),
        range: link.map(|site| site.range()).unwrap_or_default(),
        level: Level::Information,
        message: format!("its rules do not load, so its names are not checked: see {file}:{line}"),
        help: None,
    })
}

/// Whether it is another program's file, as Cargo.toml is: sound TOML with none of our keys, and
/// with some that are not even close.
fn is_foreign(document: &Document) -> bool {
    let ours = || TOP_LEVELS.iter().flat_map(|shape| shape.names());
    let keys = || document.top_level().map(|(_, entry)| entry);
    keys().all(|entry| !ours().any(|key| entry.is(key)))
        && keys().any(|entry| nearest(&entry.key.text, ours()).is_none())
        && Field::parse(SourceText::new("", &*document.text.all)).0.is_some()
}

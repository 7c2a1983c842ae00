//! The diagnostics that the editor shows, and what it must be told when they change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Finding;
use super::checker::Outcome;

#[derive(Default)]
pub struct Published {
    /// By open file, with the revision that it was checked at.
    checked: BTreeMap<PathBuf, (u64, Arc<Outcome>)>,
    /// By scenario.
    failures: BTreeMap<PathBuf, Vec<Finding>>,
    shown: BTreeMap<PathBuf, BTreeSet<Finding>>,
    /// The files that have changed since they were checked.
    edited: BTreeSet<PathBuf>,
    /// The files whose diagnostics are sent even if they are the same, as an answer.
    owed: BTreeSet<PathBuf>,
}

impl Published {
    pub fn opened(&mut self, path: &Path) {
        self.edited.insert(path.to_owned());
    }

    pub fn edited(&mut self, path: &Path) {
        self.failures.remove(path);
        self.edited.insert(path.to_owned());
    }

    pub fn closed(&mut self, path: &Path) {
        self.failures.remove(path);
        self.checked.remove(path);
        self.edited.remove(path);
        self.owed.insert(path.to_owned());
    }

    /// The file is no longer what was played.
    pub fn changed_on_disk(&mut self, path: &Path) {
        self.failures.remove(path);
    }

    pub fn checked(&mut self, path: PathBuf, revision: u64, outcome: Arc<Outcome>) {
        self.owed.extend(self.edited.take(&path));
        self.checked.insert(path, (revision, outcome));
    }

    pub fn played(&mut self, path: PathBuf, failures: Vec<Finding>) {
        if self.checked.contains_key(&path) {
            self.owed.insert(path.clone());
        }
        self.failures.insert(path, failures);
    }

    /// What was found when an open file was checked, unless that or another has changed since.
    pub fn outcome(&self, path: &Path, revision: u64) -> Option<&Outcome> {
        self.checked.get(path).filter(|it| it.0 == revision).map(|(_, outcome)| &**outcome)
    }

    /// An open file's findings, unless it has been edited since.
    pub fn findings(&self, path: &Path) -> impl Iterator<Item = &Finding> {
        self.shown.get(path).filter(|_| !self.edited.contains(path)).into_iter().flatten()
    }

    /// The files whose diagnostics must be sent, with those.
    pub fn news(&mut self) -> Vec<(PathBuf, BTreeSet<Finding>)> {
        let mut now = BTreeMap::<PathBuf, BTreeSet<Finding>>::new();
        // An open file shows what its own check found, and any other what all checks found in it.
        let checked = self.checked.iter().flat_map(|(origin, (_, outcome))| {
            let counts = |it: &&Finding| it.path == *origin || !self.checked.contains_key(&it.path);
            outcome.findings.iter().filter(counts)
        });
        for finding in checked.chain(self.failures.values().flatten()) {
            now.entry(finding.path.clone()).or_default().insert(finding.clone());
        }
        let paths: BTreeSet<_> =
            now.keys().chain(self.shown.keys()).chain(&self.owed).cloned().collect();
        let mut news = Vec::new();
        for path in paths.into_iter().filter(|path| !self.edited.contains(path)) {
            let findings = now.remove(&path).unwrap_or_default();
            let before = self.shown.remove(&path).unwrap_or_default();
            if self.owed.remove(&path) || findings != before {
                news.push((path.clone(), findings.clone()));
            }
            self.shown.extend((!findings.is_empty()).then_some((path, findings)));
        }
        news
    }
}

//! An editor's unsaved text, which stands in for the files on disk.
//!
//! Steps read files from deep within a load, so [`with_unsaved`] sets the text aside for as long as
//! its job runs, rather than have every reader pass it on.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// Texts by their [`normal`] paths.
pub type Unsaved = BTreeMap<PathBuf, Arc<str>>;

thread_local! {
    static UNSAVED: RefCell<Unsaved> = const { RefCell::new(BTreeMap::new()) };
}

/// Puts the outer texts back, even after a panic.
struct Outer(Unsaved);

impl Drop for Outer {
    fn drop(&mut self) {
        UNSAVED.set(std::mem::take(&mut self.0));
    }
}

/// Runs `job`, in which this thread finds and reads `unsaved` as if it had been saved.
pub fn with_unsaved<T>(unsaved: Unsaved, job: impl FnOnce() -> T) -> T {
    let _outer = Outer(UNSAVED.replace(unsaved));
    job()
}

/// The absolute `path` with no `.` or `..` in it, and on Windows in the letter case of the disk.
pub fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = normal.pop(),
            _ => normal.push(part),
        }
    }
    let real = cfg!(windows).then(|| normal.canonicalize().ok()).flatten();
    real.map_or_else(|| normal.clone(), |real| in_the_case_of(&normal, &real))
}

/// Only the case is taken from `real`, since an editor knows a linked folder by the link's name.
fn in_the_case_of(path: &Path, real: &Path) -> PathBuf {
    let mut parts: Vec<_> = path.iter().collect();
    let pairs = parts.iter_mut().rev().zip(real.iter().rev());
    pairs.filter(|(own, real)| own.eq_ignore_ascii_case(real)).for_each(|(own, real)| *own = real);
    parts.into_iter().collect()
}

/// `path`, spelt so that it needs no folder which only an unsaved file is in.
pub(crate) fn reachable(path: PathBuf) -> PathBuf {
    if UNSAVED.with_borrow(Unsaved::is_empty) { path } else { normal(&path) }
}

pub(crate) fn text(path: &Path) -> Option<Arc<str>> {
    UNSAVED.with_borrow(|unsaved| {
        (!unsaved.is_empty()).then(|| unsaved.get(&normal(path)).cloned())?
    })
}

/// The paths from `folder` to the files down to `depth` below it that are not on disk.
pub(crate) fn new_below(folder: &Path, depth: usize) -> Vec<PathBuf> {
    if UNSAVED.with_borrow(Unsaved::is_empty) {
        return Vec::new();
    }
    let folder = normal(folder);
    UNSAVED.with_borrow(|unsaved| {
        let new = unsaved.keys().filter(|path| !path.exists());
        let below = new.filter_map(|path| path.strip_prefix(&folder).ok());
        let is_near = |path: &&Path| (1..=depth).contains(&path.components().count());
        below.filter(is_near).map(Path::to_owned).collect()
    })
}

//! Finds the files on disk, and reads each only when it has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use tribunal_rules::syntax::{Contents, Purpose};
use tribunal_rules::text::decode;
use tribunal_scenario::files;
use walkdir::{DirEntry, WalkDir};

use super::{Editor, Project, Root, Table, follow, roots};
use crate::document::Document;
use crate::text::Text;
use crate::uri;

/// How many folders above an open file may hold the rules that include it.
const MAX_ANCESTORS: usize = 6;
/// How far below the folder above it scenarios are sought, for a file outside the workspace.
const DEPTH_WITHOUT_WORKSPACE: usize = 4;
/// The most entries that are looked at in and below a workspace, a named folder, and that at a glance.
const MAX_SEARCHED: usize = 500_000;
const MAX_LISTED: usize = 100_000;
const MAX_GLANCED: usize = 500;
/// What Unreal and other tools write. It may hold copies of the rules.
const OUTPUT: [&str; 6] =
    ["Binaries", "DerivedDataCache", "Intermediate", "Saved", "node_modules", "target"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// As `Near`, but it looks only a little into subfolders, since requests wait for it. On the way
    /// to another path, an `include` that is being typed names the whole project or the whole disk.
    Glance,
    /// What lies beside and above the open files, what that names, and what was found before.
    Near,
    /// Also whatever names rules in the whole workspace, which can take seconds to search.
    Wide,
}

/// Shared by all threads.
#[derive(Default)]
pub struct Disk {
    documents: Cache<Document>,
    tables: Cache<Table>,
}

impl Disk {
    pub fn survey(&self, editor: &Editor, reach: Reach) -> Project {
        self.survey_with(editor, reach, None)
    }

    /// The same, as if one more file were open.
    pub fn survey_with(&self, editor: &Editor, reach: Reach, more: Option<&PathBuf>) -> Project {
        let wanted: Vec<_> = editor.open.keys().chain(more).collect();
        let mut project = Project { editor: editor.clone(), ..Project::default() };
        let mut pending =
            if reach == Reach::Wide { search(editor, &wanted) } else { self.documents.paths() };
        let mut folders: Vec<Root> = Vec::new();
        for &path in &wanted {
            pending.push(path.clone());
            if uri::is_file(path) {
                folders
                    .extend(path.ancestors().skip(1).take(MAX_ANCESTORS).map(|it| (it.into(), 1)));
            }
        }
        let mut listed = BTreeSet::new();
        while !(pending.is_empty() && folders.is_empty()) {
            for root in folders.drain(..).filter(|root| listed.insert(root.clone())) {
                let is_brief = reach == Reach::Glance && root.1 > 1;
                let most = if is_brief { MAX_GLANCED } else { MAX_LISTED };
                pending.extend(toml_files(&root, &[], most));
            }
            let Some(path) = pending.pop().filter(|it| !project.documents.contains_key(it)) else {
                continue;
            };
            let open = editor.open.get(&path).map(|open| open.document.clone());
            let read = |bytes: &[u8]| Document::new(text_of(bytes));
            let Some(document) = open.or_else(|| self.documents.get(&path, read)) else { continue };
            let named = roots(&path, &document);
            if document.purpose == Purpose::Rules && !named.is_empty() {
                folders.extend(path.parent().map(|folder| (folder.to_owned(), 1)));
            }
            folders.extend(named);
            for link in document.links.iter().filter(|link| link.key.name == "imports") {
                let import = follow(&path, link);
                project.tables.extend(self.table(editor, &import).map(|table| (import, table)));
            }
            project.documents.insert(path, document);
        }
        project
            .documents
            .retain(|path, _| files::is_toml(path) || !project.tables.contains_key(path));
        if reach == Reach::Wide {
            self.documents.keep_only(&project.documents);
            self.tables.keep_only(&project.tables);
        }
        project.find_sets();
        project
    }

    fn table(&self, editor: &Editor, path: &Path) -> Option<Arc<Table>> {
        let table = |text: Text| {
            let contents = Contents::read(&path.to_string_lossy(), text.all.as_bytes());
            Table { contents: contents.unwrap_or_default(), text }
        };
        match editor.open.get(path) {
            Some(open) => Some(Arc::new(table(open.document.text.clone()))),
            None => self.tables.get(path, |bytes| table(text_of(bytes))),
        }
    }
}

/// A file that is no text counts as empty here. The loader says what it is.
fn text_of(bytes: &[u8]) -> Text {
    let text = decode(bytes).map(|decoded| decoded.text).unwrap_or_default();
    // So that lines which an edit adds end as the file's own do.
    let has_returns = bytes.windows(2).any(|pair| pair == b"\r\n");
    Text::new(&if has_returns { text.replace('\n', "\r\n") } else { text })
}

/// The files that may name rules.
fn search(editor: &Editor, wanted: &[&PathBuf]) -> Vec<PathBuf> {
    let is_outside = |path: &&PathBuf| !editor.folders.iter().any(|it| path.starts_with(it));
    let outside = wanted.iter().copied().filter(|path| uri::is_file(path)).filter(is_outside);
    let around = |path: &PathBuf| {
        let folder = path.parent()?;
        let above = folder.parent().filter(|above| above.parent().is_some());
        Some((above.unwrap_or(folder).to_owned(), DEPTH_WITHOUT_WORKSPACE))
    };
    let whole = editor.folders.iter().map(|folder| (folder.clone(), usize::MAX));
    let roots: BTreeSet<Root> = whole.chain(outside.filter_map(around)).collect();
    let may_name_rules = |path: &PathBuf| {
        let text = files::read(path).ok().and_then(|bytes| decode(&bytes).ok());
        let text = text.map(|decoded| decoded.text.to_ascii_lowercase()).unwrap_or_default();
        text.contains("rules") || text.contains("include")
    };
    roots
        .iter()
        .flat_map(|root| toml_files(root, &OUTPUT, MAX_SEARCHED))
        .filter(may_name_rules)
        .collect()
}

/// The root itself if it is a file. Unlike the loader's search, this goes on past what it cannot
/// read.
fn toml_files((root, depth): &Root, skipped: &[&str], most: usize) -> Vec<PathBuf> {
    let is_skipped = |entry: &DirEntry| {
        files::is_hidden(entry.path()) || skipped.iter().any(|name| entry.file_name() == *name)
    };
    let walk = WalkDir::new(root).max_depth(*depth).follow_links(skipped.is_empty()).into_iter();
    let entries = walk.filter_entry(|it| it.depth() == 0 || !is_skipped(it)).take(most);
    let is_wanted = |it: &DirEntry| it.depth() == 0 || files::is_toml(it.path());
    let files = entries.flatten().filter(|it| !it.file_type().is_dir()).filter(is_wanted);
    files.map(DirEntry::into_path).collect()
}

/// Each with when it was written, and its length.
type Stamped<T> = BTreeMap<PathBuf, ((Option<SystemTime>, u64), Arc<T>)>;

struct Cache<T>(Mutex<Stamped<T>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Cache<T> {
    fn all(&self) -> MutexGuard<'_, Stamped<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn paths(&self) -> Vec<PathBuf> {
        self.all().keys().cloned().collect()
    }

    fn keep_only(&self, wanted: &BTreeMap<PathBuf, Arc<T>>) {
        self.all().retain(|path, _| wanted.contains_key(path));
    }

    /// The lock is not held while a file is read, so that no thread waits for another's.
    fn get(&self, path: &Path, read: impl FnOnce(&[u8]) -> T) -> Option<Arc<T>> {
        let Ok(facts) = fs::metadata(path) else {
            self.all().remove(path);
            return None;
        };
        let stamp = (facts.modified().ok(), facts.len());
        if let Some((_, known)) = self.all().get(path).filter(|(known, _)| *known == stamp) {
            return Some(known.clone());
        }
        let fresh = Arc::new(read(&files::read(path).unwrap_or_default()));
        self.all().insert(path.to_owned(), (stamp, fresh.clone()));
        Some(fresh)
    }
}

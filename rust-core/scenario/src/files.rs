//! Finds and reads rules and scenarios on disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tribunal_core::RuleSources;
use tribunal_rules::syntax::Purpose;
use walkdir::{DirEntry, WalkDir};

use crate::unsaved;
pub use crate::unsaved::{Unsaved, normal, with_unsaved};

/// No rules file or import that loads is larger.
const MAX_FILE_BYTES: u64 = 32 << 20;
const MAX_TOTAL_BYTES: usize = 1 << 30;
/// The most entries that are looked at in one included folder.
const MAX_LISTED: usize = 100_000;
const MAX_STORED_BYTES: u64 = 2 << 30;

/// A file or folder that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read `{}`: {cause}", path.display())]
pub struct Unreadable {
    path: PathBuf,
    cause: io::Error,
}

/// The bytes of a rules file, a scenario or an import.
pub fn read(path: &Path) -> Result<Vec<u8>, Unreadable> {
    read_up_to(path, MAX_FILE_BYTES)
}

/// The bytes of a snapshot or a recording.
pub fn read_stored(path: &Path) -> Result<Vec<u8>, Unreadable> {
    read_up_to(path, MAX_STORED_BYTES)
}

fn read_up_to(path: &Path, limit: u64) -> Result<Vec<u8>, Unreadable> {
    let read = || {
        if let Some(text) = unsaved::text(path) {
            return Ok(text.as_bytes().to_vec());
        }
        // Opening a pipe could wait for ever.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit {
            return Err(io::Error::other(format!("it is over {} MiB", limit >> 20)));
        }
        Ok(bytes)
    };
    read().map_err(|cause| Unreadable { path: path.to_owned(), cause })
}

/// The file that a scenario means by `named`.
pub fn beside(scenario: &Path, named: &str) -> PathBuf {
    unsaved::reachable(scenario.parent().unwrap_or(Path::new("")).join(named.replace('\\', "/")))
}

/// Whether a file is meant as a scenario. A broken one still is, so that it fails and is not skipped.
pub fn is_scenario(bytes: &[u8]) -> bool {
    Purpose::of(bytes) == Purpose::Scenario
}

/// Whether a file is meant for `tribunal balance`.
pub fn is_balance(bytes: &[u8]) -> bool {
    Purpose::of(bytes) == Purpose::Balance
}

/// The scenarios that `path` names: itself, or those in it and below, in name order.
pub fn find_scenarios(path: &Path) -> Result<Vec<PathBuf>, Unreadable> {
    let mut scenarios = Vec::new();
    for file in toml_files(path, usize::MAX)? {
        if is_scenario(&read(&file)?) {
            scenarios.push(file);
        }
    }
    Ok(scenarios)
}

/// Adds the rules that `path` names: a file, or a folder's `.toml` files but for scenarios and
/// balance files, in name order. Gives how many files that was.
pub fn add_rules(sources: &mut RuleSources, path: &Path) -> Result<usize, Unreadable> {
    let mut added = 0;
    for file in toml_files(path, 1)? {
        let bytes = read(&file)?;
        if Purpose::of(&bytes) == Purpose::Rules {
            sources.add_rules(file.to_string_lossy(), bytes);
            added += 1;
        }
    }
    Ok(added)
}

/// The rules that `path` names, with all that they import; `None` if it names none.
pub fn rule_set(path: &Path) -> Result<Option<RuleSources>, Unreadable> {
    let mut sources = RuleSources::new();
    let has_rules = add_rules(&mut sources, path)? > 0;
    add_imports(&mut sources);
    Ok(has_rules.then_some(sources))
}

/// The rule files below a folder's subfolders, which [`add_rules`] does not read.
pub fn rules_in_subfolders(folder: &Path) -> Result<Vec<PathBuf>, Unreadable> {
    let is_rules =
        |file: &Path| read(file).is_ok_and(|bytes| Purpose::of(&bytes) == Purpose::Rules);
    let mut files = toml_files(folder, 3)?;
    files.retain(|file| file.parent() != Some(folder) && is_rules(file));
    Ok(files)
}

/// Supplies all that the rules import or include, and gives its names. Loading reports what cannot
/// be read.
pub fn add_imports(sources: &mut RuleSources) -> Vec<String> {
    let (mut all, mut room) = (Vec::new(), MAX_TOTAL_BYTES);
    loop {
        let wanted = sources.wanted_imports();
        for name in &wanted {
            let path = Path::new(name);
            let bytes = match name.ends_with('/') {
                _ if room == 0 => {
                    Err(io::Error::other("the rules and their imports are over 1 GiB"))
                }
                true => list(path),
                false => read(path).map_err(|unreadable| unreadable.cause),
            };
            room = room.saturating_sub(bytes.as_ref().map_or(0, Vec::len));
            match bytes {
                Ok(bytes) => sources.add_import(name, bytes),
                Err(cause) => sources.import_failed(name, cause),
            }
        }
        if wanted.is_empty() {
            return all;
        }
        all.extend(wanted);
    }
}

/// The `.toml` files in an included folder and below it, one to a line.
fn list(folder: &Path) -> io::Result<Vec<u8>> {
    if folder.components().as_path().is_file() {
        return Err(io::Error::other("it is not a folder, and its name does not end in .toml"));
    }
    let new = unsaved::new_below(folder, usize::MAX);
    let mut lines: String = new.iter().map(|path| format!("{}\n", path.display())).collect();
    if !new.is_empty() && !folder.exists() {
        return Ok(lines.into_bytes());
    }
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    for (count, entry) in walk.filter_entry(|entry| !is_hidden(entry.path())).enumerate() {
        if count == MAX_LISTED {
            return Err(io::Error::other(format!(
                "it holds more than {MAX_LISTED} files and folders"
            )));
        }
        match entry {
            Ok(entry) if is_toml(entry.path()) && !entry.file_type().is_dir() => {
                lines +=
                    &entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy();
                lines.push('\n');
            }
            // A link back to a folder above leads to nothing new.
            Err(error) if error.loop_ancestor().is_none() => {
                return Err(io::Error::other(
                    error.io_error().map_or(String::new(), |it| it.to_string()),
                ));
            }
            _ => {}
        }
    }
    Ok(lines.into_bytes())
}

/// `path` if it is a file, whatever it is called; else the `.toml` files down to `depth` below it.
pub fn toml_files(path: &Path, depth: usize) -> Result<Vec<PathBuf>, Unreadable> {
    let new = unsaved::new_below(path, depth).into_iter().map(|file| path.join(file));
    let mut files: Vec<_> = new.filter(|file| is_toml(file)).collect();
    if !path.is_dir() {
        return Ok(if files.is_empty() { vec![path.to_owned()] } else { files });
    }
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.path());
    for entry in WalkDir::new(path).max_depth(depth).into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(|error| Unreadable {
            path: error.path().unwrap_or(path).to_owned(),
            cause: error.into(),
        })?;
        if is_toml(entry.path()) && !entry.path().is_dir() {
            files.push(entry.into_path());
        }
    }
    files.sort();
    Ok(files)
}

/// Whether a search of its folder would read a file of this name.
pub fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
}

/// Editors and version control keep their own files under names that start with a dot.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

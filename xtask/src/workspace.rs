//! Where things are in the checkout.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// The folders that Unreal writes into a plugin or project.
pub const UNREAL_OUTPUT: &[&str] = &["Binaries", "DerivedDataCache", "Intermediate", "Saved"];

/// The root of the checkout.
pub fn root() -> PathBuf {
    // Cargo sets the variable again when it runs us, which stays right if the checkout has moved.
    let mut folder = std::env::var_os("CARGO_MANIFEST_DIR")
        .map_or_else(|| PathBuf::from(env!("CARGO_MANIFEST_DIR")), PathBuf::from);
    folder.pop();
    folder
}

/// A shell whose current folder is the root of the checkout.
pub fn shell() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(root());
    Ok(shell)
}

/// Cargo's target folder, wherever the user's settings put it.
pub fn target_folder() -> Result<PathBuf> {
    let shell = shell()?;
    let metadata = cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    Ok(metadata["target_directory"].as_str().context("cargo names no target folder")?.into())
}

/// Makes a debug build of these packages, and gives the path of the `program` among them.
pub fn build(packages: &[&str], program: &str) -> Result<PathBuf> {
    let (shell, selection) = (shell()?, packages.iter().flat_map(|name| ["--package", name]));
    cmd!(shell, "cargo build --quiet --package common-features {selection...}").quiet().run()?;
    Ok(target_folder()?.join("debug").join(format!("{program}{EXE_SUFFIX}")))
}

/// Every file below `folder` in name order, leaving out hidden entries and the folders in `skip`.
pub fn files_under(folder: &Path, skip: &[&str]) -> Result<Vec<PathBuf>> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_skipped = entry.file_type().is_dir() && skip.contains(&name.as_ref());
        entry.depth() == 0 || !(name.starts_with('.') || is_skipped)
    };
    let mut files = Vec::new();
    for entry in
        walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted)
    {
        let entry = entry.with_context(|| format!("cannot list {}", folder.display()))?;
        if entry.path().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

/// Whether the file's name ends in one of `extensions`, which are given without the dot.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found == *wanted))
}

/// Copies the files below `from` to the same places below `to`, leaving out the folders in `skip`.
pub fn copy_tree(from: &Path, to: &Path, skip: &[&str]) -> Result<()> {
    for file in files_under(from, skip)? {
        copy_file(&file, &to.join(file.strip_prefix(from)?))?;
    }
    Ok(())
}

/// Copies one file, making the folder that it goes in.
pub fn copy_file(from: &Path, to: &Path) -> Result<()> {
    let folder_made = to.parent().map_or(Ok(()), std::fs::create_dir_all);
    let copied = folder_made.and_then(|()| std::fs::copy(from, to).map(drop));
    copied.with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))
}

/// A scratch copy of a small plugin that passes every check.
#[cfg(test)]
pub fn demo_plugin() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    copy_tree(&root().join("xtask/fixtures/Demo"), folder.path(), &[]).unwrap();
    folder
}

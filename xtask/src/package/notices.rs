//! The licences of the crates that are compiled into the library or the program, which must travel with it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::platform::Platform;

const CONTENTS: &str = "Rust's standard library (MIT OR Apache-2.0, copyright The Rust Project \
    Contributors) and the crates below";

/// The notices of what the Cargo `package` builds, which they call `subject`.
pub fn collect(
    shell: &Shell,
    package: &str,
    subject: &str,
    platforms: &[Platform],
) -> Result<String> {
    // Many crates share a text, so each is printed once, under the names of them all.
    let mut crates_by_text = BTreeMap::<String, BTreeSet<String>>::new();
    for triple in platforms.iter().map(|platform| platform.triple()) {
        let linked = cmd!(shell, "cargo tree --locked --package {package} --target {triple}")
            .args(["--edges", "normal,no-proc-macro", "--prefix", "none"])
            .read()?;
        let metadata =
            cmd!(shell, "cargo metadata --locked --format-version 1 --filter-platform {triple}");
        let metadata: Value = serde_json::from_str(&metadata.read()?)?;
        for package in metadata["packages"].as_array().into_iter().flatten() {
            let field = |name: &str| package[name].as_str().unwrap_or_default();
            let name = format!("{} v{}", field("name"), field("version"));
            // Our own crates are listed with their path, so they do not match.
            if linked.lines().any(|line| line == name) {
                let text = licence_text(shell, Path::new(field("manifest_path")))?;
                crates_by_text
                    .entry(text)
                    .or_default()
                    .insert(format!("{name} ({})", field("license")));
            }
        }
    }
    let mut notices = format!("{subject} contains {CONTENTS}.\n");
    for (text, crates) in crates_by_text {
        write!(notices, "\n{}\n{}\n\n{text}", "=".repeat(80), Vec::from_iter(crates).join("\n"))?;
    }
    Ok(notices)
}

fn licence_text(shell: &Shell, manifest: &Path) -> Result<String> {
    let mut text = String::new();
    for path in shell.read_dir(manifest.with_file_name(""))? {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        if path.is_file() && ["LICEN", "COPY", "NOTICE"].iter().any(|start| name.starts_with(start))
        {
            writeln!(text, "{}", String::from_utf8_lossy(&shell.read_binary_file(&path)?))?;
        }
    }
    Ok(text)
}

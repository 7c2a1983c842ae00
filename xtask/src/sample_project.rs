//! `cargo xtask sample-project`: the sample project as a folder that needs nothing else.
//!
//! In the checkout it takes its plugins from `dist/` and its rules from the manual's example. Unreal
//! packages only what is inside a project, so here both are copied in.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use xshell::Shell;

use crate::package::{self, PLUGINS};
use crate::platform::Platform;
use crate::workspace;

pub const SAMPLE: &str = "Realms";
/// Where a copy of the sample has its rules.
pub const RULES: &str = "Content/Rules";
const SETTINGS: &str = "Config/DefaultGame.ini";
const RULES_SETTING: &str = "RulesDirectory=";

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the project. It must not exist yet
    folder: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let folder = std::path::absolute(&args.folder)?;
    ensure!(!folder.exists(), "{} exists already; name a new folder", folder.display());
    let shell = workspace::shell()?;
    let plugins = package::package(&shell, &[Platform::host()?], true)?;
    let project = make_project(&shell, &plugins, &in_checkout(), &folder)?;
    println!("Wrote {}", project.display());
    Ok(())
}

pub fn in_checkout() -> PathBuf {
    workspace::root().join("ue-plugin").join(SAMPLE)
}

/// Copies the sample to `folder` with its rules and the packaged plugins, and gives its `.uproject`.
pub fn make_project(
    shell: &Shell,
    plugins: &Path,
    sample: &Path,
    folder: &Path,
) -> Result<PathBuf> {
    let left_out = [workspace::UNREAL_OUTPUT, &["Content", "Plugins"]].concat();
    workspace::copy_tree(sample, folder, &left_out)?;
    copy_rules(shell, sample, folder)?;

    let path = folder.join(format!("{SAMPLE}.uproject"));
    let mut project: serde_json::Map<String, Value> =
        serde_json::from_str(&shell.read_file(&path)?)?;
    project.remove("AdditionalPluginDirectories");
    let listed = project.entry("Plugins").or_insert(json!([]));
    let listed = listed.as_array_mut().context("the sample's Plugins is not a list")?;
    for name in PLUGINS {
        workspace::copy_tree(&plugins.join(name), &folder.join("Plugins").join(name), &[])?;
        listed.retain(|plugin| plugin["Name"] != name);
        listed.push(json!({ "Name": name, "Enabled": true }));
    }
    shell.write_file(&path, serde_json::to_string_pretty(&project)?)?;
    Ok(path)
}

/// Brings the rules that the sample's settings point to into the copy's `Content/Rules`.
pub fn copy_rules(shell: &Shell, sample: &Path, folder: &Path) -> Result<()> {
    let settings = shell.read_file(sample.join(SETTINGS))?;
    let mut lines = settings.lines();
    let setting = lines.find_map(|line| line.strip_prefix(RULES_SETTING));
    let setting = setting.with_context(|| format!("{SETTINGS} has no {RULES_SETTING}"))?;
    workspace::copy_tree(&sample.join("Content").join(setting), &folder.join(RULES), &[])?;
    let (old, new) = (format!("{RULES_SETTING}{setting}"), format!("{RULES_SETTING}Rules"));
    Ok(shell.write_file(folder.join(SETTINGS), settings.replace(&old, &new))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copy_holds_the_examples_rules_and_points_at_nothing_outside_itself() -> Result<()> {
        let (shell, root, copy) = (workspace::shell()?, workspace::root(), tempfile::tempdir()?);
        let project = make_project(&shell, &root.join("ue-plugin"), &in_checkout(), copy.path())?;

        let settings = shell.read_file(copy.path().join(SETTINGS))?;
        assert!(settings.lines().any(|line| line == "RulesDirectory=Rules"), "{settings}");
        assert!(settings.contains("+DirectoriesToAlwaysStageAsUFS=(Path=\"Rules\")"), "{settings}");
        assert!(!shell.read_file(project)?.contains(".."));
        assert_eq!(
            shell.read_file(copy.path().join("Content/Rules/sheet.toml"))?,
            shell.read_file(root.join("docs/examples/realms/sheet.toml"))?
        );
        assert!(copy.path().join("Plugins/TribunalGAS/TribunalGAS.uplugin").is_file());
        Ok(())
    }
}

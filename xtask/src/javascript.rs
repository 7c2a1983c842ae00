//! `cargo xtask lint-js`, and the npm packages that it and the tests of the pages need.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::tools::Tool;
use crate::workspace;

/// Runs ESLint on everything, and the type checker on each folder that has a `jsconfig.json`.
pub fn lint() -> Result<()> {
    let shell = workspace::shell()?;
    let npm = install_packages(&shell)?;
    cmd!(shell, "{npm} exec --no -- eslint --max-warnings 0 .").run()?;
    let files = workspace::files_under(&workspace::root(), &["target", "dist", "node_modules"])?;
    for project in files.iter().filter(|file| file.ends_with("jsconfig.json")) {
        cmd!(shell, "{npm} exec --no -- tsc --project {project}").run()?;
    }
    Ok(())
}

/// Installs what `package-lock.json` names, unless that is there already. Gives the path of npm.
pub fn install_packages(shell: &Shell) -> Result<PathBuf> {
    let (npm, installed) = (Tool::Npm.require()?, "node_modules/.installed-lock.json");
    let wanted = shell.read_file("package-lock.json")?;
    if shell.read_file(installed).ok().as_ref() != Some(&wanted) {
        cmd!(shell, "{npm} ci --ignore-scripts --no-audit --no-fund --loglevel error").run()?;
        shell.write_file(installed, wanted)?;
    }
    Ok(npm)
}

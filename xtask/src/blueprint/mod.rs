//! `cargo xtask blueprint`: the reference pages and the baseline of all that Blueprints can see.

mod baseline;
mod reference;
mod surface;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use self::surface::Surface;
use crate::lint_plugin::tree::Tree;
use crate::package::PLUGINS;
use crate::{generated, workspace};

const TASK: &str = "blueprint";
const BASELINE: &str = "ue-plugin/blueprint-baseline.txt";
const MANUAL: &str = "docs/unreal";

#[derive(clap::Args)]
pub struct Args {
    /// Change nothing, and fail if a generated file is stale
    #[arg(long)]
    check: bool,

    /// Start the baseline afresh. This breaks the Blueprints that use what was removed or changed
    #[arg(long, conflicts_with = "check")]
    rewrite_baseline: bool,
}

pub fn run(args: &Args) -> Result<()> {
    generated::refresh(generate(&workspace::root(), args.rewrite_baseline)?, args.check, TASK)
}

/// Every generated file, with the text that it should have.
fn generate(root: &Path, rewrite_baseline: bool) -> Result<Vec<(PathBuf, String)>> {
    let folders = PLUGINS.iter().map(|plugin| root.join("ue-plugin").join(plugin));
    let trees = folders.map(|folder| Tree::load(&folder)).collect::<Result<Vec<_>>>()?;
    let surface = Surface::read(&trees);

    let path = root.join(BASELINE);
    let promised = if rewrite_baseline {
        baseline::OPENING.to_owned()
    } else {
        std::fs::read_to_string(&path).with_context(|| format!("cannot read {BASELINE}"))?
    };
    let mut files = vec![(path, baseline::extend(&promised, &surface)?)];
    let pages = reference::pages(&surface).into_iter();
    files.extend(pages.map(|(name, text)| (root.join(MANUAL).join(name), text)));
    Ok(files)
}

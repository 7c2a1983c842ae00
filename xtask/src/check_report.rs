//! `cargo xtask check-report`: works the pages that the program writes in a real browser.

use std::path::{PathBuf, absolute};

use anyhow::Result;
use xshell::cmd;

use crate::tools::Tool;
use crate::{javascript, workspace};

#[derive(clap::Args)]
pub struct Args {
    /// Measure a report of 50 characters and 10 minutes instead
    #[arg(long)]
    crowd: bool,

    /// The path of a Chromium or a Firefox [default: chromium on PATH]
    #[arg(long, value_name = "PROGRAM")]
    browser: Option<PathBuf>,

    /// Leave a picture of each test's page in this folder
    #[arg(long, value_name = "FOLDER")]
    screenshots: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let shell = workspace::shell()?;
    javascript::install_packages(&shell)?;
    shell.set_var("TRIBUNAL", workspace::build(&["tribunal"], "tribunal")?);
    match &args.browser {
        Some(browser) => shell.set_var("BROWSER", absolute(browser)?),
        None => shell.set_var("BROWSER", Tool::Chromium.require()?),
    }
    if let Some(folder) = &args.screenshots {
        shell.set_var("SCREENSHOTS", shell.create_dir(absolute(folder)?)?);
    }
    let tests = if args.crowd { "crowd" } else { "all" };
    Ok(cmd!(shell, "node --test-reporter=spec tests/browser/{tests}.mjs").run()?)
}

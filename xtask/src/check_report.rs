//! `cargo xtask check-report`: works a report's page in a real browser.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::tools::Tool;
use crate::workspace;

const BROWSER_FLAGS: &[&str] = &[
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1400,900",
];

#[derive(clap::Args)]
pub struct Args {
    /// Measure a page of 50 characters and 10 minutes instead
    #[arg(long)]
    crowd: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let shell = workspace::shell()?;
    let temporary = shell.create_temp_dir()?;
    let folder = temporary.path();
    let program = workspace::build(&["tribunal"], "tribunal")?;
    let tribunal = || shell.cmd(&program);

    let mut source = workspace::root().join("tests/report/names.toml");
    if args.crowd {
        let recordings = folder.join("recordings");
        tribunal()
            .args(["balance", "tests/report/crowd.toml", "--record"])
            .arg(&recordings)
            .read()?;
        source = shell.read_dir(recordings)?.remove(0);
    }
    let page = folder.join("report.html");
    tribunal().arg("report").arg(source).arg("--output").arg(&page).run()?;
    let (html, checks) = (shell.read_file(&page)?, shell.read_file("tests/report/check.js")?);
    println!("measured: the page has {} kB", html.len() / 1_000);
    shell.write_file(&page, format!("{html}<script>{checks}</script>"))?;

    let output = open(&shell, &page, folder)?;
    let is_result =
        |line: &&str| ["ok: ", "FAIL: ", "measured: "].iter().any(|it| line.starts_with(it));
    let results: Vec<_> = output.lines().filter(is_result).collect();
    results.iter().for_each(|line| println!("{line}"));
    ensure!(results.last() == Some(&"ok: every check has run"), "the checks did not all run");
    ensure!(results.iter().all(|line| !line.starts_with("FAIL")), "the page failed a check");
    Ok(())
}

/// The page as it is once its scripts have run.
fn open(shell: &Shell, page: &Path, folder: &Path) -> Result<String> {
    let (chromium, profile) = (Tool::Chromium.require()?, folder.join("profile"));
    // Chromium's sandbox refuses to start as root.
    let as_root = (cmd!(shell, "id -u").read()? == "0").then_some("--no-sandbox");
    let browser = cmd!(shell, "timeout 180 {chromium} {BROWSER_FLAGS...} {as_root...}");
    let profile = format!("--user-data-dir={}", profile.display());
    Ok(browser.args([&profile, "--dump-dom"]).arg(page).ignore_stderr().read()?)
}

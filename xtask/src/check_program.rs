//! `cargo xtask check-program`: uses the shipped `tribunal` as a designer would, on Linux and under
//! Wine, and requires the same output and the same files of both.

use std::fmt::Write;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use crate::platform::Platform;
use crate::wine::{self, Wine};
use crate::{package, windows_runtime, workspace};

/// Each call's arguments, between commas, and its exit status.
const CALLS: &[(&str, i32)] = &[
    ("init,my ゲーム", 0),
    ("check,my ゲーム", 0),
    ("run,my ゲーム,--clients,2,--latency,150ms,--loss,10%", 0),
    ("check,realms", 0),
    ("check,broken.toml", 1),
    ("run,realms/scenarios", 0),
    ("run,missing.toml", 2),
    ("run,realms/scenarios/fight.toml,--record,fight.recording", 0),
    ("explain,fight.recording,cleric,death", 0),
    ("report,realms/scenarios/fight.toml,-o,fight.html", 0),
    ("balance,realms/balance/matchups.toml,--seeds,4,-o,balance.html", 0),
];
/// What the calls write.
const FILES: &[&str] = &["my ゲーム/rules.toml", "fight.html", "balance.html"];

pub fn run() -> Result<()> {
    let shell = workspace::shell()?;
    let wine = Wine::find(&shell)?;
    let build = |platform: Platform| package::build_program(&shell, &platform.toolchain(&shell)?);
    let (linux, windows) = (build(Platform::Linux)?, build(Platform::Windows)?);
    windows_runtime::complete_wine(&shell, &windows.with_file_name(""))?;

    let on_linux = session(&shell, || Command::new(&linux)).context("on Linux")?;
    let on_windows = session(&shell, || wine.command(&windows)).context("under Wine")?;
    let lines = wine::compare(&on_linux, &on_windows)?;
    println!("Linux and Windows gave the same {lines} lines in {} calls.", CALLS.len());
    Ok(())
}

/// Makes the calls in a new folder, and gives all that they printed and wrote.
fn session(shell: &Shell, program: impl Fn() -> Command) -> Result<String> {
    let folder = shell.create_temp_dir()?;
    let path = |name: &str| folder.path().join(name);
    workspace::copy_tree(&workspace::root().join("docs/examples/realms"), &path("realms"), &[])?;
    shell.write_file(path("broken.toml"), "[abilities.Zap]\r\ncooldwon = '1s'\r\n")?;

    let mut text = String::new();
    for (call, status) in CALLS {
        let output = program().args(call.split(',')).current_dir(folder.path()).output()?;
        let [printed, errors] =
            [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
        let ended = output.status;
        ensure!(ended.code() == Some(*status), "`{call}` ended with {ended}\n{printed}{errors}");
        writeln!(text, "{printed}")?;
    }
    for file in FILES {
        text += &shell.read_file(path(file))?;
    }
    Ok(text)
}

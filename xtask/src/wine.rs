//! Runs what is shipped for Windows under Wine, and holds it to what is shipped for Linux.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, bail, ensure};
use xshell::Shell;

use crate::platform::Platform;
use crate::tools::{self, Tool};
use crate::{package, scenarios, windows_runtime, workspace};

/// Starts Windows programs.
pub struct Wine {
    launcher: PathBuf,
    prefix: PathBuf,
}

impl Wine {
    pub fn find(shell: &Shell) -> Result<Self> {
        ensure!(Platform::host()? == Platform::Linux, "Wine is for Linux");
        let launcher = Tool::Wine.require()?;
        Ok(Self { launcher, prefix: shell.create_dir(tools::cache()?.join("wine"))? })
    }

    /// The folder of `program` must have been given to [`windows_runtime::complete_wine`].
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(&self.launcher);
        command.arg(program).env("WINEPREFIX", &self.prefix).env("WINEDEBUG", "-all");
        // Keeps a new prefix from downloading .NET and a browser, and from adding to the desktop's menus.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        // Wine reads arguments and file names in the encoding of the locale.
        command.env("LC_ALL", "C.UTF-8");
        command
    }
}

/// Gives the Windows host, once its event logs for `arguments` have matched those on Linux.
pub fn matching_host(arguments: &[OsString]) -> Result<Command> {
    let shell = workspace::shell()?;
    let wine = Wine::find(&shell)?;
    let (linux, windows) =
        (Platform::Linux.toolchain(&shell)?, Platform::Windows.toolchain(&shell)?);

    let shared_object = package::build_library(&shell, &linux)?;
    let dll = package::build_library(&shell, &windows)?;
    let selection = ["--package", "abi-host", "--bin", "abi-host"];
    let program = windows.build(&shell, &selection, "abi-host.exe")?;
    windows_runtime::complete_wine(&shell, &program.with_file_name(""))?;
    let host = || {
        let mut command = wine.command(&program);
        command.arg("--library").arg(&dll);
        command
    };

    let mut linux_host = scenarios::abi_host(Some(&shared_object))?;
    let on_linux = logged(&mut linux_host, arguments)?;
    let on_windows = logged(&mut host(), arguments)?;
    ensure!(
        on_linux.status.code() == on_windows.status.code(),
        "the host ended with {} on Linux, and with {} under Wine\n{}",
        on_linux.status,
        on_windows.status,
        String::from_utf8_lossy(&on_windows.stderr)
    );
    let text = |output: &Output| String::from_utf8_lossy(&output.stdout).into_owned();
    let lines = compare(&text(&on_linux), &text(&on_windows))?;
    eprintln!("Linux and Windows gave the same {lines} lines of events and results.");
    Ok(host())
}

fn logged(host: &mut Command, arguments: &[OsString]) -> Result<Output> {
    let program = Path::new(host.get_program()).display().to_string();
    host.arg("--log").args(arguments.iter().filter(|argument| *argument != "--log"));
    host.output().with_context(|| format!("cannot run {program}"))
}

/// Gives the number of lines, if the two differ in nothing but their path separators.
pub fn compare(linux: &str, windows: &str) -> Result<usize> {
    // JSON doubles a backslash.
    let [linux, windows] = [linux, windows].map(|text| text.replace(r"\\", "/").replace('\\', "/"));
    let [linux, windows] = [&linux, &windows].map(|text| text.lines().collect::<Vec<_>>());
    let shared = linux.iter().zip(&windows).take_while(|(ours, theirs)| ours == theirs).count();
    if linux == windows {
        return Ok(shared);
    }
    // A scenario's name follows its log.
    let verdict = linux[shared..]
        .iter()
        .find_map(|line| line.strip_prefix("pass ").or(line.strip_prefix("FAIL ")));
    let [linux, windows] = [&linux, &windows]
        .map(|lines| lines.get(shared).map_or("(no more lines)", |line| line.trim()));
    bail!(
        "Windows differs from Linux in {}\n  Linux:   {linux}\n  Windows: {windows}",
        verdict.map_or("the output", str::trim)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINUX: &str = "  hero takes 5\npass  a/one.toml\n  hero takes 7\npass  a/two.toml\n";

    #[test]
    fn path_separators_may_differ() {
        assert_eq!(compare(LINUX, &LINUX.replace('/', "\\")).unwrap(), 4);
    }

    #[test]
    fn a_different_event_is_shown_with_its_scenario() {
        let error = compare(LINUX, &LINUX.replace('7', "7.0001")).unwrap_err().to_string();
        let expected = "Windows differs from Linux in a/two.toml\n  Linux:   hero takes 7\n  Windows: hero takes 7.0001";
        assert_eq!(error, expected);
    }

    #[test]
    fn output_that_stops_early_is_a_difference() {
        let error = compare(LINUX, "").unwrap_err().to_string();
        assert!(error.ends_with("Windows: (no more lines)"), "{error}");
    }
}

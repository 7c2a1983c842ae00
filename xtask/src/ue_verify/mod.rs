//! `cargo xtask ue-verify`: builds the package with a real engine, runs the automation tests, and
//! stages the sample as a game.

#[cfg(all(test, unix))]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::package::{self, PLUGINS};
use crate::platform::Platform;
use crate::sample_project::{self, RULES, SAMPLE, make_project};
use crate::workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Unreal's installation: the folder that holds `Engine`
    #[arg(long, value_name = "PATH")]
    engine: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let shell = workspace::shell()?;
    let engine = Engine::find(&args.engine, Platform::host()?)?;
    let plugins = package::package(&shell, &[engine.platform], true)?;
    let sample = sample_project::in_checkout();
    let output = workspace::target_folder()?.join("ue-verify");
    let passed = engine.verify(&shell, &plugins, &sample, &output)?;
    println!("The plugins build, {passed} automation test(s) pass, and the sample is staged.");
    println!("See {}", output.display());
    Ok(())
}

struct Engine {
    platform: Platform,
    automation_tool: PathBuf,
    build_tool: PathBuf,
    editor: PathBuf,
}

impl Engine {
    fn find(path: &Path, platform: Platform) -> Result<Self> {
        let path = std::path::absolute(path)?;
        let folder = if path.ends_with("Engine") { path } else { path.join("Engine") };
        let programs = match platform {
            Platform::Linux => [
                "Build/BatchFiles/RunUAT.sh",
                "Build/BatchFiles/Linux/Build.sh",
                "Binaries/Linux/UnrealEditor",
            ],
            Platform::Windows => [
                r"Build\BatchFiles\RunUAT.bat",
                r"Build\BatchFiles\Build.bat",
                r"Binaries\Win64\UnrealEditor-Cmd.exe",
            ],
        };
        let programs = programs.map(|program| folder.join(program));
        for program in &programs {
            ensure!(
                program.is_file(),
                "--engine must name a built Unreal Engine 5: {} is missing",
                program.display()
            );
        }
        let [automation_tool, build_tool, editor] = programs;
        Ok(Self { platform, automation_tool, build_tool, editor })
    }

    /// Gives the number of tests that passed.
    fn verify(&self, shell: &Shell, plugins: &Path, sample: &Path, output: &Path) -> Result<usize> {
        // An earlier run's report must not pass for this one's.
        shell.remove_path(output)?;
        self.build_plugin(shell, &plugins.join(PLUGINS[0]), &output.join("Plugin"))?;

        // BuildPlugin sees one plugin at a time, so the optional ones are built inside the project.
        let project = make_project(shell, plugins, sample, &output.join(SAMPLE))?;
        let (build_tool, platform) = (&self.build_tool, self.platform.unreal_name());
        cmd!(
            shell,
            "{build_tool} {SAMPLE}Editor {platform} Development -Project={project} -WaitMutex"
        )
        .run()
        .context("the sample project does not build")?;

        let report = output.join("Report");
        let ran = self.run_tests(&project, &report);
        let report = shell.read_file(report.join("index.json"));
        // A failed test explains a bad exit status better than the status does.
        let passed = report.as_ref().ok().map(|report| count_passed(report)).transpose()?;
        ran?;
        let passed = passed.context("the editor wrote no test report")?;

        self.stage_game(shell, &project)?;
        Ok(passed)
    }

    /// Only a game links every module into one program, and only staging shows what it ships with.
    fn stage_game(&self, shell: &Shell, project: &Path) -> Result<()> {
        let (tool, platform) = (&self.automation_tool, self.platform.unreal_name());
        cmd!(shell, "{tool} BuildCookRun -project={project} -target={SAMPLE} -platform={platform}")
            .args(["-clientconfig=Shipping", "-build", "-cook", "-stage", "-pak"])
            .args(["-nop4", "-unattended"])
            .run()
            .context("the sample's game does not build, cook or stage")?;

        let staged = project.with_file_name("Saved/StagedBuilds").join(match self.platform {
            Platform::Linux => "Linux",
            Platform::Windows => "Windows",
        });
        let plugin = staged.join(SAMPLE).join("Plugins").join(PLUGINS[0]);
        let library = self.platform.library_in(&plugin);
        ensure!(library.is_file(), "the staged game lacks {}", library.display());
        let program = self.platform.program_in(&plugin);
        ensure!(!program.exists(), "the staged game holds {}", program.display());

        // The rules are inside the pak. Each line of its manifest is a path, a tab and a time.
        let manifest = shell.read_file(staged.join(format!("Manifest_UFSFiles_{platform}.txt")))?;
        let files = shell.read_dir(project.with_file_name(RULES))?;
        for file in files.iter().filter(|file| workspace::has_extension(file, &["toml"])) {
            let name = file.file_name().unwrap_or_default().display();
            let entry = format!("{SAMPLE}/{RULES}/{name}");
            let is_listed = manifest.lines().any(|line| line.split('\t').next() == Some(&entry));
            ensure!(is_listed, "the staged game lacks {entry}");
        }
        Ok(())
    }

    fn build_plugin(&self, shell: &Shell, plugin: &Path, output: &Path) -> Result<()> {
        let (tool, platform) = (&self.automation_tool, self.platform.unreal_name());
        let descriptor = plugin.join(format!("{}.uplugin", PLUGINS[0]));
        cmd!(
            shell,
            "{tool} BuildPlugin -Plugin={descriptor} -Package={output} -TargetPlatforms={platform}"
        )
        .run()
        .context("BuildPlugin failed")?;
        let library = self.platform.library_in(output);
        ensure!(
            library.is_file(),
            "BuildPlugin left out {}; see Config/FilterPlugin.ini",
            library.display()
        );
        Ok(())
    }

    fn run_tests(&self, project: &Path, report: &Path) -> Result<()> {
        let mut editor = std::process::Command::new(&self.editor);
        editor.arg(project).args(["-Unattended", "-NullRHI", "-NoSplash", "-NoSound", "-stdout"]);
        add_option(&mut editor, "ExecCmds", "Automation RunTests Tribunal;Quit");
        add_option(&mut editor, "TestExit", "Automation Test Queue Empty");
        add_option(&mut editor, "ReportExportPath", &report.to_string_lossy());
        let status =
            editor.status().with_context(|| format!("cannot run {}", self.editor.display()))?;
        ensure!(status.success(), "the editor ended with {status}");
        Ok(())
    }
}

/// On Windows the editor parses its raw command line, and wants the quotes around the value alone.
fn add_option(command: &mut std::process::Command, name: &str, value: &str) {
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(command, format!("-{name}=\"{value}\""));
    #[cfg(not(windows))]
    command.arg(format!("-{name}={value}"));
}

/// Reads the editor's `index.json`. Anything but a passed test is an error, and so is no test at all.
fn count_passed(report: &str) -> Result<usize> {
    let report: Value = serde_json::from_str(report.trim_start_matches('\u{feff}'))
        .context("the editor's test report is not JSON")?;
    let tests = report["tests"].as_array().map(Vec::as_slice).unwrap_or_default();
    ensure!(!tests.is_empty(), "the editor found no automation test named Tribunal.*");
    let text = |value: &Value| value.as_str().unwrap_or("?").to_owned();
    let mut failures = Vec::new();
    for test in tests.iter().filter(|test| test["state"] != "Success") {
        failures.push(format!("{}: {}", text(&test["fullTestPath"]), text(&test["state"])));
        let events = test["entries"].as_array().into_iter().flatten().map(|entry| &entry["event"]);
        let errors = events.filter(|event| event["type"] == "Error");
        failures.extend(errors.map(|event| format!("    {}", text(&event["message"]))));
    }
    ensure!(failures.is_empty(), "automation tests did not pass:\n{}", failures.join("\n"));
    Ok(tests.len())
}

//! `ue-verify` against an engine made of shell scripts.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use super::*;

const PASSING: &str = r#"{"tests": [{"fullTestPath": "Tribunal.Loads", "state": "Success"}]}"#;
const FAILING: &str = r#"{"tests": [{"fullTestPath": "Tribunal.Loads", "state": "Fail",
    "entries": [{"event": {"type": "Error", "message": "Expected 100"}}]}]}"#;

/// Logs the call to `calls`, and makes each `-Name=value` a variable.
const PREAMBLE: &str = r#"#!/bin/sh
set -e
calls="${0%/Engine/*}/calls"
printf '%s' "${0##*/}" >>"$calls"; printf ' [%s]' "$@" >>"$calls"; echo >>"$calls"
for argument; do case "$argument" in -*=*) export "${argument#-}";; esac; done
"#;

/// A RunUAT that leaves nothing out. What is appended to it runs in the staged build.
const UAT: &str = r#"
if [ "$1" = BuildPlugin ]; then mkdir -p "$Package"; cp -R "${Plugin%/*}/." "$Package"; exit; fi
staged="${project%/*}/Saved/StagedBuilds/Linux"
mkdir -p "$staged/Realms"; cp -R "${project%/*}/Plugins" "$staged/Realms"; cd "$staged"
printf 'Realms/Content/Rules/%s.toml\t2026-01-01\r\n' more rules >Manifest_UFSFiles_Linux.txt
"#;

fn write_report(report: &str) -> String {
    format!(
        r#"mkdir "$ReportExportPath"; printf '\357\273\277%s' '{report}' >"$ReportExportPath/index.json""#
    )
}

struct Mock {
    shell: Shell,
    folder: tempfile::TempDir,
}

impl Mock {
    fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("with space").tempdir().unwrap();
        let shell = Shell::new().unwrap();
        shell.change_dir(folder.path());
        shell.write_file(Platform::Linux.library_in(Path::new("dist/Tribunal")), "").unwrap();
        for name in &PLUGINS[1..] {
            shell.write_file(format!("dist/{name}/{name}.uplugin"), "{}").unwrap();
        }
        let project =
            r#"{"AdditionalPluginDirectories": [".."], "Plugins": [{"Name": "Tribunal"}]}"#;
        shell.write_file("Realms/Realms.uproject", project).unwrap();
        shell.write_file("Realms/Config/DefaultGame.ini", "RulesDirectory=Own").unwrap();
        shell.write_file("Realms/Content/Own/rules.toml", "").unwrap();
        shell.write_file("Realms/Content/Own/more.toml", "").unwrap();
        Self { shell, folder }
    }

    fn verify(
        &self,
        automation_tool: &str,
        build_tool: &str,
        editor: &str,
    ) -> Result<usize, String> {
        let root = self.folder.path();
        for (name, body) in [
            ("Build/BatchFiles/RunUAT.sh", automation_tool),
            ("Build/BatchFiles/Linux/Build.sh", build_tool),
            ("Binaries/Linux/UnrealEditor", editor),
        ] {
            // A child writes the script: a file that we held open while another test forked could not be run.
            let path = root.join("Engine").join(name);
            self.shell.create_dir(path.with_file_name("")).unwrap();
            cmd!(self.shell, "tee {path}").stdin(format!("{PREAMBLE}{body}\n")).read().unwrap();
            std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
        }
        let engine = Engine::find(root, Platform::Linux).unwrap();
        let outcome =
            engine.verify(&self.shell, &root.join("dist"), &root.join("Realms"), &root.join("out"));
        outcome.map_err(|error| format!("{error:#}"))
    }

    fn calls(&self) -> String {
        self.shell.read_file("calls").unwrap().replace(self.folder.path().to_str().unwrap(), "")
    }
}

#[test]
fn the_plugin_and_the_sample_are_built_tested_and_staged() {
    let mock = Mock::new();
    assert_eq!(mock.verify(UAT, "", &write_report(PASSING)), Ok(1));
    let expected = "\
        RunUAT.sh [BuildPlugin] [-Plugin=/dist/Tribunal/Tribunal.uplugin] [-Package=/out/Plugin] \
            [-TargetPlatforms=Linux]\n\
        Build.sh [RealmsEditor] [Linux] [Development] [-Project=/out/Realms/Realms.uproject] [-WaitMutex]\n\
        UnrealEditor [/out/Realms/Realms.uproject] [-Unattended] [-NullRHI] [-NoSplash] [-NoSound] [-stdout] \
            [-ExecCmds=Automation RunTests Tribunal;Quit] [-TestExit=Automation Test Queue Empty] \
            [-ReportExportPath=/out/Report]\n\
        RunUAT.sh [BuildCookRun] [-project=/out/Realms/Realms.uproject] [-target=Realms] [-platform=Linux] \
            [-clientconfig=Shipping] [-build] [-cook] [-stage] [-pak] [-nop4] [-unattended]";
    assert_eq!(mock.calls().trim_end(), expected);

    let project = mock.shell.read_file("out/Realms/Realms.uproject").unwrap();
    let enabled = PLUGINS.map(|name| json!({ "Name": name, "Enabled": true }));
    assert_eq!(serde_json::from_str::<Value>(&project).unwrap(), json!({ "Plugins": enabled }));
    assert!(
        Platform::Linux
            .library_in(&mock.folder.path().join("out/Realms/Plugins/Tribunal"))
            .is_file()
    );
}

#[test]
fn a_failed_build_stops_the_run() {
    let mock = Mock::new();
    assert!(mock.verify("exit 6", "", "").unwrap_err().starts_with("BuildPlugin failed"));
    assert!(mock.verify(UAT, "exit 6", "").unwrap_err().starts_with("the sample project"));
    assert!(!mock.calls().contains("UnrealEditor"));
}

#[test]
fn a_built_plugin_without_the_library_is_an_error() {
    assert!(Mock::new().verify("", "", "").unwrap_err().contains("libtribunal.so"));
}

#[test]
fn a_game_that_is_not_staged_whole_is_an_error() {
    for (fault, expected) in [
        ("exit 6", "does not build, cook or stage"),
        ("rm -r Realms/Plugins/Tribunal/Binaries", "Linux/libtribunal.so"),
        ("cd Realms/Plugins/Tribunal; mkdir -p Tools/Linux; >Tools/Linux/tribunal", "holds"),
        ("sed -i /rules.toml/d Manifest*", "lacks Realms/Content/Rules/rules.toml"),
        ("rm Manifest*", "Manifest_UFSFiles_Linux.txt"),
    ] {
        let outcome = Mock::new().verify(&format!("{UAT}{fault}"), "", &write_report(PASSING));
        let error = outcome.unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_failed_test_is_named_whatever_the_exit_status() {
    for ending in ["", "; exit 255"] {
        let error = Mock::new().verify(UAT, "", &(write_report(FAILING) + ending)).unwrap_err();
        assert!(error.ends_with("Tribunal.Loads: Fail\n    Expected 100"), "{error}");
    }
}

#[test]
fn a_crash_after_passing_tests_is_an_error() {
    let error = Mock::new().verify(UAT, "", &(write_report(PASSING) + "; exit 3"));
    assert_eq!(error.unwrap_err(), "the editor ended with exit status: 3");
}

#[test]
fn running_no_test_is_an_error() {
    let error = Mock::new().verify(UAT, "", &write_report(r#"{"tests": []}"#));
    assert!(error.unwrap_err().contains("no automation test"));
}

#[test]
fn an_earlier_report_does_not_count() {
    let mock = Mock::new();
    mock.verify(UAT, "", &write_report(PASSING)).unwrap();
    assert_eq!(mock.verify(UAT, "", "").unwrap_err(), "the editor wrote no test report");
}

#[test]
fn a_folder_that_is_no_engine_is_refused_by_what_it_lacks() {
    let error = Engine::find(Mock::new().folder.path(), Platform::Linux).err().unwrap();
    assert!(error.to_string().ends_with("Engine/Build/BatchFiles/RunUAT.sh is missing"));
}

//! `tribunal replay --to-scenario`.

use std::path::{Component, Path, PathBuf};

use tribunal_core::{Diagnostics, Player, Rules};
use tribunal_scenario::{InProcess, Options, Scenario, files};
use tribunal_tools::replay::transcript;

use crate::{Console, Result, Status, output};

/// Writes the scenario to `out`, or else prints it. With `live` rules and their path, it names
/// those and expects what they give; otherwise it holds the recording's own.
pub fn write(
    console: &mut Console,
    mut player: Player<'_>,
    out: Option<&Path>,
    live: Option<(Rules, &Path)>,
) -> Result<Status> {
    out.map(|out| output::refuse_overwrite(out, live.iter().map(|(_, at)| *at))).transpose()?;
    let path = out.unwrap_or(Path::new("replay.toml"));
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut named = None;
    if let Some((rules, at)) = live {
        player.change_rules(rules)?;
        if !files::read(at).is_ok_and(|bytes| files::is_scenario(&bytes)) {
            named = Some(relative(at, folder)?);
        }
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let (text, beside) = transcript::make(player, &stem, named.as_deref())?;
    if out.is_none() {
        if !beside.is_empty() {
            return Err("this scenario needs files beside it; name one: --to-scenario OUT".into());
        }
        console.line(text.trim_end());
        return Ok(Status::Fine);
    }
    // The scenario comes last, so that it never names a file that is not there.
    let beside = beside.iter().map(|(name, bytes)| (path.with_file_name(name), &bytes[..]));
    for (path, bytes) in beside.chain([(path.to_owned(), text.as_bytes())]) {
        output::write(&path, bytes)?;
        console.wrote(&path);
    }
    if named.is_none() {
        console
            .line("it holds its own copy of the rules; with `--rules PATH` it would guard yours");
    }
    Ok(try_out(console, path))
}

/// Steps cannot say all that a host can do, so the scenario is played before it is trusted.
fn try_out(console: &mut Console, path: &Path) -> Status {
    let verdict = match Scenario::load(path) {
        Ok(scenario) => scenario.play(&mut InProcess::default(), &Options::default()),
        Err(problems) => {
            console.diagnostics(&problems);
            console.line("the scenario does not load, so it was not played");
            return Status::Failed;
        }
    };
    let problems: Diagnostics = verdict.failures.into_iter().map(|it| it.diagnostic).collect();
    if problems.is_empty() {
        console.line("the scenario passes");
        return Status::Fine;
    }
    console.diagnostics(&problems);
    console.line("the scenario does not play as the recording did, and needs editing");
    Status::Failed
}

/// The way from `folder` to `target`, with forward slashes.
fn relative(target: &Path, folder: &Path) -> Result<String, String> {
    let full = |path: &Path| {
        path.canonicalize().map_err(|cause| format!("cannot find `{}`: {cause}", path.display()))
    };
    let (target, folder) = (full(target)?, full(folder)?);
    let shared = target.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = [Component::CurDir].into_iter().chain(up).collect();
    // On another drive there is no way but the whole path, which `join` then gives.
    let way = way.join(target.components().skip(shared).collect::<PathBuf>());
    Ok(way.to_string_lossy().replace('\\', "/"))
}

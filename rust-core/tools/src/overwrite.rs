//! A slip of the hand must not replace somebody's work by a command's output.

use std::path::Path;

use tribunal_core::Format;
use tribunal_scenario::files;

/// The first line of a scenario that was made from a recording. Only such TOML is ever replaced.
pub const GENERATED: &str = "# Made from a recording by `tribunal replay --to-scenario`.\n";

/// Refuses an output that is one of the inputs, a stored file, or TOML that a person wrote.
pub fn refuse<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<(), String> {
    let (Ok(written), Ok(old)) = (output.canonicalize(), files::read_stored(output)) else {
        return Ok(());
    };
    let is_toml = output.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
    let what = if inputs.into_iter().any(|it| it.canonicalize().is_ok_and(|it| it == written)) {
        "which it reads"
    } else if Format::of(&old).is_some() {
        "which is a recording or a save"
    } else if is_toml && !old.is_empty() && !old.starts_with(GENERATED.trim_end().as_bytes()) {
        "which holds rules or a scenario"
    } else {
        return Ok(());
    };
    Err(format!("this would overwrite `{}`, {what}; name another file", output.display()))
}

//! `cargo xtask format-cpp`: clang-format over every hand-written C and C++ file.

use anyhow::{Context, Result};
use xshell::cmd;

use crate::workspace;

/// A file that has this text near its top belongs to its generator and is left alone.
const GENERATED_MARK: &str = "@generated";
const BUILD_OUTPUT: &[&str] = &["target", "dist", "Binaries", "Intermediate", "Saved"];

#[derive(clap::Args)]
pub struct Args {
    /// Change nothing, and fail if a file is not formatted
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let shell = workspace::shell()?;
    let mut sources = Vec::new();
    for path in workspace::files_under(&workspace::root(), BUILD_OUTPUT)? {
        if workspace::has_extension(&path, &["c", "cc", "cpp", "h", "hpp", "inl"])
            && !is_generated(&shell.read_file(&path)?)
        {
            sources.push(path);
        }
    }
    let mode: &[&str] = if args.check { &["--dry-run", "--Werror"] } else { &["-i"] };
    // Batches keep the command line within Windows' limit.
    for batch in sources.chunks(100) {
        let status = std::process::Command::from(cmd!(shell, "clang-format {mode...} {batch...}"))
            .status()
            .context("cannot run clang-format; install it with `apt-get install clang-format`")?;
        anyhow::ensure!(status.success(), "C++ is not formatted; run `cargo xtask format-cpp`");
    }
    Ok(())
}

/// Whether a generator wrote `text`.
pub fn is_generated(text: &str) -> bool {
    text.lines().take(10).any(|line| line.contains(GENERATED_MARK))
}

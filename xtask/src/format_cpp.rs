//! `cargo xtask format-cpp`: clang-format over every hand-written C and C++ file.

use anyhow::{Context, Result};
use xshell::cmd;

use crate::tools::Tool;
use crate::workspace;

/// A file that has this text near its top belongs to its generator and is left alone.
const GENERATED_MARK: &str = "@generated";

#[derive(clap::Args)]
pub struct Args {
    /// Change nothing, and fail if a file is not formatted
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (shell, formatter) = (workspace::shell()?, Tool::ClangFormat.require()?);
    let mut sources = Vec::new();
    let build_output = [workspace::UNREAL_OUTPUT, &["target", "dist", "node_modules"]].concat();
    for path in workspace::files_under(&workspace::root(), &build_output)? {
        if workspace::has_extension(&path, &["c", "cc", "cpp", "h", "hpp", "inl"])
            && !is_generated(&shell.read_file(&path)?)
        {
            sources.push(path);
        }
    }
    let mode: &[&str] = if args.check { &["--dry-run", "--Werror"] } else { &["-i"] };
    // Batches keep the command line within Windows' limit.
    for batch in sources.chunks(100) {
        cmd!(shell, "{formatter} {mode...} {batch...}")
            .quiet()
            .run()
            .ok()
            .context("C++ is not formatted; run `cargo xtask format-cpp`")?;
    }
    Ok(())
}

/// Whether a generator wrote `text`.
pub fn is_generated(text: &str) -> bool {
    text.lines().take(10).any(|line| line.contains(GENERATED_MARK))
}

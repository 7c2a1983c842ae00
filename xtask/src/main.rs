//! Builds, checks and packages Tribunal.
//!
//! Each subcommand is one module, with a clap `Args` struct and a `run` function.

mod format_cpp;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

/// Builds, checks and packages Tribunal.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Format the C and C++ sources with clang-format
    FormatCpp(format_cpp::Args),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::FormatCpp(args) => format_cpp::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

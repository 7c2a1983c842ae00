//! `cargo xtask simulate`: plays random matches and checks the contracts.

use std::ffi::OsString;

use anyhow::Result;
use xshell::cmd;

use crate::workspace;

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    /// The simulator's options, such as `--seeds 200`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    options: Vec<OsString>,
}

pub fn run(Args { options }: &Args) -> Result<()> {
    let shell = workspace::shell()?;
    let run = cmd!(shell, "cargo run --quiet --profile checked --package tribunal-simulator");
    Ok(run.arg("--").args(options).quiet().run()?)
}

//! `cargo xtask scenarios`: plays scenario files through what a game would load.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::{wine, workspace};

#[derive(clap::Args)]
pub struct Args {
    /// What the scenarios are played through
    #[arg(long)]
    via: Via,

    /// Scenario files or folders, and any options of `tribunal run`
    #[arg(
        required = true,
        trailing_var_arg = true,
        allow_hyphen_values = true,
        value_name = "PATH"
    )]
    arguments: Vec<OsString>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Via {
    /// The shared library, loaded by path
    Abi,
    /// The Unreal plugin's Blueprint nodes, on the engine stand-in
    Plugin,
    /// The Windows DLL under Wine, whose event logs must equal those on Linux
    Wine,
}

pub fn run(args: &Args) -> Result<()> {
    let mut host = match args.via {
        Via::Abi => abi_host(None)?,
        Via::Plugin => {
            Command::new(workspace::build(&["tribunal-engine-stand-in"], "plugin-host")?)
        }
        Via::Wine => wine::matching_host(&args.arguments)?,
    };
    // It runs in the caller's folder, so that relative paths mean what was typed.
    let status = host.args(&args.arguments).status().context("cannot start the scenario host")?;
    if !status.success() {
        // The host has said what failed, and its count is to stay the last line.
        std::process::exit(status.code().unwrap_or(1));
    }
    Ok(())
}

/// The host for this machine, set to load `library`, or else a debug build of it.
pub fn abi_host(library: Option<&Path>) -> Result<Command> {
    let program = workspace::build(&["tribunal-ffi", "abi-host"], "abi-host")?;
    let debug_library = program.with_file_name(format!("{DLL_PREFIX}tribunal{DLL_SUFFIX}"));
    let mut host = Command::new(program);
    host.arg("--library").arg(library.unwrap_or(&debug_library));
    Ok(host)
}

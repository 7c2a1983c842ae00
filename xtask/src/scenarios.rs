//! `cargo xtask scenarios`: plays scenario files through what a game would load.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::cmd;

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
        Via::Plugin => plugin_host()?,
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
    let shell = workspace::shell()?;
    cmd!(shell, "cargo build --quiet --package tribunal-ffi --package abi-host").quiet().run()?;
    let built = workspace::target_folder()?.join("debug");
    let mut host = Command::new(built.join(format!("abi-host{EXE_SUFFIX}")));
    let debug_library = built.join(format!("{DLL_PREFIX}tribunal{DLL_SUFFIX}"));
    host.arg("--library").arg(library.unwrap_or(&debug_library));
    Ok(host)
}

fn plugin_host() -> Result<Command> {
    let shell = workspace::shell()?;
    cmd!(shell, "cargo build --quiet --package tribunal-engine-stand-in").quiet().run()?;
    Ok(Command::new(workspace::target_folder()?.join(format!("debug/plugin-host{EXE_SUFFIX}"))))
}

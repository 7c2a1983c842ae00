//! `cargo xtask setup`: installs the missing tools on Debian.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::tools::{self, Source, Tool};
use crate::workspace;

const NO_MICROMAMBA: &str = "it comes from conda-forge, and micromamba is not on PATH. micromamba \
    is a single program: get it from the mamba project's releases (mamba-org/micromamba-releases \
    on GitHub), then put it on PATH or name it in MAMBA_EXE";

#[derive(clap::Args)]
pub struct Args {
    /// What to install [default: everything]
    tools: Vec<Tool>,
}

pub fn run(args: &Args) -> Result<()> {
    let shell = workspace::shell()?;
    let wanted = if args.tools.is_empty() { Tool::value_variants() } else { &args.tools };
    let (mut debian, mut conda_forge) = (Vec::new(), Vec::new());
    for tool in wanted {
        match (tool.find()?, tool.source()?) {
            (Some(_), _) => {}
            (None, Source::Debian { packages, .. }) => debian.extend_from_slice(packages),
            (None, Source::CondaForge { package, folder }) => conda_forge.push((package, folder)),
        }
    }
    if !debian.is_empty() {
        install_from_debian(&shell, &debian)?;
    }
    for (package, folder) in &conda_forge {
        install_from_conda_forge(&shell, package, folder)
            .with_context(|| format!("cannot install {package}"))?;
    }
    for tool in wanted {
        println!("{}", tool.require()?.display());
    }
    Ok(())
}

fn install_from_debian(shell: &Shell, packages: &[&str]) -> Result<()> {
    let apt = tools::find_program("apt-get").with_context(|| {
        format!("this is not Debian; install your system's packages for {}", packages.join(", "))
    })?;
    let launcher = if cmd!(shell, "id -u").read()? == "0" { "env" } else { "sudo" };
    let apt = || {
        cmd!(
            shell,
            "{launcher} DEBIAN_FRONTEND=noninteractive {apt} -qq -o DPkg::Lock::Timeout=300"
        )
    };
    apt().arg("update").run()?;
    apt().args(["install", "--yes", "--no-install-recommends"]).args(packages).run()?;
    Ok(())
}

fn install_from_conda_forge(shell: &Shell, package: &str, folder: &Path) -> Result<()> {
    let named = std::env::var_os("MAMBA_EXE").map(PathBuf::from);
    let micromamba = named.or_else(|| tools::find_program("micromamba")).context(NO_MICROMAMBA)?;

    // Another checkout may be installing the same package.
    let lock = File::create(shell.create_dir(tools::cache()?)?.join("setup.lock"))?;
    lock.lock()?;
    let mark = folder.join(tools::INSTALLED_MARK);
    if !mark.exists() {
        shell.remove_path(folder)?;
        cmd!(shell, "{micromamba} create --yes --quiet --prefix {folder}")
            .args(["--override-channels", "--channel", "conda-forge", package])
            .run()?;
        shell.write_file(mark, "")?;
    }
    Ok(())
}

//! The platforms that we ship for, and how cargo builds for each.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::tools::Tool;
use crate::{windows_runtime, workspace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Linux,
    Windows,
}

impl Platform {
    pub const ALL: [Self; 2] = [Self::Linux, Self::Windows];

    pub fn host() -> Result<Self> {
        match (OS, ARCH) {
            ("linux", "x86_64") => Ok(Self::Linux),
            ("windows", "x86_64") => Ok(Self::Windows),
            _ => bail!("this needs Linux or Windows on x86-64, not {OS} on {ARCH}"),
        }
    }

    pub fn triple(self) -> &'static str {
        match self {
            Self::Linux => "x86_64-unknown-linux-gnu",
            Self::Windows => "x86_64-pc-windows-msvc",
        }
    }

    pub fn unreal_name(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::Windows => "Win64",
        }
    }

    pub fn library_name(self) -> &'static str {
        match self {
            Self::Linux => "libtribunal.so",
            Self::Windows => "tribunal.dll",
        }
    }

    /// Where the plugin in the folder `plugin` loads the library from.
    pub fn library_in(self, plugin: &Path) -> PathBuf {
        let libraries = plugin.join("Binaries").join("ThirdParty").join("TribunalLibrary");
        libraries.join(self.unreal_name()).join(self.library_name())
    }

    pub fn program_name(self) -> &'static str {
        match self {
            Self::Linux => "tribunal",
            Self::Windows => "tribunal.exe",
        }
    }

    /// Where the command line is in the folder `plugin`. Unreal stages nothing from there.
    pub fn program_in(self, plugin: &Path) -> PathBuf {
        plugin.join("Tools").join(self.unreal_name()).join(self.program_name())
    }

    /// Finds the tools for building for this platform, or says how to install them.
    pub fn toolchain(self, shell: &Shell) -> Result<Toolchain> {
        let flags = match (Self::host()?, self) {
            (Self::Linux, Self::Linux) => old_glibc_flags()?,
            (Self::Linux, Self::Windows) => vec![
                format!("--sysroot={}", Tool::WindowsStd.require()?.display()),
                format!("-Clinker={}", Tool::Lld.require()?.display()),
                format!("-Lnative={}", windows_runtime::libraries(shell)?.display()),
            ],
            (Self::Windows, Self::Windows) => Vec::new(),
            (Self::Windows, Self::Linux) => {
                bail!("the Linux library is built on Linux; use WSL, or pass `--platform windows`")
            }
        };
        Ok(Toolchain { platform: self, flags })
    }
}

/// Unreal's Linux toolchain is based on Rocky Linux 8, whose glibc is 2.28.
fn old_glibc_flags() -> Result<Vec<String>> {
    let sysroot = Tool::Glibc.require()?;
    let sysroot = sysroot.display();
    let arguments = [
        format!("--sysroot={sysroot}"),
        format!("-B{sysroot}/usr/lib64"),
        format!("-L{sysroot}/usr/lib64"),
        format!("-L{sysroot}/lib64"),
        // A symbol that only a newer glibc has fails here, not when the editor loads the library.
        "-Wl,-z,defs".to_owned(),
    ];
    Ok(arguments.iter().map(|argument| format!("-Clink-arg={argument}")).collect())
}

pub struct Toolchain {
    pub platform: Platform,
    flags: Vec<String>,
}

impl Toolchain {
    /// Builds the target that `selection` names, and gives its `file`.
    pub fn build(&self, shell: &Shell, selection: &[&str], file: &str) -> Result<PathBuf> {
        let triple = self.platform.triple();
        // This overrides the user's RUSTFLAGS too: `target-cpu=native` must not be shipped.
        cmd!(shell, "cargo rustc --release --locked --target {triple} {selection...}")
            .env("CARGO_ENCODED_RUSTFLAGS", self.flags.join("\x1f"))
            .run()
            .with_context(|| format!("cannot build {file}"))?;
        Ok(workspace::target_folder()?.join(triple).join("release").join(file))
    }
}

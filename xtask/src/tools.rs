//! The tools that tasks need besides Rust: where each is found, and how it is installed.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use xshell::cmd;

use crate::platform::Platform;
use crate::workspace;

/// Written into a conda-forge folder last, so that an interrupted install does not count.
pub const INSTALLED_MARK: &str = ".installed";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Tool {
    /// glibc 2.28, which the Linux library is linked against
    Glibc,
    /// Rust's standard library for Windows
    WindowsStd,
    /// Import libraries for Windows' own DLLs
    WindowsImports,
    /// The C and C++ compiler
    Clang,
    /// The version of clang in Unreal's Linux toolchain
    UnrealClang,
    /// The C++ compiler that finds hidden members as Microsoft's does
    Gcc,
    /// Clang's AddressSanitizer
    Sanitizers,
    /// The linker for Windows
    Lld,
    /// The C and C++ formatter
    ClangFormat,
    /// Runs the Windows library on Linux
    Wine,
    /// Compiles Build.cs files
    Dotnet,
    /// Opens the page of `tribunal report`
    Chromium,
    /// With Node.js, runs the checks of JavaScript and the tests of pages, and packs the extension
    Npm,
    /// The editor that the language server is tested with
    Neovim,
    /// Lints that test
    Luacheck,
    /// Checks the licences of dependencies
    CargoDeny,
}

pub enum Source {
    /// Debian packages, and the program or absolute path that shows they are installed.
    Debian { packages: &'static [&'static str], provides: &'static str },
    /// A conda-forge package, unpacked into a folder of its own in the cache.
    CondaForge { package: String, folder: PathBuf },
}

impl Tool {
    pub fn source(self) -> Result<Source> {
        let debian = |packages, provides| Ok(Source::Debian { packages, provides });
        let conda = |name: &str, version: &str| {
            let folder = cache()?.join(format!("{name}-{version}"));
            Ok(Source::CondaForge { package: format!("{name}={version}"), folder })
        };
        match self {
            Self::Glibc => conda("sysroot_linux-64", "2.28"),
            // A standard library works only with the compiler that built it.
            Self::WindowsStd => conda("rust-std-x86_64-pc-windows-msvc", &rustc_version()?),
            Self::WindowsImports => {
                debian(&["mingw-w64-x86-64-dev"], "/usr/x86_64-w64-mingw32/lib/libkernel32.a")
            }
            Self::Clang => debian(&["clang"], "clang"),
            Self::UnrealClang => conda("clangxx", "20.1.8"),
            Self::Gcc => debian(&["g++"], "g++"),
            Self::Sanitizers => {
                debian(&["libclang-rt-dev"], "/usr/share/doc/libclang-rt-dev/copyright")
            }
            Self::Lld => debian(&["lld"], "lld-link"),
            Self::ClangFormat => debian(&["clang-format"], "clang-format"),
            Self::Wine => debian(&["wine", "wine64"], "wine"),
            Self::Chromium => debian(&["chromium"], "chromium"),
            Self::Npm => debian(&["nodejs", "npm"], "npm"),
            Self::Neovim => conda("nvim", "0.12"),
            Self::Luacheck => debian(&["lua-check"], "luacheck"),
            Self::Dotnet => conda("dotnet-sdk", "8"),
            Self::CargoDeny => conda("cargo-deny", "0.19"),
        }
    }

    /// The tool's program or folder, if it is installed.
    pub fn find(self) -> Result<Option<PathBuf>> {
        let users_own = match self {
            Self::WindowsStd => toolchain_with_windows_std()?,
            Self::Dotnet => find_program("dotnet"),
            Self::CargoDeny => find_program("cargo-deny"),
            _ => None,
        };
        if users_own.is_some() {
            return Ok(users_own);
        }
        Ok(match self.source()? {
            Source::Debian { provides, .. } => find_program(provides),
            Source::CondaForge { folder, .. } if !folder.join(INSTALLED_MARK).exists() => None,
            Source::CondaForge { folder, .. } => Some(match self {
                Self::Glibc => folder.join("x86_64-conda-linux-gnu/sysroot"),
                Self::UnrealClang => folder.join("bin/clang++"),
                Self::Dotnet => folder.join("lib/dotnet/dotnet"),
                Self::Neovim => folder.join("bin/nvim"),
                Self::CargoDeny => folder.join("bin/cargo-deny"),
                _ => folder,
            }),
        })
    }

    /// Like [`Self::find`], but a missing tool is an error that says how to install it.
    pub fn require(self) -> Result<PathBuf> {
        match self.find()? {
            Some(path) => Ok(path),
            None => bail!(self.advice()?),
        }
    }

    fn advice(self) -> Result<String> {
        let value = self.to_possible_value().context("the tool has no name")?;
        let name = value.get_name();
        let alternative = match (self, self.source()?) {
            (Self::WindowsStd, _) => {
                format!(", or `rustup target add {}`", Platform::Windows.triple())
            }
            (Self::Dotnet, _) => ", or put the .NET SDK, 8 or later, on PATH".to_owned(),
            (_, Source::Debian { packages, .. }) => {
                format!(", or `apt-get install {}`", packages.join(" "))
            }
            (_, Source::CondaForge { .. }) => String::new(),
        };
        Ok(format!("{name} is not installed; run `cargo xtask setup {name}`{alternative}"))
    }
}

/// Where tools that are not system packages are kept. Every checkout shares it.
pub fn cache() -> Result<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    if let Some(folder) = variable("TRIBUNAL_TOOLS") {
        return Ok(std::path::absolute(folder)?);
    }
    let caches = variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(caches.context("there is no home folder; set TRIBUNAL_TOOLS")?.join("tribunal"))
}

/// Looks `name` up on PATH. An absolute path is taken as it is.
pub fn find_program(name: &str) -> Option<PathBuf> {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders).map(|folder| folder.join(&file)).find(|path| path.is_file())
}

fn rustc_version() -> Result<String> {
    let shell = workspace::shell()?;
    let banner = cmd!(shell, "rustc --version").read()?;
    Ok(banner.split(' ').nth(1).context("rustc printed no version")?.to_owned())
}

fn toolchain_with_windows_std() -> Result<Option<PathBuf>> {
    let shell = workspace::shell()?;
    let sysroot = cmd!(shell, "rustc --print sysroot").read()?;
    let std = Path::new(&sysroot).join("lib/rustlib").join(Platform::Windows.triple());
    Ok(std.is_dir().then(|| sysroot.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_tool_is_reported_with_the_commands_that_install_it() {
        assert_eq!(
            Tool::Wine.advice().unwrap(),
            "wine is not installed; run `cargo xtask setup wine`, or `apt-get install wine wine64`"
        );
        assert!(
            Tool::WindowsStd
                .advice()
                .unwrap()
                .contains("`rustup target add x86_64-pc-windows-msvc`")
        );
    }
}

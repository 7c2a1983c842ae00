//! Reads a built library or program to see that it will load where Unreal runs, and clash with
//! nothing there.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use object::read::elf::ElfFile64;
use object::{Architecture, Endianness, Object};
use regex::Regex;

/// The newest symbol versions that Rocky Linux 8 has.
const NEWEST_VERSIONS: &[(&str, &[u32])] = &[("GLIBC_", &[2, 28]), ("GCC_", &[7, 0, 0])];

/// Prefixes of the libraries found on every machine that runs an Unreal game.
const SYSTEM_LIBRARIES: &[&str] = &[
    "ld-linux-x86-64.so",
    "libc.so",
    "libdl.so",
    "libgcc_s.so",
    "libm.so",
    "libpthread.so",
    "librt.so",
    "advapi32.dll",
    "api-ms-win-",
    "bcryptprimitives.dll",
    "dbghelp.dll",
    "kernel32.dll",
    "ntdll.dll",
    "ucrtbase.dll",
    "userenv.dll",
    "vcruntime140.dll",
    "ws2_32.dll",
];

/// What a library offers and needs.
#[derive(Default)]
struct Interface {
    exports: BTreeSet<String>,
    libraries: BTreeSet<String>,
    /// Such as `GLIBC_2.28`.
    versions: BTreeSet<String>,
}

/// Checks `library` against the plugin's C `header`, and describes it in a line.
pub fn library(library: &[u8], header: &str) -> Result<String> {
    let interface = Interface::read(library)?;
    interface.check_exports(header)?;
    let (size, exports) = (library.len() / 1024, interface.exports.len());
    Ok(format!("{size} KiB, {exports} exports, needs {}", interface.check_needs()?))
}

/// Checks that `program` needs no more than a library may, and describes it in a line.
pub fn program(program: &[u8]) -> Result<String> {
    Ok(format!("{} KiB, needs {}", program.len() / 1024, Interface::read(program)?.check_needs()?))
}

impl Interface {
    fn read(bytes: &[u8]) -> Result<Self> {
        let text = |name: &[u8]| String::from_utf8_lossy(name).into_owned();
        let file = object::File::parse(bytes).context("it is neither a library nor a program")?;
        ensure!(file.architecture() == Architecture::X86_64, "it is not built for x86-64");
        let mut interface = Self::default();
        interface.exports.extend(file.exports()?.iter().map(|export| text(export.name())));
        let imports = file.imports()?;
        let libraries = imports.iter().map(|import| text(import.library()).to_lowercase());
        interface.libraries.extend(libraries.filter(|name| !name.is_empty()));

        if let Ok(elf) = ElfFile64::<Endianness>::parse(bytes)
            && let Some((mut needs, link)) =
                elf.elf_section_table().gnu_verneed(elf.endian(), bytes)?
        {
            let strings = elf.elf_section_table().strings(elf.endian(), bytes, link)?;
            while let Some((_, mut versions)) = needs.next()? {
                while let Some(version) = versions.next()? {
                    interface.versions.insert(text(version.name(elf.endian(), strings)?));
                }
            }
        }
        Ok(interface)
    }

    fn check_exports(&self, header: &str) -> Result<()> {
        if let Some(export) = self.exports.iter().find(|name| !name.starts_with("tribunal_")) {
            bail!("it exports `{export}`; only tribunal_* may be exported");
        }
        let declarations = Regex::new(r"(?m)^\w.*?\b(tribunal_\w+)\(")?;
        for (_, [function]) in declarations.captures_iter(header).map(|found| found.extract()) {
            ensure!(
                self.exports.contains(function),
                "it lacks `{function}`, which the plugin's header declares"
            );
        }
        ensure!(!self.exports.is_empty(), "it exports nothing");
        Ok(())
    }

    /// Gives the newest glibc that it needs, or else its libraries.
    fn check_needs(&self) -> Result<String> {
        for library in &self.libraries {
            let is_system = SYSTEM_LIBRARIES.iter().any(|known| library.starts_with(known));
            ensure!(is_system, "it needs {library}, which a player's machine may not have");
        }
        for version in &self.versions {
            let limit = NEWEST_VERSIONS.iter().find(|(prefix, _)| version.starts_with(prefix));
            let fits =
                limit.zip(numbers(version)).is_some_and(|((_, newest), own)| *own <= **newest);
            ensure!(fits, "it needs {version}, but Unreal runs on systems with glibc 2.28");
        }
        let glibc = self.versions.iter().filter(|version| version.starts_with("GLIBC_"));
        Ok(match glibc.max_by_key(|version| numbers(version)) {
            Some(version) => version.clone(),
            None => Vec::from_iter(self.libraries.iter().cloned()).join(", "),
        })
    }
}

/// `[2, 28]` for `GLIBC_2.28`, and nothing for a name such as `GLIBC_ABI_DT_RELR`.
fn numbers(version: &str) -> Option<Vec<u32>> {
    version.split_once('_')?.1.split('.').map(|number| number.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = "/* Call tribunal_other() first. */\nuint32_t tribunal_version(void);\n";

    fn check(exports: &[&str], library: &str, version: &str) -> Result<(), String> {
        let interface = Interface {
            exports: exports.iter().map(ToString::to_string).collect(),
            libraries: [library.to_owned()].into(),
            versions: [version.to_owned()].into(),
        };
        let checked = interface.check_exports(HEADER).and_then(|()| interface.check_needs());
        checked.map(drop).map_err(|error| error.to_string())
    }

    #[test]
    fn glibc_versions_are_compared_as_numbers() {
        for version in ["GLIBC_2.2.5", "GLIBC_2.3", "GLIBC_2.28", "GCC_4.2.0"] {
            assert_eq!(check(&["tribunal_version"], "libc.so.6", version), Ok(()));
        }
        for version in
            ["GLIBC_2.29", "GLIBC_2.100", "GLIBC_ABI_DT_RELR", "GCC_12.0.0", "GLIBCXX_3.4"]
        {
            assert!(
                check(&["tribunal_version"], "libc.so.6", version).unwrap_err().contains(version)
            );
        }
    }

    #[test]
    fn a_foreign_export_is_refused() {
        let error = check(&["tribunal_version", "rust_eh_personality"], "libc.so.6", "GLIBC_2.3");
        assert!(error.unwrap_err().contains("rust_eh_personality"));
    }

    #[test]
    fn a_declared_function_must_be_exported() {
        let error = check(&["tribunal_other"], "libc.so.6", "GLIBC_2.3");
        assert!(error.unwrap_err().contains("lacks `tribunal_version`"));
    }

    #[test]
    fn a_library_that_players_may_lack_is_refused() {
        let error = check(&["tribunal_version"], "libstdc++.so.6", "GLIBC_2.3");
        assert!(error.unwrap_err().contains("libstdc++"));
    }

    #[test]
    #[cfg(all(target_os = "linux", target_env = "gnu", target_arch = "x86_64"))]
    fn the_needs_of_a_real_program_are_read() {
        let program = std::fs::read(std::env::current_exe().unwrap()).unwrap();
        let interface = Interface::read(&program).unwrap();
        assert!(interface.libraries.contains("libc.so.6"));
        assert!(interface.versions.contains("GLIBC_2.2.5"));
    }
}

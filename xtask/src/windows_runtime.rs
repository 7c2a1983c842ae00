//! What linking for Windows needs from Microsoft's SDK, made from free parts.
//!
//! The result imports the same `vcruntime140.dll` and `ucrtbase.dll` as a native build. Only the
//! few statically linked lines of start-up code are ours; they are in `xtask/cross`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::platform::Platform;
use crate::tools::Tool;
use crate::workspace;

/// The system DLLs that Rust's standard library asks the linker for.
const SYSTEM_LIBRARIES: &[&str] =
    &["advapi32", "dbghelp", "kernel32", "ntdll", "userenv", "ws2_32"];

/// Gives a folder of `.lib` files for the linker to search, building it if need be.
pub fn libraries(shell: &Shell) -> Result<PathBuf> {
    let (linker, kernel32) = (Tool::Lld.require()?, Tool::WindowsImports.require()?);
    // Cargo does not watch these libraries. A new name changes its flags, which makes it relink.
    let mut hasher = DefaultHasher::new();
    for source in workspace::files_under(&sources(), &[])? {
        shell.read_binary_file(source)?.hash(&mut hasher);
    }
    let folder =
        workspace::target_folder()?.join(format!("xtask/windows-{:016x}", hasher.finish()));
    let runtime = folder.join("msvcrt.lib");
    if runtime.exists() {
        return Ok(folder);
    }

    for name in SYSTEM_LIBRARIES {
        let import_library = kernel32.with_file_name(format!("lib{name}.a"));
        workspace::copy_file(&import_library, &folder.join(format!("{name}.lib")))?;
    }
    let mut members =
        vec![compile(shell, "startup", &folder)?, compile(shell, "program", &folder)?];
    for name in ["vcruntime140", "ucrtbase"] {
        let exports = sources().join(format!("{name}.def"));
        let library = folder.join(format!("{name}.lib"));
        cmd!(shell, "{linker} /machine:x64 /def:{exports} /out:{library}").quiet().run()?;
        members.push(library);
    }
    cmd!(shell, "{linker} /lib /out:{runtime} {members...}").quiet().run()?;
    Ok(folder)
}

/// Writes into `folder` the one system DLL that Rust needs and Wine 8 lacks.
pub fn complete_wine(shell: &Shell, folder: &Path) -> Result<()> {
    let (linker, libraries) = (Tool::Lld.require()?, libraries(shell)?);
    let inputs = [compile(shell, "bcryptprimitives", &libraries)?, libraries.join("advapi32.lib")];
    let dll = folder.join("bcryptprimitives.dll");
    Ok(cmd!(shell, "{linker} /dll /noentry /out:{dll} {inputs...}").quiet().run()?)
}

fn sources() -> PathBuf {
    workspace::root().join("xtask/cross")
}

fn compile(shell: &Shell, name: &str, folder: &Path) -> Result<PathBuf> {
    let (clang, triple) = (Tool::Clang.require()?, Platform::Windows.triple());
    let (source, object) =
        (sources().join(format!("{name}.c")), folder.join(format!("{name}.obj")));
    cmd!(
        shell,
        "{clang} --target={triple} -ffreestanding -O2 -Wall -Werror -c {source} -o {object}"
    )
    .quiet()
    .run()?;
    Ok(object)
}

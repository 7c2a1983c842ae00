//! `cargo xtask package`: the plugins with prebuilt libraries and the `tribunal` program, as
//! folders and as a zip.

mod inspect;
mod notices;
pub mod vsix;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use crate::platform::{Platform, Toolchain};
use crate::workspace;

/// The folders of `ue-plugin` that are shipped. The first holds the library.
pub const PLUGINS: [&str; 4] = ["Tribunal", "TribunalAI", "TribunalCues", "TribunalGAS"];
const HEADER: &str = "Source/ThirdParty/TribunalLibrary/include/tribunal.h";

#[derive(clap::Args)]
pub struct Args {
    /// The platforms to build for [default: this machine's]
    #[arg(long)]
    platform: Option<Choice>,

    /// Leave out the `tribunal` program and the VS Code extension
    #[arg(long)]
    no_program: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Choice {
    Linux,
    Windows,
    All,
}

pub fn run(args: &Args) -> Result<()> {
    let platforms = match args.platform {
        None => vec![Platform::host()?],
        Some(Choice::Linux) => vec![Platform::Linux],
        Some(Choice::Windows) => vec![Platform::Windows],
        Some(Choice::All) => Platform::ALL.to_vec(),
    };
    package(&workspace::shell()?, &platforms, !args.no_program).map(drop)
}

/// Builds and checks the binaries, writes the package, and gives the folder that it is in.
pub fn package(shell: &Shell, platforms: &[Platform], with_program: bool) -> Result<PathBuf> {
    let root = workspace::root();
    // Every tool is looked for before the first long build.
    let toolchains = platforms.iter().map(|platform| platform.toolchain(shell));
    let toolchains = toolchains.collect::<Result<Vec<_>>>()?;
    let extension = with_program.then(|| vsix::build(shell)).transpose()?;
    let build = |package, subject, build: fn(&Shell, &Toolchain) -> Result<PathBuf>| {
        let files = toolchains.iter().map(|it| Ok((it.platform, build(shell, it)?)));
        let files = files.collect::<Result<_>>()?;
        anyhow::Ok(Binaries {
            files,
            notices: notices::collect(shell, package, subject, platforms)?,
        })
    };
    let libraries = build("tribunal-ffi", "The Tribunal library", build_library)?;
    let programs = with_program.then(|| build("tribunal", "The tribunal program", build_program));

    let dist = root.join("dist");
    let contents = Contents { root, libraries, programs: programs.transpose()?, extension };
    let archive = contents.write(shell, &dist)?;
    println!("Wrote {} and {}", dist.join(PLUGINS[0]).display(), archive.display());
    Ok(dist)
}

/// Builds the library as it is shipped, and checks that it may be.
pub fn build_library(shell: &Shell, toolchain: &Toolchain) -> Result<PathBuf> {
    let header =
        shell.read_file(workspace::root().join("ue-plugin").join(PLUGINS[0]).join(HEADER))?;
    let name = toolchain.platform.library_name();
    let selection = ["--package", "tribunal-ffi", "--lib", "--crate-type", "cdylib"];
    let library = toolchain.build(shell, &selection, name)?;
    let summary = inspect::library(&shell.read_binary_file(&library)?, &header)
        .with_context(|| format!("{} cannot be shipped", library.display()))?;
    eprintln!("{name}: {summary}");
    Ok(library)
}

/// Builds the command line as it is shipped, and checks that it may be.
pub fn build_program(shell: &Shell, toolchain: &Toolchain) -> Result<PathBuf> {
    let name = toolchain.platform.program_name();
    let mut selection = vec!["--package", "tribunal", "--bin", "tribunal"];
    if toolchain.platform == Platform::Linux {
        // This machine's libgcc_s needs a newer glibc, but the program runs with its user's.
        selection.extend(["--", "-Clink-arg=-Wl,--allow-shlib-undefined"]);
    }
    let program = toolchain.build(shell, &selection, name)?;
    let summary = inspect::program(&shell.read_binary_file(&program)?)
        .with_context(|| format!("{} cannot be shipped", program.display()))?;
    eprintln!("{name}: {summary}");
    Ok(program)
}

/// One thing as it is built for each platform, and the licences of what is compiled into it.
struct Binaries {
    files: Vec<(Platform, PathBuf)>,
    notices: String,
}

struct Contents {
    /// The checkout that the plugins and licences come from.
    root: PathBuf,
    libraries: Binaries,
    programs: Option<Binaries>,
    extension: Option<Vec<u8>>,
}

impl Contents {
    /// Replaces the plugins in `dist` once the new ones are complete, and gives the zip.
    fn write(&self, shell: &Shell, dist: &Path) -> Result<PathBuf> {
        let staging = dist.join(".staging");
        shell.remove_path(&staging)?;
        self.stage(shell, &staging)?;
        let platforms = self.libraries.files.iter().map(|(platform, _)| platform.unreal_name());
        let platforms = platforms.collect::<Vec<_>>().join("-");
        let archive = format!("Tribunal-{}-{platforms}.zip", env!("CARGO_PKG_VERSION"));
        zip(&staging, &archive).with_context(|| format!("cannot write {archive}"))?;

        for name in PLUGINS.into_iter().chain([archive.as_str()]) {
            shell.remove_path(dist.join(name))?;
            fs::rename(staging.join(name), dist.join(name))
                .with_context(|| format!("cannot move {name} into {}", dist.display()))?;
        }
        shell.remove_path(&staging)?;
        Ok(dist.join(archive))
    }

    fn stage(&self, shell: &Shell, staging: &Path) -> Result<()> {
        for name in PLUGINS {
            let (source, plugin) = (self.root.join("ue-plugin").join(name), staging.join(name));
            let descriptor = source.join(format!("{name}.uplugin"));
            ensure!(descriptor.is_file(), "{} is missing", descriptor.display());
            workspace::copy_tree(&source, &plugin, workspace::UNREAL_OUTPUT)?;
            for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
                workspace::copy_file(&self.root.join(licence), &plugin.join(licence))?;
            }
        }
        let plugin = staging.join(PLUGINS[0]);
        for (platform, library) in &self.libraries.files {
            workspace::copy_file(library, &platform.library_in(&plugin))?;
        }
        if let Some(programs) = &self.programs {
            for (platform, program) in &programs.files {
                workspace::copy_file(program, &platform.program_in(&plugin))?;
            }
            shell.write_file(plugin.join("Tools/NOTICES.txt"), &programs.notices)?;
        }
        if let Some(extension) = &self.extension {
            shell.write_file(plugin.join("Tools/tribunal.vsix"), extension)?;
        }
        let notices = plugin.join("Source/ThirdParty/TribunalLibrary/NOTICES.txt");
        Ok(shell.write_file(notices, &self.libraries.notices)?)
    }
}

/// Packs `folder` into the file `name` inside it. Entries carry no time, so equal input gives equal bytes.
fn zip(folder: &Path, name: &str) -> Result<()> {
    let files = workspace::files_under(folder, &[])?;
    let mut writer = zip::ZipWriter::new(File::create(folder.join(name))?);
    let executable = Platform::Linux.program_in(&folder.join(PLUGINS[0]));
    for file in files {
        let mode = if file == executable { 0o755 } else { 0o644 };
        let options = zip::write::SimpleFileOptions::default().unix_permissions(mode);
        writer.start_file_from_path(file.strip_prefix(folder)?, options)?;
        io::copy(&mut File::open(&file)?, &mut writer)?;
    }
    writer.finish()?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const DLL: &str = "Tribunal/Binaries/ThirdParty/TribunalLibrary/Win64/tribunal.dll";
    const PROGRAM: &str = "Tribunal/Tools/Linux/tribunal";

    fn checkout(shell: &Shell, root: &Path) -> Contents {
        for file in [
            "LICENSE-APACHE",
            "LICENSE-MIT",
            "built.dll",
            "built",
            "ue-plugin/Tribunal/Tribunal.uplugin",
            "ue-plugin/Tribunal/Intermediate/Build/stale.obj",
            "ue-plugin/TribunalAI/TribunalAI.uplugin",
            "ue-plugin/TribunalCues/TribunalCues.uplugin",
            "ue-plugin/TribunalGAS/TribunalGAS.uplugin",
            "ue-plugin/Realms/Realms.uproject",
        ] {
            shell.write_file(root.join(file), file).unwrap();
        }
        let built = |platform, file| Binaries {
            files: vec![(platform, root.join(file))],
            notices: String::new(),
        };
        let (libraries, programs) =
            (built(Platform::Windows, "built.dll"), Some(built(Platform::Linux, "built")));
        Contents { root: root.to_owned(), libraries, programs, extension: Some(Vec::new()) }
    }

    #[test]
    fn the_zip_unpacks_into_a_plugins_folder() {
        let (shell, root) = (Shell::new().unwrap(), tempfile::tempdir().unwrap());
        let archive =
            checkout(&shell, root.path()).write(&shell, &root.path().join("dist")).unwrap();

        let mut archive = zip::ZipArchive::new(File::open(archive).unwrap()).unwrap();
        assert_eq!(io::read_to_string(archive.by_name(DLL).unwrap()).unwrap(), "built.dll");
        let mut mode = |name| archive.by_name(name).unwrap().unix_mode().unwrap() & 0o777;
        assert_eq!([mode(PROGRAM), mode(DLL)], [0o755, 0o644]);
        let names: Vec<_> = (0..archive.len())
            .map(|index| archive.by_index(index).unwrap().name().unwrap().into_owned())
            .collect();
        let expected = [
            DLL,
            "Tribunal/LICENSE-APACHE",
            "Tribunal/LICENSE-MIT",
            "Tribunal/Source/ThirdParty/TribunalLibrary/NOTICES.txt",
            PROGRAM,
            "Tribunal/Tools/NOTICES.txt",
            "Tribunal/Tools/tribunal.vsix",
            "Tribunal/Tribunal.uplugin",
            "TribunalAI/LICENSE-APACHE",
            "TribunalAI/LICENSE-MIT",
            "TribunalAI/TribunalAI.uplugin",
            "TribunalCues/LICENSE-APACHE",
            "TribunalCues/LICENSE-MIT",
            "TribunalCues/TribunalCues.uplugin",
            "TribunalGAS/LICENSE-APACHE",
            "TribunalGAS/LICENSE-MIT",
            "TribunalGAS/TribunalGAS.uplugin",
        ];
        assert_eq!(names, expected);
    }

    #[test]
    fn every_plugin_of_the_checkout_is_shipped() {
        let files =
            workspace::files_under(&workspace::root().join("ue-plugin"), workspace::UNREAL_OUTPUT);
        let mut descriptors = files.unwrap();
        descriptors.retain(|file| file.extension().is_some_and(|it| it == "uplugin"));
        descriptors.sort();
        assert_eq!(descriptors.iter().flat_map(|it| it.file_stem()).collect::<Vec<_>>(), PLUGINS);
    }

    #[test]
    fn a_new_package_replaces_the_old_but_a_failed_one_does_not() {
        let (shell, root) = (Shell::new().unwrap(), tempfile::tempdir().unwrap());
        let (contents, dist) = (checkout(&shell, root.path()), root.path().join("dist"));
        shell.write_file(dist.join("Tribunal/Old.h"), "").unwrap();
        contents.write(&shell, &dist).unwrap();
        assert!(!dist.join("Tribunal/Old.h").exists());

        shell.remove_path(root.path().join("built.dll")).unwrap();
        contents.write(&shell, &dist).unwrap_err();
        assert_eq!(shell.read_file(dist.join(DLL)).unwrap(), "built.dll");
    }
}

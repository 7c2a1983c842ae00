//! `cargo xtask check-plugin`: compiles the plugin as strictly as Unreal would, against the engine
//! stand-in, and runs the stand-in's tests under AddressSanitizer.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tribunal_header_tool::Plan;
use xshell::cmd;

use crate::tools::Tool;
use crate::{parallel, workspace};

/// Unreal's language settings, and at least the warnings that it makes errors.
const FLAGS: &[&str] = &[
    "-std=c++20",
    "-fno-exceptions",
    "-fno-rtti",
    "-fsyntax-only",
    "-Werror",
    "-Wall",
    "-Wshadow-all",
    "-Wundef",
    "-Wunreachable-code",
    "-Wreturn-type",
    "-Wdangling",
    "-Wshorten-64-to-32",
    "-Wimplicit-float-conversion",
];

#[derive(clap::Args)]
pub struct Args {
    /// Compile, and leave out the tests
    #[arg(long)]
    no_tests: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let out = workspace::target_folder()?.join("check-plugin");
    let plan = tribunal_header_tool::generate(&workspace::root(), &out)?;
    let compiler = Compiler::new(&plan, &out)?;

    // Alone, a file shows the includes that it lacks. Together, they show the names that clash.
    let mut files = vec![plan.unity.clone()];
    files.extend(plan.module_sources.iter().cloned());
    for header in &plan.public_headers {
        let name = header.file_name().context("a header has no name")?;
        let user = out.join(name).with_extension("alone.cpp");
        fs::write(&user, format!("#include \"{}\"\n", name.display()))?;
        files.push(user);
    }
    let compiled = parallel::map(&files, |file| compiler.compiles(file));
    let failures = compiled.iter().filter(|compiles| !**compiles).count();
    ensure!(failures == 0, "{failures} of {} files did not compile", files.len());
    println!("{} files compile, each alone and all as one.", files.len() - 1);

    if !args.no_tests {
        Tool::Sanitizers.require()?;
        let shell = workspace::shell()?;
        cmd!(shell, "cargo test --package tribunal-engine-stand-in --features address-sanitizer")
            .args(["--package", "common-features"])
            .run()
            .context("the stand-in's tests failed under AddressSanitizer")?;
    }
    Ok(())
}

struct Compiler<'a> {
    clang: PathBuf,
    plan: &'a Plan,
    precompiled: PathBuf,
}

impl<'a> Compiler<'a> {
    /// Precompiles CoreMinimal.h, which every file includes and which takes most of the time.
    fn new(plan: &'a Plan, out: &Path) -> Result<Self> {
        let (clang, precompiled) = (Tool::Clang.require()?, out.join("CoreMinimal.pch"));
        let compiler = Self { clang, plan, precompiled };
        let header = out.join("Precompiled.h");
        fs::write(&header, "#include \"CoreMinimal.h\"\n")?;
        let flags = FLAGS.iter().filter(|flag| **flag != "-fsyntax-only");
        let mut command = compiler.command();
        command.args(flags).args(["-x", "c++-header"]).arg(header);
        let status = command.arg("-o").arg(&compiler.precompiled).status()?;
        ensure!(status.success(), "the stand-in's CoreMinimal.h did not compile");
        Ok(compiler)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.clang);
        command.args(self.plan.defines.iter().map(|define| format!("-D{define}")));
        command.args(self.plan.includes.iter().map(|folder| format!("-I{}", folder.display())));
        command
    }

    /// Prints what the compiler says.
    fn compiles(&self, file: &Path) -> bool {
        let mut command = self.command();
        command.args(FLAGS).arg("-include-pch").arg(&self.precompiled).args(["-x", "c++"]);
        match command.arg(file).output() {
            Ok(output) => {
                eprint!("{}", String::from_utf8_lossy(&output.stderr));
                output.status.success()
            }
            Err(error) => {
                eprintln!("cannot run clang: {error}");
                false
            }
        }
    }
}

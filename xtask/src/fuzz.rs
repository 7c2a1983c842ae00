//! `cargo xtask fuzz`: runs the fuzz targets under libFuzzer and AddressSanitizer.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::tools::Tool;
use crate::workspace;

const TRIPLE: &str = "x86_64-unknown-linux-gnu";

const INSTRUMENTATION: &str = "-Zsanitizer=address -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=3 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table -Cllvm-args=-sanitizer-coverage-trace-compares";

#[derive(clap::Args)]
pub struct Args {
    /// How long each target runs
    #[arg(long, default_value_t = 45)]
    seconds: u32,

    /// Run the target on this one input, such as a finding
    #[arg(long, requires = "targets")]
    input: Option<PathBuf>,

    /// Which targets [default: all]
    targets: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let (shell, folder) = (workspace::shell()?, workspace::target_folder()?.join("fuzz"));
    let fuzzer = build(&shell, &folder)?;
    let known = cmd!(shell, "{fuzzer}").read()?;
    let known: Vec<String> = known.lines().map(str::to_owned).collect();
    let mut failed = Vec::new();
    for target in if args.targets.is_empty() { &known } else { &args.targets } {
        ensure!(known.contains(target), "`{target}` is not one of {}", known.join(", "));
        let corpus = shell.create_dir(folder.join("corpus").join(target))?;
        let (seconds, input) = (args.seconds.to_string(), args.input.as_deref());
        let output =
            cmd!(shell, "{fuzzer} -max_total_time={seconds} -artifact_prefix={folder}/{target}-")
                .args([
                    "-timeout=30",
                    "-malloc_limit_mb=512",
                    "-verbosity=0",
                    "-print_final_stats=1",
                ])
                .arg(input.map_or(Ok(corpus.clone()), std::path::absolute)?)
                .env("TRIBUNAL_FUZZ", corpus)
                .ignore_status()
                .output()?;
        let log = String::from_utf8_lossy(&output.stderr);
        if !output.status.success() {
            eprintln!("{log}");
            failed.push(target.as_str());
        }
        let runs =
            log.lines().find_map(|line| line.strip_prefix("stat::number_of_executed_units:"));
        println!("{target}: {} inputs", runs.unwrap_or("0").trim());
    }
    ensure!(failed.is_empty(), "faults were found in {}", failed.join(", "));
    Ok(())
}

fn build(shell: &Shell, folder: &Path) -> Result<PathBuf> {
    Tool::Sanitizers.require()?;
    let clang = Tool::Clang.require()?;
    let libfuzzer = cmd!(shell, "{clang} -print-file-name=libclang_rt.fuzzer-x86_64.a").read()?;
    // Naming the target keeps the flags off build scripts. Sanitizers are not stable yet.
    cmd!(shell, "cargo rustc --quiet --profile checked --target {TRIPLE} --target-dir {folder}")
        .args(["--package", "tribunal-fuzz", "--bin", "fuzz", "--features", "libfuzzer"])
        .args(["--", &format!("-Clink-arg={libfuzzer}"), "-Clink-arg=-lstdc++"])
        .env("RUSTFLAGS", INSTRUMENTATION)
        .env("RUSTC_BOOTSTRAP", "1")
        .quiet()
        .run()
        .context("cannot build the fuzzer")?;
    Ok(folder.join(TRIPLE).join("checked/fuzz"))
}

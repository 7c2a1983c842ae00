//! Builds, checks and packages Tribunal.
//!
//! Each subcommand is one module, with a `run` function and, if it takes any, its clap `Args`.

mod bench;
mod bench_lsp;
mod blueprint;
mod build_rules;
mod check_editor;
mod check_plugin;
mod check_program;
mod check_report;
mod format_cpp;
mod fuzz;
mod generated;
mod header;
mod javascript;
mod licences;
mod lint_plugin;
mod package;
mod parallel;
mod platform;
mod sample_project;
mod samples;
mod scenarios;
mod setup;
mod simulate;
mod tools;
mod ue_verify;
mod windows_runtime;
mod wine;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

/// Builds, checks and packages Tribunal.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time Tribunal beside its peers; the first run builds them, which takes minutes
    Bench(bench::Args),
    /// Time the language server with 5,000 abilities, while it reloads them
    BenchLsp(bench_lsp::Args),
    /// Generate the Blueprint reference, and extend the baseline of Blueprint signatures
    Blueprint(blueprint::Args),
    /// Compile and run every Build.cs and Target.cs against a stand-in for the build tool
    CheckBuildRules(build_rules::Args),
    /// Work the language server from Neovim
    CheckEditor,
    /// Compile the plugin against the engine stand-in as Unreal would, and test it with sanitizers
    CheckPlugin(check_plugin::Args),
    /// Use the shipped `tribunal` program on Linux and under Wine, and compare the two
    CheckProgram,
    /// Work the pages that `tribunal` writes in a real browser
    CheckReport(check_report::Args),
    /// Format the C and C++ sources with clang-format
    FormatCpp(format_cpp::Args),
    /// Fuzz everything that reads outside bytes, with AddressSanitizer, on Linux
    Fuzz(fuzz::Args),
    /// Generate the C header from the Rust source
    Header(header::Args),
    /// Check the licence of every dependency against deny.toml
    Licences,
    /// Check the JavaScript with ESLint, and its types with TypeScript
    LintJs,
    /// Check the Unreal plugins against the rules of the header tool and build tool
    LintPlugin(lint_plugin::Args),
    /// Write the plugins with prebuilt libraries and the program to dist/, as folders and as a zip
    Package(package::Args),
    /// Write the samples of stored formats for this version, if it is not released yet
    Samples,
    /// Write the sample project with its plugins and rules inside it, ready to open or to package
    SampleProject(sample_project::Args),
    /// Play scenario files through the shared library
    Scenarios(scenarios::Args),
    /// Install the tools that the other tasks need, on Debian
    Setup(setup::Args),
    /// Play random matches under random rules and faults, and check the contracts
    Simulate(simulate::Args),
    /// Build the package with a real Unreal Engine, run the automation tests and stage the sample
    UeVerify(ue_verify::Args),
    /// Write the VS Code extension by itself to dist/
    Vsix,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Bench(args) => bench::run(&args),
        Task::BenchLsp(args) => bench_lsp::run(&args),
        Task::Blueprint(args) => blueprint::run(&args),
        Task::CheckBuildRules(args) => build_rules::run(&args),
        Task::CheckEditor => check_editor::run(),
        Task::CheckPlugin(args) => check_plugin::run(&args),
        Task::CheckProgram => check_program::run(),
        Task::CheckReport(args) => check_report::run(&args),
        Task::FormatCpp(args) => format_cpp::run(&args),
        Task::Fuzz(args) => fuzz::run(&args),
        Task::Header(args) => header::run(&args),
        Task::Licences => licences::run(),
        Task::LintJs => javascript::lint(),
        Task::LintPlugin(args) => lint_plugin::run(&args),
        Task::Package(args) => package::run(&args),
        Task::Samples => samples::run(),
        Task::SampleProject(args) => sample_project::run(&args),
        Task::Scenarios(args) => scenarios::run(&args),
        Task::Setup(args) => setup::run(&args),
        Task::Simulate(args) => simulate::run(&args),
        Task::UeVerify(args) => ue_verify::run(&args),
        Task::Vsix => package::vsix::run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

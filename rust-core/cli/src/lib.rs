//! The `tribunal` command line: arguments, printing, watching and the files that commands write.
//!
//! It is a library so that the test hosts can share [`Run`]. The C ABI must not depend on it.

mod balance;
mod check;
mod console;
mod explain;
mod init;
mod log;
mod lsp;
mod output;
mod playback;
mod replay;
mod report;
mod run;

use std::process::ExitCode;

use clap::{ArgAction, Parser, Subcommand};
use console::Result;
pub use console::{Console, Status};
pub use run::Run;
use tribunal_scenario::{Host, InProcess};

/// Checks Tribunal rules and plays scenarios
#[derive(Parser)]
#[command(
    name = "tribunal",
    version,
    after_help = "Exit status: 0 fine, 1 bad rules or a failed expectation, 2 a wrong call."
)]
struct Arguments {
    /// Log loads, snapshots, warnings and refusals to standard error; twice, every call too
    #[arg(short, long, global = true, action = ArgAction::Count)]
    verbose: u8,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Run(Run),
    Replay(replay::Replay),
    Explain(explain::Explain),
    Report(report::Report),
    Balance(balance::Balance),
    Init(init::Init),
    Lsp(lsp::Lsp),
    /// Prints a JSON Schema of rules and scenarios, for completion and hover help in editors
    Schema,
}

/// The whole of the `tribunal` program.
pub fn main() -> ExitCode {
    let Arguments { verbose, command } = Arguments::parse();
    log::show(verbose);
    Console::run(|console| match command {
        Command::Check(check) => check.run(console),
        Command::Run(run) => run.run(&mut InProcess::default(), console),
        Command::Replay(replay) => replay.run(console),
        Command::Explain(explain) => explain.run(console),
        Command::Report(report) => report.run(console),
        Command::Balance(balance) => balance.run(console),
        Command::Init(init) => init.run(console),
        Command::Lsp(lsp) => lsp.run(),
        Command::Schema => {
            console.json(&tribunal_scenario::schema());
            Ok(Status::Fine)
        }
    })
}

/// The whole of a program that plays scenarios on `host`, with the arguments, output and exit
/// status of `tribunal run`.
pub fn run_on(host: &mut dyn Host) -> ExitCode {
    let arguments = Run::parse();
    Console::run(|console| arguments.run(host, console))
}

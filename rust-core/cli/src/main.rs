//! The `tribunal` command line.

mod check;
mod init;

use std::process::ExitCode;

use clap::Parser;
use tribunal_scenario::InProcess;
use tribunal_scenario::command::{Console, Run, Status};
use tribunal_tools::{Balance, Explain, Replay, Report};

/// Checks Tribunal rules and plays scenarios
#[derive(Parser)]
#[command(
    name = "tribunal",
    version,
    after_help = "Exit status: 0 fine, 1 bad rules or a failed expectation, 2 a wrong call."
)]
enum Command {
    Check(check::Check),
    Run(Run),
    Replay(Replay),
    Explain(Explain),
    Report(Report),
    Balance(Balance),
    Init(init::Init),
    /// Prints a JSON Schema of rules and scenarios, for completion and hover help in editors
    Schema,
}

fn main() -> ExitCode {
    let command = Command::parse();
    Console::run(|console| match command {
        Command::Check(check) => check.run(console),
        Command::Run(run) => run.run(&mut InProcess::default(), console),
        Command::Replay(replay) => replay.run(console),
        Command::Explain(explain) => explain.run(console),
        Command::Report(report) => report.run(console),
        Command::Balance(balance) => balance.run(console),
        Command::Init(init) => init.run(console),
        Command::Schema => {
            console.line(format_args!("{:#}", tribunal_scenario::schema()));
            Ok(Status::Fine)
        }
    })
}

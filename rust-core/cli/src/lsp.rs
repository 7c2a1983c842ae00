//! `tribunal lsp`.

use std::io::{self, BufReader};

use crate::{Result, Status};

/// Serves an editor: errors, completion, hover, navigation and rename, on standard input and output
#[derive(clap::Args)]
pub struct Lsp {
    /// Changes nothing. Some editors pass it
    #[arg(long)]
    stdio: bool,

    /// So do some this. The server ends when its input does
    #[arg(long = "clientProcessId", hide = true)]
    client_process_id: Option<String>,
}

impl Lsp {
    /// The protocol asks for exit status 1 if the editor did not request a shutdown.
    pub fn run(&self) -> Result<Status> {
        Ok(Status::of(tribunal_lsp::serve(BufReader::new(io::stdin()), io::stdout().lock())?))
    }
}

//! `tribunal report`.

use std::path::PathBuf;

use tribunal_core::{Num, Time, one_line};
use tribunal_scenario::{Conditions, Failure, Frame, Namer, Spectator};
use tribunal_tools::ToolError;
use tribunal_tools::report::{self, ClientFrame};

use crate::playback::Source;
use crate::run::NetworkFlags;
use crate::{Console, Result, Status, output};

/// Draws a scenario or a recording as one self-contained web page
#[derive(clap::Args)]
pub struct Report {
    /// A scenario or a recording
    file: PathBuf,

    /// The page to write
    #[arg(short, long, value_name = "OUT.html")]
    output: PathBuf,

    /// Leave out what comes before this
    #[arg(long, value_name = "TIME")]
    from: Option<Time>,

    /// Leave out what comes after this
    #[arg(long, value_name = "TIME")]
    to: Option<Time>,

    #[command(flatten)]
    network: NetworkFlags,
}

impl Report {
    pub fn run(&self, console: &mut Console) -> Result<Status> {
        if self.from.zip(self.to).is_some_and(|(from, to)| from >= to) {
            return Err("`--from` must come before `--to`".into());
        }
        output::refuse_overwrite(&self.output, [self.file.as_path()])?;
        let asked = self.network.conditions();
        let mut drawing = Drawing(report::Report::new(self.from, self.to));
        let source = Source::open(&self.file, asked, Some(&mut drawing))?;
        if asked.is_some() && source.is_stored() {
            return Err(
                "`--clients` needs a scenario: a recording holds only what the server did".into()
            );
        }
        let (Drawing(mut report), mut notices) = (drawing, Vec::new());
        if let Some(network) = source.verdict.as_ref().and_then(|verdict| verdict.network) {
            report.set_network(describe(network));
            if asked.is_some_and(|asked| asked != network) {
                notices
                    .push("the scenario's own `network` is played, and not the flags".to_owned());
            }
        }
        source.play(notices, console, |playback, console| {
            let title = self.file.file_name().unwrap_or_default().to_string_lossy();
            let (page, notices) = report.page(playback, &title)?;
            output::write(&self.output, page.as_bytes()).map_err(ToolError::Call)?;
            for notice in source.failures().into_iter().chain(notices) {
                console.line(one_line(format!("note: {notice}")));
            }
            console.wrote(&self.output);
            Ok(())
        })
    }
}

fn describe(network: Conditions) -> String {
    let Conditions { latency, jitter, loss, listen, .. } = network;
    let parts = [
        listen.then(|| "listen server".to_owned()),
        Some(format!("{latency} round trip")),
        (jitter > Time::ZERO).then(|| format!("{jitter} jitter")),
        (loss > Num::ZERO).then(|| format!("{}% loss", loss * Num::from(100))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// Shows a scenario to a report. The tools do not know the runner, which the C ABI leaves out.
struct Drawing(report::Report);

impl Spectator for Drawing {
    fn client_played(&mut self, frame: &Frame<'_>) {
        let Frame { client, time, replica, requests, events, on_server, name, .. } = *frame;
        self.0.add_frame(&ClientFrame { client, time, replica, requests, events, on_server, name });
    }

    fn client_left(&mut self, client: usize, time: Time) {
        self.0.drop_client(client, time);
    }

    fn failed(&mut self, failure: &Failure, name: Namer<'_>) {
        let Failure { time, client, subject, progress, ref diagnostic, .. } = *failure;
        let text = format!("line {}: {}", diagnostic.line, diagnostic.message);
        let name = subject.map(name).unwrap_or_default();
        self.0.add_failure(report::Failure { text, time, client, subject, progress }, &name);
    }
}

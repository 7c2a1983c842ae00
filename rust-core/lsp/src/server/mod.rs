//! The main loop. It alone holds state and writes to the editor; other threads send it events.

mod notifications;
mod protocol;
mod requests;

use std::io::{self, BufRead, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use lsp_server::{ErrorCode, Message, Notification, Response};
use protocol::Client;
use serde_json::json;

use crate::check::checker::{self, Job, Outcome};
use crate::check::player::{Played, Player};
use crate::check::{Finding, Published};
use crate::project::{Disk, Project};
use crate::threads::{self, survives};

pub enum Event {
    Message(Message),
    /// Something that is not a message, and why.
    Malformed(String),
    InputEnded,
    /// These two carry the revision that they are about.
    Surveyed(u64, Arc<Project>),
    Checked(u64, PathBuf, Arc<Outcome>),
    /// And these the number of their run.
    Played(u64, Played),
    AllPlayed(u64),
    Answered(Response),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct Server {
    phase: Phase,
    client: Client,
    /// Always with the editor's latest text. What it has from disk may lag by one survey.
    project: Arc<Project>,
    revision: u64,
    disk: Arc<Disk>,
    checker: Sender<Job>,
    player: Player,
    published: Published,
    events: Sender<Event>,
    outbox: Vec<Message>,
    /// How many requests other threads are working on.
    unanswered: usize,
}

/// Serves one editor until it says `exit` or closes `input`. Gives whether it had asked for a
/// shutdown first, as it should.
pub fn serve(input: impl BufRead + Send + 'static, mut output: impl Write) -> io::Result<bool> {
    let (events, inbox) = mpsc::channel();
    let (disk, sender) = (Arc::<Disk>::default(), events.clone());
    threads::spawn(move || read(input, &sender));
    let mut server = Server {
        phase: Phase::Starting,
        client: Client::default(),
        project: Arc::default(),
        revision: 0,
        checker: checker::start(disk.clone(), events.clone()),
        disk,
        player: Player::default(),
        published: Published::default(),
        events,
        outbox: Vec::new(),
        unanswered: 0,
    };
    let mut is_ending = false;
    for event in inbox {
        match event {
            Event::InputEnded => is_ending = true,
            Event::Message(Message::Notification(it)) if it.method == "exit" => is_ending = true,
            Event::Malformed(why) => refuse_malformed(&mut output, &why)?,
            event => _ = survives(|| server.handle(event)),
        }
        server.outbox.drain(..).try_for_each(|message| message.write(&mut output))?;
        if is_ending && server.unanswered == 0 {
            break;
        }
    }
    Ok(server.phase == Phase::ShutDown)
}

fn read(mut input: impl BufRead, events: &Sender<Event>) {
    loop {
        let event = match Message::read(&mut input) {
            Ok(Some(message)) => Event::Message(message),
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                Event::Malformed(error.to_string())
            }
            Ok(None) | Err(_) => break,
        };
        if events.send(event).is_err() {
            return;
        }
    }
    events.send(Event::InputEnded).ok();
}

/// The answer has a null id, which a [`Response`] cannot.
fn refuse_malformed(output: &mut impl Write, why: &str) -> io::Result<()> {
    let error = json!({ "code": ErrorCode::ParseError as i32, "message": format!("{why:.200}") });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

impl Server {
    fn handle(&mut self, event: Event) {
        match event {
            Event::Message(Message::Request(request)) => self.request(request),
            Event::Answered(response) => {
                self.unanswered -= 1;
                self.outbox.push(response.into());
            }
            _ if self.phase != Phase::Serving => {}
            Event::Message(Message::Notification(notification)) => self.notification(notification),
            Event::Surveyed(revision, project) if revision == self.revision => {
                self.project = project
            }
            Event::Checked(revision, path, outcome) if revision == self.revision => {
                self.published.checked(path, revision, outcome);
                self.publish();
            }
            Event::Played(run, Played { path, text, failures }) if self.player.is_latest(run) => {
                let open = self.project.editor.open.get(&path);
                if open.is_none_or(|open| open.document.text.all == text.all) {
                    self.published.played(path, failures);
                    self.publish();
                }
            }
            Event::AllPlayed(run) => self.player.finish(run),
            _ => {}
        }
    }

    fn publish(&mut self) {
        for (path, findings) in self.published.news() {
            let diagnostics: Vec<_> = findings.iter().map(Finding::to_json).collect();
            let mut params = json!({ "uri": self.project.uri(&path), "diagnostics": diagnostics });
            if let Some(open) = self.project.editor.open.get(&path) {
                params["version"] = json!(open.version);
            }
            self.outbox
                .push(Notification::new("textDocument/publishDiagnostics".into(), params).into());
        }
    }
}

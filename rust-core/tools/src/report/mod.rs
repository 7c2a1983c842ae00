//! A recording as a web page. All is worked out here, by the core; the page only draws and looks up.
//!
//! The server's part is drawn from the recording. No recording has what clients saw, so whoever plays
//! a scenario with clients shows them to the [`Report`] while it plays.

mod chart;
mod curve;
mod data;
mod draft;
mod log;
mod requests;
mod server;
mod sheet;
mod watch;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use chart::{Chart, Pen};
use draft::{Draft, Scene};
pub(crate) use log::means;
use server::Server;
use tribunal_core::{Event, Handle, IntentNumber, Refusal, Replica, Request, Time, one_line};
use tribunal_rules::printable::replace_unsafe;

use crate::html;
use crate::playback::{Playback, ToolError};

const SCRIPT: &str = concat!(
    include_str!("page/format.js"),
    include_str!("page/model.js"),
    include_str!("page/state.js"),
    include_str!("page/painter.js"),
    include_str!("page/timeline.js"),
    include_str!("page/inspector.js"),
    include_str!("page/log.js"),
    include_str!("page/totals.js"),
    include_str!("page/link.js"),
    include_str!("page/main.js"),
);

/// The part of a match that a page shows.
#[derive(Clone, Copy)]
struct Stretch {
    from: Time,
    to: Time,
}

/// An expectation of a scenario that was not met.
pub struct Failure {
    /// Where in the file, and what was wanted.
    pub text: String,
    /// When, on the server's clock.
    pub time: Time,
    /// The client that was looked at; 0 is the server.
    pub client: usize,
    /// What was looked at, by the server's handle.
    pub subject: Option<Handle>,
    /// How many events, requests other than moves, local intents and restores the server had had.
    /// That places it among the steps of one instant.
    pub progress: u64,
}

/// One frame of a client.
pub struct ClientFrame<'a> {
    /// Its number, from 1.
    pub client: usize,
    /// The server's clock.
    pub time: Time,
    /// As the frame left it.
    pub replica: &'a Replica,
    /// What it was asked since its last frame, with the answers that it gave on the spot.
    pub requests: &'a [(Request, Result<IntentNumber, Refusal>)],
    /// What it raised.
    pub events: &'a [Event],
    /// The server's handle for one of the replica's.
    pub on_server: &'a dyn Fn(Handle) -> Handle,
    /// What one of the server's handles is called.
    pub name: &'a dyn Fn(Handle) -> String,
}

/// A page in the making.
pub struct Report {
    stretch: Stretch,
    draft: Draft,
    clients: BTreeMap<usize, Chart>,
    /// The clients that are being drawn now.
    running: BTreeSet<usize>,
    is_full_of_clients: bool,
    /// The server's, with their places in the page's list.
    failures: VecDeque<(usize, Failure)>,
}

impl Report {
    /// A report of the stretch between two times, or else of everything.
    pub fn new(from: Option<Time>, to: Option<Time>) -> Self {
        let stretch = Stretch { from: from.unwrap_or_default(), to: to.unwrap_or(Time::NEVER) };
        let (draft, clients, running, failures) = Default::default();
        Self { stretch, draft, clients, running, is_full_of_clients: false, failures }
    }

    /// Says in words what network the clients played on.
    pub fn set_network(&mut self, conditions: String) {
        self.draft.data.network = conditions;
    }

    /// Takes in one frame of a client. Frames come in order of time.
    pub fn add_frame(&mut self, frame: &ClientFrame<'_>) {
        // The server comes last, and has half of the page's room to itself.
        if !self.is_full_of_clients && self.draft.has_used(2) {
            let notice = format!(
                "the clients end at {}, where their part of the page is full; see the rest with `--from`",
                frame.time
            );
            self.draft.data.notices.push(notice);
            self.clients.values_mut().for_each(Chart::break_off);
            self.running.clear();
            self.is_full_of_clients = true;
        }
        if self.is_full_of_clients || frame.time > self.stretch.to {
            return;
        }
        let chart = self.clients.entry(frame.client).or_insert_with(|| Chart::new(frame.client));
        for (request, answer) in frame.requests {
            if let (Ok(number), Some(entity)) = (answer, frame.replica.controlled()) {
                chart.pending.intend(entity, *number, request.clone());
            }
        }
        if frame.time < self.stretch.from {
            return;
        }
        let name = |local| (frame.name)((frame.on_server)(local));
        let scene =
            Scene { peer: frame.replica, world: None, on_server: frame.on_server, name: &name };
        let mut pen = Pen { chart, draft: &mut self.draft, scene: &scene };
        pen.chart.tick(frame.time);
        if self.running.insert(frame.client) {
            pen.begin();
        }
        for (request, answer) in frame.requests {
            if let Err(refusal) = answer {
                pen.refuse(request, refusal);
            }
        }
        pen.take_in(frame.events);
        pen.read(false);
    }

    /// A client has been dropped. One that joins under its number starts afresh.
    pub fn drop_client(&mut self, client: usize, time: Time) {
        let is_shown = self.running.remove(&client) && time <= self.stretch.to;
        if let Some(chart) = self.clients.get_mut(&client).filter(|_| is_shown) {
            chart.tick(time);
            chart.break_off();
        }
    }

    /// Takes in a failure, in its turn among the clients' frames. `name` is that of its subject.
    pub fn add_failure(&mut self, failure: Failure, name: &str) {
        let (place, client) = (self.draft.data.failures.len(), failure.client);
        let text = one_line(failure.text.clone());
        self.draft.data.failures.push(data::Failure { text, client, line: None });
        let is_shown = self.running.contains(&client) && failure.time <= self.stretch.to;
        if client == 0 {
            self.failures.push_back((place, failure));
        } else if let Some(chart) = self.clients.get_mut(&client).filter(|_| is_shown) {
            let subject =
                failure.subject.and_then(|it| self.draft.place_named(it, || name.to_owned()));
            chart.tick(failure.time);
            chart.fail(&mut self.draft, place, subject);
        }
    }

    /// Draws the server from its recording. Gives the page, and the notices at its top.
    pub fn page(
        mut self,
        playback: Playback<'_>,
        title: &str,
    ) -> Result<(String, Vec<String>), ToolError> {
        Server::new(playback, &mut self.draft, self.failures).draw(self.stretch)?;
        let mut data = self.draft.data;
        data.machines.extend(self.clients.into_values().map(Chart::finish));

        // In JSON a `<` can only be inside a string, and without one nothing can end the element.
        let json = serde_json::to_string(&data).unwrap_or_default().replace('<', "\\u003c");
        // The page shows what the strings decode to, so they are spelled out within the JSON.
        let json = replace_unsafe(&json, |c| format!("\\{}", c.escape_unicode()));
        let body = format!(
            "<header><span class=\"brand\">TRIBUNAL</span><h1>{}</h1><span id=\"summary\" \
             class=\"faint\"></span></header>\n{}<script id=\"data\" type=\"application/json\">\
             {json}</script>\n<script>\n\"use strict\";\n{SCRIPT}</script>\n",
            html::escape(title),
            include_str!("page/body.html"),
        );
        Ok((html::page(title, include_str!("page/page.css"), &body), data.notices))
    }
}

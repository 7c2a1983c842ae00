//! `tribunal report`. All is worked out here, by the core; the page only draws and looks up.

mod chart;
mod curve;
mod data;
mod log;
mod watch;

use std::path::PathBuf;

use chart::Chart;
pub use chart::means;
use tribunal_core::{Peer, Time, one_line};
use tribunal_scenario::command::{Console, Status};
use tribunal_scenario::files;

use crate::playback::{Playback, Trouble, parse_time, with_playback};
use crate::{html, overwrite};

const SCRIPT: &str = concat!(
    include_str!("page/model.js"),
    include_str!("page/painter.js"),
    include_str!("page/timeline.js"),
    include_str!("page/inspector.js"),
    include_str!("page/log.js"),
    include_str!("page/damage.js"),
    include_str!("page/main.js"),
);

/// Draws a scenario or a recording as one self-contained web page
#[derive(clap::Args)]
pub struct Report {
    /// A scenario or a recording
    file: PathBuf,

    /// The page to write
    #[arg(short, long, value_name = "OUT.html")]
    output: PathBuf,

    /// Leave out what comes before this
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    from: Option<Time>,

    /// Leave out what comes after this
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    to: Option<Time>,
}

impl Report {
    /// Runs the command. The error is a wrong call.
    pub fn run(&self, console: &mut Console) -> Result<Status, String> {
        if self.from.zip(self.to).is_some_and(|(from, to)| from >= to) {
            return Err("`--from` must come before `--to`".to_owned());
        }
        overwrite::refuse(&self.output, [self.file.as_path()])?;
        with_playback(&self.file, console, |playback, console| self.write(playback, console))
    }

    fn write(&self, playback: Playback<'_>, console: &mut Console) -> Result<(), Trouble> {
        let title = self.file.file_name().unwrap_or_default().to_string_lossy();
        let (page, notices) = page(playback, &title, self.from, self.to)?;
        files::write_atomically(&self.output, page.as_bytes()).map_err(Trouble::Call)?;
        for notice in notices {
            console.line(one_line(format!("note: {notice}")));
        }
        console.line(one_line(format!("wrote {}", self.output.display())));
        Ok(())
    }
}

/// The page, and the notices at its top.
pub fn page(
    mut playback: Playback<'_>,
    title: &str,
    from: Option<Time>,
    to: Option<Time>,
) -> Result<(String, Vec<String>), Trouble> {
    if let Some(from) = from.filter(|from| *from > Time::ZERO) {
        playback.play_to(from - Time::from_micros(1))?;
        if playback.next_time().is_none() {
            let end = playback.world().now();
            return Err(Trouble::Call(format!("there is no {from}: the file ends at {end}")));
        }
    }
    let data = Chart::draw(&mut playback, to.unwrap_or(Time::NEVER))?;

    // In JSON a `<` can only be inside a string, and without one nothing can end the element.
    let json = serde_json::to_string(&data).unwrap_or_default().replace('<', "\\u003c");
    let body = format!(
        "<header><span class=\"brand\">TRIBUNAL</span><h1>{}</h1><span id=\"summary\" \
             class=\"faint\"></span></header>\n{}<script id=\"data\" type=\"application/json\">\
             {json}</script>\n<script>\n\"use strict\";\n{SCRIPT}</script>\n",
        html::escape(title),
        include_str!("page/body.html"),
    );
    Ok((html::page(title, include_str!("page/page.css"), &body), data.notices))
}

//! `tribunal explain`.

use std::path::PathBuf;

use serde_json::{Value, json};
use tribunal_core::{Entity, Peer, Question, Time, one_line};
use tribunal_rules::{fold, quote, suggest};
use tribunal_scenario::command::style::FAINT;
use tribunal_scenario::command::{Console, Status};

use crate::playback::{Playback, Trouble, parse_time, with_playback};

/// Says why a value is what it is, how a hit came about, why an ability is refused, or what led to a
/// death
#[derive(clap::Args)]
pub struct Explain {
    /// A scenario or a recording
    file: PathBuf,

    #[command(flatten)]
    asking: Asking,
}

#[derive(clap::Args)]
pub struct Asking {
    /// A character: its name, or its handle, such as '#2.1'
    pub who: String,

    /// An attribute, a resource, an ability, `hit`, `hit 2` for the one before, or `death`
    /// [default: all of them]
    pub what: Vec<String>,

    /// The moment, after all that happens in it [default: the end]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub at: Option<Time>,

    /// Whom an ability would be aimed at
    #[arg(long, value_name = "WHO")]
    pub on: Option<String>,

    /// Print the same facts as one JSON object
    #[arg(long)]
    pub json: bool,
}

impl Explain {
    /// Runs the command. The error is a wrong call.
    pub fn run(&self, console: &mut Console) -> Result<Status, String> {
        with_playback(&self.file, console, |playback, console| {
            self.asking.answer(playback, console)
        })
    }
}

impl Asking {
    pub fn answer(&self, mut playback: Playback<'_>, console: &mut Console) -> Result<(), Trouble> {
        playback.play_to(self.at.unwrap_or(Time::NEVER))?;
        let reached = playback.world().now();
        let at = self.at.unwrap_or(reached);
        if at < reached || (at > reached && playback.next_time().is_none()) {
            let edge = if at < reached { "starts" } else { "ends" };
            return Err(Trouble::Call(format!("there is no {at}: the file {edge} at {reached}")));
        }
        let world = playback.world().after_timers(at);

        let entity = find(&playback, &self.who, at)?;
        let target = self.on.as_ref().map(|name| find(&playback, name, at)).transpose()?;
        let question = Question::parse(world.rules(), &self.what.join(" "), target)
            .map_err(|error| Trouble::Call(error.to_string()))?;
        let answer = world.explain(entity, question, &|entity| Some(playback.name(entity.into())));
        let gone = || format!("{} is despawned by {at}; give an earlier `--at`", quote(&self.who));
        let answer = answer.map_err(|_| Trouble::Call(gone()))?;

        if self.json {
            let tree: Value = serde_json::from_str(&answer.to_json()).unwrap_or_default();
            let time = at.seconds().to_f64();
            let whole = json!({ "time": time, "notices": playback.notices(), "explanation": tree });
            console.line(format_args!("{whole:#}"));
        } else {
            for notice in playback.notices() {
                console.line(format_args!("{FAINT}note: {}{FAINT:#}", one_line(notice.clone())));
            }
            console.line(answer.to_string().trim_end());
        }
        Ok(())
    }
}

/// The latest character of this name or handle.
fn find(playback: &Playback<'_>, wanted: &str, at: Time) -> Result<Entity, Trouble> {
    let is_meant = |(entity, name): &(Entity, &str)| {
        fold(name) == fold(wanted) || entity.to_string() == wanted
    };
    playback.cast().find(is_meant).map(|(entity, _)| entity).ok_or_else(|| {
        let help = suggest(wanted, playback.cast().map(|(_, name)| name));
        let help = help.map(|help| format!("; {help}")).unwrap_or_default();
        Trouble::Call(format!("no character is called {} by {at}{help}", quote(wanted)))
    })
}

//! Answers a question about a moment of a recording.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tribunal_core::{Entity, Explanation, Peer, Question, Time, one_line};
use tribunal_rules::{fold, quote, suggest};

use crate::playback::{Playback, ToolError};

/// What `tribunal explain` is asked.
pub struct Query<'a> {
    /// A character's name or handle.
    pub who: &'a str,
    /// What about it.
    pub what: &'a str,
    /// `None` is the end.
    pub at: Option<Time>,
    /// Whom an ability would be aimed at.
    pub on: Option<&'a str>,
}

/// What a [`Query`] found.
pub struct Answer {
    time: Time,
    notices: Vec<String>,
    /// The answer itself.
    pub explanation: Explanation,
}

impl Answer {
    /// A line for each thing that a reader should know about the file.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.notices.iter().map(|notice| one_line(format!("note: {notice}")))
    }

    /// All of it, as `--json` gives it.
    pub fn to_json(&self) -> Value {
        let tree: Value = serde_json::from_str(&self.explanation.to_json()).unwrap_or_default();
        json!({ "time": self.time.seconds().to_f64(), "notices": self.notices, "explanation": tree })
    }
}

impl Query<'_> {
    /// Plays up to the moment, and asks.
    pub fn answer(&self, mut playback: Playback<'_>) -> Result<Answer, ToolError> {
        playback.play_to(self.at.unwrap_or(Time::NEVER))?;
        let reached = playback.world().now();
        let at = self.at.unwrap_or(reached);
        if at < reached || (at > reached && playback.next_time().is_none()) {
            let edge = if at < reached { "starts" } else { "ends" };
            return Err(ToolError::Call(format!("there is no {at}: the file {edge} at {reached}")));
        }
        let world = playback.world().after_timers(at);

        let entity = find(&playback, self.who, at)?;
        let target = self.on.map(|name| find(&playback, name, at)).transpose()?;
        let question = Question::parse(world.rules(), self.what, target)
            .map_err(|error| ToolError::Call(error.to_string()))?;
        let answer = world.explain(entity, question, &|entity| Some(playback.name(entity.into())));
        let gone = || format!("{} is despawned by {at}; give an earlier `--at`", quote(self.who));
        let explanation = answer.map_err(|_| ToolError::Call(gone()))?;
        let mut notices = playback.notices().to_vec();
        let namesakes = playback.cast().filter(|(_, name)| fold(name) == fold(self.who)).count();
        if namesakes > 1 {
            let name = quote(self.who);
            notices.push(format!(
                "{namesakes} have been called {name}, and this is the latest; an earlier `--at` gives another"
            ));
        }
        Ok(Answer { time: at, notices, explanation })
    }
}

/// The latest character of this name or handle.
fn find(playback: &Playback<'_>, wanted: &str, at: Time) -> Result<Entity, ToolError> {
    let is_meant = |(entity, name): &(Entity, &str)| {
        fold(name) == fold(wanted) || entity.to_string() == wanted
    };
    playback.cast().find(is_meant).map(|(entity, _)| entity).ok_or_else(|| {
        let help = suggest(wanted, BTreeSet::from_iter(playback.cast().map(|(_, name)| name)));
        let help = help.map(|help| format!("; {help}")).unwrap_or_default();
        ToolError::Call(format!("no character is called {} by {at}{help}", quote(wanted)))
    })
}

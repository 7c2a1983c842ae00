//! The commands' work on what is in memory. Nothing here touches a file or prints.

use tribunal_core::{Rules, Time};
use tribunal_scenario::command::Console;

use crate::balance::{self, Format};
use crate::explain::Asking;
use crate::playback::{Playback, Trouble};
use crate::{replay, report};

/// A job that takes time, on a recording's bytes or on rules.
pub enum Study<'a> {
    /// The page of `tribunal report`.
    Report(&'a [u8]),
    /// What `tribunal replay --rules` prints; as JSON, if the flag is set.
    Changes(&'a [u8], Rules, bool),
    /// The scenario of `tribunal replay --to-scenario`, and the files that it needs beside it.
    Scenario(&'a [u8]),
    /// What `tribunal explain` prints.
    Explain {
        /// A recording.
        file: &'a [u8],
        /// A character's name in it.
        who: &'a str,
        /// What about it.
        what: &'a str,
        /// `None` is the end.
        at: Option<Time>,
        /// Whether to answer in JSON.
        json: bool,
    },
    /// The results of `tribunal balance`.
    Balance {
        /// They stand in for those that the balance file names.
        rules: Rules,
        /// A balance file. With an empty one, all archetypes fight in pairs.
        plan: &'a [u8],
        /// `None` is as the file says.
        seeds: Option<u32>,
        /// Of the results.
        format: Format,
    },
}

/// A file's name and content.
pub type Part = (String, Vec<u8>);

impl Study<'_> {
    /// Does the job. The result comes first, and every part's name starts with `name`.
    pub fn run(self, name: &str) -> Result<Vec<Part>, Trouble> {
        let text_or_json = |json: bool| if json { "json" } else { "txt" };
        let (extension, text) = match self {
            Self::Report(file) => {
                let playback = Playback::open(file, Vec::new())?;
                ("html", report::page(playback, name, None, None)?.0)
            }
            Self::Changes(file, rules, json) => {
                let player = replay::faithful(file)?;
                let show =
                    |console: &mut Console| replay::changes::show(console, player, rules, json);
                (text_or_json(json), Console::capture(show)?)
            }
            Self::Scenario(file) => {
                let (text, beside) = replay::transcript::make(replay::faithful(file)?, name, None)
                    .map_err(Trouble::File)?;
                return Ok([(format!("{name}.toml"), text.into())]
                    .into_iter()
                    .chain(beside)
                    .collect());
            }
            Self::Explain { file, who, what, at, json } => {
                let asking =
                    Asking { who: who.into(), what: vec![what.into()], at, on: None, json };
                let playback = Playback::open(file, Vec::new())?;
                (text_or_json(json), Console::capture(|console| asking.answer(playback, console))?)
            }
            Self::Balance { rules, plan, seeds, format } => {
                let results = balance::study(rules, (name, plan), seeds, format);
                (format.extension(), results.map_err(Trouble::Call)?)
            }
        };
        Ok(vec![(format!("{name}.{extension}"), text.into())])
    }
}

//! Each tool as one job from bytes to bytes, for the C ABI.

use tribunal_core::{Rules, Time};
use tribunal_rules::printable::escape_in_strings;

use crate::balance::{self, Format, Plan};
use crate::explain::Query;
use crate::playback::{Playback, ToolError};
use crate::replay::changes::{Change, Changes};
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
    pub fn run(self, name: &str) -> Result<Vec<Part>, ToolError> {
        let (extension, text) = match self {
            Self::Report(file) => {
                let playback = Playback::open(file, Vec::new())?;
                ("html", report::Report::new(None, None).page(playback, name)?.0)
            }
            Self::Changes(file, rules, json) => {
                let changes = Changes::find(replay::faithful(file)?, rules)?;
                let row = |change: &Change| {
                    let (clock, sign, text) = change.columns();
                    format!("{clock}  {sign} {text}")
                };
                if json {
                    ("json", escape_in_strings(format!("{:#}\n", changes.to_json())))
                } else {
                    ("txt", changes.lines(row).join("\n") + "\n")
                }
            }
            Self::Scenario(file) => {
                let (text, beside) = replay::transcript::make(replay::faithful(file)?, name, None)
                    .map_err(ToolError::File)?;
                return Ok([(format!("{name}.toml"), text.into())]
                    .into_iter()
                    .chain(beside)
                    .collect());
            }
            Self::Explain { file, who, what, at, json } => {
                let playback = Playback::open(file, Vec::new())?;
                let answer = Query { who, what, at, on: None }.answer(playback)?;
                if json {
                    ("json", escape_in_strings(format!("{:#}\n", answer.to_json())))
                } else {
                    let notes: String = answer.notes().map(|note| note + "\n").collect();
                    ("txt", format!("{notes}{}\n", answer.explanation.to_string().trim_end()))
                }
            }
            Self::Balance { rules, plan, seeds, format } => {
                let results = fight(rules, name, plan, seeds).map_err(ToolError::Call)?;
                (format.extension(), format.render(name, &results))
            }
        };
        Ok(vec![(format!("{name}.{extension}"), text.into())])
    }
}

fn fight(
    rules: Rules,
    name: &str,
    file: &[u8],
    seeds: Option<u32>,
) -> Result<balance::Results, String> {
    let mut plan = if file.is_empty() {
        Plan::in_pairs(rules).map_err(|why| format!("the rules have {why}"))?
    } else {
        Plan::read(name, file, |_| Some(Ok(rules))).map_err(|errors| errors.render(false))?
    };
    balance::complete(&mut plan, seeds)?;
    balance::fight_all(&plan, None, |_| ())
}

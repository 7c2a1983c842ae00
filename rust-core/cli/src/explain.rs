//! `tribunal explain`.

use std::path::PathBuf;

use tribunal_core::Time;
use tribunal_tools::explain::Query;

use crate::console::style::FAINT;
use crate::playback::Source;
use crate::{Console, Result, Status};

/// Says why a value is what it is, how a hit came about, why an ability is refused, or what led to a
/// death
#[derive(clap::Args)]
pub struct Explain {
    /// A scenario or a recording
    file: PathBuf,

    /// A character: its name, or its handle, such as '#2.1'
    who: String,

    /// An attribute, a resource, an ability, `hit`, `hit 2` for the one before, or `death`
    /// [default: all of them]
    what: Vec<String>,

    /// The moment, after all that happens in it [default: the end]
    #[arg(long, value_name = "TIME")]
    at: Option<Time>,

    /// Whom an ability would be aimed at
    #[arg(long, value_name = "WHO")]
    on: Option<String>,

    /// Print the same facts as one JSON object
    #[arg(long)]
    json: bool,
}

impl Explain {
    pub fn run(&self, console: &mut Console) -> Result<Status> {
        let what = &self.what.join(" ");
        let query = Query { who: &self.who, what, at: self.at, on: self.on.as_deref() };
        let source = Source::open(&self.file, None, None)?;
        source.play(source.failures(), console, |playback, console| {
            let answer = query.answer(playback)?;
            if self.json {
                console.json(&answer.to_json());
            } else {
                answer
                    .notes()
                    .for_each(|note| console.line(format_args!("{FAINT}{note}{FAINT:#}")));
                console.line(answer.explanation.to_string().trim_end());
            }
            Ok(())
        })
    }
}

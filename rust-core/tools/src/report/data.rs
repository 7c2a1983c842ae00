//! What the page is given. `page/model.js` reads it, and has the same types. Times are in seconds.

use std::collections::{BTreeMap, HashMap};

use serde::{Serialize, Serializer};

use super::curve::Curve;

/// A place in [`Words`].
pub type Word = u32;

/// A place in [`Data::cast`].
pub type Place = usize;

/// A time, and a step among those that one machine took in that instant.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct At(pub f64, pub u32);

/// Every text once, since a fight says the same things again and again.
#[derive(Default)]
pub struct Words {
    all: HashMap<String, Word>,
    pub bytes: usize,
}

impl Words {
    pub fn add(&mut self, text: &str) -> Word {
        if let Some(word) = self.all.get(text) {
            return *word;
        }
        let word = self.all.len() as Word;
        self.all.insert(text.to_owned(), word);
        self.bytes += text.len();
        word
    }

    pub fn add_lines(&mut self, text: &str) -> Vec<Word> {
        text.lines().map(|line| self.add(line)).collect()
    }
}

impl Serialize for Words {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut all: Vec<_> = self.all.iter().collect();
        all.sort_by_key(|(_, word)| **word);
        serializer.collect_seq(all.into_iter().map(|(text, _)| text))
    }
}

#[derive(Default, Serialize)]
pub struct Data {
    pub start: f64,
    pub end: f64,
    /// The conditions that the clients played under, in words.
    pub network: String,
    pub notices: Vec<String>,
    pub failures: Vec<Failure>,
    pub words: Words,
    pub cast: Vec<Member>,
    /// The server, and then each client.
    pub machines: Vec<Machine>,
}

#[derive(Serialize)]
pub struct Failure {
    pub text: String,
    pub client: usize,
    /// Its place in that machine's log, unless it lies outside the page's stretch.
    pub line: Option<usize>,
}

/// A character or a target, which is the same one on every machine.
#[derive(Serialize)]
pub struct Member {
    pub name: String,
    /// Its archetype or its target type; nothing if it had left before the page begins.
    pub kind: String,
    pub is_target: bool,
}

#[derive(Default, Serialize)]
pub struct Machine {
    /// 0 is the server.
    pub client: usize,
    pub subjects: BTreeMap<Place, Subject>,
    pub log: Vec<Line>,
}

/// The time, the step, the kind, whom it is about, the other party, the text, and what more is known.
pub type Line = (f64, u32, Word, Option<Place>, Option<Place>, Word, Option<Box<Detail>>);

#[derive(Default, Serialize)]
pub struct Detail {
    /// The explanation, line by line.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub story: Vec<Word>,
    /// Of a hit or a heal: what it is counted under, and how much.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flow: Option<(Word, f64)>,
    /// Of a refused activation: the abilities that it could have started, and why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<(Vec<Word>, Word)>,
}

/// Each time and step at which something changed, and what it was from then on.
pub type Track<T> = Vec<(f64, u32, T)>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Lane {
    Abilities,
    Interactions,
    Effects,
    Variants,
}

#[derive(Default)]
pub struct Span {
    pub from: At,
    /// `None` if it lasts to the end.
    pub to: Option<At>,
    pub name: Word,
    /// How it ended, or how many stacks it is.
    pub remark: Option<Word>,
    pub windows: Vec<(f64, f64)>,
    /// If a client predicted it: what came of that, and when.
    pub prediction: Option<(&'static str, Option<f64>)>,
}

impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { from, to, name, remark, windows, prediction } = self;
        let to = to.map(|to| (to.0, to.1));
        (from.0, from.1, to, name, remark, windows, prediction).serialize(serializer)
    }
}

/// One of the cast, as one machine had it.
#[derive(Default, Serialize)]
pub struct Subject {
    /// `alive`, `dead` or `gone`. It is gone before the first. A target that is there is alive.
    pub life: Track<&'static str>,
    pub resources: Vec<Curve>,
    pub lanes: BTreeMap<Lane, Vec<Span>>,
    pub tags: Track<Vec<Word>>,
    /// Whatever else is to be said of it, line by line.
    pub facts: Track<Vec<Word>>,
    /// By name, each one's explanation, which is empty while the machine is not told.
    pub attributes: BTreeMap<Word, Track<Vec<Word>>>,
    /// By name, why each is refused, or nothing if it can start.
    pub abilities: BTreeMap<Word, Track<Option<Word>>>,
}

/// Extends a track if the value is new, and gives whether it was. No value goes before an earlier one.
pub fn note<T: PartialEq>(track: &mut Track<T>, at: At, value: T) -> bool {
    match track.last_mut() {
        Some((.., last)) if *last == value => return false,
        Some((time, step, last)) if At(*time, *step) >= at => *last = value,
        _ => track.push((at.0, at.1, value)),
    }
    true
}

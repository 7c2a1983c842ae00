//! What the page is given. `page/model.js` reads it. Times are in seconds.

use std::collections::{BTreeMap, HashMap};

use serde::{Serialize, Serializer};

use super::curve::Curve;

/// A place in [`Words`].
pub type Word = u32;

/// Every text once, since a fight says the same things again and again.
#[derive(Default)]
pub struct Words(HashMap<String, Word>);

impl Words {
    pub fn add(&mut self, text: &str) -> Word {
        if let Some(word) = self.0.get(text) {
            return *word;
        }
        let word = self.0.len() as Word;
        self.0.insert(text.to_owned(), word);
        word
    }

    pub fn add_lines(&mut self, text: &str) -> Vec<Word> {
        text.lines().map(|line| self.add(line)).collect()
    }
}

impl Serialize for Words {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut all: Vec<_> = self.0.iter().collect();
        all.sort_by_key(|(_, word)| **word);
        serializer.collect_seq(all.into_iter().map(|(text, _)| text))
    }
}

#[derive(Default, Serialize)]
pub struct Data {
    pub start: f64,
    pub end: f64,
    pub notices: Vec<String>,
    pub words: Words,
    pub characters: Vec<Character>,
    pub log: Vec<Line>,
}

/// The time, the kind, the places in `characters` of its subject and of its source, and the text.
pub type Line = (f64, Word, Option<usize>, Option<usize>, Word);

/// Each time at which something changed, and what it was from then on.
pub type Track<T> = Vec<(f64, T)>;

/// From, to (unless it lasts to the end), the name, a remark, and the hit windows.
pub type Span = (f64, Option<f64>, Word, Word, Vec<(f64, f64)>);

/// The time, the source's place in `characters`, the means, the amount, and the explanation.
pub type Hit = (f64, Option<usize>, Word, f64, Vec<Word>);

#[derive(Default, Serialize)]
pub struct Character {
    pub name: String,
    pub archetype: String,
    /// `alive`, `dead` or `gone`. It is gone before the first.
    pub life: Track<&'static str>,
    pub resources: Vec<Curve>,
    pub activations: Vec<Span>,
    pub effects: Vec<Span>,
    pub hits: Vec<Hit>,
    pub deaths: Track<Vec<Word>>,
    pub tags: Track<Vec<Word>>,
    /// By name, each one's explanation.
    pub attributes: BTreeMap<String, Track<Vec<Word>>>,
    /// By name, why each is refused, or nothing if it can start.
    pub abilities: BTreeMap<String, Track<Option<Word>>>,
}

/// Extends a track if the value is new, and gives whether it was.
pub fn note<T: PartialEq>(track: &mut Track<T>, time: f64, value: T) -> bool {
    let last = track.last();
    let is_new = last.is_none_or(|(_, last)| *last != value);
    if is_new {
        track.push((last.map_or(time, |(last, _)| time.max(*last)), value));
    }
    is_new
}

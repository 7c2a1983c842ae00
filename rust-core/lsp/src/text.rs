//! A file's text, and positions in it as the protocol counts them.

use std::ops;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Some bytes of a text.
pub type Span = ops::Range<usize>;

/// From 0, with `character` in UTF-16 code units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Clone)]
pub struct Text {
    pub all: Arc<str>,
    line_starts: Vec<usize>,
}

impl Text {
    pub fn new(all: &str) -> Self {
        let mut line_starts = vec![0];
        line_starts.extend(all.match_indices('\n').map(|(at, _)| at + 1));
        let returns = all.match_indices('\r').map(|(at, _)| at + 1);
        let count = line_starts.len();
        line_starts.extend(returns.filter(|next| all.as_bytes().get(*next) != Some(&b'\n')));
        if line_starts.len() > count {
            line_starts.sort_unstable();
        }
        Self { all: all.into(), line_starts }
    }

    /// The bytes of a line without its ending. One past the last is empty.
    pub fn line(&self, line: usize) -> Span {
        let start_of = |line: usize| self.line_starts.get(line).copied().unwrap_or(self.all.len());
        let start = start_of(line);
        let whole = &self.all[start..start_of(line.saturating_add(1))];
        start..start + whole.trim_end_matches(['\r', '\n']).len()
    }

    /// A position beyond its line is that line's end.
    pub fn offset(&self, position: Position) -> usize {
        let line = self.line(position.line);
        let mut units = 0;
        let reached = self.all[line.clone()].char_indices().find(|(_, letter)| {
            units += letter.len_utf16();
            units > position.character
        });
        reached.map_or(line.end, |(at, _)| line.start + at)
    }

    pub fn span(&self, range: Range) -> Span {
        let start = self.offset(range.start);
        start..self.offset(range.end).max(start)
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|start| *start <= offset) - 1;
        let before = &self.all[self.line_starts[line]..self.all.floor_char_boundary(offset)];
        let character =
            if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        Position { line, character }
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    /// The bytes that a diagnostic of the loader marks. That counts characters from 1, and never
    /// sees a byte order mark.
    pub fn marked(&self, line: usize, column: usize, width: usize) -> Span {
        let span = self.line(line - 1);
        let whole = &self.all[span.clone()];
        let seen = if line == 1 { whole.trim_start_matches('\u{FEFF}') } else { whole };
        let at =
            |count| span.end - seen.char_indices().nth(count).map_or(0, |(at, _)| seen.len() - at);
        at(column - 1)..at(column - 1 + width)
    }

    pub fn line_ending(&self) -> &'static str {
        if self.all[self.line(0).end..].starts_with("\r\n") { "\r\n" } else { "\n" }
    }
}

/// Whether two spans overlap or touch.
pub fn meet(one: &Span, other: &Span) -> bool {
    one.start <= other.end && other.start <= one.end
}

pub fn shift(span: &Span, by: usize) -> Span {
    span.start + by..span.end + by
}

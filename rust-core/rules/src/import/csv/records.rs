//! Splits CSV text into cells.
//!
//! The `csv` crate would misread two things in silence: it splits a quoted cell that follows a
//! stray space, and lets a quote that is never closed swallow the rest of the file.

use crate::import::table::{MAX_CELLS, too_many_cells};
use crate::import::{ImportError, trim};

/// A line that is not empty, or several where a quoted cell spans them.
pub(super) struct Record {
    pub line: usize,
    /// Trimmed, and without the empty cells at the end.
    pub cells: Vec<Box<str>>,
    /// How many empty cells there were at the end.
    pub padding: usize,
}

/// The records of a text. It ends after its first error.
pub(super) struct Records<'a> {
    rest: &'a str,
    separator: char,
    line: usize,
    cell_count: usize,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, separator, line: 1, cell_count: 0 }
    }

    fn record(&mut self) -> Result<Record, ImportError> {
        let mut record = Record { line: self.line, cells: Vec::new(), padding: 0 };
        loop {
            let cell = self.cell()?;
            if cell.is_empty() {
                record.padding += 1;
            } else {
                self.cell_count += record.padding + 1;
                if self.cell_count > MAX_CELLS {
                    return Err(too_many_cells(self.line));
                }
                record.cells.resize(record.cells.len() + record.padding, Box::default());
                record.cells.push(cell);
                record.padding = 0;
            }
            let mut rest = self.rest.chars();
            let end = rest.next();
            self.rest = rest.as_str();
            if end != Some(self.separator) {
                self.line += 1;
                return Ok(record);
            }
        }
    }

    /// Reads up to the next separator or line end that is not in quotes.
    fn cell(&mut self) -> Result<Box<str>, ImportError> {
        let ends = [self.separator, '\n'];
        let start = self.rest.trim_start_matches(|c: char| c.is_whitespace() && !ends.contains(&c));
        let (quoted, after) = match start.strip_prefix('"') {
            Some(inside) => split_at_closing_quote(inside).ok_or_else(|| self.unclosed_quote())?,
            None => ("", start),
        };
        let (bare, rest) = after.split_at(after.find(ends).unwrap_or(after.len()));
        let line_breaks = quoted.matches('\n').count();
        if line_breaks > 0 && !trim(bare).is_empty() {
            // What seemed to close the quote was the opening of a later cell.
            return Err(self.unclosed_quote());
        }
        self.line += line_breaks;
        self.rest = rest;
        Ok(trim(&(quoted.replace("\"\"", "\"") + bare)).into())
    }

    fn unclosed_quote(&self) -> ImportError {
        ImportError::at(self.line, "a quote opened on this line is never closed")
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, ImportError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            match self.record() {
                Ok(record) if record.cells.is_empty() => {}
                Ok(record) => return Some(Ok(record)),
                Err(error) => {
                    self.rest = "";
                    return Some(Err(error));
                }
            }
        }
        None
    }
}

/// The text before and after the first quote that is not doubled.
fn split_at_closing_quote(text: &str) -> Option<(&str, &str)> {
    let mut at = 0;
    loop {
        at += text[at..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some((&text[..at], &text[at + 1..]));
        }
        at += 2;
    }
}

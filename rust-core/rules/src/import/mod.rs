//! Reads Unreal's exports: CurveTables and DataTables as CSV or JSON, and gameplay tag files.
//!
//! Only a file whose structure cannot be followed fails to load. A fault within one row or cell is
//! reported when the rules use it, since a real table holds much that the rules never read.

pub(crate) mod contents;
mod csv;
mod json;
mod keys;
mod nested;
mod number;
mod table;
mod tags;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::sources::MAX_FILE_BYTES;
use crate::{Curve, Num, text};
use table::Table;
use tags::Tags;

/// The content of one imported file.
#[derive(Debug)]
pub(crate) struct Import {
    /// Absent for a tag `.ini` file.
    table: Option<Table>,
    tags: Tags,
    encoding_note: Option<String>,
}

/// Why a file cannot be read at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ImportError {
    /// The line of the imported file, from 1.
    pub line: Option<usize>,
    pub message: String,
}

/// Why a row or cell cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lookup {
    pub message: String,
    /// The names that exist, when the fault is an unknown row or column.
    pub candidates: Vec<String>,
}

impl ImportError {
    fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }

    fn whole_file(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }
}

impl From<String> for Lookup {
    fn from(message: String) -> Self {
        Self { message, candidates: Vec::new() }
    }
}

/// Reads a file, telling its format from its content and, failing that, its name.
pub(crate) fn read(file_name: &str, bytes: &[u8]) -> Result<Import, ImportError> {
    if bytes.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(ImportError::whole_file(format!(
            "this file is larger than {limit} MiB, the limit for an import; split it"
        )));
    }
    let text::Decoded { text, note } = text::decode(bytes).map_err(ImportError::whole_file)?;
    let file_name = file_name.trim().to_ascii_lowercase();

    let table = if json::is_json(&text) {
        Some(json::read(&text)?)
    } else if file_name.ends_with(".ini") || tags::is_ini(&text) {
        None
    } else if text.trim().is_empty() {
        return Err(ImportError::whole_file("this file is empty"));
    } else if file_name.ends_with(".json") {
        Some(json::read(&text)?)
    } else {
        Some(csv::read(&text)?)
    };
    let tags = match &table {
        Some(table) => Tags::from_table(table)?,
        None => Tags::from_ini(&text)?,
    };
    Ok(Import { table, tags, encoding_note: note })
}

impl Import {
    /// The curve in a row of a CurveTable.
    pub fn curve(&self, row: &str) -> Result<Arc<Curve>, Lookup> {
        self.look_up(|table| table.curve(row))
    }

    /// The number in a cell. `column` may go on into a struct or an array: `Cost.Mana`, `Hits[0]`.
    pub fn cell(&self, row: &str, column: &str) -> Result<Num, Lookup> {
        self.look_up(|table| Ok(table.number(row, column)?.0))
    }

    /// What to warn of, if the number in this cell, or else one in this curve, may mean another.
    pub fn guess(&self, row: &str, column: Option<&str>) -> Option<String> {
        self.table.as_ref()?.guess(row, column)
    }

    /// The tags that the file declares, each once, without their implied parents.
    pub fn tags(&self) -> &[String] {
        &self.tags.declared
    }

    /// Renamed tags, as `(old, new)`.
    pub fn tag_redirects(&self) -> &[(String, String)] {
        &self.tags.redirects
    }

    fn look_up<T>(&self, find: impl FnOnce(&Table) -> Result<T, Lookup>) -> Result<T, Lookup> {
        let Some(table) = &self.table else {
            return Err("this import is a list of gameplay tags, not a table".to_owned().into());
        };
        find(table).map_err(|mut fault| {
            // A name that cannot be found may only have been decoded wrongly.
            if let Some(note) = self.encoding_note.as_ref().filter(|_| !fault.candidates.is_empty())
            {
                fault.message = format!("{} ({note})", fault.message);
            }
            fault
        })
    }
}

/// Drops spaces, and the invisible characters that come along with pasted text.
fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}'))
}

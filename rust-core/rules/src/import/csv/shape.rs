//! Finds the rows whose cells may not line up with the header.

use super::records::Record;
use crate::fold;
use crate::import::number::is_number;

pub(super) struct Shape<'a> {
    corner: String,
    /// The header's cells after the corner.
    columns: &'a [Box<str>],
    is_curves: bool,
    /// How many columns there are up to the last that holds a number in some row.
    numeric_columns: usize,
    /// The line of the latest header, if it differs from the first.
    other_header: Option<usize>,
}

/// Whether column names are those of a CurveTable.
pub(super) fn is_keys(names: &[Box<str>]) -> bool {
    names.iter().all(|name| name.is_empty() || is_number(name))
}

impl<'a> Shape<'a> {
    pub fn new(corner: &str, columns: &'a [Box<str>], rows: &[Record]) -> Self {
        let last_number = |row: &Record| row.cells.iter().rposition(|cell| is_number(cell));
        let numeric_columns = rows.iter().filter_map(last_number).max().unwrap_or(0);
        Self {
            corner: fold(corner),
            columns,
            is_curves: is_keys(columns),
            numeric_columns: numeric_columns.min(columns.len()),
            other_header: None,
        }
    }

    /// Whether a record is a further header, as is left when files are joined.
    pub fn take_as_header(&mut self, record: &Record) -> bool {
        let Some((corner, names)) = record.cells.split_first() else {
            return false;
        };
        let repeats_corner = fold(corner) == self.corner
            && if self.is_curves {
                is_keys(names)
            } else {
                !corner.is_empty() && !names.iter().any(|name| is_number(name))
            };
        let is_header = !names.is_empty() && (repeats_corner || &**corner == "---");
        if is_header {
            self.other_header = (names != self.columns).then_some(record.line);
        }
        is_header
    }

    /// Why a row's values cannot be trusted, worded to follow its name.
    pub fn fault(&self, row: &Record) -> Option<String> {
        let cells = row.cells.get(1..).unwrap_or_default();
        let (values, columns) = (cells.len(), self.columns.len());
        let lacks_key =
            || self.columns.iter().zip(cells).any(|(key, cell)| key.is_empty() && !cell.is_empty());
        if let Some(line) = self.other_header {
            Some(format!("is below a second header, on line {line}; keep one table to a file"))
        } else if values > columns {
            Some(format!(
                "has {values} values but the header has {columns}; \
                 put quotes around any value that holds a comma, or name the extra columns"
            ))
        } else if self.is_curves && values < columns {
            Some(format!(
                "has {values} values for the header's {columns} keys, and CSV does not say \
                 which keys they belong to; export JSON from the CurveTable instead"
            ))
        } else if self.is_curves && lacks_key() {
            Some("has a value with no key above it; fill in the header".to_owned())
        } else if values + row.padding < self.numeric_columns {
            Some(format!(
                "has {values} values but the header has {columns}, so they may be in the wrong \
                 columns; fill in the row"
            ))
        } else {
            None
        }
    }
}

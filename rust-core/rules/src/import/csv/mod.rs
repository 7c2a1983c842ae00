//! Tables as CSV, from Unreal or from a spreadsheet: a header, then rows with their name first.

mod records;

use super::nested::{Syntax, without_guid};
use super::number::{Notation, is_number};
use super::table::Table;
use super::{ImportError, trim};
use records::{Record, Records};

/// The separators that are tried; the first wins a tie.
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// How many records are examined to find the separator and the header.
const SAMPLE: usize = 64;

pub(super) fn read(text: &str) -> Result<Table, ImportError> {
    let declared = declared_separator(text);
    let separator = declared.unwrap_or_else(|| likeliest_separator(text));
    let mut records: Vec<Record> =
        Records::new(text, separator).skip(declared.is_some().into()).collect::<Result<_, _>>()?;
    let header_index = find_header(&records).ok_or_else(|| {
        ImportError::whole_file(
            "no header was found; a table starts with a line like `---,1,5,10` or `Name,Health`, \
             with commas, semicolons or tabs between its cells",
        )
    })?;
    records.drain(..header_index);
    drop_margin(&mut records);

    let mut notation = Notation::for_separator(separator);
    for cell in records.iter().flat_map(|record| record.cells.iter().skip(1)) {
        notation.observe(cell);
    }
    let shape = Shape::of(&records);
    let mut table = Table::new(Syntax::Unreal, notation);
    let mut records = records.into_iter();
    let header = records.next().map(|header| header.cells).unwrap_or_default();
    let columns: Vec<Option<usize>> = (header.iter().skip(1))
        .map(|name| (!name.is_empty()).then(|| table.add_column(without_guid(name))))
        .collect();

    for record in records {
        let fault = shape.fault(&record);
        let mut cells = record.cells.into_iter();
        let name = cells.next().unwrap_or_default();
        let cells = columns.iter().zip(cells).filter_map(|(column, text)| Some(((*column)?, text)));
        table.add_row(&name, record.line, cells.collect(), fault);
    }
    Ok(table)
}

/// The separator named by Excel's first line `sep=;`.
fn declared_separator(text: &str) -> Option<char> {
    let line = text.trim_start().lines().next()?.trim_start_matches('"');
    let (key, value) = line.split_once('=')?;
    value.chars().next().filter(|c| trim(key).eq_ignore_ascii_case("sep") && *c != '"')
}

/// The separator that most often ends a clean row name. Counting separators would not do:
/// `Fire;1,5;2,5` has as many commas as semicolons.
fn likeliest_separator(text: &str) -> char {
    let score = |separator: &char| {
        let sample = Records::new(text, *separator).take(SAMPLE).flatten();
        sample
            .filter(|record| record.cells.len() > 1 && !record.cells[0].contains(SEPARATORS))
            .count()
    };
    SEPARATORS.into_iter().rev().max_by_key(score).unwrap_or(',')
}

/// The index of the header, which titles and notes may precede.
fn find_header(records: &[Record]) -> Option<usize> {
    let sample = &records[..records.len().min(SAMPLE)];
    let mut widths: Vec<usize> = sample.iter().map(|record| record.cells.len()).collect();
    widths.retain(|width| *width > 1);
    widths.sort_unstable();
    let usual_width = *widths.get(widths.len() / 2)?;

    let corner_is = |record: &Record, names: &[&str]| {
        let corner = record.cells.iter().find(|cell| !cell.is_empty());
        corner.is_some_and(|corner| names.iter().any(|name| corner.eq_ignore_ascii_case(name)))
    };
    let is_wide = |record: &Record| record.cells.len() >= usual_width;
    // Keys are a header even above rows that are too long; else a row would be taken for keys.
    let has_keys = |record: &Record| record.cells.len() > 2 && is_keys(&record.cells[1..]);
    let first = |test: &dyn Fn(&Record) -> bool| {
        sample.iter().position(|record| record.cells.len() > 1 && test(record))
    };
    first(&|record| corner_is(record, &["---"]))
        .or_else(|| first(&|record| is_wide(record) && corner_is(record, &["Name", "RowName"])))
        .or_else(|| first(&|record| is_wide(record) || has_keys(record)))
}

fn is_keys(names: &[Box<str>]) -> bool {
    names.iter().all(|name| name.is_empty() || is_number(name))
}

/// Removes the empty columns to the left of a table.
fn drop_margin(records: &mut [Record]) {
    let indent = |record: &Record| record.cells.iter().take_while(|cell| cell.is_empty()).count();
    let margin = records.iter().map(indent).min().unwrap_or(0);
    for record in records {
        record.cells.drain(..margin);
    }
}

/// What a row must look like for its cells to line up with the header.
struct Shape {
    /// The number of values in a whole row.
    columns: usize,
    is_curves: bool,
    /// The number of values up to the last column that holds a number in some row.
    numeric_columns: usize,
}

impl Shape {
    /// `records` starts with the header.
    fn of(records: &[Record]) -> Self {
        let header = records.first().and_then(|header| header.cells.get(1..)).unwrap_or_default();
        let last_number = |record: &Record| record.cells.iter().rposition(|cell| is_number(cell));
        let numeric_columns = records.iter().skip(1).filter_map(last_number).max().unwrap_or(0);
        Self {
            columns: header.len(),
            is_curves: is_keys(header),
            numeric_columns: numeric_columns.min(header.len()),
        }
    }

    fn fault(&self, row: &Record) -> Option<String> {
        let (values, columns) = (row.cells.len().saturating_sub(1), self.columns);
        if values > columns {
            Some(format!(
                "has {values} values but the header has {columns}; \
                 put quotes around any value that holds a comma, or name the extra columns"
            ))
        } else if self.is_curves && values < columns {
            Some(format!(
                "has {values} values for the header's {columns} keys, and CSV does not say \
                 which keys they belong to; export the CurveTable as JSON"
            ))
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

//! Tables as CSV, from Unreal or from a spreadsheet: a header, then rows with their name first.

mod records;
mod shape;

use super::nested::{Syntax, without_guid};
use super::number::Notation;
use super::table::Table;
use super::{ImportError, trim};
use records::{Record, Records};
use shape::{Shape, is_keys};

/// The separators that are tried; the first wins a tie.
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// What people put in a header's first cell, where Unreal puts `---`.
const CORNERS: [&str; 8] = ["Name", "RowName", "Row Name", "Row", "Key", "Id", "Attribute", "Tag"];

/// How many records are examined to find the separator and the header.
const SAMPLE: usize = 64;

pub(super) fn read(text: &str) -> Result<Table, ImportError> {
    let declared = declared_separator(text);
    let separator = declared.unwrap_or_else(|| likeliest_separator(text));
    let mut records: Vec<Record> =
        Records::new(text, separator).skip(declared.is_some().into()).collect::<Result<_, _>>()?;
    let header_index = find_header(&records).ok_or_else(no_header)?;
    records.drain(..header_index);
    drop_margin(&mut records);

    let mut notation = Notation::for_separator(separator);
    for cell in records.iter().flat_map(|record| record.cells.iter().skip(1)) {
        notation.observe(cell);
    }
    let mut records = records.into_iter();
    let header = records.next().map(|header| header.cells).unwrap_or_default();
    let Some((corner, names)) = header.split_first() else {
        return Err(no_header());
    };
    let mut shape = Shape::new(corner, names, records.as_slice());
    let mut table = Table::new(Syntax::Unreal, notation);
    table.corner = corner.to_string();
    let columns: Vec<Option<usize>> = names
        .iter()
        .map(|name| (!name.is_empty()).then(|| table.add_column(without_guid(name))))
        .collect();

    for record in records {
        if shape.take_as_header(&record) {
            continue;
        }
        let fault = shape.fault(&record);
        let mut cells = record.cells.into_iter();
        let name = cells.next().unwrap_or_default();
        let cells = columns.iter().zip(cells).filter_map(|(column, text)| Some(((*column)?, text)));
        table.add_row(&name, record.line, cells.collect(), fault)?;
    }
    Ok(table)
}

fn no_header() -> ImportError {
    ImportError::whole_file(
        "no header was found; a table starts with a line like `---,1,5,10` or `Name,Health`, \
         with commas, semicolons or tabs between its cells",
    )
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

    let is_wide = |record: &Record| record.cells.len() >= usual_width;
    let has_columns = |record: &Record| record.cells.len() > 1;
    let is_unreals = |record: &Record| opens_with(record, &["---"]);
    let is_known = |record: &Record| opens_with(record, &CORNERS);
    let first = |test: &dyn Fn(&Record) -> bool| sample.iter().position(test);

    // A line of keys is the header even above longer rows, or else a row would be taken for keys.
    let likely =
        first(&|record| has_columns(record) && (is_wide(record) || is_keys(&record.cells[1..])))?;
    let has_no_corner = sample[likely].cells[0].is_empty();
    // For the same reason, so is a corner whose keys were erased.
    let is_erased =
        |record: &Record| record.padding > 0 && (is_unreals(record) || is_known(record));
    first(&|record| is_unreals(record) && has_columns(record))
        .or(has_no_corner.then_some(likely))
        .or_else(|| first(&|record| is_known(record) && is_wide(record)))
        .or_else(|| first(&|record| is_known(record) && has_columns(record)))
        .or_else(|| sample[..likely].iter().position(is_erased))
        .or(Some(likely))
}

/// Whether the first cell that is not empty is one of `names`.
fn opens_with(record: &Record, names: &[&str]) -> bool {
    let first = record.cells.iter().find(|cell| !cell.is_empty());
    first.is_some_and(|first| names.iter().any(|name| first.eq_ignore_ascii_case(name)))
}

/// Removes the empty columns to the left of a table.
fn drop_margin(records: &mut [Record]) {
    let indent = |record: &Record| record.cells.iter().take_while(|cell| cell.is_empty()).count();
    let margin = records.iter().map(indent).min().unwrap_or(0);
    for record in records {
        record.cells.drain(..margin);
    }
}

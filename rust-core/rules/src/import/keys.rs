//! Reads a table's row as a curve.

use super::nested::Cell;
use super::number::is_number;
use super::quoted;
use super::table::{Row, Table};
use crate::{Curve, Num};

/// The curve whose keys are the row's column names.
pub(super) fn curve(table: &Table, row: &Row) -> Result<Curve, String> {
    let label = row.label();
    let mut keys = Vec::new();
    for (column, text) in table.cells(row) {
        if !is_number(column) {
            return Err(format!(
                "{label} is not a curve, because its column {} is not a number; \
                 read a DataTable with table('Import/Row', 'Column')",
                quoted(column)
            ));
        }
        let x = table.notation.parse(column).map_err(|why| format!("a key of {label} {why}"))?;
        let cell =
            Cell { syntax: table.syntax, notation: table.notation, text, path: column.to_owned() };
        let y = cell.number("").map_err(|fault| format!("in {label}, {}", fault.message))?;
        keys.push((x, y));
    }
    through(keys).map_err(|why| format!("{label} {why}"))
}

fn through(mut keys: Vec<(Num, Num)>) -> Result<Curve, String> {
    keys.sort_unstable();
    keys.dedup();
    if let Some(pair) = keys.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(format!("has two values at the key {}; remove one", pair[0].0));
    }
    Curve::new(keys).ok_or_else(|| "has no keys".to_owned())
}

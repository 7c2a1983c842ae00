//! Tables exported as JSON: an array with one object for each row.
//!
//! Values stay as text until they are used. That keeps a number's digits exact, keeps a member
//! that is named twice, and builds no tree for the nested data that rules never read.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::ImportError;
use super::nested::{self, Member, Syntax, without_guid};
use super::number::{Notation, is_number};
use super::table::{MAX_CELLS, Table, too_many_cells};

/// What a row's name may be called. Without any of these it is the first member, as in CSV.
const NAME_MEMBERS: [&str; 4] = ["Name", "---", "RowName", "Row Name"];

/// Whether a text opens as JSON does, rather than with an `.ini` section or a title in brackets.
pub(super) fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('['), Some('{' | ']')) | (Some('{'), Some('"')))
}

pub(super) fn read(text: &str) -> Result<Table, ImportError> {
    let Members(outer) = serde_json::from_str(text).map_err(|error| {
        ImportError::at(error.line(), format!("this is not a table in JSON: {error}"))
    })?;
    let rows = wrapped_rows(&outer).unwrap_or(outer);
    let mut table = Table::new(Syntax::Json, Notation::UNREAL);
    let (mut line, mut counted_to, mut cell_count) = (1, 0, 0);
    for (key, row) in rows {
        // Every row is a slice of `text`, and they come in order.
        let offset = row.as_ptr().addr() - text.as_ptr().addr();
        line += text[counted_to..offset].matches('\n').count();
        counted_to = offset;

        let Some(mut members) = members(row).filter(|_| row.starts_with('{')) else {
            let message = r#"a table in JSON is a list of rows, each like {"Name": "Row", ...}"#;
            return Err(ImportError::at(line, message));
        };
        cell_count += members.len() + 1;
        if cell_count > MAX_CELLS {
            return Err(too_many_cells(line));
        }
        let Some(name) = key.or_else(|| take_name(&mut members)) else {
            return Err(ImportError::at(line, r#"this row has no "Name""#));
        };
        let cells = members
            .into_iter()
            .filter_map(|(name, text)| Some((table.add_column(without_guid(&name?)), text.into())))
            .collect();
        table.add_row(&name, line, cells, None)?;
    }
    Ok(table)
}

/// The rows of `[{"Type": "CurveTable", "Rows": {...}}]`, which is how asset tools dump a table.
fn wrapped_rows<'a>(outer: &[Member<'a>]) -> Option<Vec<Member<'a>>> {
    let asset = match outer {
        [(None, only)] => &members(only)?,
        _ => outer,
    };
    let kind = string(nested::member(asset, "Type")?)?;
    let rows = members(nested::member(asset, "Rows")?)?;
    (kind.ends_with("CurveTable") || kind.ends_with("DataTable")).then_some(rows)
}

/// Removes and returns the member that names a row.
fn take_name(members: &mut Vec<Member<'_>>) -> Option<String> {
    let named = NAME_MEMBERS.iter().find_map(|wanted| nested::position(members, wanted));
    let index = named.unwrap_or(0);
    let (column, text) = members.get(index)?;
    if column.as_deref().is_some_and(is_number) {
        return None;
    }
    let name = string(text).or_else(|| is_number(text).then(|| (*text).to_owned()))?;
    members.remove(index);
    Some(name)
}

/// The content of a JSON string; `None` for any other value.
pub(super) fn string(value: &str) -> Option<String> {
    value.starts_with('"').then(|| serde_json::from_str(value).ok())?
}

/// The members of a JSON object or array; `None` for any other value.
pub(super) fn members(value: &str) -> Option<Vec<Member<'_>>> {
    let Members(members) =
        value.starts_with(['{', '[']).then(|| serde_json::from_str(value).ok())??;
    Some(members)
}

struct Members<'a>(Vec<Member<'a>>);

impl<'a> Members<'a> {
    fn push<E: Error>(&mut self, name: Option<String>, value: &'a RawValue) -> Result<(), E> {
        if self.0.len() == MAX_CELLS {
            return Err(E::custom(format!("more than {MAX_CELLS} values in one list")));
        }
        self.0.push((name, value.get()));
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut elements: A) -> Result<Self, A::Error> {
        while let Some(value) = elements.next_element()? {
            self.push(None, value)?;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = entries.next_entry()? {
            self.push(Some(name), value)?;
        }
        Ok(self)
    }
}

//! An imported file, and the places of the names in it.

use tribunal_rules::fold;
use tribunal_rules::syntax::{Contents, RowContents};

use crate::text::{Range, Text};

pub struct Table {
    pub text: Text,
    pub contents: Contents,
}

impl Table {
    pub fn row(&self, name: &str) -> Option<&RowContents> {
        let name = fold(name);
        self.contents.rows.iter().find(|row| fold(&row.name) == name)
    }

    /// The heading of the column that `path` names, or goes on into as in `Cost.Mana`.
    pub fn column(&self, path: &str) -> Option<&str> {
        let plain = |name: &str| fold(name).replace(' ', "");
        let (path, columns) = (plain(path), self.contents.columns.iter());
        let leads = |column: &&String| {
            let rest = path.strip_prefix(&plain(column));
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        columns.filter(leads).max_by_key(|column| column.len()).map(String::as_str)
    }

    /// The first place from `line` on where `name` stands by itself, or else that line.
    pub fn find(&self, name: &str, line: usize) -> Range {
        let (all, start) = (&self.text.all, self.text.line(line).start);
        let is_part = |letter: char| letter.is_alphanumeric() || letter == '.';
        let mut places = all[start..].match_indices(name).map(|(at, _)| start + at);
        let alone = places.find(|at| {
            !all[..*at].ends_with(is_part) && !all[at + name.len()..].starts_with(is_part)
        });
        self.text.range(alone.map_or(start..start, |at| at..at + name.len()))
    }
}

//! What an imported file holds, for an editor to offer and to show.

/// The names and cells of an imported file, as they are written.
#[derive(Debug, Default)]
pub struct Contents {
    /// The headings, but for that of the rows' names.
    pub columns: Vec<String>,
    /// Empty for a tag `.ini` file.
    pub rows: Vec<RowContents>,
    /// The tags that it declares.
    pub tags: Vec<String>,
}

/// One row of an imported table.
#[derive(Debug)]
pub struct RowContents {
    /// Its name.
    pub name: String,
    /// Where it starts, from 1.
    pub line: usize,
    /// Each cell's heading and text.
    pub cells: Vec<(String, String)>,
}

impl Contents {
    /// `None` for a file that the loader would refuse.
    pub fn read(file_name: &str, bytes: &[u8]) -> Option<Self> {
        let import = super::read(file_name, bytes).ok()?;
        let mut contents = Self { tags: import.tags.declared, ..Self::default() };
        if let Some(table) = import.table {
            for row in &table.rows {
                let cells = table.cells(row).map(|(column, text)| (column.into(), text.into()));
                let (name, line) = (row.name.clone(), row.line);
                contents.rows.push(RowContents { name, line, cells: cells.collect() });
            }
            contents.columns = table.columns;
        }
        Some(contents)
    }
}

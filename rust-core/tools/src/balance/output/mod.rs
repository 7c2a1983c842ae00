//! The results as a table, as CSV, or as a page.

mod csv;
mod page;
mod plot;
mod text;
mod words;

use super::Results;

/// The form of the results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// For reading
    Table,
    /// For a spreadsheet
    Csv,
    /// One self-contained page
    Html,
}

impl Format {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Table => "txt",
            Self::Csv => "csv",
            Self::Html => "html",
        }
    }

    /// The whole of a file in this form. CSV has no place for the warnings.
    pub fn render(self, title: &str, results: &Results) -> String {
        match self {
            Self::Table => text::render(results),
            Self::Csv => csv::render(results),
            Self::Html => page::render(title, results),
        }
    }
}

//! Small files given to the readers, with what each must yield.

mod as_saved;
mod limits;
mod real_files;
mod tables;
mod tags;

use super::{Import, ImportError, read};

#[track_caller]
fn load(text: &str) -> Import {
    read("file", text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error:?}"))
}

#[track_caller]
fn refusal(file_name: &str, bytes: impl AsRef<[u8]>) -> ImportError {
    read(file_name, bytes.as_ref()).map(drop).unwrap_err()
}

/// A curve's keys as `x:y x:y`, or the message that refuses it.
fn keys(import: &Import, row: &str) -> String {
    match import.curve(row) {
        Ok(curve) => {
            curve.keys().iter().map(|(x, y)| format!("{x}:{y}")).collect::<Vec<_>>().join(" ")
        }
        Err(fault) => fault.message,
    }
}

/// A cell's number, or the message that refuses it.
fn cell(import: &Import, row: &str, column: &str) -> String {
    import.cell(row, column).map_or_else(|fault| fault.message, |value| value.to_string())
}

#[track_caller]
fn assert_says(message: impl AsRef<str>, parts: &[&str]) {
    let message = message.as_ref();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}

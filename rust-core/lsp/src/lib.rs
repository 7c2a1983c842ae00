//! The language server of `tribunal lsp`, for rules, scenarios and balance files.
//!
//! It declares no key and words no error: keys come from the readers' own tables, and diagnostics
//! from the readers themselves. Those take their time, on other threads. Requests are answered from
//! the text alone: `syntax` parses it however broken, `meaning` finds the names in it, and `project`
//! knows which files see which.

mod check;
mod document;
mod features;
mod meaning;
mod project;
mod server;
mod syntax;
mod text;
mod threads;
mod uri;

pub use server::serve;

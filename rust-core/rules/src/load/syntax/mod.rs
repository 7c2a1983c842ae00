//! From bytes to checked tables of keys, which know where they were written.

mod field;
mod fields;
mod files;
mod report;
mod tree;

pub use field::Field;
pub use fields::Fields;
pub(super) use files::parse_files;
pub(super) use report::{Budget, Report};

//! From bytes to checked tables of keys, which know where they were written.

mod field;
mod fields;
mod files;
mod report;
mod tree;

pub(super) use field::Field;
pub(super) use fields::Fields;
pub(super) use files::parse_files;
pub(super) use report::{Budget, Report};

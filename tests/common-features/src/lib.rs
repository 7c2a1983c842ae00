//! Cargo builds a dependency, and all that uses it, again for each set of features. Building this
//! crate beside another gives the set of `cargo test --workspace`, so that build is reused.

//! Reads, checks and compiles rules.

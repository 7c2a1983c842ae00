//! Builds, checks and packages Tribunal.

fn main() {}

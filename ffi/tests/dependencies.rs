//! The library is linked into games, so it carries nothing of the command line.

use std::process::Command;

const COMMAND_LINE: &str = "anstream clap indicatif lsp-server notify tempfile tracing-subscriber \
    tribunal tribunal-lsp tribunal-scenario walkdir";

#[test]
fn the_library_does_not_depend_on_the_command_line() {
    let mut tree = Command::new(env!("CARGO"));
    tree.args("tree --locked --package tribunal-ffi --edges normal --prefix none".split(' '));
    let output = tree.output().unwrap();
    let listing = String::from_utf8_lossy(&output.stdout);
    let names: Vec<_> = listing.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(names.contains(&"tribunal-core"), "{}", String::from_utf8_lossy(&output.stderr));
    let found: Vec<_> = COMMAND_LINE.split(' ').filter(|name| names.contains(name)).collect();
    assert_eq!(found, [""; 0], "`cargo tree -p tribunal-ffi -i NAME` says what brings each in");
}

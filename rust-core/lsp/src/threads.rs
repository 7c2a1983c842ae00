//! Work beside the main thread, and faults that must not end the server.

use std::panic::{self, AssertUnwindSafe};
use std::thread;

/// As much as a program's main thread has, which the loader is used to.
const STACK_BYTES: usize = 8 << 20;

/// Nothing waits for the thread: whatever it is doing ends with the program.
pub fn spawn(job: impl FnOnce() + Send + 'static) {
    if let Err(why) = thread::Builder::new().stack_size(STACK_BYTES).spawn(job) {
        eprintln!("cannot start a thread: {why}");
    }
}

/// `None` if `job` panics, which standard error is told of.
pub fn survives<T>(job: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(job)).ok()
}

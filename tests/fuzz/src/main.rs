//! libFuzzer's way in. `TRIBUNAL_FUZZ` names a folder, whose name is that of a target; the target's
//! seeds are written there.

#![no_main]
#![allow(unsafe_code, reason = "libFuzzer calls in from C")]

use std::ffi::{c_char, c_int};
use std::path::PathBuf;
use std::sync::OnceLock;

use tribunal_fuzz::{TARGETS, Target};

static CHOSEN: OnceLock<&Target> = OnceLock::new();

#[unsafe(no_mangle)]
extern "C" fn LLVMFuzzerInitialize(_: *mut c_int, _: *mut *mut *mut c_char) -> c_int {
    // The C ABI would catch a panic, and libFuzzer must see it.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        std::process::abort();
    }));

    let Some(folder) = std::env::var_os("TRIBUNAL_FUZZ").map(PathBuf::from) else {
        TARGETS.iter().for_each(|target| println!("{}", target.name));
        std::process::exit(0);
    };
    let target = TARGETS.iter().find(|it| folder.ends_with(it.name)).expect("a target's name");
    for (number, seed) in (target.seeds)().iter().enumerate() {
        std::fs::write(folder.join(format!("seed-{number}")), seed).expect("a writable folder");
    }
    CHOSEN.get_or_init(|| target);
    0
}

#[unsafe(no_mangle)]
unsafe extern "C" fn LLVMFuzzerTestOneInput(bytes: *const u8, length: usize) -> c_int {
    // SAFETY: libFuzzer passes its own copy of the input, which is never null.
    (CHOSEN.wait().run)(unsafe { std::slice::from_raw_parts(bytes, length) });
    0
}

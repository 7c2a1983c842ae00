//! Copied into the core as `crate::mutant`. Each function is one kind of mutant, which is off unless
//! `TRIBUNAL_MUTANTS` lists its number.

#![allow(dead_code)]

use std::io::Write;
use std::ops::{Add, Div, Mul, Sub};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

static ACTIVE: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let (mut active, list) = (vec![false; MET.len()], std::env::var("TRIBUNAL_MUTANTS"));
    let numbers = list.iter().flat_map(|list| list.split(',')).flat_map(str::parse::<usize>);
    numbers.for_each(|number| active[number] = true);
    active
});

static MET: [AtomicBool; 1 << 16] = [const { AtomicBool::new(false) }; 1 << 16];

/// Called only where the mutant would make a difference. The first time, its number is added to the
/// file that `TRIBUNAL_MUTANTS_MET` names.
pub fn is_on(number: usize) -> bool {
    if !MET[number].load(Ordering::Relaxed) {
        MET[number].store(true, Ordering::Relaxed);
        if let Some(path) = std::env::var_os("TRIBUNAL_MUTANTS_MET") {
            let file = std::fs::File::options().append(true).create(true).open(path);
            let line = format!("{number}\n");
            file.and_then(|mut file| file.write_all(line.as_bytes())).expect("a file to write");
        }
    }
    ACTIVE[number]
}

pub fn always(number: usize, holds: bool) -> bool {
    holds || is_on(number)
}

pub fn never(number: usize, holds: bool) -> bool {
    holds && !is_on(number)
}

pub fn less<T: PartialOrd>(number: usize, a: T, b: T) -> bool {
    a < b || (a == b && is_on(number))
}

pub fn greater<T: PartialOrd>(number: usize, a: T, b: T) -> bool {
    less(number, b, a)
}

pub fn at_most<T: PartialOrd>(number: usize, a: T, b: T) -> bool {
    a < b || (a == b && !is_on(number))
}

pub fn at_least<T: PartialOrd>(number: usize, a: T, b: T) -> bool {
    at_most(number, b, a)
}

pub fn min<T: PartialOrd>(number: usize, a: T, b: T) -> T {
    if b < a && !is_on(number) { b } else { a }
}

pub fn max<T: PartialOrd>(number: usize, a: T, b: T) -> T {
    if b > a && !is_on(number) { b } else { a }
}

pub fn plus<T: Add<Output = T> + Sub<Output = T>>(number: usize, a: T, b: T) -> T {
    if is_on(number) { a - b } else { a + b }
}

pub fn minus<T: Add<Output = T> + Sub<Output = T>>(number: usize, a: T, b: T) -> T {
    if is_on(number) { a + b } else { a - b }
}

pub fn times<T: Mul<Output = T> + Div<Output = T>>(number: usize, a: T, b: T) -> T {
    if is_on(number) { a / b } else { a * b }
}

pub fn over<T: Mul<Output = T> + Div<Output = T>>(number: usize, a: T, b: T) -> T {
    if is_on(number) { a * b } else { a / b }
}

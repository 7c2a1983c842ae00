//! Finds the name that a misspelt one was meant to be.

use crate::diagnostic::{quote, quote_all};
use crate::fold;

/// Only this many characters of a name are compared, since comparing is quadratic.
const COMPARED: usize = 64;
/// Up to this many candidates are all listed when none is close.
const LISTED: usize = 12;

/// The candidate that `name` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let tolerance = name.chars().take(COMPARED).count().max(3) / 3;
    closest(name, candidates, tolerance)
}

/// Help for an unknown `name`: what was probably meant, or else what there is.
pub fn suggest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let candidates: Vec<_> = candidates.into_iter().collect();
    if let Some(near) = nearest(name, candidates.iter().copied()) {
        return Some(format!("did you mean {}?", quote(near)));
    }
    let closest = quote(closest(name, candidates.iter().copied(), COMPARED)?);
    Some(match candidates.len() {
        1 => format!("the only one is {closest}"),
        ..=LISTED => format!("the choices are {}", quote_all(candidates)),
        _ => format!("the nearest is {closest}"),
    })
}

/// The first of the candidates that are fewest edits from `name`, if that is at most `tolerance`.
fn closest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    tolerance: usize,
) -> Option<&'a str> {
    let compared = |name: &str| fold(&name[..name.floor_char_boundary(COMPARED)]);
    let name = compared(name);
    let length = name.chars().count();
    let mut best = None;
    let mut to_beat = tolerance + 1;
    for candidate in candidates {
        let folded = compared(candidate);
        if folded.chars().count().abs_diff(length) < to_beat {
            let distance = strsim::osa_distance(&name, &folded);
            if distance < to_beat {
                (best, to_beat) = (Some(candidate), distance);
            }
        }
    }
    best
}

//! `tribunal replay --rules`: the same inputs against changed rules.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};
use tribunal_core::{
    Diagnostics, Peer, Player, ResourceId, RuleSources, Rules, StoredError, Time, one_line,
};
use tribunal_rules::SourcePart;
use tribunal_scenario::command::style::{BAD, FAINT, GOOD};
use tribunal_scenario::command::{Console, seconds};
use tribunal_scenario::{Scenario, files};

/// The most lines of the story that are shown; the rest are counted.
const MAX_LINES: usize = 1_000;

/// The rules at `path`. If a scenario was recorded, its own tables go with them, as they did then.
/// The outer error is a wrong call.
pub fn load(path: &Path, recorded: &Rules) -> Result<Result<Rules, Diagnostics>, String> {
    let mut sources = RuleSources::new();
    if files::add_rules(&mut sources, path).map_err(|error| error.to_string())? == 0 {
        if path.is_dir() {
            return Err(format!("`{}` holds no rule files", path.display()));
        }
        return Ok(Scenario::load(path).map(|scenario| scenario.rules().clone()));
    }
    files::add_imports(&mut sources);
    for (part, name, bytes) in recorded.sources().parts() {
        match part {
            SourcePart::Scenario => sources.add_scenario(name, bytes),
            SourcePart::Generated => {
                sources.add_generated(String::from_utf8_lossy(bytes), name, 0..0)
            }
            SourcePart::Import if sources.wanted_imports().iter().any(|it| it == name) => {
                sources.add_import(name, bytes);
            }
            SourcePart::Rules | SourcePart::Import => {}
        }
    }
    Ok(Rules::load(&sources))
}

/// A line that is in one story and not in the other.
struct Change {
    time: Time,
    is_new: bool,
    text: String,
}

/// Those of `lines` that `others` lacks, or has less often.
fn lacking(lines: &[(Time, String)], others: &[(Time, String)]) -> Vec<(Time, String)> {
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    others.iter().for_each(|line| *counts.entry(line).or_default() += 1);
    let mut is_matched =
        |line| counts.get_mut(line).filter(|left| **left > 0).map(|left| *left -= 1);
    lines.iter().filter(|line| is_matched(*line).is_none()).cloned().collect()
}

/// How each character ends up.
fn standing(player: &Player<'_>) -> Vec<(Time, String)> {
    let (world, rules) = (player.world(), player.world().rules());
    let characters = world.entities().into_iter().filter_map(|it| world.entity(it).ok());
    let line = |it: tribunal_core::EntityRef<'_>| {
        let value = |id: ResourceId| Some(format!("{} {}", rules.name(id), it.resource(id)?.value));
        let mut values: Vec<_> = rules.ids().filter_map(value).collect();
        values.sort();
        let life = if it.is_alive() { "alive" } else { "dead" };
        let name = player.label(it.handle().into());
        (world.now(), format!("{name} ends {life}, with {}", values.join(", ")))
    };
    characters.map(line).collect()
}

fn changes(old: &[(Time, String)], new: &[(Time, String)]) -> Vec<Change> {
    let mark = |is_new| move |(time, text)| Change { time, is_new, text };
    let gone = lacking(old, new).into_iter().map(mark(false));
    let mut all: Vec<_> = gone.chain(lacking(new, old).into_iter().map(mark(true))).collect();
    all.sort_by_key(|change| change.time);
    all
}

pub fn show(
    console: &mut Console,
    mut old: Player<'_>,
    rules: Rules,
    is_json: bool,
) -> Result<(), StoredError> {
    let mut new = old.clone();
    let mismatches = new.change_rules(rules)?;
    let (mut shown, mut total) = (Vec::new(), 0);
    while let Some((was, is)) = old.step()?.zip(new.step()?) {
        let changes = changes(&super::lines(&old, &was), &super::lines(&new, &is));
        total += changes.len();
        shown.extend(changes.into_iter().take(MAX_LINES - shown.len()));
    }
    let (omitted, ending) = (total - shown.len(), changes(&standing(&old), &standing(&new)));

    if is_json {
        let to_json =
            |it: &Change| json!({ "time": seconds(it.time), "new": it.is_new, "text": it.text });
        let facts = json!({
            "ok": true,
            "mismatches": mismatches.iter().map(ToString::to_string).collect::<Value>(),
            "changes": shown.iter().map(to_json).collect::<Value>(),
            "changes_omitted": omitted,
            "ending": ending.iter().map(to_json).collect::<Value>(),
        });
        console.line(format_args!("{facts:#}"));
        return Ok(());
    }
    mismatches.iter().for_each(|mismatch| console.line(mismatch));
    shown.iter().for_each(|change| print(console, change));
    if omitted > 0 {
        console.line(format_args!("... and {omitted} more lines"));
    }
    ending.iter().for_each(|change| print(console, change));
    console.line(match shown.first().or(ending.first()) {
        Some(first) => {
            format!("these rules change {} lines, from {} on", total + ending.len(), first.time)
        }
        None => "these rules change nothing".to_owned(),
    });
    Ok(())
}

fn print(console: &mut Console, Change { time, is_new, text }: &Change) {
    let (style, sign) = if *is_new { (GOOD, '+') } else { (BAD, '-') };
    let (clock, text) = (format!("{:.3}s", seconds(*time)), one_line(text.clone()));
    console.line(format_args!("{FAINT}{clock:>9}{FAINT:#}  {style}{sign}{style:#} {text}"));
}

//! What an `expect` step can check of a target.

use tribunal_core::{CommandId, PointId, Reason, TargetPart, Time, VariantId};
use tribunal_rules::syntax::{Field, Fields};

use super::expect::{Check, number, time};
use super::reader::reason;
use super::{Actor, Reader, Seen};
use crate::{LineReading, TargetReading};

/// The keys that only say what the others are about.
const SUBJECTS: &[&str] = &["point", "command", "by"];
const FACTS: &[&str] = &[
    "variant",
    "enabled",
    "cooldown_left",
    "interactors",
    "prompt",
    "failure_text",
    "progress",
    "participants",
];
const AVAILABLE: &str = "available";

pub(super) fn is_own(key: &str) -> bool {
    SUBJECTS.contains(&key) || FACTS.contains(&key)
}

/// Whose prompt is checked, and of which point.
pub type PromptFor = Option<(Actor, PointId)>;

/// The checks, and the prompt that they need.
pub(super) fn checks(
    reader: &mut Reader<'_>,
    step: &Fields,
    target: Actor,
) -> Option<(Vec<Check>, PromptFor)> {
    let viewer = reader.bystander(step, "by");
    let (point, part) = (reader.point_of(step, target)?, reader.part_of(step, target)?);
    let facts = step.given().filter(|(key, _)| FACTS.contains(&key.name));
    let checks = facts.filter_map(|(key, field)| match key.name {
        "variant" => {
            let wanted = reader.rules?.name(reader.id::<VariantId>(field)?);
            of_target(field, wanted, move |it, seen| {
                it.variants.get(&point).map_or("none", |id| seen.rules.name(*id)).to_owned()
            })
        }
        "enabled" => {
            of_target(field, field.flag()?, move |it, _| (!it.disabled.contains(&part)).to_string())
        }
        "interactors" => of_target(field, number(reader, field)?, move |it, _| {
            it.interactors.get(&point).copied().unwrap_or_default().to_string()
        }),
        "cooldown_left" if viewer.is_none() => of_target(field, time(field)?, move |it, seen| {
            it.cooldowns.get(&part).map_or(Time::ZERO, |ends| *ends - seen.now).to_string()
        }),
        "prompt" => step.required("by").and_then(|_| prompt(reader, field)),
        key => {
            step.required("by").and(step.required("command"))?;
            of_line(reader, key, field, part)
        }
    });
    Some((checks.collect(), viewer.map(|viewer| (viewer, point))))
}

fn of_target(
    field: &Field,
    wanted: impl ToString,
    actual: impl Fn(&TargetReading, &Seen<'_>) -> String + 'static,
) -> Option<Check> {
    Check::new(field, field.name(), wanted, move |seen| match &seen.target {
        Some(reading) => actual(reading, seen),
        None => "nothing, since it is not in the world".to_owned(),
    })
}

/// One fact of one command's line in the prompt.
fn of_line(reader: &mut Reader<'_>, key: &str, field: &Field, part: TargetPart) -> Option<Check> {
    let (wanted, actual): (String, fn(&LineReading) -> String) = match key {
        "cooldown_left" => (time(field)?.to_string(), |line| line.cooldown_left.to_string()),
        "progress" => (number(reader, field)?.to_string(), |line| line.progress.to_string()),
        "participants" => (number(reader, field)?.to_string(), |it| it.participants.to_string()),
        _ => {
            let text = field.as_text().or_else(|| field.expected("text"))?;
            (format!("{text:?}"), |line| format!("{:?}", line.failure_text))
        }
    };
    of_target(field, wanted, move |_, seen| {
        let line = seen.prompt.iter().find(|line| Some(line.command) == part.command());
        line.map_or("nothing, since the command is not offered".to_owned(), actual)
    })
}

/// The whole prompt, in any order.
fn prompt(reader: &Reader<'_>, field: &Field) -> Option<Check> {
    type Lines = Vec<(CommandId, Option<Reason>)>;
    let spell = |rules: &tribunal_core::Rules, mut lines: Lines| {
        lines.sort_unstable_by_key(|(command, _)| *command);
        let line = |(command, refusal): &(CommandId, Option<Reason>)| {
            format!("{}: {}", rules.name(*command), refusal.map_or(AVAILABLE, Reason::name))
        };
        format!("[{}]", lines.iter().map(line).collect::<Vec<_>>().join(", "))
    };
    let line = |field: &Field| {
        let is_available = field.is_word(AVAILABLE);
        let refusal = if is_available { None } else { Some(reason(field, field.as_text())?) };
        Some((reader.id(&field.key())?, refusal))
    };
    let wanted = field.named_values()?.iter().filter_map(line).collect();
    of_target(field, spell(reader.rules?, wanted), move |_, seen| {
        spell(seen.rules, seen.prompt.iter().map(|line| (line.command, line.refusal)).collect())
    })
}

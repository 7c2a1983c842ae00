//! The `expect` step. Each check compares two spellings, which are also what a failure shows.

use std::ops::Range;

use tribunal_core::{AbilityId, AttributeId, EffectId, Life, Num, ResourceId, Rules, TagId, Time};
use tribunal_rules::syntax::keys::Form::{self, Flag, Formula, Map, Name, Names, Other};
use tribunal_rules::syntax::keys::{Noun, key};
use tribunal_rules::syntax::{Field, Fields, quote};
use tribunal_rules::{Severity, suggest};

use super::reader::{Either, Part, literal, reason, time_literal};
use super::{Actor, Reader, StepKind, What, expect_target, impact, step, target};
use crate::{AbilityReading, Counts, Happened, LineReading, PickupReading, Reading, TargetReading};

/// What a client has in place of a value that it is not told.
const HIDDEN: &str = "hidden";

const NUMBERS: Form = Map(&Other("number"));
const COUNTS: Form = Map(&Other("whole"));

pub const STEPS: &[StepKind] = &[step(
    &[
        key("expect", Name, "Checks this character, pickup or target.").naming(&[Noun::Actor]),
        key(
            "values",
            Map(&Formula),
            "Attributes, resources and `level`. A resource may be \"max\".",
        )
        .naming(&[Noun::Resource, Noun::Attribute])
        .or(&["max", "hidden"]),
        key("base", Map(&Formula), "Attributes without their modifiers.")
            .naming(&[Noun::Attribute])
            .or(&["hidden"]),
        key("max", Map(&Formula), "Resources' maximums.").naming(&[Noun::Resource]).or(&["hidden"]),
        key("shield", Other("number"), "What its effects can still absorb."),
        key("alive", Flag, "Whether it is alive."),
        key("exists", Flag, "Whether it is in the world, dead or alive."),
        key("tags", Names, "Tags that it holds.").naming(&[Noun::Tag]),
        key("no_tags", Names, "Tags that it does not hold.").naming(&[Noun::Tag]),
        key("stacks", COUNTS, "Effects' stacks, over all instances.").naming(&[Noun::Effect]),
        key("active", Names, "All of its active abilities.").naming(&[Noun::Ability]),
        key("granted", Names, "All of its abilities.").naming(&[Noun::Ability]),
        key("ranks", NUMBERS, "Abilities' ranks; 0 for one that it lacks.")
            .naming(&[Noun::Ability]),
        key("charges", COUNTS, "Abilities' ready charges.").naming(&[Noun::Ability]),
        key("cooldown", Map(&Form::Time(&[])), "How long until abilities can be used.")
            .naming(&[Noun::Ability]),
        key("events", Other("events"), "Counts of its events since the start.")
            .naming(&[Noun::Event]),
        key("refusals", COUNTS, "By reason: refused intents and presses, failed interactions.")
            .naming(&[Noun::Refusal]),
        impact::EXPECTED,
        key("client", Other("whole"), "Checks what this client shows, instead of the server."),
        key("available", Flag, "Whether a pickup can be collected."),
        target::POINT,
        target::COMMAND,
        key("by", Name, "The character whose prompt is checked.").naming(&[Noun::Actor]),
        key("variant", Name, "The variant that a target's point shows.").naming(&[Noun::Variant]),
        key("enabled", Flag, "Whether this very part of a target is enabled for all."),
        key("cooldown_left", Form::Time(&[]), "That of this very part; with `by`, the prompt's."),
        key("interactors", Other("whole"), "How many are using a target's point."),
        key("prompt", Map(&Name), "Every command offered, with `available` or its refusal.")
            .naming(&[Noun::Command])
            .mapped_to(&[Noun::Refusal])
            .or(&["available"]),
        key("failure_text", Name, "What the prompt says of an unavailable command.")
            .naming(&[Noun::Text]),
        key("progress", Other("number"), "A command's progress, from 0 to 1."),
        key("participants", Other("whole"), "How many are at a command."),
    ],
    expect,
)];

pub struct Expectation {
    pub actor: Actor,
    pub checks: Vec<Check>,
    pub prompt_for: expect_target::PromptFor,
}

pub struct Check {
    pub span: Range<usize>,
    /// What is checked, such as `Health`.
    pub subject: String,
    pub wanted: String,
    pub actual: Box<dyn Fn(&Seen<'_>) -> String>,
}

/// What is known of an actor.
pub struct Seen<'a> {
    pub rules: &'a Rules,
    pub character: Option<Reading>,
    pub pickup: Option<PickupReading>,
    pub target: Option<TargetReading>,
    pub prompt: Vec<LineReading>,
    /// On the server's clock.
    pub now: Time,
    pub counts: Counts,
    pub is_on_client: bool,
}

impl Check {
    pub(super) fn new(
        at: &Field,
        subject: impl Into<String>,
        wanted: impl ToString,
        actual: impl Fn(&Seen<'_>) -> String + 'static,
    ) -> Option<Self> {
        let (subject, wanted) = (subject.into(), wanted.to_string());
        Some(Self { span: at.span(), subject, wanted, actual: Box::new(actual) })
    }

    /// A check that fails on a character that is gone.
    fn of_character(
        at: &Field,
        subject: impl Into<String>,
        wanted: impl ToString,
        actual: impl Fn(&Reading, &Seen<'_>) -> String + 'static,
    ) -> Option<Self> {
        Self::new(at, subject, wanted, move |seen| match &seen.character {
            Some(reading) => actual(reading, seen),
            None => "nothing, since it is not in the world".to_owned(),
        })
    }
}

impl Seen<'_> {
    /// A value that the character lacks is 0, as it is in formulas. A client cannot tell that from
    /// one that it is not told.
    fn spell(&self, value: Option<Num>) -> String {
        match value {
            None if self.is_on_client => HIDDEN.to_owned(),
            _ => value.unwrap_or_default().to_string(),
        }
    }
}

fn expect(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let actor = reader.actor(step.get("expect")?);
    let of_target = actor.filter(|(_, part)| *part == Part::Target);
    let (mut checks, prompt_for) =
        of_target.and_then(|(it, _)| expect_target::checks(reader, step, it)).unwrap_or_default();
    for (key, field) in step.given().filter(|(key, _)| !matches!(key.name, "expect" | "client")) {
        let part = match key.name {
            "available" => Part::Pickup,
            key if expect_target::is_own(key) => Part::Target,
            _ => Part::Character,
        };
        if key.name != "exists" && actor.is_some_and(|(_, actual)| actual != part) {
            field.key().error(format!("only {} has `{}`", part.noun(), key.name));
            continue;
        }
        let fields = match key.name {
            _ if part == Part::Target => continue,
            "impact" => {
                checks.extend(impact::check(reader, step));
                continue;
            }
            "tags" | "no_tags" => field.items(),
            "alive" | "exists" | "available" | "active" | "granted" | "shield" => {
                vec![field.clone()]
            }
            _ => field.named_values().unwrap_or_default(),
        };
        checks.extend(fields.iter().filter_map(|field| check(reader, key.name, field)));
    }
    Some(What::Expect(Expectation { actor: actor?.0, checks, prompt_for }))
}

fn check(reader: &mut Reader<'_>, key: &str, field: &Field) -> Option<Check> {
    match key {
        "values" => value(reader, field),
        "base" => {
            let (id, wanted) =
                reader.id::<AttributeId>(&field.key()).zip(wanted_value(reader, field))?;
            Check::of_character(field, format!("base {}", field.name()), wanted, move |it, seen| {
                seen.spell(it.bases.get(&id).copied())
            })
        }
        "max" => {
            let (id, wanted) =
                reader.id::<ResourceId>(&field.key()).zip(wanted_value(reader, field))?;
            Check::of_character(field, format!("max {}", field.name()), wanted, move |it, seen| {
                seen.spell(it.resources.get(&id).map(|resource| resource.max))
            })
        }
        "shield" => {
            Check::of_character(field, key, number(reader, field)?, |it, _| it.shield.to_string())
        }
        "stacks" => stacks(reader, field),
        "tags" | "no_tags" => tag(reader, field, key == "tags"),
        "active" => abilities(reader, field, |it| it.active.iter().copied().collect()),
        "granted" => abilities(reader, field, |it| it.abilities.keys().copied().collect()),
        "ranks" => {
            let (id, wanted) = reader.id::<AbilityId>(&field.key()).zip(number(reader, field))?;
            Check::of_character(field, format!("rank of {}", field.name()), wanted, move |it, _| {
                it.abilities.get(&id).map_or(Num::ZERO, |ability| ability.rank).to_string()
            })
        }
        "charges" => {
            let charges = number(reader, field);
            ability(reader, field, key, charges, |it| it.charges.into())
        }
        "cooldown" => ability(reader, field, key, time(field), |it| it.cooldown_left),
        "events" => count(reader, field, event_name(field), "events"),
        "refusals" => {
            let reason = reason(&field.key(), Some(field.name()));
            count(reader, field, reason.map(|reason| reason.name()), "refusals")
        }
        "alive" => {
            flag(field, |seen| seen.character.as_ref().is_some_and(|it| it.life == Life::Alive))
        }
        "available" => flag(field, |seen| seen.pickup.is_some_and(|pickup| pickup.available)),
        _ => flag(field, |seen| {
            seen.character.is_some() || seen.pickup.is_some() || seen.target.is_some()
        }),
    }
}

pub(super) fn number(reader: &mut Reader<'_>, field: &Field) -> Option<Num> {
    let number = literal(field).and_then(|digits| digits.parse().ok());
    number.or_else(|| reader.constant(field, "a finite number"))
}

pub(super) fn time(field: &Field) -> Option<Time> {
    let time = time_literal(field).and_then(|text| text.parse().ok());
    time.or_else(|| field.expected("a time such as \"1.5s\""))
}

fn wanted_value(reader: &mut Reader<'_>, field: &Field) -> Option<String> {
    if field.is_word(HIDDEN) {
        Some(HIDDEN.to_owned())
    } else {
        Some(number(reader, field)?.to_string())
    }
}

fn flag(field: &Field, actual: fn(&Seen<'_>) -> bool) -> Option<Check> {
    Check::new(field, field.name(), field.flag()?, move |seen| actual(seen).to_string())
}

fn value(reader: &mut Reader<'_>, field: &Field) -> Option<Check> {
    let name = field.name();
    let is_defined = |rules: &Rules| {
        rules.find::<ResourceId>(name).is_some() || rules.find::<AttributeId>(name).is_some()
    };
    if name.eq_ignore_ascii_case("level") && !reader.rules.is_some_and(is_defined) {
        return Check::of_character(field, name, number(reader, field)?, |it, _| {
            it.level.to_string()
        });
    }
    let wanted =
        if field.is_word("max") { Some("max".to_owned()) } else { wanted_value(reader, field) };
    match reader.either::<ResourceId, AttributeId>(&field.key())? {
        Either::First(id) if field.is_word("max") => {
            Check::of_character(field, name, "max", move |it, seen| match it.resources.get(&id) {
                Some(resource) if resource.value == resource.max => "max".to_owned(),
                Some(resource) => format!("{} of {}", resource.value, resource.max),
                None => seen.spell(None),
            })
        }
        Either::First(id) => Check::of_character(field, name, wanted?, move |it, seen| {
            seen.spell(it.resources.get(&id).map(|resource| resource.value))
        }),
        Either::Second(id) => Check::of_character(field, name, wanted?, move |it, seen| {
            seen.spell(it.attributes.get(&id).copied())
        }),
    }
}

fn stacks(reader: &mut Reader<'_>, field: &Field) -> Option<Check> {
    let (id, wanted) = reader.id::<EffectId>(&field.key()).zip(number(reader, field))?;
    Check::of_character(field, format!("stacks of {}", field.name()), wanted, move |it, _| {
        let instances = it.effects.iter().filter(|instance| instance.effect == id);
        instances.map(|instance| u64::from(instance.stacks)).sum::<u64>().to_string()
    })
}

fn tag(reader: &mut Reader<'_>, field: &Field, is_wanted: bool) -> Option<Check> {
    let name = field.as_text().or_else(|| field.expected("a tag"))?.trim();
    let id = reader.rules?.find::<TagId>(name);
    if id.is_none() {
        let problem = format!("nothing else mentions the tag {}, so it is never held", quote(name));
        field.say(Severity::Warning, &problem, || suggest(name, reader.names::<TagId>()));
    }
    let spell = |is_held| if is_held { "held" } else { "not held" };
    Check::of_character(field, format!("tag {name}"), spell(is_wanted), move |it, seen| {
        let is_match =
            |held: &TagId| id.is_some_and(|id| seen.rules.tables().tag_matches(*held, id));
        spell(it.tags.iter().any(is_match)).to_owned()
    })
}

/// A whole list of abilities, in any order.
fn abilities(
    reader: &mut Reader<'_>,
    field: &Field,
    actual: fn(&Reading) -> Vec<AbilityId>,
) -> Option<Check> {
    let spell = |rules: &Rules, ids: Vec<AbilityId>| {
        let mut names: Vec<_> = ids.into_iter().map(|id| rules.name(id)).collect();
        names.sort_unstable();
        names.dedup();
        format!("[{}]", names.join(", "))
    };
    let ids = field.items().iter().filter_map(|item| reader.id(item)).collect();
    let subject = format!("{} abilities", field.name());
    Check::of_character(field, subject, spell(reader.rules?, ids), move |it, seen| {
        spell(seen.rules, actual(it))
    })
}

/// One fact about a granted ability.
fn ability<T: ToString + 'static>(
    reader: &mut Reader<'_>,
    field: &Field,
    fact: &str,
    wanted: Option<T>,
    actual: fn(&AbilityReading) -> T,
) -> Option<Check> {
    let id: AbilityId = reader.id(&field.key())?;
    Check::of_character(field, format!("{fact} of {}", field.name()), wanted?, move |it, _| {
        it.abilities.get(&id).map_or("no such ability".to_owned(), |it| actual(it).to_string())
    })
}

fn event_name(field: &Field) -> Option<&'static str> {
    let names = || Happened::COUNTED.iter().map(|(name, _)| *name);
    let name = names().find(|name| name.eq_ignore_ascii_case(field.name()));
    if name.is_none() {
        field.key().undefined("event", field.name(), names());
    }
    name
}

fn count(
    reader: &mut Reader<'_>,
    field: &Field,
    name: Option<&'static str>,
    of: &str,
) -> Option<Check> {
    let (name, wanted) = name.zip(number(reader, field))?;
    Check::new(field, format!("`{name}` {of}"), wanted, move |seen| {
        seen.counts.get(name).copied().unwrap_or(0).to_string()
    })
}

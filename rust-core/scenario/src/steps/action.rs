//! Steps that do one of the rules' actions.
//!
//! One with plain numbers is the request that game code would make. One with a formula, `if`,
//! `chance`, `on` or `then` becomes an entry of `[actions]`, so that the rules' own compiler checks
//! it and the core works it out.

use tribunal_core::{Act, Action, Aim, Modifier, Removal};
use tribunal_rules::syntax::keys::Form::{self, Actions, Formula, Map, Name, Other, Tables, Word};
use tribunal_rules::syntax::keys::{
    FROM_SOURCE, Key, MODIFIER_OPS, Noun, PARTIES, Shape, VERBS, key, shape,
};
use tribunal_rules::syntax::{Field, Fields};

use super::ability::AT;
use super::reader::{literal, time_literal};
use super::world::PARAMS;
use super::{CLIENT, REFUSED, ReadStep, Reader, StepKind, What, ask, impact};

const TO: Key = key("to", Name, "Who it is done to.").naming(&[Noun::Actor]);
const BY: Key = key("by", Name, "Who does it.").naming(&[Noun::Actor]);
const HIT_ID: Key = key("hit_id", Other("whole"), "Makes this source, target and id count once.");

/// The keys of an action that the rules cannot spell, and that therefore takes only plain values.
const PLAIN: &[Key] = &[TO, BY, HIT_ID, PARAMS, impact::GIVEN, REFUSED, CLIENT];
const COMPILED: &[Key] = &[
    TO,
    BY,
    HIT_ID,
    PARAMS,
    impact::GIVEN,
    REFUSED,
    CLIENT,
    key("on", Word(&PARTIES), "\"source\" turns it on the one named by `by`."),
    key("if", Formula, "It is skipped if this is 0."),
    key("chance", Formula, "The probability that it runs, from 0 to 1."),
    key("then", Actions, "Run only if it succeeded."),
];

const MODIFIER: Shape = shape(&[
    key("attribute", Name, "What it changes.").naming(&[Noun::Attribute]),
    key("op", Word(&MODIFIER_OPS), "How."),
    key("value", Other("number"), "By how much."),
]);

/// The actions that only game code can ask for.
const NOT_IN_THE_RULES: &[Key] = &[
    key("add_tag", Name, "Adds this tag, until death.").naming(&[Noun::Tag]),
    key("remove_tag", Name, "Undoes one `add_tag`.").naming(&[Noun::Tag]),
];

/// A step with the keys that the action `verb` has in the rules.
pub(super) const fn step_like(verb: &str, read: ReadStep) -> StepKind {
    let mut index = 0;
    while index < VERBS.len() {
        if VERBS[index].shape.keys[0].name.eq_ignore_ascii_case(verb) {
            return with_keys(VERBS[index].shape.keys, COMPILED, read);
        }
        if index < NOT_IN_THE_RULES.len() && NOT_IN_THE_RULES[index].name.eq_ignore_ascii_case(verb)
        {
            return with_keys(std::slice::from_ref(&NOT_IN_THE_RULES[index]), PLAIN, read);
        }
        index += 1;
    }
    panic!("an action's verb is neither in the rules' `VERBS` nor in `NOT_IN_THE_RULES`");
}

const fn with_keys(keys: &'static [Key], shared: &'static [Key], read: ReadStep) -> StepKind {
    StepKind { shape: Shape { keys, shared }, read }
}

pub const STEPS: &[StepKind] = &[
    step_like("damage", |reader, step| act(reader, step, damage)),
    step_like("restore", |reader, step| act(reader, step, restore)),
    step_like("spend", |reader, step| act(reader, step, spend)),
    step_like("remove", |reader, step| act(reader, step, remove)),
    with_keys(
        &[
            key("apply", Name, "Applies this effect.").naming(&[Noun::Effect]),
            key("modifiers", Tables(&MODIFIER), "Further modifiers, as for rolled gear."),
        ],
        COMPILED,
        |reader, step| act(reader, step, apply),
    ),
    with_keys(
        &[key("launch", Name, "Starts this payload.").naming(&[Noun::Payload]), AT],
        COMPILED,
        |reader, step| act(reader, step, launch),
    ),
    with_keys(
        &[
            key(
                "knockback",
                Formula,
                "Pushes this many centimetres, away from `by` or along `at`.",
            ),
            key("duration", Form::Time(&[]), "How long the push takes."),
            AT,
        ],
        COMPILED,
        |reader, step| act(reader, step, knockback),
    ),
];

type ReadAction = fn(&mut Reader<'_>, &Fields) -> Option<Action>;

pub(super) fn act(reader: &mut Reader<'_>, step: &Fields, plain: ReadAction) -> Option<What> {
    let source = reader.bystander(step, "by");
    let acts_on_self = step.given().any(|(key, _)| matches!(key.name, "spend" | "launch"));
    let target = if acts_on_self && step.get("to").is_none() { "by" } else { "to" };
    let target = reader.character(step, target);
    let hit_id = step.get("hit_id").map(|field| reader.whole(field));
    let (params, impact) = (reader.params(step), impact::read(reader, step));
    let action = if needs_compiling(step) { compile(reader, step) } else { plain(reader, step) };
    let (action, target) = action.zip(target)?;
    ask(move |handles| {
        let mut act = Act::new(action.clone(), handles.get(target)?);
        (act.source, act.hit_id, act.params) = (handles.optional(source)?, hit_id, params.clone());
        act.impact = impact.map(Box::new);
        Some(act.into())
    })
}

/// The values under a key that takes formulas.
fn amounts(key: &Key, field: &Field) -> Vec<Field> {
    match key.form {
        Map(Formula) | Form::Either(..) if field.is_table() => {
            field.named_values().unwrap_or_default()
        }
        Formula | Form::Time(_) | Form::Either(..) => vec![field.clone()],
        _ => Vec::new(),
    }
}

fn needs_compiling(step: &Fields) -> bool {
    let is_formula = |key: &Key, field: &Field| match key.form {
        Form::Time(_) => field.as_text().is_some() && time_literal(field).is_none(),
        _ => field.as_text().is_some() && literal(field).is_none(),
    };
    let can_be = step.shape().key("if").is_some();
    can_be
        && step.given().any(|(key, field)| {
            matches!(key.name, "on" | "if" | "chance" | "then" | "magnitude")
                || amounts(key, field).iter().any(|amount| is_formula(key, amount))
        })
}

fn compile(reader: &mut Reader<'_>, step: &Fields) -> Option<Action> {
    let mut entries = Vec::new();
    for (key, field) in step.given() {
        for amount in amounts(key, field) {
            match key.form {
                Form::Time(_) if time_literal(&amount).is_some() => drop(reader.time(&amount)),
                _ if amount.as_digits().is_some() => drop(reader.number(&amount)),
                _ => {}
            }
        }
        match key.name {
            "to" | "by" | "hit_id" | "params" | "impact" | "refused" | "client" => {}
            "modifiers" | "at" => field.key().error(format!(
                "`{}` cannot go with a formula, `if`, `chance`, `on` or `then`",
                key.name
            )),
            name => entries.push(format!("{name} = {}", field.to_toml())),
        }
    }
    if reader.has_bad_number {
        return None;
    }
    reader.compile(&entries.join(", "), &step.whole).map(Action::Perform)
}

fn damage(reader: &mut Reader<'_>, step: &Fields) -> Option<Action> {
    if step.get("damage")?.is_table() {
        if let Some(key) = step.used("type") {
            key.error("the table in `damage` already names the types");
        }
        return Some(Action::DamageParts(reader.numbers(step, "damage")));
    }
    let damage_type = step.get("type").and_then(|field| reader.id(field));
    Some(Action::Damage(reader.amount(step, "damage")?, damage_type))
}

fn restore(reader: &mut Reader<'_>, step: &Fields) -> Option<Action> {
    let action = if step.flag("overfill") { Action::Overfill } else { Action::Restore };
    let (resource, amount) = reader.named(step, "restore").zip(reader.amount(step, "amount"))?;
    Some(action(resource, amount))
}

fn spend(reader: &mut Reader<'_>, step: &Fields) -> Option<Action> {
    Some(Action::Spend(reader.numbers(step, "spend")))
}

fn apply(reader: &mut Reader<'_>, step: &Fields) -> Option<Action> {
    let modifier = |fields: &Fields| {
        let op = fields.required("op").and_then(|field| field.word(&MODIFIER_OPS));
        let (attribute, value) =
            (reader.named(fields, "attribute"), reader.amount(fields, "value"));
        Some(Modifier::new(attribute?, op?, value?))
    };
    let modifiers: Vec<_> = step.tables("modifiers").iter().filter_map(modifier).collect();
    let effect = reader.named(step, "apply")?;
    Some(if modifiers.is_empty() {
        Action::Apply(effect)
    } else {
        Action::ApplyWith(effect, modifiers)
    })
}

fn remove(reader: &mut Reader<'_>, step: &Fields) -> Option<Action> {
    let stacks = step.get("stacks").map(|field| reader.whole(field).try_into().unwrap_or(u32::MAX));
    let from_source = step.word("from", &FROM_SOURCE);
    let mut removal = Removal::new(reader.named(step, "remove")?);
    (removal.stacks, removal.from_source) = (stacks, from_source);
    Some(Action::Remove(removal))
}

fn knockback(reader: &mut Reader<'_>, step: &Fields) -> Option<Action> {
    let aim = step.get("at").map_or(Aim::None, |field| Aim::At(reader.point(field)));
    let duration = step.required("duration").map(|field| reader.time(field));
    Some(Action::Knockback(reader.amount(step, "knockback")?, duration?, aim))
}

fn launch(reader: &mut Reader<'_>, step: &Fields) -> Option<Action> {
    let aim = step.get("at").map_or(Aim::None, |field| Aim::At(reader.point(field)));
    Some(Action::Launch(reader.named(step, "launch")?, aim))
}

//! Lists of actions.

use super::targets;
use super::verbs::Written;
use crate::defs::{ActionDef, Verb};
use crate::diagnostic::{quote, quote_all};
use crate::formula::{Formula, Party};
use crate::load::Loader;
use crate::load::derive::Passed;
use crate::load::formula::{Context, PREVENTED, Timing, is_name, is_reserved};
use crate::load::keys::{self, Shape};
use crate::load::syntax::{Field, Fields};
use crate::{Num, ResourceId, fold, nearest};

/// The most `let`s in scope at once.
const MAX_LOCALS: usize = 64;

/// The actions under `key`, if any.
pub fn at(loader: &mut Loader, fields: &Fields, key: &str, context: &Context) -> Vec<ActionDef> {
    fields.get(key).map(|field| list(loader, field, context)).unwrap_or_default()
}

/// A list of actions, or a lone one.
pub fn list(loader: &mut Loader, field: &Field, context: &Context) -> Vec<ActionDef> {
    let mut context = context.acting().timed(Timing::Acting);
    field.items().iter().filter_map(|item| action(loader, item, &mut context)).collect()
}

/// A table from resources to amounts that are paid.
pub fn costs(
    loader: &mut Loader,
    fields: &Fields,
    key: &str,
    context: &Context,
) -> Vec<(ResourceId, Formula)> {
    let cost = |field: &Field| {
        let resource = loader.resource(&field.key());
        resource.zip(loader.at_least(Num::ZERO, field, context))
    };
    fields.named_values(key).iter().filter_map(cost).collect()
}

fn action(loader: &mut Loader, item: &Field, context: &mut Context) -> Option<ActionDef> {
    let shape = shape_of(item)?;
    let fields = Fields::new(item, shape);
    let name = verb_name(shape);
    let main = fields.get(name)?;
    if name == "let" {
        return local(loader, &fields, main, context);
    }
    let verb = match keys::VERBS.iter().find(|verb| verb_name(&verb.shape) == name) {
        Some(verb) => (verb.read)(&mut Written { loader, main, fields: &fields, context }),
        None => targets::verb(loader, name, main, &fields, context).map(Verb::Target),
    };
    let party = |key| {
        let field = fields.get(key)?;
        field.word(&keys::PARTIES).filter(|party| context.has_party(*party, field))
    };
    let (on, by) = (party("on").unwrap_or(Party::Target), party("by").unwrap_or(Party::Source));
    let condition = loader.formula_at(&fields, "if", context);
    let chance = fields.get("chance").and_then(|field| loader.probability(field, context));
    let param = |field: &Field| {
        field.key().intern(&mut loader.tables.params).zip(loader.formula(field, context))
    };
    let given = fields.named_values("params");
    let params = given.iter().filter_map(param).collect();
    if let Some(verb) = verb.as_ref().filter(|_| !given.is_empty() && !item.is_generated()) {
        loader.passed.push(Passed::new(verb, given));
    }
    let mut after = context.clone();
    if name == "prevent" {
        // A value of the rules' own keeps its name, and the local then goes by none.
        let is_free = !loader.declares(PREVENTED);
        after.locals.push(if is_free { PREVENTED } else { "" }.to_owned());
    }
    let then = at(loader, &fields, "then", &after);
    let (verb, key) = (verb?, key_of(name));
    Some(
        ActionDef { verb, key, on, by, condition, chance, params, then, is_bare: false }.compiled(),
    )
}

fn key_of(verb: &str) -> u8 {
    keys::every_verb().take_while(|shape| verb_name(shape) != verb).count() as u8
}

fn verb_name(shape: &Shape) -> &'static str {
    shape.keys[0].name
}

/// Which kind of action `item` is. A misspelt verb is reported later, as an unknown key.
fn shape_of(item: &Field) -> Option<&'static Shape> {
    if !item.is_table() {
        return item.expected("an action such as `{ damage = 10 }`");
    }
    let entries = item.raw_entries()?;
    let verbs = || keys::every_verb().map(verb_name);
    let has = |verb: &str| entries.iter().any(|entry| entry.name().eq_ignore_ascii_case(verb));
    let given: Vec<_> = verbs().filter(|verb| has(verb)).collect();
    let is_unknown = |key: &&str| keys::every_verb().all(|shape| shape.key(key).is_none());
    let mut unknown = entries.iter().map(Field::name).filter(is_unknown);
    let verb = match given[..] {
        [verb] => Some(verb),
        [] => unknown.clone().find_map(|key| nearest(key, verbs())).or_else(|| {
            let problem = match unknown.next() {
                Some(key) => format!("unknown action {}", quote(key)),
                None => "this action does not say what to do".to_owned(),
            };
            item.error_with(problem, format!("the actions are {}", quote_all(verbs())));
            None
        }),
        _ => {
            let problem = format!("an action does one thing, but this has {}", quote_all(given));
            item.error_with(problem, "give each its own `{ }` in the list");
            None
        }
    }?;
    keys::every_verb().find(|shape| verb_name(shape) == verb)
}

/// A `let`, whose name comes into scope even if its value is broken.
fn local(
    loader: &mut Loader,
    fields: &Fields,
    main: &Field,
    context: &mut Context,
) -> Option<ActionDef> {
    let value = fields.required("value").and_then(|field| loader.formula(field, context));
    let name = main.new_name()?;
    if !is_name(name) || name.contains('.') || is_reserved(name) {
        let help = "use one word that formulas have no meaning for";
        main.error_with(format!("{} cannot name a value", quote(name)), help);
        return None;
    }
    if context.locals.len() >= MAX_LOCALS {
        main.error(format!("at most {MAX_LOCALS} `let`s can be in scope at once"));
        return None;
    }
    let reads = value.as_ref().map(|value| context.reads_behind(value));
    context.local_reads.insert(context.locals.len(), reads.unwrap_or_default());
    context.locals.push(fold(name));
    Some(ActionDef {
        verb: Verb::Let(value?),
        key: key_of("let"),
        on: Party::Target,
        by: Party::Source,
        condition: None,
        chance: None,
        params: Vec::new(),
        then: Vec::new(),
        is_bare: false,
    })
}

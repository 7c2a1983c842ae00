//! Lists of actions.

use super::targets;
use crate::defs::{ActionDef, Verb};
use crate::diagnostic::{quote, quote_all};
use crate::formula::{Formula, Party};
use crate::load::Loader;
use crate::load::formula::{Context, is_name, is_reserved};
use crate::load::keys::{self, Shape};
use crate::load::syntax::{Field, Fields};
use crate::load::tags::TagUse;
use crate::{AttributeId, Num, ResourceId, Severity, fold, nearest};

/// The most `let`s in scope at once.
const MAX_LOCALS: usize = 64;

/// The actions under `key`, if any.
pub fn at(loader: &mut Loader, fields: &Fields, key: &str, context: &Context) -> Vec<ActionDef> {
    fields.get(key).map(|field| list(loader, field, context)).unwrap_or_default()
}

/// A list of actions, or a lone one.
pub fn list(loader: &mut Loader, field: &Field, context: &Context) -> Vec<ActionDef> {
    let mut context = context.clone();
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
    let verb = verb(loader, name, main, &fields, context);
    let on = fields.word("on", &keys::PARTIES);
    let condition = loader.formula_at(&fields, "if", context);
    let chance = fields.get("chance").and_then(|field| loader.probability(field, context));
    let param = |field: &Field| {
        field.key().intern(&mut loader.tables.params).zip(loader.formula(field, context))
    };
    let params = fields.named_values("params").iter().filter_map(param).collect();
    let then = at(loader, &fields, "then", context);
    Some(ActionDef { verb: verb?, on, condition, chance, params, then })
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

/// Reads every key before giving up on any, so that each can report.
fn verb(
    loader: &mut Loader,
    name: &str,
    main: &Field,
    fields: &Fields,
    context: &Context,
) -> Option<Verb> {
    let required_amount = |loader: &mut Loader| amount(loader, fields.required("amount")?, context);
    Some(match name {
        "damage" => {
            let damage_type = fields.get("type").and_then(|f| f.find(&loader.tables.damage_types));
            Verb::Damage { amount: amount(loader, main, context)?, damage_type }
        }
        "restore" => {
            let (amount, overfill) = (required_amount(loader), fields.flag("overfill"));
            Verb::Restore { resource: loader.resource(main)?, amount: amount?, overfill }
        }
        "drain" => {
            let amount = required_amount(loader);
            let resource =
                loader.resource_but_vital(main, "use `damage`, or `spend` for a price")?;
            Verb::Drain { resource, amount: amount? }
        }
        "spend" => Verb::Spend(costs(loader, fields, "spend", context)),
        "apply" => Verb::Apply(main.find(&loader.tables.effects)?),
        "remove" => {
            let stacks = fields.get("stacks").and_then(|field| amount(loader, field, context));
            let from_source = fields.word("from", &keys::FROM_SOURCE);
            Verb::Remove { effect: main.find(&loader.tables.effects)?, stacks, from_source }
        }
        "dispel" => Verb::Dispel(loader.tag(main, TagUse::Matched)?),
        "change_base" => {
            let op = fields.required("op").and_then(|field| field.word(&keys::BASE_OPS));
            let value = fields.required("value").and_then(|field| loader.formula(field, context));
            Verb::ChangeBase { attribute: with_base(loader, main)?, op: op?, value: value? }
        }
        "cue" => Verb::Cue(loader.tag(main, TagUse::Declared)?),
        "set_level" => Verb::SetLevel(amount(loader, main, context)?),
        "grant" => {
            let rank = fields.get("rank").and_then(|field| amount(loader, field, context));
            Verb::Grant { ability: main.find(&loader.tables.abilities)?, rank }
        }
        "revoke" => Verb::Revoke(main.find(&loader.tables.abilities)?),
        "revive" => Verb::Revive(amount(loader, main, context)?),
        "launch" => Verb::Launch(main.find(&loader.tables.payloads)?),
        "reduce_cooldown" => {
            let amount = fields.required("amount").and_then(|field| loader.span(field, context));
            Verb::ReduceCooldown { ability: main.find(&loader.tables.abilities)?, amount: amount? }
        }
        _ => Verb::Target(targets::verb(loader, name, main, fields, context)?),
    })
}

/// A formula whose value the core refuses if it is negative.
fn amount(loader: &mut Loader, field: &Field, context: &Context) -> Option<Formula> {
    let formula = loader.formula(field, context)?;
    if formula.constant().is_some_and(|value| value < Num::ZERO) && !field.is_generated() {
        field.warn("this is negative, so the action will always be refused");
    }
    Some(formula)
}

fn with_base(loader: &Loader, field: &Field) -> Option<AttributeId> {
    let attribute = loader.attribute(field)?;
    if loader.tables.attributes[attribute].derived.is_some() {
        let name = quote(loader.tables.attributes.name(attribute));
        let help = || Some("change what it is derived from, or use a modifier".to_owned());
        field.say(
            Severity::Error,
            &format!("{name} is derived, so it has no base to change"),
            help,
        );
    }
    Some(attribute)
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
    if context.locals.len() == MAX_LOCALS {
        main.error(format!("at most {MAX_LOCALS} `let`s can be in scope at once"));
        return None;
    }
    context.locals.push(fold(name));
    Some(ActionDef {
        verb: Verb::Let(value?),
        on: Party::default(),
        condition: None,
        chance: None,
        params: Vec::new(),
        then: Vec::new(),
    })
}

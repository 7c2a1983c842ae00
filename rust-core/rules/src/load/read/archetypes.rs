//! Archetypes. Their values are put in order later, once it is known what reads what.

use std::collections::{BTreeMap, BTreeSet};

use super::sheet::Sheet;
use crate::defs::{ArchetypeDef, RespawnDef, Tables};
use crate::diagnostic::{quote, quote_all};
use crate::formula::{Formula, Read, Span};
use crate::load::formula::Context;
use crate::load::syntax::{Field, Fields};
use crate::load::{Loader, keys};
use crate::{AttributeId, Kind, ResourceId, Time, nearest};

const DEFAULT_REMOVAL: Span = Span::Fixed(Time::from_millis(5_000));

#[derive(Default)]
struct Values {
    attributes: BTreeMap<AttributeId, Formula>,
    resources: BTreeMap<ResourceId, Option<Formula>>,
}

pub fn read(loader: &mut Loader, fields: &Fields, sheet: &mut Sheet) -> ArchetypeDef {
    let mut values = Values::default();
    for field in fields.named_values("values") {
        values.add(loader, &field, sheet);
    }
    for ((id, attribute), default) in loader.tables.attributes.iter().zip(&sheet.defaults) {
        if let Some(default) = default.as_ref().filter(|_| attribute.derived.is_none()) {
            values.attributes.entry(id).or_insert_with(|| default.clone());
        }
    }
    if fields.is_complete && sheet.is_certain && fields.get("values").is_none_or(Field::is_table) {
        values.check_nothing_is_missing(&loader.tables, fields);
    }

    let kind = fields.word("kind", &keys::KINDS);
    let respawn = fields.tables("respawn").first().map(|respawn| read_respawn(loader, respawn));
    let remove_after = loader.span_at(fields, "remove_after", &Context::SHEET);
    check_kind(fields, kind);
    ArchetypeDef {
        kind,
        attributes: values.attributes.into_iter().collect(),
        resources: values.resources.into_iter().collect(),
        abilities: fields.ids("abilities", |item| item.find(&loader.tables.abilities)),
        effects: fields.ids("effects", |item| item.find(&loader.tables.effects)),
        respawn: respawn.filter(|_| kind == Kind::Player),
        remove_after: remove_after.filter(|_| kind == Kind::Enemy).unwrap_or(DEFAULT_REMOVAL),
    }
}

fn read_respawn(loader: &mut Loader, fields: &Fields) -> RespawnDef {
    if fields.used("on_request").is_none() {
        fields.required("after");
    }
    let after = loader.interval_at(fields, "after", &Context::SHEET);
    RespawnDef {
        after: after.unwrap_or(Span::Fixed(Time::MILLISECOND)),
        on_request: fields.flag("on_request"),
    }
}

/// An heir of another kind drops the key that it has no use for, since it cannot take it away.
fn check_kind(fields: &Fields, kind: Kind) {
    let is_known = match fields.get("kind") {
        Some(field) => field.word(&keys::KINDS).is_some(),
        None => fields.is_complete,
    };
    let (key, problem, help) = match kind {
        Kind::Enemy => ("respawn", "only players respawn", "add `kind = \"player\"`"),
        Kind::Player => ("remove_after", "only enemies are removed", "players have `respawn`"),
    };
    if let Some(field) = fields.used(key).filter(|_| is_known && !fields.is_inherited(key)) {
        field.error_with(problem, help);
    }
}

/// Reports an unknown name, and gives what it was meant to be, so that that is not missed too.
fn meant_by(loader: &Loader, field: &Field, sheet: &mut Sheet) -> Option<Read> {
    field.key().undefined("attribute or resource", field.name(), loader.value_names());
    if field.report().is_full() || field.report().has_lost_definitions() {
        return None;
    }
    let guess = || loader.value_named(nearest(field.name(), loader.value_names())?);
    *sheet.misspellings.entry(field.name().to_owned()).or_insert_with(guess)
}

impl Values {
    fn add(&mut self, loader: &mut Loader, field: &Field, sheet: &mut Sheet) {
        let named = loader.value_named(field.name());
        let is_max = field.is_word("max");
        if is_max && matches!(named, Some(Read::Attribute(_))) {
            field.error("only a resource can start at \"max\", and this is an attribute");
        }
        let value = if is_max { None } else { loader.formula(field, &Context::SHEET) };
        let read = named.or_else(|| meant_by(loader, field, sheet));
        match read {
            Some(Read::Attribute(id)) if loader.tables.attributes[id].derived.is_some() => {
                let name = quote(loader.tables.attributes.name(id));
                field.key().error(format!("{name} is derived, so it cannot be given a value"));
            }
            Some(Read::Attribute(id)) => {
                self.attributes.insert(id, value.unwrap_or_default());
            }
            Some(Read::Resource(id)) => drop(self.resources.insert(id, value)),
            _ => {}
        }
    }

    fn check_nothing_is_missing(&self, tables: &Tables, fields: &Fields) {
        let mut missing = Vec::new();
        let (mut spared, mut needed) = (BTreeSet::new(), BTreeSet::new());
        for (id, resource) in tables.resources.iter() {
            let is_given = self.resources.contains_key(&id);
            if !is_given && !resource.optional {
                missing.push(tables.resources.name(id));
            }
            let maxima = if !is_given && resource.optional { &mut spared } else { &mut needed };
            maxima.extend(resource.max.reads().into_iter().map(|(_, read)| read));
        }
        for (id, attribute) in tables.attributes.iter() {
            let read = Read::Attribute(id);
            let is_spared = spared.contains(&read) && !needed.contains(&read);
            if attribute.derived.is_none() && !self.attributes.contains_key(&id) && !is_spared {
                missing.push(tables.attributes.name(id));
            }
        }
        if !missing.is_empty() {
            let help = "add each to `values`, or make it `optional` (a resource) \
                        or give it a `default` (an attribute)";
            fields.whole.key().error_with(format!("no value for {}", quote_all(missing)), help);
        }
    }
}

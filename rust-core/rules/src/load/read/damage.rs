//! Damage types.

use crate::defs::{DamageTypeDef, MAX_ROLLS};
use crate::load::Loader;
use crate::load::formula::Context;
use crate::load::syntax::Fields;
use crate::load::tags::TagUse;
use crate::{Id, ResourceId};

pub fn read(loader: &mut Loader, fields: &Fields) -> DamageTypeDef {
    let mut context = Context::DAMAGE;
    let mut rolls = Vec::new();
    for field in fields.named_values("rolls") {
        let probability = loader.probability(&field, &context).unwrap_or_default();
        let Some(roll) = field.key().intern(&mut loader.tables.rolls) else { continue };
        if roll.index() == MAX_ROLLS {
            field.key().error(format!("the rules have more than {MAX_ROLLS} roll names"));
        }
        context.rolls.insert(roll);
        rolls.push((roll, probability));
    }
    DamageTypeDef {
        formula: loader.formula_at(fields, "formula", &context),
        blocked_by: loader.tags_at(fields, "blocked_by", TagUse::Tested),
        absorbed_by: shields(loader, fields),
        friendly_fire: fields.flag("friendly_fire"),
        rolls,
        ..DamageTypeDef::default()
    }
}

fn shields(loader: &Loader, fields: &Fields) -> Vec<ResourceId> {
    fields.ids("absorbed_by", |item| {
        loader.resource_but_vital(item, "leave it out: it takes whatever the others do not")
    })
}

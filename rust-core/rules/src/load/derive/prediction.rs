//! Which abilities their owner's client cannot predict, and what their refusals may not tell it.

use std::collections::BTreeSet;

use super::live::{hidden_name, visibility};
use super::settings::{ability_settings, effect_settings};
use crate::defs::{AbilityDef, EffectDef, Secrets, Tables, Targeting};
use crate::diagnostic::quote;
use crate::formula::{Formula, Party, Read, Var};
use crate::{AbilityId, CooldownId, Id, Visibility};

pub fn derive(tables: &mut Tables) {
    let effects: Vec<_> = tables.effects.iter().map(|(_, e)| secret_in_effect(tables, e)).collect();
    let reason = |ability: &AbilityDef| {
        secret_in_ability(tables, ability).or_else(|| {
            ability.effects.iter().find_map(|id| {
                let secret = effects[id.index()].as_ref()?;
                Some(format!("its effect {} reads {secret}", quote(tables.effects.name(*id))))
            })
        })
    };
    let reasons: Vec<(AbilityId, _)> =
        tables.abilities.iter().filter_map(|(id, ability)| Some((id, reason(ability)?))).collect();
    for (id, reason) in reasons {
        tables.abilities[id].unpredicted.get_or_insert(reason);
    }
    let mut cooldowns = BTreeSet::new();
    for (_, ability) in tables.abilities.iter() {
        let shared = ability.shared_cooldowns.iter();
        let secret = shared.filter(|(_, span)| reads_secret(tables, ability, span.formula()));
        cooldowns.extend(secret.map(|(id, _)| *id));
    }
    for id in tables.abilities.iter().map(|(id, _)| id).collect::<Vec<_>>() {
        tables.abilities[id].secrets = secrets(tables, &tables.abilities[id], &cooldowns);
    }
}

fn reads_secret(tables: &Tables, ability: &AbilityDef, formula: Option<&Formula>) -> bool {
    formula.is_some_and(|it| secret_in(tables, it, ability.target != Targeting::Owner).is_some())
}

/// `cooldowns` are the shared ones to which any ability gives a secret length.
fn secrets(tables: &Tables, ability: &AbilityDef, cooldowns: &BTreeSet<CooldownId>) -> Secrets {
    let mut settings = ability_settings(ability);
    settings.retain(|(_, formula)| reads_secret(tables, ability, Some(formula)));
    let in_any = |keys: &[&str]| settings.iter().any(|(key, _)| keys.contains(key));
    Secrets {
        cost: in_any(&["cost", "upkeep"])
            || (ability.finish_interval
                && !ability.upkeep.is_empty()
                && in_any(&["rate", "timeline"])),
        time: in_any(&["cooldown", "cooldown_rate", "charges"])
            || in_any(&["duration", "timeout", "max_hold", "rate", "timeline"])
            || ability.shared_cooldowns.iter().any(|(id, _)| cooldowns.contains(id)),
        range: in_any(&["range"]),
    }
}

fn secret_in_ability(tables: &Tables, ability: &AbilityDef) -> Option<String> {
    let aims_at_others = ability.target != Targeting::Owner;
    let by_entries = ability.timeline.iter().flat_map(|entry| &entry.cost);
    let mut paid = ability.cost.iter().chain(&ability.upkeep).chain(by_entries);
    let price = paid.find_map(|(id, _)| secret_read(tables, Read::Resource(*id), false));
    price.map(|secret| format!("it costs {secret}")).or_else(|| {
        ability_settings(ability).into_iter().find_map(|(key, formula)| {
            Some(format!("its `{key}` reads {}", secret_in(tables, formula, aims_at_others)?))
        })
    })
}

/// An ability's owner is both the source and the bearer of its bound effects.
fn secret_in_effect(tables: &Tables, effect: &EffectDef) -> Option<String> {
    let node = effect.node.map(|node| &tables.live.nodes[node as usize]);
    let is_untold = node.is_some_and(|node| node.inputs_visible == Visibility::Server);
    let secret = effect_settings(effect).find_map(|formula| secret_in(tables, formula, false));
    secret.or_else(|| is_untold.then(|| "more than its bearer's values in its `while`".to_owned()))
}

/// Something in `formula` that the client of its source is not told.
pub fn secret_in(tables: &Tables, formula: &Formula, target_is_other: bool) -> Option<String> {
    let mut secret = None;
    formula.walk(&mut |part| match *part {
        _ if secret.is_some() => {}
        Formula::Read(party, read) => {
            secret = secret_read(tables, read, target_is_other && party == Party::Target);
        }
        Formula::Var(Var::Param(id)) => {
            secret = Some(format!("the parameter {}", quote(tables.params.name(id))));
        }
        Formula::Var(Var::Distance) => secret = Some("`distance()`".to_owned()),
        _ => {}
    });
    secret
}

pub fn secret_read(tables: &Tables, read: Read, of_other: bool) -> Option<String> {
    let name = hidden_name(tables, read)?;
    match visibility(tables, read) {
        Visibility::Server => Some(format!("{}, which only the server is told", quote(name))),
        Visibility::Owner if of_other => {
            Some(format!("the target's {}, which is not visible to all", quote(name)))
        }
        _ => None,
    }
}

//! An effect is paused just while its `while` is false, and no ability runs on while its own is.

use std::collections::BTreeSet;

use tribunal_core::{ActivationInfo, Aim, EffectId, Entity, EventKind, Id, Num, Warning};

use super::attributes::Oracle;
use super::scope::Scope;
use super::{Checker, Verdict, demand};
use crate::Observation;
use crate::design::{Formula, HEALTH, Sustain, satisfies, truth};

#[derive(Default)]
pub struct Sustained {
    /// The attributes' books, since it needs the same.
    books: Oracle,
    /// What a warning has said stays paused.
    flickering: BTreeSet<(Entity, EffectId)>,
}

/// `None` if it cannot be known.
fn may_hold(sustain: &Sustain, owner: Scope<'_>, active: &ActivationInfo) -> Option<bool> {
    let may_fail = |test: Formula, scope| Some(truth(test.value(&scope)?)[0] == Num::ZERO);
    let aimed = if let Aim::Entity(target) = active.aim { Some(target) } else { None };
    let target = aimed.and_then(|it| Scope::of(owner.seen, owner.trails, it));
    match (sustain, target) {
        (Sustain::Own(test), _) => Some(truth(test.value(&owner)?)[1] == Num::ONE),
        // One from under other rules may be aimed at nobody.
        _ if aimed.is_none() => None,
        (Sustain::Near(reach), Some(target)) => {
            let [a, b] = [owner, target].map(|it| it.seen.scene.positions.get(&it.entity));
            Some(a?.distance(*b?) < *reach)
        }
        (Sustain::Near(_), None) => Some(false),
        (Sustain::Hostile, Some(_)) => may_fail(Formula::Allied, Scope { other: aimed, ..owner }),
        (Sustain::TargetLacks(tag), Some(target)) => may_fail(Formula::Has(tag), target),
        (Sustain::TargetHas(least), Some(target)) => {
            may_fail(Formula::Below(HEALTH, *least), target)
        }
        (Sustain::TargetHas(least), None) => Some(*least == Num::ZERO),
        (Sustain::Hostile | Sustain::TargetLacks(_), None) => Some(true),
    }
}

impl Checker for Sustained {
    fn check(&mut self, seen: &Observation) -> Verdict {
        self.books.follow(seen);
        for event in &seen.events {
            if let EventKind::Warning(Warning::EffectFlickers(effect)) = event.kind {
                let bearer = event.entity.filter(|it| self.books.may_have_rolled(seen, *it));
                demand!(bearer.is_some(), "{event:?}, though no modifier was passed to it");
                self.flickering.extend(bearer.map(|it| (it, effect)));
            }
        }
        let design = &seen.game.design;
        for scope in self.books.scopes(seen) {
            let Scope { entity, character, .. } = scope;
            let holds = |wanted: &&str| character.tags.iter().any(|it| satisfies(it, wanted));
            for held in &character.effects {
                let def = &design.effects[held.effect.index()];
                let test = def.test.as_ref().filter(|_| !def.paused_by.iter().any(holds));
                let flickers = held.paused && self.flickering.contains(&(entity, held.effect));
                let test = test.filter(|_| !flickers);
                let value = test.and_then(|it| it.value(&self.books.within(scope, held)));
                demand!(
                    value.is_none_or(|it| truth(it).contains(&(!held.paused).into())),
                    "{entity}'s {} is {held:?}, and its `while` is {value:?}",
                    def.name
                );
            }
            for active in &character.activations {
                let def = &design.abilities[active.ability.index()];
                let may_hold = def.sustain.as_ref().and_then(|it| may_hold(it, scope, active));
                demand!(may_hold != Some(false), "{entity}'s {} outlasts its `while`", def.name);
            }
        }
        Ok(())
    }
}

//! Every attribute and maximum, worked out from nothing as the rules' manual describes it.
//!
//! Each is worked out from the observed values of those that it reads. They form no cycle, so if
//! all agree, all are right.

use std::collections::{BTreeMap, BTreeSet};

use tribunal_core::{
    Action, EffectInfo, EffectInstance, Entity, EventKind, Id, Modifier, ModifierOp, Num, Request,
};

use super::{Checker, Verdict, demand};
use crate::Observation;
use crate::call::{Call, Reply};
use crate::design::{ATTRIBUTES, BIRTHMARK, Formula, HEALTH, RESOURCES, Values, satisfies};
use crate::observation::Character;

#[derive(Default)]
pub struct Oracle {
    /// What each instance read of its source, where that can be known.
    birthmarks: BTreeMap<EffectInstance, Num>,
    /// The modifiers that code passed.
    rolled: BTreeMap<EffectInstance, Vec<Modifier>>,
    /// Instances that came out of a save, or that a reload brought back, perhaps with such modifiers.
    imported: BTreeSet<EffectInstance>,
    /// Characters that loaded a save. Its effects pass on what they read of whoever first applied them.
    importers: BTreeSet<Entity>,
}

/// What one formula reads.
struct Scope<'a> {
    seen: &'a Observation,
    character: &'a Character,
    birthmark: Option<Num>,
}

impl Values for Scope<'_> {
    fn read(&self, leaf: &Formula) -> Option<Num> {
        let character = self.character;
        match leaf {
            Formula::Attribute(place) => character.attributes[*place],
            Formula::Level => Some(character.level),
            Formula::Has(tag) => Some(character.tags.iter().any(|it| satisfies(it, tag)).into()),
            Formula::SourceBirthmark => self.birthmark,
            // One that flows is read as of the last discrete change, which does not show.
            _ if self.seen.game.design.health_flows => None,
            _ => Some(character.resources[HEALTH]?.value),
        }
    }
}

/// A modifier, with one copy for each stack.
#[derive(Clone, Copy, PartialEq)]
struct Term {
    op: ModifierOp,
    value: Num,
    copies: u32,
}

impl Term {
    /// How far its copies are from changing nothing, in steps.
    fn offset(self) -> i128 {
        let one = i128::from(Num::SCALE);
        let (value, copies) = (i128::from(self.value.steps()), i128::from(self.copies));
        match self.op {
            ModifierOp::Multiply => i128::from(self.compound(Num::ONE).steps()) - one,
            ModifierOp::MultiplyAdditive | ModifierOp::DivideAdditive => (value - one) * copies,
            _ => value * copies,
        }
    }

    fn compound(self, start: Num) -> Num {
        (0..self.copies).fold(start, |product, _| product * self.value)
    }
}

/// `(base + A) * M / D * C + F`, unless overridden. `terms` are oldest first.
fn aggregate(base: Num, terms: &[Term]) -> Num {
    let of = |op: ModifierOp| terms.iter().filter(move |term| term.op == op);
    if let Some(newest) = of(ModifierOp::Override).next_back() {
        return newest.value;
    }
    let plus = |start: Num, op: ModifierOp| {
        Num::from_ratio(of(op).map(|it| it.offset()).sum::<i128>() + i128::from(start.steps()), 1)
    };
    let scaled = plus(base, ModifierOp::Add) * plus(Num::ONE, ModifierOp::MultiplyAdditive);
    let divided = scaled.checked_div(plus(Num::ONE, ModifierOp::DivideAdditive)).unwrap_or(scaled);
    let mut factors: Vec<&Term> = of(ModifierOp::Multiply).collect();
    factors.sort_by_key(|term| term.value);
    plus(factors.iter().fold(divided, |product, term| term.compound(product)), ModifierOp::AddFinal)
}

/// The member furthest from neutral, and of those the lower. `None` if that leaves two factors
/// that would round differently.
fn strongest(group: &[Term]) -> Option<Term> {
    let best = *group.iter().max_by_key(|term| (term.offset().abs(), -term.offset()))?;
    let is_rival = |other: &Term| other.offset() == best.offset() && *other != best;
    (best.op != ModifierOp::Multiply || !group.iter().any(is_rival)).then_some(best)
}

impl Oracle {
    fn follow(&mut self, seen: &Observation) {
        if let (Call::Execute(Request::Act(act)), Reply::Outcome(Ok(done))) =
            (&seen.call, &seen.reply)
            && let (Action::ApplyWith(_, own), Some(instance)) = (&act.action, done.made())
        {
            self.rolled.insert(instance, own.clone());
        }
        if let Call::ImportCharacter(entity, _) = seen.call {
            self.importers.insert(entity);
        }
        for event in &seen.events {
            if let EventKind::EffectApplied { instance, .. }
            | EventKind::EffectStacked { instance, .. } = event.kind
            {
                self.birthmarks.remove(&instance);
                if matches!(seen.call, Call::ImportCharacter(..) | Call::Reload(_)) {
                    self.imported.insert(instance);
                }
                let birthmark = self.birthmark_behind(seen, instance);
                self.birthmarks.extend(birthmark.map(|it| (instance, it)));
            }
        }
        // Under other rules, an instance may read what it never captured.
        if matches!(seen.call, Call::Reload(_)) {
            self.birthmarks.clear();
        }
    }

    /// The birthmark of an instance's source, if that was there to be read when it applied it.
    fn birthmark_behind(&self, seen: &Observation, instance: EffectInstance) -> Option<Num> {
        let mut all = seen.scene.characters.values().flat_map(|character| &character.effects);
        let source: Entity = all.find(|held| held.instance == instance)?.source?;
        // What an older effect passes on, it may not have captured.
        let is_first_hand = seen.game.reloaded.is_none() && !self.importers.contains(&source);
        seen.scene.characters.get(&source).filter(|_| is_first_hand)?.attributes[BIRTHMARK]
    }

    fn terms(&self, scope: &Scope<'_>, place: usize) -> Option<Vec<Term>> {
        let mut terms = Vec::new();
        let mut groups: BTreeMap<ModifierOp, Vec<Term>> = BTreeMap::new();
        for held in scope.character.effects.iter().filter(|held| !held.paused) {
            let EffectInfo { instance, effect, stacks: copies, .. } = *held;
            if self.imported.contains(&instance) {
                return None;
            }
            let scope = Scope { birthmark: self.birthmarks.get(&instance).copied(), ..*scope };
            let written = &scope.seen.game.design.effects[effect.index()].modifiers;
            for modifier in written.iter().filter(|modifier| modifier.attribute == place) {
                let term = Term { op: modifier.op, value: modifier.value.value(&scope)?, copies };
                if modifier.is_grouped {
                    groups.entry(term.op).or_default().push(term);
                } else {
                    terms.push(term);
                }
            }
            let own = self.rolled.get(&instance).into_iter().flatten();
            let own = own.filter(|modifier| modifier.attribute.index() == place);
            terms.extend(own.map(|it| Term { op: it.op, value: it.value, copies }));
        }
        for group in groups.values() {
            terms.push(strongest(group)?);
        }
        Some(terms)
    }

    /// `None` if something that it depends on cannot be known from outside.
    fn attribute(&self, scope: &Scope<'_>, place: usize) -> Option<Num> {
        let def = &scope.seen.game.design.attributes[place];
        let base = match &def.derived {
            Some(formula) => formula.value(scope)?,
            None => scope.character.bases[place]?,
        };
        let mut value = aggregate(base, &self.terms(scope, place)?);
        if let Some(max) = &def.max {
            value = value.min(max.value(scope)?);
        }
        if let Some(min) = &def.min {
            value = value.max(min.value(scope)?);
        }
        Some(value)
    }
}

impl Checker for Oracle {
    fn check(&mut self, seen: &Observation) -> Verdict {
        self.follow(seen);
        for (entity, character) in &seen.scene.characters {
            let scope = Scope { seen, character, birthmark: None };
            for (place, name) in ATTRIBUTES.iter().enumerate() {
                let (real, Some(naive)) =
                    (character.attributes[place], self.attribute(&scope, place))
                else {
                    continue;
                };
                demand!(real == Some(naive), "{entity}'s {name} is {real:?}, not {naive}");
            }
            for (place, name) in RESOURCES.iter().enumerate() {
                let least = if place == HEALTH { Num::STEP } else { Num::ZERO };
                let naive = seen.game.design.resources[place].max.value(&scope);
                if let Some((pool, naive)) = character.resources[place].zip(naive) {
                    demand!(
                        pool.max == naive.max(least),
                        "{entity}'s {name}: {pool:?}, not {naive}"
                    );
                }
            }
        }
        Ok(())
    }
}

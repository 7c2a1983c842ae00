//! Every attribute and maximum, worked out from nothing as the rules' manual describes it.
//!
//! Each is worked out from the observed values of those that it reads. They form no cycle, so if
//! all agree, all are right. What reads a moving resource has bounds in place of a value.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use tribunal_core::{
    Action, AttributeId, EffectInfo, EffectInstance, Entity, EventKind, Id, Modifier, ModifierOp,
    Num, Request,
};

use super::moving::Trails;
use super::scope::Scope;
use super::{Checker, Verdict, demand};
use crate::Observation;
use crate::call::{Call, Reply};
use crate::design::{BIRTHMARK, Bounds, HEALTH, RESOURCES, around};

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
    trails: Trails,
}

/// A modifier, with one copy for each stack.
#[derive(Clone, Copy, PartialEq)]
struct Term {
    op: ModifierOp,
    value: Num,
    copies: u32,
    channel: usize,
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

/// What one channel's terms may make of `base`.
fn through_channel(base: Bounds, terms: &[[Term; 2]]) -> Bounds {
    // The extremes are where the sum, the factor and what is added last are each at an end.
    let corner = |corner: usize| {
        let end = |op| match op {
            ModifierOp::Add => corner & 1,
            ModifierOp::MultiplyAdditive => corner >> 1 & 1,
            _ => corner >> 2,
        };
        let terms: Vec<_> = terms.iter().map(|ends| ends[end(ends[0].op)]).collect();
        aggregate(base[corner & 1], &terms)
    };
    let is_exact = base[0] == base[1] && terms.iter().all(|[least, most]| least == most);
    around((0..if is_exact { 1 } else { 8 }).map(corner))
}

/// The member furthest from neutral, of those the lower, and then the one in the lower channel.
/// `None` if that leaves two factors
/// that would round differently.
fn strongest(group: &[Term]) -> Option<Term> {
    let best = *group
        .iter()
        .max_by_key(|term| (term.offset().abs(), -term.offset(), Reverse(term.channel)))?;
    let is_rival = |other: &Term| {
        other.offset() == best.offset() && (other.value, other.copies) != (best.value, best.copies)
    };
    (best.op != ModifierOp::Multiply || !group.iter().any(is_rival)).then_some(best)
}

impl Oracle {
    pub(super) fn scopes<'a>(&'a self, seen: &'a Observation) -> impl Iterator<Item = Scope<'a>> {
        seen.scene.characters.keys().filter_map(|entity| Scope::of(seen, &self.trails, *entity))
    }

    /// What the formulas of one of a character's effects read.
    pub(super) fn within<'a>(&self, scope: Scope<'a>, held: &EffectInfo) -> Scope<'a> {
        Scope {
            birthmark: self.birthmarks.get(&held.instance).copied(),
            other: held.source,
            ..scope
        }
    }

    /// Whether code may have passed modifiers with an effect that a character has or has just had.
    pub(super) fn may_have_rolled(&self, seen: &Observation, entity: Entity) -> bool {
        let held = [&*seen.before, &seen.scene].map(|scene| scene.characters.get(&entity));
        let mut held = held.into_iter().flatten().flat_map(|it| &it.effects).map(|it| it.instance);
        held.any(|it| self.rolled.contains_key(&it) || self.imported.contains(&it))
    }

    pub(super) fn follow(&mut self, seen: &Observation) {
        self.trails.follow(seen);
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

    /// The terms with each modifier at its least, and at its most. Only those that the result
    /// follows in a straight line may differ.
    fn terms(&self, scope: &Scope<'_>, place: usize) -> Option<Vec<[Term; 2]>> {
        let mut terms = Vec::new();
        let mut groups: BTreeMap<ModifierOp, Vec<Term>> = BTreeMap::new();
        for held in scope.character.effects.iter().filter(|held| !held.paused) {
            let EffectInfo { instance, effect, stacks: copies, .. } = *held;
            if self.imported.contains(&instance) {
                return None;
            }
            let written = &scope.seen.game.design.effects[effect.index()].modifiers;
            for modifier in written.iter().filter(|modifier| modifier.attribute == place) {
                let (scope, op, channel) =
                    (self.within(*scope, held), modifier.op, modifier.channel);
                let ends =
                    modifier.value.value(&scope)?.map(|value| Term { op, value, copies, channel });
                let bends = matches!(op, ModifierOp::Multiply | ModifierOp::DivideAdditive);
                if ends[0] != ends[1] && (bends || modifier.is_grouped) {
                    return None;
                } else if modifier.is_grouped {
                    groups.entry(op).or_default().push(ends[0]);
                } else {
                    terms.push(ends);
                }
            }
            let own = self.rolled.get(&instance).into_iter().flatten();
            let own = own.filter(|modifier| modifier.attribute.index() == place);
            terms
                .extend(own.map(|it| [Term { op: it.op, value: it.value, copies, channel: 0 }; 2]));
        }
        for group in groups.values() {
            terms.push([strongest(group)?; 2]);
        }
        Some(terms)
    }

    /// `None` if something that it depends on cannot be known from outside.
    fn attribute(&self, scope: &Scope<'_>, place: usize) -> Option<Bounds> {
        let def = &scope.seen.game.design.attributes[place];
        let base = match &def.derived {
            Some(formula) => formula.value(scope)?,
            None => [scope.character.bases[place]?; 2],
        };
        let mut terms = self.terms(scope, place)?;
        terms.sort_by_key(|[term, _]| term.channel);
        let channels = terms.chunk_by(|[a, _], [b, _]| a.channel == b.channel);
        let mut value = channels.fold(base, through_channel);
        for (bound, hold) in [(&def.max, Num::min as fn(Num, Num) -> Num), (&def.min, Num::max)] {
            if let Some(bound) = bound {
                let bound = bound.value(scope)?;
                value = [0, 1].map(|end| hold(value[end], bound[end]));
            }
        }
        Some(value)
    }
}

impl Checker for Oracle {
    fn check(&mut self, seen: &Observation) -> Verdict {
        self.follow(seen);
        for scope in self.scopes(seen) {
            let Scope { entity, character, .. } = scope;
            for (id, real) in seen.game.rules.ids::<AttributeId>().zip(&character.attributes) {
                let Some([least, most]) = self.attribute(&scope, id.index()) else { continue };
                demand!(
                    real.is_some_and(|real| (least..=most).contains(&real)),
                    "{entity}'s {} is {real:?}, not {least} to {most}",
                    seen.game.rules.name(id)
                );
            }
            for (place, name) in RESOURCES.iter().enumerate() {
                let floor = if place == HEALTH { Num::STEP } else { Num::ZERO };
                let naive = seen.game.design.resources[place].max.value(&scope);
                if let Some((pool, naive)) = character.resources[place].zip(naive) {
                    let [least, most] = naive.map(|it| it.max(floor));
                    demand!(
                        (least..=most).contains(&pool.max),
                        "{entity}'s {name}: {pool:?}, not {naive:?}"
                    );
                }
            }
        }
        Ok(())
    }
}

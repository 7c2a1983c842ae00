//! `(base + A) * M / D * C + F`, in a way that the order of application cannot change.

use std::cmp::Reverse;

use smallvec::SmallVec;
use tribunal_rules::{AttributeId, GroupId, ModifierOp, Num};

use super::Live;
use crate::Entity;
use crate::gameplay::effect::{self, Contribution};

/// The attribute with every working modifier applied to `base`.
#[inline(always)]
pub(crate) fn modified(live: Live<'_>, entity: Entity, attribute: AttributeId, base: Num) -> Num {
    // Most attributes have no modifiers, or only some that add.
    let sum = live.query.state[entity].effects.add_to(live.query.rules, attribute, base);
    sum.unwrap_or_else(|| in_full(live, entity, attribute, base))
}

/// Each channel works on the result of the one before it. A group spans them all.
#[inline(never)]
fn in_full(live: Live<'_>, entity: Entity, attribute: AttributeId, base: Num) -> Num {
    let (mut value, mut next) = (base, Some(0));
    while let Some(channel) = next.take() {
        let mut totals = Totals::default();
        for_each_counted(live, entity, attribute, |age, modifier| match modifier.channel {
            later if later > channel => next = Some(later.min(next.unwrap_or(later))),
            own if own == channel => totals.add(age, modifier),
            _ => {}
        });
        value = totals.apply(value);
    }
    value
}

/// Visits, with its place in the order of age, each modifier that no other of its group outdoes.
fn for_each_counted(
    live: Live<'_>,
    entity: Entity,
    attribute: AttributeId,
    mut visit: impl FnMut(u32, Contribution),
) {
    let mut winners: SmallVec<[(GroupId, u32, Contribution); 4]> = SmallVec::new();
    let mut age = 0;
    effect::for_each_modifier(live, entity, attribute, |modifier| {
        age += 1;
        let Some(group) = modifier.group else { return visit(age, modifier) };
        match winners.iter_mut().find(|(known, ..)| *known == group) {
            Some(winner) if strength(modifier) >= strength(winner.2) => {
                *winner = (group, age, modifier);
            }
            Some(_) => {}
            None => winners.push((group, age, modifier)),
        }
    });
    winners.into_iter().for_each(|(_, age, modifier)| visit(age, modifier));
}

/// Orders a group's members: the furthest from neutral, then the lower, then the one in the lower
/// channel. Overrides all tie.
pub(crate) fn strength(modifier: Contribution) -> impl Ord {
    let offset = match modifier.op {
        ModifierOp::Override => return (i128::MAX, Reverse(0), Reverse(0), modifier.op, 0),
        ModifierOp::Multiply => {
            steps(compound(Num::ONE, modifier.value, modifier.copies)) - steps(Num::ONE)
        }
        _ => sum(modifier),
    };
    (offset.abs(), Reverse(offset), Reverse(modifier.channel), modifier.op, modifier.copies)
}

/// What a modifier's copies add to their sum.
fn sum(modifier: Contribution) -> i128 {
    let neutral = match modifier.op {
        ModifierOp::MultiplyAdditive | ModifierOp::DivideAdditive => Num::ONE,
        _ => Num::ZERO,
    };
    (steps(modifier.value) - steps(neutral)) * i128::from(modifier.copies)
}

fn steps(number: Num) -> i128 {
    number.steps().into()
}

fn compound(mut value: Num, factor: Num, copies: u32) -> Num {
    for left in (0..copies).rev() {
        let next = value * factor;
        // From here on at most the sign changes, so any number of stacks takes bounded time.
        if next.abs() == value.abs() {
            return if left % 2 == 0 { next } else { value };
        }
        value = next;
    }
    value
}

/// Sums are kept wide, because saturating on the way would make them depend on order.
#[derive(Default)]
struct Totals {
    add: i128,
    multiply: i128,
    divide: i128,
    add_final: i128,
    factors: SmallVec<[(Num, u32); 8]>,
    newest_override: Option<(u32, Num)>,
}

impl Totals {
    fn add(&mut self, age: u32, modifier: Contribution) {
        match modifier.op {
            ModifierOp::Add => self.add += sum(modifier),
            ModifierOp::MultiplyAdditive => self.multiply += sum(modifier),
            ModifierOp::DivideAdditive => self.divide += sum(modifier),
            ModifierOp::AddFinal => self.add_final += sum(modifier),
            ModifierOp::Multiply => self.factors.push((modifier.value, modifier.copies)),
            _ => self.newest_override = self.newest_override.max(Some((age, modifier.value))),
        }
    }

    fn apply(mut self, base: Num) -> Num {
        if let Some((_, value)) = self.newest_override {
            return value;
        }
        let plus = |number: Num, sum: i128| {
            Num::from_steps((steps(number) + sum).clamp(i64::MIN.into(), i64::MAX.into()) as i64)
        };
        let mut value = plus(base, self.add);
        if self.multiply != 0 {
            value = value * plus(Num::ONE, self.multiply);
        }
        if self.divide != 0 {
            value = value.checked_div(plus(Num::ONE, self.divide)).unwrap_or(value);
        }
        self.factors.sort_unstable();
        for (factor, copies) in self.factors {
            value = compound(value, factor, copies);
        }
        plus(value, self.add_final)
    }
}

//! Live formulas: made at random, written as text, and worked out the slow way.

use std::fmt;

use tribunal_core::Num;

use super::{ATTRIBUTES, MAX_HEALTH, TAGS, Tag};
use crate::chance::Chance;

/// A formula that reads its bearer.
#[derive(Clone, Debug)]
pub enum Formula {
    /// A literal.
    Number(Num),
    /// The attribute at this place.
    Attribute(usize),
    /// `level`.
    Level,
    /// The vital resource.
    Health,
    /// `has(tag)`.
    Has(Tag),
    /// `source.Birthmark`, in a modifier.
    SourceBirthmark,
    /// An operator and its operands.
    Infix(&'static str, Box<[Formula; 2]>),
    /// A function and its arguments.
    Call(&'static str, Vec<Formula>),
}

/// What formulas read. `None` is a value that cannot be known from outside.
pub trait Values {
    /// The value of a formula that has no parts, other than a literal.
    fn read(&self, leaf: &Formula) -> Option<Num>;
}

impl Formula {
    /// One that reads only the attributes before the place `below`.
    pub(crate) fn random(chance: &mut Chance, below: usize, depth: usize) -> Self {
        if depth == 0 {
            return match chance.below(8) {
                0..3 if below > 0 => Self::Attribute(chance.below(below)),
                3 => Self::Level,
                4 => Self::Has(chance.pick(&TAGS)),
                5 if below > MAX_HEALTH => Self::Health,
                _ => Self::Number(chance.amount(12)),
            };
        }
        let shape = chance.below(3);
        let sign = chance.pick(&["+", "+", "-", "*", "/", "<", ">=", "and", "or"]);
        let (function, count) = chance.pick(&[
            ("min", 2),
            ("max", 3),
            ("abs", 1),
            ("floor", 1),
            ("ceil", 1),
            ("round", 1),
            ("if", 3),
        ]);
        let mut part = || {
            let depth = chance.below(depth);
            Self::random(chance, below, depth)
        };
        match shape {
            0 => Self::Call(function, (0..count).map(|_| part()).collect()),
            _ => Self::infix(part(), sign, part()),
        }
    }

    pub(crate) fn infix(left: Self, sign: &'static str, right: Self) -> Self {
        Self::Infix(sign, Box::new([left, right]))
    }

    /// Its value, by the definitions of the rules' manual.
    pub fn value(&self, values: &impl Values) -> Option<Num> {
        let is_true = |number: Num| number != Num::ZERO;
        Some(match self {
            Self::Number(number) => *number,
            Self::Infix(sign, parts) => {
                let (a, b) = (parts[0].value(values)?, parts[1].value(values)?);
                match *sign {
                    "+" => a + b,
                    "-" => a - b,
                    "*" => a * b,
                    "/" => a.checked_div(b).unwrap_or_default(),
                    "<" => (a < b).into(),
                    ">=" => (a >= b).into(),
                    "and" => (is_true(a) && is_true(b)).into(),
                    _ => (is_true(a) || is_true(b)).into(),
                }
            }
            Self::Call(function, parts) => {
                let all: Vec<Num> =
                    parts.iter().map(|it| it.value(values)).collect::<Option<_>>()?;
                match *function {
                    "min" => *all.iter().min()?,
                    "max" => *all.iter().max()?,
                    "abs" => all[0].abs(),
                    "floor" => all[0].floor(),
                    "ceil" => all[0].ceil(),
                    "round" => all[0].round(),
                    _ => all[if is_true(all[0]) { 1 } else { 2 }],
                }
            }
            leaf => values.read(leaf)?,
        })
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Attribute(place) => f.write_str(ATTRIBUTES[*place]),
            Self::Level => f.write_str("level"),
            Self::Health => f.write_str("Health"),
            Self::Has(tag) => write!(f, "has('{tag}')"),
            Self::SourceBirthmark => f.write_str("source.Birthmark"),
            Self::Infix(sign, parts) => write!(f, "({} {sign} {})", parts[0], parts[1]),
            Self::Call(function, parts) => {
                let parts: Vec<String> = parts.iter().map(Self::to_string).collect();
                write!(f, "{function}({})", parts.join(", "))
            }
        }
    }
}

//! Fixed-point numbers, so that every platform computes the same digits.

use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::decimal;

/// A number with four decimals. Input, products and quotients round half away from zero, and
/// overflow saturates.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Num(i64);

/// Text or a float that is not a finite number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a finite number")]
#[non_exhaustive]
pub struct NotANumber;

impl Num {
    /// Steps in one whole unit.
    pub const SCALE: i64 = 10_000;
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 0.0001, the smallest number above zero.
    pub const STEP: Self = Self(1);
    /// 1.
    pub const ONE: Self = Self(Self::SCALE);
    /// The largest number, about 9.2e14.
    pub const MAX: Self = Self(i64::MAX);
    /// The smallest number, `-MAX`.
    pub const MIN: Self = Self(-i64::MAX);

    /// The number that is `steps` ten-thousandths.
    #[inline]
    pub const fn from_steps(steps: i64) -> Self {
        Self(if steps == i64::MIN { -i64::MAX } else { steps })
    }

    /// This number in ten-thousandths.
    #[inline]
    pub const fn steps(self) -> i64 {
        self.0
    }

    /// The number nearest to `numerator / denominator` ten-thousandths, or 0 for a denominator of 0.
    #[doc(hidden)]
    pub fn from_ratio(numerator: i128, denominator: i128) -> Self {
        let steps = decimal::divide_rounding(numerator, denominator);
        Self(steps.clamp(Self::MIN.0.into(), Self::MAX.0.into()) as i64)
    }

    /// Rounds a float as its shortest decimal spelling would be, so `1.00005` is `1.0001`.
    #[inline(always)]
    pub fn from_f64(value: f64) -> Result<Self, NotANumber> {
        decimal::scale_float(value, 4).map(Self).ok_or(NotANumber)
    }

    /// The nearest float, for display.
    #[inline]
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::SCALE as f64
    }

    /// The quotient, or `None` when dividing by zero.
    pub fn checked_div(self, divisor: Self) -> Option<Self> {
        (divisor != Self::ZERO).then(|| Self::scaled(self.0, Self::SCALE, divisor.0))
    }

    /// The distance from zero.
    pub fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// The greatest whole number that is not above this one.
    pub fn floor(self) -> Self {
        Self::from_steps(self.0.div_euclid(Self::SCALE).saturating_mul(Self::SCALE))
    }

    /// The least whole number that is not below this one.
    pub fn ceil(self) -> Self {
        -(-self).floor()
    }

    /// The nearest whole number, halves away from zero.
    pub fn round(self) -> Self {
        let whole = Self::scaled(self.0, 1, Self::SCALE).0;
        Self::from_steps(whole.saturating_mul(Self::SCALE))
    }

    /// The nearest number to the square root, or 0 for a negative number.
    pub(crate) fn sqrt(self) -> Self {
        let square = self.0.max(0) as u128 * Self::SCALE as u128;
        let root = square.isqrt();
        Self((root + u128::from(square - root * root > root)) as i64)
    }

    /// The power, or 0 where there is no real one. `None` for a negative power of zero.
    pub(crate) fn pow(self, exponent: Self) -> Option<Self> {
        // Unlike a platform's own, this `pow` is made of operations that IEEE 754 fixes to the bit.
        let power = libm::pow(self.to_f64(), exponent.to_f64()).clamp(f64::MIN, f64::MAX);
        (self != Self::ZERO || exponent >= Self::ZERO)
            .then(|| Self::from_f64(power).unwrap_or_default())
    }

    /// A sum or difference, or the bound that it passed. Branching costs half of what saturating does.
    #[inline]
    fn or_bound(steps: Option<i64>, rises: bool) -> Self {
        #[cold]
        #[inline]
        fn bound(rises: bool) -> Num {
            if rises { Num::MAX } else { Num::MIN }
        }
        match steps {
            Some(steps) if steps != i64::MIN => Self(steps),
            _ => bound(rises),
        }
    }

    /// `a * b / divisor` in steps, avoiding 128-bit division where the product is small.
    #[inline]
    fn scaled(a: i64, b: i64, divisor: i64) -> Self {
        match a.checked_mul(b) {
            Some(product) if product.unsigned_abs() < 1 << 62 && divisor > 0 => {
                Self((product + product.signum() * (divisor / 2)) / divisor)
            }
            _ => Self::from_ratio(i128::from(a) * i128::from(b), divisor.into()),
        }
    }
}

impl From<i32> for Num {
    #[inline]
    fn from(whole: i32) -> Self {
        Self(i64::from(whole) * Self::SCALE)
    }
}

impl From<u32> for Num {
    #[inline]
    fn from(whole: u32) -> Self {
        Self(i64::from(whole) * Self::SCALE)
    }
}

impl From<bool> for Num {
    #[inline]
    fn from(truth: bool) -> Self {
        if truth { Self::ONE } else { Self::ZERO }
    }
}

impl Add for Num {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::or_bound(self.0.checked_add(other.0), other.0 > 0)
    }
}

impl AddAssign for Num {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Num {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::or_bound(self.0.checked_sub(other.0), other.0 < 0)
    }
}

impl Mul for Num {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::scaled(self.0, other.0, Self::SCALE)
    }
}

impl Neg for Num {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl FromStr for Num {
    type Err = NotANumber;

    /// Reads `12`, `-0.5` or `1e3` exactly, without passing through a float.
    fn from_str(text: &str) -> Result<Self, NotANumber> {
        decimal::parse(text, 4).map(Self).ok_or(NotANumber)
    }
}

impl fmt::Display for Num {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&decimal::spell(self.0.into(), 4))
    }
}

impl fmt::Debug for Num {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn num(text: &str) -> Num {
        text.parse().unwrap()
    }

    #[test]
    fn sums_and_differences_stop_at_the_bounds() {
        let edges = [Num::MIN, -Num::STEP, Num::ZERO, Num::STEP, Num::MAX];
        for (a, b) in edges.into_iter().flat_map(|a| edges.map(|b| (a, b))) {
            assert_eq!(a + b, Num::from_steps(a.0.saturating_add(b.0)), "{a} + {b}");
            assert_eq!(a - b, Num::from_steps(a.0.saturating_sub(b.0)), "{a} - {b}");
        }
    }

    #[test]
    fn input_rounds_half_away_from_zero() {
        for (text, steps) in [("1.00005", 10_001), ("-0.00005", -1), ("0.000049", 0), ("15e-5", 2)]
        {
            assert_eq!(num(text).steps(), steps, "{text}");
            assert_eq!(Num::from_f64(text.parse().unwrap()), Ok(num(text)), "{text}");
        }
    }

    #[test]
    fn a_float_is_read_as_it_is_spelled() {
        let wholes = [0.0, 1.0, 4_095.0, 99_999_999.0, 1e8, 4.5e11, 9e14];
        for (whole, step) in wholes.into_iter().flat_map(|it| (-300..300).map(move |n| (it, n))) {
            let size = whole + f64::from(step) * 0.000_001;
            for value in [size, -size] {
                assert_eq!(Num::from_f64(value), Ok(num(&value.to_string())), "{value}");
            }
        }
    }

    #[test]
    fn products_and_quotients_round_half_away_from_zero() {
        assert_eq!(num("0.0001") * num("0.5"), num("0.0001"));
        assert_eq!(num("-0.0001") * num("0.5"), num("-0.0001"));
        assert_eq!(num("2").checked_div(num("-3")), Some(num("-0.6667")));
        assert_eq!(num("2").checked_div(Num::ZERO), None);
    }

    #[test]
    fn overflow_saturates() {
        assert_eq!(Num::MAX + Num::ONE, Num::MAX);
        assert_eq!(Num::MAX * num("-2"), Num::MIN);
        assert_eq!(num("1e999999999999"), Num::MAX);
        assert_eq!(Num::from_f64(-1e300), Ok(Num::MIN));
    }

    #[test]
    fn only_finite_numbers_are_read() {
        for text in ["nan", "inf", "", ".", "-", "1e", "1.2.3", "1,5", "e5"] {
            assert_eq!(text.parse::<Num>(), Err(NotANumber), "{text}");
        }
        assert_eq!(Num::from_f64(f64::NAN), Err(NotANumber));
        assert_eq!(Num::from_f64(f64::INFINITY), Err(NotANumber));
    }

    #[test]
    fn whole_number_functions_treat_negatives_as_usual() {
        let x = num("-2.5");
        assert_eq!([x.floor(), x.ceil(), x.round()], [num("-3"), num("-2"), num("-3")]);
    }

    #[test]
    fn powers_and_roots_are_rounded_once() {
        for (x, y, power) in [
            ("1.05", "30", "4.3219"),
            ("3", "30", "205891132094649"),
            ("0.5", "5", "0.0313"),
            ("2", "-2", "0.25"),
            ("-2", "3", "-8"),
            ("-2", "0.5", "0"),
            ("0", "0", "1"),
            ("10", "400", "1e99"),
            ("-10", "401", "-1e99"),
        ] {
            assert_eq!(num(x).pow(num(y)), Some(num(power)), "pow({x}, {y})");
        }
        assert_eq!(Num::ZERO.pow(-Num::ONE), None);
        let roots = ["2", "3", "0.0001", "-4"].map(|x| num(x).sqrt());
        assert_eq!(roots, ["1.4142", "1.7321", "0.01", "0"].map(num));
    }

    proptest! {
        #[test]
        fn spelling_reads_back(steps: i64) {
            let x = Num::from_steps(steps);
            prop_assert_eq!(num(&x.to_string()), x);
        }

        #[test]
        fn narrow_and_wide_arithmetic_agree(a: i32, b: i32, divisor in 1..1_000_000i64) {
            let wide = Num::from_ratio(i128::from(a) * i128::from(b), divisor.into());
            prop_assert_eq!(Num::scaled(a.into(), b.into(), divisor), wide);
        }
    }
}

//! The clock's unit.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Num, decimal};

/// Whole microseconds: a span, or a moment counted from the world's start. Arithmetic saturates.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Time(u64);

/// Text that is not a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a time that is not negative, such as `250ms`, `1.5s` or `2m`")]
#[non_exhaustive]
pub struct NotATime;

impl Time {
    /// No time; the world's start.
    pub const ZERO: Self = Self(0);
    /// One millisecond, the shortest duration, period or respawn delay.
    pub const MILLISECOND: Self = Self(1_000);
    /// A moment the clock never reaches.
    pub const NEVER: Self = Self(u64::MAX);

    /// A time in microseconds.
    #[inline]
    pub const fn from_micros(micros: u64) -> Self {
        Self(micros)
    }

    /// A time in milliseconds.
    pub const fn from_millis(millis: u64) -> Self {
        Self(millis.saturating_mul(1_000))
    }

    /// A time in seconds. A negative number counts as 0.
    #[inline]
    pub fn from_seconds(seconds: Num) -> Self {
        Self((seconds.steps().max(0) as u64).saturating_mul(100))
    }

    /// This time in microseconds.
    #[inline]
    pub const fn micros(self) -> u64 {
        self.0
    }

    /// This time in seconds, rounded to four decimals.
    pub fn seconds(self) -> Num {
        Num::from_ratio(self.0.into(), 100)
    }

    /// This span played `rate` times as fast. A rate that is not above 0 leaves it as it is.
    #[inline]
    pub fn at_rate(self, rate: Num) -> Self {
        if rate == Num::ONE || rate <= Num::ZERO || self == Self::NEVER {
            return self;
        }
        let scaled = i128::from(self.0) * i128::from(Num::SCALE);
        let micros = decimal::divide_rounding(scaled, rate.steps().into());
        Self(u64::try_from(micros).unwrap_or(u64::MAX))
    }
}

impl Add for Time {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl FromStr for Time {
    type Err = NotATime;

    /// Reads a number followed by `us`, `ms`, `s`, `m` or `h`; with no unit, seconds.
    fn from_str(text: &str) -> Result<Self, NotATime> {
        let text = text.trim();
        let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        // Minutes and hours are read with three spare decimals, so that they round only once.
        let (decimals, times, per) = match text[number.len()..].to_ascii_lowercase().as_str() {
            "us" => (0, 1, 1),
            "ms" => (3, 1, 1),
            "s" | "" => (6, 1, 1),
            "m" => (9, 60, 1_000),
            "h" => (9, 3_600, 1_000),
            _ => return Err(NotATime),
        };
        let count = decimal::parse(number.trim_end(), decimals).filter(|count| *count >= 0);
        let micros = decimal::divide_rounding(i128::from(count.ok_or(NotATime)?) * times, per);
        Ok(Self(micros.min(i64::MAX.into()) as u64))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            u64::MAX => f.pad("never"),
            1..1_000_000 => f.pad(&format!("{}ms", decimal::spell(self.0.into(), 3))),
            _ => f.pad(&format!("{}s", decimal::spell(self.0.into(), 6))),
        }
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unit_reads_to_the_microsecond() {
        let cases =
            [("16.667ms", 16_667), ("1.5 S", 1_500_000), ("2m", 120_000_000), ("0.000001", 1)];
        for (text, micros) in cases {
            assert_eq!(text.parse(), Ok(Time::from_micros(micros)), "{text}");
        }
    }

    #[test]
    fn other_text_is_not_a_time() {
        for text in ["-1s", "s", "5 days", "nan", "Speed * 2", ""] {
            assert_eq!(text.parse::<Time>(), Err(NotATime), "{text}");
        }
    }
}

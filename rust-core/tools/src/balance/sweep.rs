//! Win rates as one constant goes through a range.

use std::str::FromStr;

use tribunal_core::Num;
use tribunal_rules::quote;

use super::estimate::Estimate;
use super::results::Matchup;

/// The most values of one sweep.
pub const MAX_STEPS: u32 = 101;
const STEPS: u32 = 11;

/// A constant and a range for it, read from `NAME=FROM..TO`.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub(super) name: String,
    from: Num,
    to: Num,
    /// Neither end is written with a point.
    is_whole: bool,
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form = "write it as NAME=FROM..TO, such as FireballDamage=20..60";
        let (name, range) =
            text.split_once('=').filter(|(name, _)| !name.trim().is_empty()).ok_or(form)?;
        let (from, to) =
            range.split_once("..").filter(|(_, to)| !to.starts_with('.')).ok_or(form)?;
        let number = |text: &str| {
            let wrong = |_| {
                format!(
                    "{} is not a number that the rules can hold; a time is in seconds",
                    quote(text)
                )
            };
            text.trim().parse::<Num>().map_err(wrong)
        };
        let (is_whole, from, to) =
            (!from.contains('.') && !to.contains('.'), number(from)?, number(to)?);
        if from == to {
            return Err("the two ends are the same".to_owned());
        }
        Ok(Self { name: name.trim().to_owned(), from: from.min(to), to: from.max(to), is_whole })
    }
}

impl Sweep {
    /// Evenly spaced, with both ends. Unless `steps` is given, a range of whole numbers that has one
    /// between its ends gives only such: the constant may be a count.
    pub(super) fn values(&self, steps: Option<u32>) -> Vec<Num> {
        let (from, to) = (i128::from(self.from.steps()), i128::from(self.to.steps()));
        let rounds = steps.is_none() && self.is_whole && to - from > Num::SCALE.into();
        let last = i128::from(steps.unwrap_or(STEPS).clamp(2, MAX_STEPS) - 1);
        let values =
            (0..=last).map(|step| Num::from_steps((from + (to - from) * step / last) as i64));
        let mut values: Vec<_> = values.map(|it| if rounds { it.round() } else { it }).collect();
        values.dedup();
        values
    }
}

pub struct Curves {
    pub constant: String,
    /// What the rules give it.
    pub present: Num,
    /// One for each of the results' matchups.
    pub matchups: Vec<Curve>,
}

#[derive(Default)]
pub struct Curve {
    pub points: Vec<Point>,
    /// Whether any fight ended otherwise than under the rules as they are.
    pub is_affected: bool,
}

pub struct Point {
    pub value: Num,
    pub wins: [usize; 2],
    pub win_rates: [Estimate; 2],
    pub draws: usize,
    pub timeouts: usize,
    /// The median, in seconds.
    pub times_to_kill: [Option<f64>; 2],
}

impl Curve {
    /// Adds the fights at `value`. `present` are those under the rules as they are.
    pub fn add(&mut self, value: Num, fought: &Matchup, present: &Matchup) {
        self.is_affected |= fought.outcomes != present.outcomes;
        let sides = fought.sides.each_ref();
        self.points.push(Point {
            value,
            wins: sides.map(|it| it.wins),
            win_rates: sides.map(|it| it.win_rate),
            draws: fought.draws,
            timeouts: fought.timeouts,
            times_to_kill: sides.map(|it| it.time_to_kill.map(|[_, _, median, ..]| median)),
        });
    }

    /// The values at which a side likely wins more often than the other, with that side.
    pub fn leaders(&self) -> Vec<(Num, usize)> {
        let leader = |Point { value, wins: [first, second], .. }: &Point| {
            let is_clear =
                first != second && Estimate::rate(*first, first + second).differs_from(0.5);
            is_clear.then_some((*value, usize::from(second > first)))
        };
        self.points.iter().filter_map(leader).collect()
    }
}

//! A resource over time, in as few points as draw it truly.

use serde::Serialize;

use super::data::At;

/// How far the line may stray from any value that it was given.
const TOLERANCE: f64 = 0.001;

#[derive(Serialize)]
pub struct Curve {
    pub name: String,
    vital: bool,
    /// The time, the step, the value and the maximum. A jump is two points of one time, and a point
    /// with no value starts a gap.
    points: Vec<(f64, u32, Option<f64>, f64)>,
    /// The slopes from the last point but one that pass near every value since.
    #[serde(skip)]
    slopes: Option<(f64, f64)>,
}

impl Curve {
    pub fn new(name: &str, vital: bool) -> Self {
        Self { name: name.to_owned(), vital, points: Vec::new(), slopes: None }
    }

    /// Whether its latest point has a value.
    pub fn is_running(&self) -> bool {
        matches!(self.points.last(), Some((_, _, Some(_), _)))
    }

    /// Gives whether that took another point.
    pub fn add(&mut self, At(time, step): At, value: f64, max: f64) -> bool {
        let point = (time, step, Some(value), max);
        let onward_from = match self.points.last() {
            Some(&(then, _, Some(old), old_max)) if old_max == max => {
                if (then, old) == (time, value) {
                    return false;
                }
                (then < time).then_some((then, old))
            }
            _ => None,
        };
        let slopes_from = |(from, start): (f64, f64)| {
            [-TOLERANCE, 0.0, TOLERANCE].map(|slack| (value + slack - start) / (time - from))
        };
        if let (Some(_), Some((least, most)), [.., (from, _, Some(start), _), last]) =
            (onward_from, self.slopes, &mut self.points[..])
        {
            let [low, slope, high] = slopes_from((*from, *start));
            if (least..=most).contains(&slope) {
                (*last, self.slopes) = (point, Some((least.max(low), most.min(high))));
                return false;
            }
        }
        self.slopes = onward_from.map(slopes_from).map(|[low, _, high]| (low, high));
        self.points.push(point);
        true
    }

    /// A sudden change. Those before the first point only set a newcomer up, and are left out.
    pub fn jump(&mut self, at: At, old: f64, new: f64, max: f64) {
        if let Some(&(_, _, Some(_), old_max)) = self.points.last() {
            self.add(at, old, old_max);
            self.add(at, new, max);
        }
    }

    /// From here on the machine has no value for it.
    pub fn stop(&mut self, At(time, step): At) {
        if self.is_running() {
            self.points.push((time, step, None, 0.0));
            self.slopes = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn straight_stretches_take_two_points_and_a_slow_rise_is_not_lost() {
        let mut curve = Curve::new("Mana", false);
        for frame in 0..=20_000 {
            let time = f64::from(frame) / 100.0;
            curve.add(At(time, 0), (time - 100.0).max(0.0) / 100.0, 5.0);
        }
        curve.jump(At(200.0, 1), 1.0, 0.5, 5.0);
        assert!(curve.points.len() <= 5, "{:?}", curve.points);
        assert!((curve.points[1].0 - 100.0).abs() < 0.2, "{:?}", curve.points);
        let jump = [(200.0, 0, Some(1.0), 5.0), (200.0, 1, Some(0.5), 5.0)];
        assert!(curve.points.ends_with(&jump));
    }
}

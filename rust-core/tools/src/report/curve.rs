//! A resource over time, in as few points as draw it truly.

use serde::Serialize;

/// How far the line may stray from any value that it was given.
const TOLERANCE: f64 = 0.001;

#[derive(Serialize)]
pub struct Curve {
    pub name: String,
    vital: bool,
    /// The time, the value and the maximum. A jump is two points of one time.
    points: Vec<(f64, f64, f64)>,
    /// The slopes from the last point but one that pass near every value since.
    #[serde(skip)]
    slopes: Option<(f64, f64)>,
}

impl Curve {
    pub fn new(name: &str, vital: bool) -> Self {
        Self { name: name.to_owned(), vital, points: Vec::new(), slopes: None }
    }

    /// Gives whether that took another point.
    pub fn add(&mut self, time: f64, value: f64, max: f64) -> bool {
        let point = (time, value, max);
        let is_onward = match self.points.last() {
            Some(last) if *last == point => return false,
            Some(last) => last.0 < time && last.2 == max,
            None => false,
        };
        let slopes_from = |(from, start, _): (f64, f64, f64)| {
            [-TOLERANCE, 0.0, TOLERANCE].map(|slack| (value + slack - start) / (time - from))
        };
        if let (true, Some((least, most)), [.., anchor, last]) =
            (is_onward, self.slopes, &mut self.points[..])
        {
            let [low, slope, high] = slopes_from(*anchor);
            if (least..=most).contains(&slope) {
                (*last, self.slopes) = (point, Some((least.max(low), most.min(high))));
                return false;
            }
        }
        let onward = self.points.last().filter(|_| is_onward);
        self.slopes = onward.map(|last| slopes_from(*last)).map(|[low, _, high]| (low, high));
        self.points.push(point);
        true
    }

    /// A sudden change. Those before the first point only set a newcomer up, and are left out.
    pub fn jump(&mut self, time: f64, old: f64, new: f64, max: f64) {
        if let Some(&(_, _, old_max)) = self.points.last() {
            self.add(time, old, old_max);
            self.add(time, new, max);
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
            curve.add(time, (time - 100.0).max(0.0) / 100.0, 5.0);
        }
        curve.jump(200.0, 1.0, 0.5, 5.0);
        assert!(curve.points.len() <= 5, "{:?}", curve.points);
        assert!((curve.points[1].0 - 100.0).abs() < 0.2, "{:?}", curve.points);
        assert!(curve.points.ends_with(&[(200.0, 1.0, 5.0), (200.0, 0.5, 5.0)]));
    }
}

//! Piecewise-linear curves.

use crate::Num;

/// Linear between its keys, flat beyond the ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Curve {
    keys: Box<[(Num, Num)]>,
}

impl Curve {
    /// A curve through `(x, y)` keys; `None` unless there is a key and `x` strictly rises.
    pub fn new(keys: Vec<(Num, Num)>) -> Option<Self> {
        let rising = keys.windows(2).all(|pair| pair[0].0 < pair[1].0);
        (rising && !keys.is_empty()).then(|| Self { keys: keys.into() })
    }

    /// The keys, by rising `x`.
    pub fn keys(&self) -> &[(Num, Num)] {
        &self.keys
    }

    /// The value at `x`, rounded once.
    pub fn at(&self, x: Num) -> Num {
        let after = self.keys.partition_point(|key| key.0 <= x);
        let (x0, y0) = self.keys[after.saturating_sub(1)];
        let Some(&(x1, y1)) = self.keys.get(after).filter(|_| after > 0) else {
            return y0;
        };
        let wide = |number: Num| i128::from(number.steps());
        // The weights sum to under 2^64 and each y is under 2^63, so this cannot overflow.
        let weighted = wide(y0) * (wide(x1) - wide(x)) + wide(y1) * (wide(x) - wide(x0));
        Num::from_ratio(weighted, wide(x1) - wide(x0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn linear_between_keys_and_flat_beyond_them() {
        let curve = Curve::new(vec![(10.into(), 14.into()), (15.into(), 19.into())]).unwrap();
        let values = [0, 10, 12, 15, 99].map(|x| curve.at(x.into()));
        assert_eq!(values, [14, 14, 16, 19, 19].map(Num::from));
    }

    #[test]
    fn the_widest_curve_does_not_overflow() {
        let curve = Curve::new(vec![(Num::MIN, Num::MAX), (Num::MAX, Num::MAX)]).unwrap();
        assert_eq!(curve.at(Num::ZERO), Num::MAX);
    }
}

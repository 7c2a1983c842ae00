//! The engine's part in moving characters.

use tribunal_core::{Entity, Num, Point};

use super::{Dice, HERTZ};

/// Walks at its own speed over a slope. In every two seconds it steers for half a second.
struct Walker {
    at: [f64; 2],
    velocity: [f64; 2],
    phase: u64,
}

/// Everybody, on the move.
pub(super) struct Walkers {
    all: Vec<Walker>,
    /// Where they are, to the last digit that the core keeps.
    pub(super) positions: Vec<(Entity, Point)>,
}

impl Walkers {
    pub(super) fn new(entities: impl Iterator<Item = Entity>) -> Self {
        let mut dice = Dice(2);
        let mut around =
            |reach: f64| (dice.below(1 << 30) as f64 / f64::from(1 << 29) - 1.0) * reach;
        let positions: Vec<_> = entities.map(|entity| (entity, Point::default())).collect();
        let walker = |place| Walker {
            at: [around(50_000.0), around(50_000.0)],
            velocity: [around(500.0), around(500.0)],
            phase: place * 7,
        };
        Self { all: (0..positions.len() as u64).map(walker).collect(), positions }
    }

    pub(super) fn walk(&mut self, step: u64) {
        // A server's frames are never quite even.
        let seconds = (0.98 + Dice(step).below(4_001) as f64 / 100_000.0) / HERTZ as f64;
        for (walker, (_, position)) in self.all.iter_mut().zip(&mut self.positions) {
            let Walker { at, velocity, phase } = walker;
            if (step + *phase) % (2 * HERTZ) < HERTZ / 2 {
                // By about 8 degrees.
                let ([x, y], cos, sin) = (*velocity, 195.0 / 197.0, 28.0 / 197.0);
                *velocity = [x * cos - y * sin, x * sin + y * cos];
            }
            *at = [0, 1].map(|axis| at[axis] + velocity[axis] * seconds);
            let [x, y, z] = [at[0], at[1], 90.0 + at[0] * 0.031 + at[1] * 0.017]
                .map(|centimetres| Num::from_steps((centimetres * Num::SCALE as f64) as i64));
            *position = Point { x, y, z };
        }
    }
}

//! The least that the work could cost: no rules, no checks and no events.

use std::hint::black_box;

use tribunal_workloads::{HEALTH, STEPS, Workload};

/// Health in a plain array.
pub struct Array {
    health: Vec<i32>,
    rounds: i32,
}

impl Array {
    pub fn new(count: usize) -> Self {
        Self { health: vec![HEALTH; count], rounds: 0 }
    }

    fn hit(&mut self, unit: usize) {
        let health = &mut self.health[black_box(unit)];
        *health = (*health - 5).max(0);
    }
}

impl Workload for Array {
    fn round(&mut self) -> u64 {
        (0..self.health.len()).for_each(|unit| self.hit(unit));
        self.rounds += 1;
        self.health.len() as u64
    }

    fn check(&mut self) {
        assert!(self.health.iter().all(|health| *health == HEALTH - 5 * self.rounds));
    }
}

/// A timer wheel with one slot for each step of a second.
pub struct Wheel {
    units: Array,
    slots: Vec<Vec<usize>>,
    ticks: bool,
}

impl Wheel {
    pub fn new(count: usize, ticks: bool) -> Self {
        let slot =
            |phase: usize| (phase..count).step_by(STEPS as usize).filter(|_| ticks).collect();
        Self { units: Array::new(count), slots: (0..STEPS as usize).map(slot).collect(), ticks }
    }
}

impl Workload for Wheel {
    fn round(&mut self) -> u64 {
        for slot in &self.slots {
            black_box(slot).iter().for_each(|unit| self.units.hit(*unit));
        }
        self.units.rounds += i32::from(self.ticks);
        STEPS
    }

    fn check(&mut self) {
        self.units.check();
    }
}

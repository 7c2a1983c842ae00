//! A frame's positions in one call.

use tracing::debug_span;

use super::nothing;
use crate::gameplay::schedule::work;
use crate::inspect::log;
use crate::world::dispatch::dispatch;
use crate::{Entity, Point, Request, World};

impl World {
    /// Reports where characters are, in one call for a whole frame. It does, and records, what a
    /// [`Request::Move`] for each would, in order. Gives how many were refused for a stale handle.
    pub fn set_positions(&mut self, positions: &[(Entity, Point)]) -> usize {
        if !self.is_logged() {
            return self.move_each(positions);
        }
        let span = debug_span!("set_positions", count = positions.len());
        log::call(self, span, |it| it.move_each(positions), nothing)
    }

    fn move_each(&mut self, positions: &[(Entity, Point)]) -> usize {
        self.with_recorder(|recorder, world| recorder.before_moves(world, positions));
        let (p, mut refused) = (&mut self.sim.pass(), 0);
        for &(entity, to) in positions {
            if let Some(recorder) = &mut self.recorder {
                recorder.before_move(p.out, entity, to);
            }
            let outcome = work(p, |p| dispatch(p, &Request::Move(entity, to)));
            if let Some(recorder) = &mut self.recorder {
                recorder.after_move(p.named, p.out, outcome);
            }
            refused += usize::from(outcome.is_err());
        }
        refused
    }
}

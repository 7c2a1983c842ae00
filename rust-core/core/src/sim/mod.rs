//! Rules, state and outbox together: what a world and a replica both are at heart.
//!
//! This layer holds each feature's state, and calls no feature.

pub(crate) mod context;
pub(crate) mod lazy;
pub(crate) mod notes;
pub(crate) mod outbox;
pub(crate) mod pass;
pub(crate) mod position;
pub(crate) mod slab;
pub(crate) mod state;
pub(crate) mod timer;
pub(crate) mod validator;

use tribunal_rules::Rules;

use self::outbox::Outbox;
use self::pass::{Pass, Scratch};
use self::state::State;

/// Opaque outside this crate, where it only seals [`Peer`](crate::Peer).
#[derive(Clone, Debug)]
pub struct Sim {
    pub(crate) rules: Rules,
    pub(crate) state: State,
    pub(crate) out: Outbox,
    pub(crate) scratch: Scratch,
}

impl Sim {
    pub(crate) fn new(rules: Rules, seed: u64) -> Self {
        Self { rules, state: State::new(seed), out: Outbox::default(), scratch: Scratch::default() }
    }

    #[inline]
    pub(crate) fn pass(&mut self) -> Pass<'_> {
        Pass::new(&self.rules, &mut self.state, &mut self.out, &mut self.scratch)
    }
}

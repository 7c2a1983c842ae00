//! What formulas leave behind. They only read the state, so a pass sees to it afterwards. A read or
//! an explanation has notes of its own, which it throws away.

use std::cell::{Cell, RefCell};

use tribunal_rules::Num;
use tribunal_rules::formula::Formula;

use crate::sim::state::State;

#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    pub(crate) divided_by_zero: Cell<bool>,
    /// How many numbers `random` has given since the generator last moved on for them.
    draws: Cell<u64>,
    /// The last number that each call gave, by its address, for explanations.
    drawn: RefCell<Vec<(usize, Num)>>,
}

impl Notes {
    /// A number from the lower bound up to the higher, which it stays below.
    #[cold]
    pub(crate) fn draw(&self, state: &State, call: &Formula, [a, b]: [Num; 2]) -> Num {
        let bits = state.peek_random(self.draws.replace(self.draws.get() + 1));
        let offset = (u128::from(bits) * u128::from(a.steps().abs_diff(b.steps()))) >> 64;
        let value = Num::from_steps(a.min(b).steps().saturating_add_unsigned(offset as u64));
        let (address, mut drawn) = (std::ptr::from_ref(call).addr(), self.drawn.borrow_mut());
        match drawn.binary_search_by_key(&address, |(known, _)| *known) {
            Ok(place) => drawn[place].1 = value,
            Err(place) => drawn.insert(place, (address, value)),
        }
        value
    }

    /// What `call` last gave in this request or timer.
    pub(crate) fn drawn_by(&self, call: &Formula) -> Option<Num> {
        let address = std::ptr::from_ref(call).addr();
        self.drawn.borrow().iter().find(|(known, _)| *known == address).map(|(_, value)| *value)
    }

    #[inline(always)]
    pub(crate) fn is_blank(&self) -> bool {
        self.draws.get() | u64::from(self.divided_by_zero.get()) == 0
    }

    /// Forgets the draws, and gives whether there were any.
    #[inline]
    pub(crate) fn take_draws(&mut self) -> bool {
        let has_drawn = *self.draws.get_mut() != 0;
        if has_drawn {
            self.draws.set(0);
            self.drawn.get_mut().clear();
        }
        has_drawn
    }
}

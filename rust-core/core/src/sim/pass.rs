//! One request or timer being worked through: what every feature's functions are handed.

use tribunal_rules::defs::Tables;
use tribunal_rules::formula::{Formula, Span};
use tribunal_rules::{Num, ResourceId, Rules, Time};

use crate::gameplay::ability::SpareActivations;
use crate::gameplay::attribute::DirtyValues;
use crate::gameplay::effect::{Muted, Pending};
use crate::gameplay::history::History;
use crate::gameplay::resource::{Amounts, Pool};
use crate::limits::MAX_ACTIONS;
use crate::protocol::handle::Typed;
use crate::protocol::wire::IntentRun;
use crate::sim::context::{Captures, Context, Reading};
use crate::sim::notes::Notes;
use crate::sim::outbox::Outbox;
use crate::sim::slab::SERIAL_MASK;
use crate::sim::state::State;
use crate::{Entity, EventKind, Impact, Target, Warning};

/// Working space that is kept between passes, so that they do not allocate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    pub(crate) marks: DirtyValues,
    /// The serial of an instance for each time that its `while` has resumed it since the change.
    pub(crate) resumed: Vec<u32>,
    /// Each pool whose maximum has moved since the change, as it was before.
    pub(crate) resized: Vec<Pool>,
    /// Those whose tags changed while others stood in their auras.
    pub(crate) aura_sources: Vec<Entity>,
    /// Those whose abilities' `while` is still to be tested.
    pub(crate) tugged: Vec<Entity>,
    /// The target whose command's actions are running.
    pub(crate) commanded: Option<Target>,
    /// The target of the request that is running, if that has an impact; and the impact.
    pub(crate) struck: Option<Entity>,
    pub(crate) impact: Impact,
    #[expect(clippy::vec_box, reason = "the boxes are what is being reused")]
    pub(crate) spare_captures: Vec<Box<Captures>>,
    /// `None` unless the host wants explanations of the past. Play never reads it.
    pub(crate) history: Option<Box<History>>,
    pub(crate) spare_activations: SpareActivations,
    /// What the `before_` triggers that are running come before, innermost last.
    pub(crate) pending: Vec<Pending>,
    /// `None` unless a recording is being played. Play never reads it.
    pub(crate) intents_run: Option<Vec<IntentRun>>,
    /// Set in a recorder's copy of a world, whose calls were logged when they were first made.
    pub(crate) is_silent: bool,
}

impl Scratch {
    pub(crate) fn copy_of(&mut self, captures: &Captures) -> Box<Captures> {
        let mut copy = self.spare_captures.pop().unwrap_or_default();
        copy.copy_for_actions(captures);
        copy
    }

    #[inline]
    pub(crate) fn recycle(&mut self, captures: Option<Box<Captures>>) {
        if let Some(captures) = captures {
            self.spare_captures.push(captures);
        }
    }
}

/// The half of a pass that only reads. Queries make one of their own.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub(crate) rules: &'a Tables,
    pub(crate) state: &'a State,
    pub(crate) notes: &'a Notes,
}

impl Query<'_> {
    #[inline(always)]
    pub(crate) fn eval(self, formula: &Formula, context: &Context<'_>) -> Num {
        formula.constant().unwrap_or_else(|| formula.eval(&Reading { query: self, context }))
    }

    #[inline(always)]
    pub(crate) fn span(self, span: &Span, context: &Context<'_>) -> Time {
        match span {
            Span::Fixed(time) => *time,
            Span::Seconds(_) => span.eval(&Reading { query: self, context }),
        }
    }

    /// A duration, period or delay, which is never under a millisecond.
    #[inline]
    pub(crate) fn lasting(self, span: &Span, context: &Context<'_>) -> Time {
        self.span(span, context).max(Time::MILLISECOND)
    }

    /// A count, which is whole and not negative.
    #[inline]
    pub(crate) fn count(self, formula: &Formula, context: &Context<'_>) -> u32 {
        (self.eval(formula, context).steps() / Num::SCALE).clamp(0, u32::MAX.into()) as u32
    }

    /// The amounts of a cost that come to more than 0.
    #[inline(always)]
    pub(crate) fn amounts(self, list: &[(ResourceId, Formula)], context: &Context<'_>) -> Amounts {
        let mut all = Amounts::new();
        for (resource, amount) in list {
            let amount = self.eval(amount, context);
            if amount > Num::ZERO {
                all.push((*resource, amount));
            }
        }
        all
    }

    /// Whether an `if` holds; an absent one does.
    #[inline(always)]
    pub(crate) fn holds(self, condition: Option<&Formula>, context: &Context<'_>) -> bool {
        let Some(formula) = condition else { return true };
        self.eval(formula, context) != Num::ZERO
    }
}

pub(crate) struct Pass<'a> {
    pub(crate) rules: &'a Tables,
    /// The same rules, for what is kept by name.
    pub(crate) named: &'a Rules,
    pub(crate) state: &'a mut State,
    pub(crate) out: &'a mut Outbox,
    pub(crate) scratch: &'a mut Scratch,
    /// Set on a replica, which runs no action but a timeline's plain cues.
    pub(crate) predicting: bool,
    /// How many lists of actions are under way.
    pub(crate) depth: u8,
    /// The triggers that cannot fire, because of those that are running.
    pub(crate) muted: Muted,
    /// How many more actions may run.
    pub(crate) budget: u32,
    /// How many actions timers have run.
    pub(crate) timed_actions: u64,
    /// The first bound that was passed.
    overrun: Option<Warning>,
    pub(crate) notes: Notes,
}

impl<'a> Pass<'a> {
    #[inline]
    pub(crate) fn new(
        named: &'a Rules,
        state: &'a mut State,
        out: &'a mut Outbox,
        scratch: &'a mut Scratch,
    ) -> Self {
        Self {
            rules: named.tables(),
            named,
            state,
            out,
            scratch,
            predicting: false,
            depth: 0,
            muted: Muted::NONE,
            budget: MAX_ACTIONS,
            timed_actions: 0,
            overrun: None,
            notes: Notes::default(),
        }
    }

    #[inline]
    pub(crate) fn query(&self) -> Query<'_> {
        Query { rules: self.rules, state: self.state, notes: &self.notes }
    }

    #[inline(always)]
    pub(crate) fn emit(&mut self, entity: Entity, kind: EventKind) {
        self.out.emit(self.state.now, Some(entity), kind);
    }

    /// A serial for something that `entity` holds. A replica's cannot be mistaken for the server's.
    #[inline]
    pub(crate) fn next_serial(&mut self, entity: Entity) -> u32 {
        let serial = self.state.characters.next_serial(entity.index());
        if self.predicting { serial | (SERIAL_MASK + 1) } else { serial }
    }

    /// Notes that something was dropped. A runaway chain warns once, not once for each link.
    pub(crate) fn overran(&mut self, warning: Warning) {
        self.overrun.get_or_insert(warning);
    }

    /// Gives the warnings of one request or timer, and makes ready for the next.
    #[inline(always)]
    pub(crate) fn reset(&mut self) {
        if self.overrun.is_some() || !self.notes.is_blank() {
            std::hint::cold_path();
            self.follow_notes();
        }
        self.budget = MAX_ACTIONS;
        self.state.sweep_timers();
    }

    #[inline(never)]
    fn follow_notes(&mut self) {
        if self.notes.take_draws() {
            self.state.step_generator();
        }
        let divided = self.notes.divided_by_zero.take().then_some(Warning::DividedByZero);
        for warning in self.overrun.take().into_iter().chain(divided) {
            self.out.emit(self.state.now, None, EventKind::Warning(warning));
        }
    }
}

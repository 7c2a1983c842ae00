//! The pass of one request.

use std::hint::cold_path;

use super::dispatch::dispatch;
use crate::gameplay::schedule::catch_up;
use crate::gameplay::{action, effect};
use crate::sim::Sim;
use crate::sim::pass::Pass;
use crate::{Act, Action, Done, EventKind, Outcome, Request, Ticket};

/// Does a request and all that follows from it. One that was queued tells of its outcome.
///
/// An effect that comes or goes is so little work that the way to it would be a fair part of its
/// cost, so each of those has the pass compiled around it.
#[inline(always)]
pub(super) fn run(sim: &mut Sim, request: &Request, ticket: Option<Ticket>) -> Outcome {
    macro_rules! pass {
        (|$p:ident| $job:expr) => {
            pass(
                sim,
                request,
                ticket,
                #[inline(always)]
                |$p| $job,
            )
        };
    }
    match *request {
        Request::Act(ref act @ Act { action: Action::Apply(effect), .. }) => {
            pass!(|p| action::act_applying(p, act, effect))
        }
        Request::RemoveInstance(instance) => pass!(|p| effect::remove_instance(p, instance)),
        _ => pass!(|p| dispatch(p, request)),
    }
}

#[inline(never)]
fn pass(
    sim: &mut Sim,
    request: &Request,
    ticket: Option<Ticket>,
    job: impl FnOnce(&mut Pass<'_>) -> Outcome,
) -> Outcome {
    let p = &mut sim.pass();
    let outcome = job(p);
    // A refusal changes nothing, not even by the numbers that its amounts have drawn.
    if outcome.is_err() && matches!(request, Request::Act(_)) {
        cold_path();
        p.notes.take_draws();
    }
    if let Some(ticket) = ticket {
        cold_path();
        let outcome = Done::for_host(&outcome);
        p.out.emit(p.state.now, None, EventKind::RequestDone { ticket, outcome });
    }
    catch_up(p);
    Done::for_host(&outcome)
}

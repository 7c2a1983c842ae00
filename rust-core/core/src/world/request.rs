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
/// A hit, or an effect that comes or goes, is so little work that the way to it would be a fair part
/// of its cost, so each of those has the pass compiled around it.
#[inline(always)]
pub(super) fn run(sim: &mut Sim, request: &Request, ticket: Option<Ticket>) -> Outcome {
    // The job takes the request apart again, so that nothing of it has to be handed over.
    macro_rules! passes {
        (|$p:ident| $($kind:pat => $job:expr,)*) => {
            match *request {
                $(#[allow(unused_variables)]
                $kind => pass(sim, request, ticket, #[inline(always)] |$p, request| {
                    let $kind = *request else { unreachable!() };
                    $job
                }),)*
                _ => pass(sim, request, ticket, dispatch),
            }
        };
    }
    passes! { |p|
        Request::Act(ref act @ Act { action: Action::Damage(amount, damage_type), .. }) =>
            action::act_dealing(p, act, (amount, damage_type)),
        Request::Act(ref act @ Act { action: Action::Apply(effect), .. }) =>
            action::act_applying(p, act, effect),
        Request::RemoveInstance(instance) => effect::remove_instance(p, instance),
    }
}

#[inline(never)]
fn pass(
    sim: &mut Sim,
    request: &Request,
    ticket: Option<Ticket>,
    job: impl FnOnce(&mut Pass<'_>, &Request) -> Outcome,
) -> Outcome {
    let p = &mut sim.pass();
    let outcome = job(p, request);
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

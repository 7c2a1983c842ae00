//! The four things to do with a request: run it, queue it, test it, or send it as an intent.

use tribunal_core::{Entity, Intent, Reason, Refusal, Request};
use tribunal_ffi_types::*;

use crate::TribunalPeer;
use crate::convert::request::{Question, Reader, Values};
use crate::convert::{self, refusal};
use crate::fault::{Call, Fault};
use crate::peer::{Side, with_peer};
use crate::pointer::{self, OutStruct};

/// The fields of a "yes".
#[derive(Default)]
struct Granted {
    ability: TribunalId,
    handle: TribunalHandle,
    amount: f64,
    number: u64,
}

/// Reads a request, makes it into a `T` in the place given, hands that to `act`, and writes the outcome.
#[inline]
unsafe fn answer<T>(
    peer: *mut TribunalPeer,
    request: *const TribunalRequest,
    outcome: *mut TribunalOutcome,
    understand: impl for<'p> FnOnce(&Reader<'_>, &'p mut Option<T>) -> Call<&'p T>,
    act: impl FnOnce(&mut Side, &T) -> Result<Granted, Refusal>,
) -> TribunalStatus {
    with_peer!(peer, |state| {
        let (mut spare, mut place) = (None, None);
        let request = pointer::borrow(request, "request", &mut spare)?;
        let out = OutStruct::new(outcome, "outcome")?;
        let (count, length) = (request.value_count as usize, request.byte_count as usize);
        let copied: Values;
        let (values, bytes) = if count == 0 && length == 0 {
            (&[][..], &[][..])
        } else {
            let values = pointer::read_array(request.values, count, "request.values")?;
            copied = values.collect::<Call<_>>()?;
            (&copied[..], pointer::bytes(request.bytes, length, "request.bytes")?)
        };
        let reader = Reader::new(state.side.rules(), request, values, bytes)?;
        let answer = match understand(&reader, &mut place) {
            Ok(understood) => act(&mut state.side, understood).inspect_err(note_stale_handle),
            Err(fault) => Err(fault.into_refusal()?),
        };
        Ok(out.put_with(
            #[inline(always)]
            move |flat| match answer {
                Ok(Granted { ability, handle, amount, number }) => {
                    (flat.ability, flat.handle) = (ability, handle);
                    (flat.amount, flat.number) = (amount, number);
                }
                Err(refused) => flat.refusal = refusal::to_host(refused),
            },
        ))
    })
}

fn note_stale_handle(refusal: &Refusal) {
    if refusal.reason == Reason::StaleHandle {
        Fault::StaleInRequest.report();
    }
}

/// Runs a request at once. A replica refuses every one as `not_authority`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tribunal_execute(
    peer: *mut TribunalPeer,
    request: *const TribunalRequest,
    outcome: *mut TribunalOutcome,
) -> TribunalStatus {
    // SAFETY: the header's contract.
    unsafe {
        answer(
            peer,
            request,
            outcome,
            #[inline(always)]
            |reader, place| reader.request(place),
            #[inline(always)]
            |side, request| {
                let done = side.execute(request)?;
                let (handle, amount) = (convert::bits(done.handle), done.amount.to_f64());
                Ok(Granted { handle, amount, ..Default::default() })
            },
        )
    }
}

/// Queues a request for the next advance, and gives its ticket. Unless it is refused here, its
/// outcome comes as `TRIBUNAL_EVENT_REQUEST_DONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tribunal_enqueue(
    peer: *mut TribunalPeer,
    request: *const TribunalRequest,
    outcome: *mut TribunalOutcome,
) -> TribunalStatus {
    let enqueue = |side: &mut Side, request: &Request| {
        Ok(Granted { number: side.peer().enqueue(request.clone())?, ..Default::default() })
    };
    // SAFETY: the header's contract.
    unsafe { answer(peer, request, outcome, |reader, place| reader.request(place), enqueue) }
}

/// Tests a `TRIBUNAL_REQUEST_ACTIVATE`, `TRIBUNAL_REQUEST_SPEND` or `TRIBUNAL_REQUEST_INTERACT`, and
/// changes nothing. It works on a replica too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tribunal_check(
    peer: *mut TribunalPeer,
    request: *const TribunalRequest,
    outcome: *mut TribunalOutcome,
) -> TribunalStatus {
    let check = |side: &mut Side, question: &Question| {
        let peer = side.peer();
        let ability = match question {
            Question::Activate(activate) => convert::from_id(peer.can_activate(activate)?),
            Question::Spend(entity, cost) => peer.can_afford(*entity, cost).map(|()| 0)?,
            Question::Interact(entity, press) => {
                peer.interactions().diagnose(*entity, press).refusal.map_or(Ok(0), Err)?
            }
        };
        Ok(Granted { ability, ..Default::default() })
    };
    // SAFETY: the header's contract.
    unsafe {
        answer(peer, request, outcome, |reader, place| Ok(place.insert(reader.question()?)), check)
    }
}

/// Makes an intent of the local player, who is `entity`: an activation (with no `values`), a
/// release or cancel (by `id` or `input`), a respawn, a claim, or an interaction's press, release or
/// cancel.
/// A world runs it at once. A replica checks it, predicts it if it is about an ability, and
/// queues it for `tribunal_replica_poll_intent`.
///
/// A refusal here raises no event. Otherwise the outcome has the intent's number, and an activation
/// later gets `TRIBUNAL_EVENT_ACTIVATED` or `TRIBUNAL_EVENT_INTENT_REFUSED` with that number; one
/// that was predicted and then refused gets the first, a rollback, and the second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tribunal_intend(
    peer: *mut TribunalPeer,
    request: *const TribunalRequest,
    outcome: *mut TribunalOutcome,
) -> TribunalStatus {
    let intend = |side: &mut Side, (entity, intent): &(Entity, Intent)| {
        Ok(Granted { number: side.peer().intend(*entity, intent)?.into(), ..Default::default() })
    };
    // SAFETY: the header's contract.
    unsafe {
        answer(peer, request, outcome, |reader, place| Ok(place.insert(reader.intent()?)), intend)
    }
}

//! A frame's positions in one call.

use tribunal_core::{Entity, Life, Peer};
use tribunal_ffi_types::*;

use crate::fault::{Call, Fault};
use crate::peer::{Side, with_peer};
use crate::pointer::{self, Out};
use crate::{TribunalPeer, convert};

/// Reports where characters are, in one call for a whole frame. A world does what a
/// `TRIBUNAL_REQUEST_MOVE` for each would, in order, and a replica what
/// `tribunal_replica_set_position` would. One whose handle is stale or whose position is not a
/// usable number is passed over, and `skipped` gives how many were. `tribunal_last_error` then
/// names the first of them, and why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tribunal_set_positions(
    peer: *mut TribunalPeer,
    positions: *const TribunalPosition,
    count: usize,
    skipped: *mut usize,
) -> TribunalStatus {
    with_peer!(peer, |state| {
        let (out, usable) = (Out::new(skipped, "skipped")?, &mut state.positions);
        usable.clear();
        for position in pointer::read_array(positions, count, "positions")? {
            let TribunalPosition { entity, point, reserved, .. } = position?;
            convert::only_flags(reserved, 0, "positions.reserved")?;
            usable.extend(Entity::from_bits(entity).zip(convert::point(point, "").ok()));
        }
        let stale = match &mut state.side {
            Side::World(world) => world.set_positions(usable),
            Side::Replica(replica) => {
                usable.iter().filter(|(it, at)| replica.set_position(*it, *at).is_err()).count()
            }
        };
        let passed_over = count - usable.len() + stale;
        if passed_over > 0 {
            note_first_skipped(state.side.peer(), positions, count)?;
        }
        Ok(out.put(passed_over))
    })
}

#[cold]
unsafe fn note_first_skipped(
    peer: &dyn Peer,
    all: *const TribunalPosition,
    count: usize,
) -> Call<()> {
    // SAFETY: the header's contract.
    for (place, position) in unsafe { pointer::read_array(all, count, "positions") }?.enumerate() {
        let TribunalPosition { entity, point, .. } = position?;
        let found = Entity::from_bits(entity).and_then(|it| peer.entity(it).ok());
        let is_gone = found.is_none_or(|it| it.life() == Life::Removed);
        let stale = is_gone.then_some(Fault::StaleHandle("positions.entity"));
        if let Some(fault) = stale.or(convert::point(point, "positions.point").err()) {
            fault.report_with(format!(", at index {place}"));
            break;
        }
    }
    Ok(())
}

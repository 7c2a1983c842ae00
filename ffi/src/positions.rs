//! A frame's positions in one call.

use tribunal_core::Entity;
use tribunal_ffi_types::*;

use crate::peer::{Side, with_peer};
use crate::pointer::{self, Out};
use crate::{TribunalPeer, convert};

/// Reports where characters are, in one call for a whole frame. A world does what a
/// `TRIBUNAL_REQUEST_MOVE` for each would, in order, and a replica what
/// `tribunal_replica_set_position` would. One whose handle is stale or whose position is not a
/// usable number is passed over, and `skipped` gives how many were.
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
        Ok(out.put(count - usable.len() + stale))
    })
}

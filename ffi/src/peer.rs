//! A world or a replica behind its lock, and its clock.

use parking_lot::Mutex;
use tribunal_core::{Entity, Outcome, Peer, Point, Replica, Request, Rules, Time, World};
use tribunal_ffi_types::*;

use crate::TribunalRules;
use crate::convert;
use crate::events::Inbox;
use crate::fault::{self, Call, Fault, guard};
use crate::network::Outbox;
use crate::pointer::{self, Out, OutStruct};

/// A world (the authority) or a replica (a client's copy). Reads and events are the same on both.
pub struct TribunalPeer(Mutex<State>);

pub(crate) struct State {
    pub side: Side,
    pub inbox: Inbox,
    pub outbox: Outbox,
    /// Of the last import or reload.
    pub mismatches: tribunal_core::Mismatches,
    /// Taken from the world, and too long for the host's buffer.
    pub unsent_recording: Vec<u8>,
    /// The last that were reported, kept for their memory.
    pub positions: Vec<(Entity, Point)>,
    /// Whether the last advance stopped early, so that the next belongs to the same frame.
    mid_frame: bool,
    /// The message of the panic after which nothing above can be trusted.
    poison: Option<String>,
}

pub(crate) enum Side {
    World(Box<World>),
    Replica(Box<Replica>),
}

impl Side {
    #[inline]
    pub(crate) fn peer(&mut self) -> &mut dyn Peer {
        match self {
            Self::World(world) => &mut **world,
            Self::Replica(replica) => &mut **replica,
        }
    }

    /// As through [`Self::peer`], with no call through a table; likewise [`Self::execute`].
    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        match self {
            Self::World(world) => world.rules(),
            Self::Replica(replica) => replica.rules(),
        }
    }

    #[inline(always)]
    pub(crate) fn execute(&mut self, request: &Request) -> Outcome {
        match self {
            Self::World(world) => world.execute(request),
            Self::Replica(replica) => replica.execute(request),
        }
    }

    pub(crate) fn world(&mut self) -> Call<&mut World> {
        match self {
            Self::World(world) => Ok(world),
            Self::Replica(_) => Err(Fault::WrongPeer("a world, not a replica")),
        }
    }

    pub(crate) fn replica(&mut self) -> Call<&mut Replica> {
        match self {
            Self::World(_) => Err(Fault::WrongPeer("a replica, not a world")),
            Self::Replica(replica) => Ok(replica),
        }
    }
}

impl TribunalPeer {
    /// Runs the body of an export under the peer's lock. A panic in it poisons the peer.
    #[inline]
    pub(crate) unsafe fn with(
        peer: *mut Self,
        body: impl FnOnce(&mut State) -> Call,
    ) -> TribunalStatus {
        // SAFETY: the header's contract.
        let state = &mut *match unsafe { pointer::object(peer, "peer") } {
            Ok(peer) => peer.0.lock(),
            Err(null) => return null.report(),
        };
        if let Some(message) = &state.poison {
            return Fault::Poisoned.report_with(message.clone());
        }
        fault::catch(|| body(state).unwrap_or_else(Fault::report)).unwrap_or_else(|message| {
            state.poison = Some(message.clone());
            Fault::Panic.report_with(message)
        })
    }

    /// As [`Self::with`], for a body that looks at nothing that a panic may have left half done.
    pub(crate) unsafe fn even_if_poisoned(
        peer: *mut Self,
        body: impl FnOnce(&mut State) -> Call,
    ) -> TribunalStatus {
        // SAFETY: the header's contract.
        guard(|| body(&mut unsafe { pointer::object(peer, "peer") }?.0.lock()))
    }
}

/// The body of an export that takes a peer: [`TribunalPeer::with`], in which the export's other
/// pointers may be followed too.
macro_rules! with_peer {
    ($peer:ident, $body:expr) => {
        // SAFETY: the header's contract, which covers every pointer that an export is given.
        unsafe { $crate::TribunalPeer::with($peer, $body) }
    };
}

pub(crate) use with_peer;

/// Makes a world or a replica, whose clock reads 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tribunal_peer_new(
    rules: *const TribunalRules,
    options: *const TribunalPeerOptions,
    peer: *mut *mut TribunalPeer,
) -> TribunalStatus {
    // SAFETY: the header's contract.
    guard(|| unsafe {
        let rules = pointer::object(rules, "rules")?.0.clone();
        let options = pointer::read(options, "options")?;
        let out = Out::new(peer, "peer")?;
        convert::only_flags(options.flags, TRIBUNAL_WITH_LISTENERS, "options.flags")?;
        convert::only_flags(options.reserved, 0, "options.reserved")?;
        let mut side = match options.kind {
            TRIBUNAL_PEER_WORLD => Side::World(Box::new(World::new(rules, options.seed))),
            TRIBUNAL_PEER_REPLICA => Side::Replica(Box::new(Replica::new(rules))),
            unknown => return Err(Fault::Unsupported("options.kind", unknown)),
        };
        let mut inbox = Inbox::default();
        if options.flags & TRIBUNAL_WITH_LISTENERS != 0 {
            inbox.enable_listeners(side.peer())?;
        }
        let state = State {
            side,
            inbox,
            outbox: Outbox::default(),
            mismatches: Default::default(),
            unsent_recording: Vec::new(),
            positions: Vec::new(),
            mid_frame: false,
            poison: None,
        };
        Ok(out.put_new(TribunalPeer(Mutex::new(state))))
    })
}

/// Frees a peer, poisoned or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tribunal_peer_free(peer: *mut TribunalPeer) {
    // SAFETY: the header's contract.
    unsafe { pointer::free(peer) }
}

/// Moves the clock to the absolute `time_us`; it never goes back. A world fires what is due, then
/// runs its queued requests and intents once. A replica is given the client's own clock, before any
/// view of that frame is applied. `TRIBUNAL_UNFINISHED` means that a world stopped at a respawn, or
/// at its limit of timers for one call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tribunal_advance(
    peer: *mut TribunalPeer,
    time_us: u64,
    flags: TribunalAdvanceFlags,
) -> TribunalStatus {
    with_peer!(peer, |state| {
        convert::only_flags(flags, TRIBUNAL_STOP_AT_RESPAWN, "flags")?;
        if !state.mid_frame {
            state.inbox.begin_frame(state.side.peer());
        }
        let time = Time::from_micros(time_us);
        let finished = match &mut state.side {
            Side::World(world) if flags == TRIBUNAL_STOP_AT_RESPAWN => {
                world.advance_until_respawn(time)
            }
            Side::World(world) => {
                world.advance_to(time) >= time.min(tribunal_core::limits::LAST_MOMENT)
            }
            Side::Replica(replica) => {
                replica.advance_to(time);
                true
            }
        };
        state.mid_frame = !finished;
        Ok(if finished { TRIBUNAL_OK } else { TRIBUNAL_UNFINISHED })
    })
}

/// Reads the clock, and what a replica controls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tribunal_read_peer(
    peer: *mut TribunalPeer,
    info: *mut TribunalPeerInfo,
) -> TribunalStatus {
    with_peer!(peer, |state| {
        let out = OutStruct::new(info, "info")?;
        let (kind, controlled) = match &state.side {
            Side::World(_) => (TRIBUNAL_PEER_WORLD, None),
            Side::Replica(replica) => (TRIBUNAL_PEER_REPLICA, replica.controlled()),
        };
        let (now_us, controlled) = (state.side.peer().now().micros(), convert::bits(controlled));
        Ok(out.put(TribunalPeerInfo { kind, now_us, controlled, ..Default::default() }))
    })
}

#[cfg(test)]
mod tests {
    use std::ptr;

    use super::*;
    use crate::tribunal_last_error;

    fn last_error() -> String {
        let (mut text, mut length) = ([0_u8; 256], 0);
        // SAFETY: the buffer is ours.
        unsafe { tribunal_last_error(text.as_mut_ptr().cast(), text.len(), &mut length) };
        String::from_utf8_lossy(&text[..length]).into_owned()
    }

    #[test]
    fn a_panic_poisons_its_peer_and_no_other() {
        let rules = Rules::parse("resources.Health = { max = 1, vital = true }").unwrap();
        let (rules, options) = (TribunalRules(rules), TribunalPeerOptions::sized());
        let [mut broken, mut other] = [ptr::null_mut(); 2];
        let mut info = TribunalPeerInfo { now_us: 77, ..SizedStruct::sized() };
        // SAFETY: every pointer is to something of this test's.
        unsafe {
            tribunal_peer_new(&rules, &options, &mut broken);
            tribunal_peer_new(&rules, &options, &mut other);

            assert_eq!(TribunalPeer::with(broken, |_| panic!("slot {}", 7)), TRIBUNAL_ERROR_PANIC);
            assert_eq!(last_error(), "a bug in Tribunal stopped the call: slot 7");
            assert_eq!(tribunal_read_peer(broken, &mut info), TRIBUNAL_ERROR_POISONED);
            assert!(last_error().ends_with("an earlier call: slot 7"));
            assert_eq!(info.now_us, 77, "a panic must never look like a value");

            assert_eq!(tribunal_read_peer(other, &mut info), TRIBUNAL_OK);
            tribunal_peer_free(broken);
            tribunal_peer_free(other);
        }
    }

    #[test]
    fn a_panic_with_no_peer_is_a_status() {
        assert_eq!(guard(|| panic!("in the loader")), TRIBUNAL_ERROR_PANIC);
        assert!(last_error().ends_with("in the loader"));
    }
}

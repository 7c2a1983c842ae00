//! Polling events, describing them, and listeners.

use std::ffi::c_char;

use tribunal_core::{
    Event, Handle, Listen, Listener, Listeners, Peer, Recap, Replay, Rules, describe_event,
};
use tribunal_ffi_types::*;

use crate::TribunalPeer;
use crate::convert::{self, event};
use crate::fault::{Call, Fault};
use crate::peer::with_peer;
use crate::pointer::{self, Buffer, Out, OutArray, OutStruct};

/// The way from a peer's events to the host.
#[derive(Default)]
pub(crate) struct Inbox {
    /// With the listener that stands for the host itself, which hears everything first.
    listeners: Option<(Listeners, Listener)>,
    last_polled: Option<Event>,
}

impl Inbox {
    pub(crate) fn enable_listeners(&mut self, peer: &mut dyn Peer) -> Call<()> {
        let mut listeners = Listeners::new();
        let host = add(&mut listeners, peer, Listen::default())?;
        self.listeners = Some((listeners, host));
        Ok(())
    }

    pub(crate) fn follow_rules(&mut self, old: &Rules, new: &Rules) {
        if old.sources() != new.sources() {
            self.last_polled = None;
            self.listeners.iter_mut().for_each(|(listeners, _)| listeners.follow_rules(old, new));
        }
    }

    pub(crate) fn begin_frame(&mut self, peer: &mut dyn Peer) {
        if let Some((listeners, _)) = &mut self.listeners {
            listeners.begin_frame(peer);
        }
    }

    fn poll(&mut self, peer: &mut dyn Peer, out: OutStruct<TribunalEvent>) -> TribunalStatus {
        let Some((listeners, host)) = &mut self.listeners else {
            return self.poll_into(peer, 1, |polled| polled.first().map(|it| deliver(it, 0, out)));
        };
        let Some((hearer, polled)) = &listeners.poll(peer) else { return TRIBUNAL_NONE };
        self.last_polled = Some(*polled);
        deliver(polled, if hearer == host { 0 } else { hearer.to_bits() }, out)
    }

    #[inline]
    fn poll_into<T>(
        &mut self,
        peer: &mut dyn Peer,
        most: usize,
        write: impl FnOnce(&[Event]) -> T,
    ) -> TribunalStatus {
        let mut status = TRIBUNAL_NONE;
        peer.poll_in_place(most, |polled| {
            write(polled);
            if let Some(last) = polled.last() {
                (self.last_polled, status) = (Some(*last), TRIBUNAL_OK);
            }
        });
        status
    }

    fn listeners(&mut self) -> Call<&mut (Listeners, Listener)> {
        self.listeners.as_mut().ok_or(Fault::WrongPeer("a peer made with TRIBUNAL_WITH_LISTENERS"))
    }
}

#[inline(always)]
fn deliver(polled: &Event, listener: u64, out: OutStruct<TribunalEvent>) -> TribunalStatus {
    out.put_with(
        #[inline(always)]
        move |flat| {
            event::fill(flat, polled);
            flat.listener = listener;
        },
    )
}

/// Takes the oldest event, or gives `TRIBUNAL_NONE`. Poll until then in every frame.
///
/// With `TRIBUNAL_WITH_LISTENERS`, each event comes with `listener` 0, and then once more for each
/// listener that hears it. Polling then works in passes: `TRIBUNAL_NONE` ends a pass, and whatever
/// was raised or replayed during it waits for the next. So no loop of handlers can hang a frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tribunal_poll_event(
    peer: *mut TribunalPeer,
    event: *mut TribunalEvent,
) -> TribunalStatus {
    with_peer!(peer, |state| {
        let out = OutStruct::new(event, "event")?;
        Ok(state.inbox.poll(state.side.peer(), out))
    })
}

/// Takes up to `capacity` events in one call, or gives `TRIBUNAL_NONE`. A `count` below `capacity`
/// means that there are no more. Not for a peer with listeners, whose handlers decide what comes
/// next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tribunal_poll_events(
    peer: *mut TribunalPeer,
    items: *mut TribunalEvent,
    capacity: usize,
    count: *mut usize,
) -> TribunalStatus {
    with_peer!(peer, |state| {
        let out = OutArray::new(items, capacity, count)?;
        if state.inbox.listeners.is_some() {
            return Err(Fault::WrongPeer("a peer made without TRIBUNAL_WITH_LISTENERS"));
        }
        let write = |polled: &[Event]| out.fill_from(polled, |event, item| deliver(event, 0, item));
        Ok(state.inbox.poll_into(state.side.peer(), capacity, write))
    })
}

/// Lists the present state of `entity`, or with 0 of everything, as events that are not raised. They
/// are for a listener that has come late, and for all before and after a restore.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tribunal_recap(
    peer: *mut TribunalPeer,
    way: TribunalRecap,
    entity: TribunalHandle,
    items: *mut TribunalEvent,
    capacity: usize,
    count: *mut usize,
) -> TribunalStatus {
    with_peer!(peer, |state| {
        let out = OutArray::new(items, capacity, count)?;
        let way = match way {
            TRIBUNAL_RECAP_START => Recap::Start,
            TRIBUNAL_RECAP_END => Recap::End,
            unknown => return Err(Fault::Unsupported("way", unknown)),
        };
        let events = state.side.peer().recap(way, convert::optional_handle(entity, "entity")?);
        Ok(out.fill(events.iter().map(|told| {
            let mut flat = TribunalEvent::default();
            event::fill(&mut flat, told);
            flat
        })))
    })
}

/// Puts the event that was last polled into one line for a log, or gives `TRIBUNAL_NONE`. Handles
/// are called what `names` says; the others, such as `#3.1`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tribunal_describe_event(
    peer: *mut TribunalPeer,
    names: *const TribunalName,
    name_count: usize,
    text: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> TribunalStatus {
    with_peer!(peer, |state| {
        let out = Buffer::text(text, capacity, length)?;
        let known = pointer::names(names, name_count)?;
        let name = |handle: Handle| {
            let found = known.get(&handle.to_bits());
            found.map_or_else(|| handle.to_string(), |name| (*name).to_owned())
        };
        Ok(state.inbox.last_polled.map_or(TRIBUNAL_NONE, |event| {
            out.fill(describe_event(state.side.peer().rules(), &event, &name).as_bytes())
        }))
    })
}

/// Adds a listener, and gives its number, which is never 0 and never reused. What it hears comes
/// from `tribunal_poll_event`, starting with its replay. It may be called while handling an event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tribunal_listen(
    peer: *mut TribunalPeer,
    options: *const TribunalListenOptions,
    listener: *mut u64,
) -> TribunalStatus {
    with_peer!(peer, |state| {
        let wish = wish(&pointer::read(options, "options")?)?;
        let out = Out::new(listener, "listener")?;
        let (listeners, _) = state.inbox.listeners()?;
        Ok(out.put(add(listeners, state.side.peer(), wish)?.to_bits()))
    })
}

fn add(listeners: &mut Listeners, peer: &mut dyn Peer, wish: Listen) -> Call<Listener> {
    listeners.listen(peer, wish).map_err(|_| Fault::Limit("listeners, or unpolled replays"))
}

fn wish(options: &TribunalListenOptions) -> Call<Listen> {
    convert::only_flags(options.flags, TRIBUNAL_LISTEN_ONCE, "options.flags")?;
    let mut wish = Listen::default();
    if options.kind != 0 {
        let kind = event::type_of(options.kind);
        wish.kind = Some(kind.ok_or(Fault::Unsupported("options.kind", options.kind))?);
    }
    wish.entity = convert::optional_handle(options.entity, "options.entity")?;
    wish.once = options.flags & TRIBUNAL_LISTEN_ONCE != 0;
    wish.replay = match options.replay {
        TRIBUNAL_REPLAY_NONE => Replay::None,
        TRIBUNAL_REPLAY_THIS_FRAME => Replay::ThisFrame,
        TRIBUNAL_REPLAY_LATEST => Replay::Latest,
        unknown => return Err(Fault::Unsupported("options.replay", unknown)),
    };
    Ok(wish)
}

/// Removes a listener, which hears nothing more, not even the event being handled. Gives
/// `TRIBUNAL_NONE` if it is already gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tribunal_unlisten(
    peer: *mut TribunalPeer,
    listener: u64,
) -> TribunalStatus {
    with_peer!(peer, |state| {
        let (listeners, host) = state.inbox.listeners()?;
        let listener = Listener::from_bits(listener).filter(|listener| listener != host);
        let removed = listener.is_some_and(|listener| listeners.unlisten(listener));
        Ok(if removed { TRIBUNAL_OK } else { TRIBUNAL_NONE })
    })
}

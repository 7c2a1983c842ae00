//! The runner's `Host` and `Server`, on the library.

use tribunal_core::{Entity, Handle, Pickup, Request, Ticket, Time};
use tribunal_ffi_types::*;
use tribunal_scenario::{
    Answer, Happening, Host, HostError, HostResult, Namer, PickupReading, Reading, Refused, Setup,
};

use crate::library::Library;
use crate::request::Flat;
use crate::world::World;
use crate::{event, reading};

pub struct AbiHost<'a> {
    library: &'a Library,
    world: Option<World<'a>>,
}

impl<'a> AbiHost<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self { library, world: None }
    }

    fn opened(&self) -> HostResult<&World<'a>> {
        self.world.as_ref().ok_or_else(|| HostError("no world has been opened".to_owned()))
    }
}

impl Host for AbiHost<'_> {
    fn open(&mut self, setup: Setup<'_>) -> HostResult<()> {
        self.world = None;
        self.world = Some(World::open(self.library, setup)?);
        Ok(())
    }

    fn execute(&mut self, request: &Request) -> HostResult<Answer> {
        let answer = self.opened()?.ask(self.library.tribunal_execute, &Flat::of(request)?)?;
        Ok(answer.map(|outcome| Handle::from_bits(outcome.handle)))
    }

    fn enqueue(&mut self, request: &Request) -> HostResult<Result<Ticket, Refused>> {
        let answer = self.opened()?.ask(self.library.tribunal_enqueue, &Flat::of(request)?)?;
        Ok(answer.map(|outcome| outcome.number))
    }

    fn advance(&mut self, time: Time) -> HostResult<bool> {
        let (advance, peer) = (self.library.tribunal_advance, self.opened()?.peer);
        // SAFETY: the peer is ours.
        self.library.check(unsafe { advance(peer, time.micros(), TRIBUNAL_STOP_AT_RESPAWN) })
    }

    fn poll_event(&mut self, name: Namer<'_>) -> HostResult<Option<Happening>> {
        event::poll(self.opened()?, name)
    }

    fn read(&mut self, entity: Entity) -> HostResult<Option<Reading>> {
        reading::entity(self.opened()?, entity)
    }

    fn read_pickup(&mut self, pickup: Pickup) -> HostResult<Option<PickupReading>> {
        reading::pickup(self.opened()?, pickup)
    }
}

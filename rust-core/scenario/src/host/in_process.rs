//! The host that `tribunal run` uses.

use tribunal_core::{
    Connection, Entity, Focus, Intent, IntentNumber, NetError, Peer, Pickup, Point, Request,
    Target, Ticket, Time, World,
};

use super::event::answer;
use super::{
    Answer, Happening, Host, HostError, HostResult, LineReading, Namer, Packet, PickupReading,
    Reading, Refused, Server, Setup, Storage, TargetReading,
};

/// A [`World`] in this process.
#[derive(Default)]
pub struct InProcess {
    world: Option<World>,
    objection: Option<Box<Objection>>,
}

type Objection = dyn Fn() -> Option<String> + Send + Sync;

impl InProcess {
    /// One that stops its scenario as soon as `objection` gives a reason to.
    pub fn until(objection: impl Fn() -> Option<String> + Send + Sync + 'static) -> Self {
        Self { objection: Some(Box::new(objection)), ..Self::default() }
    }

    fn opened(&mut self) -> HostResult<&mut World> {
        if let Some(why) = self.objection.as_ref().and_then(|objection| objection()) {
            return Err(HostError(why));
        }
        self.world.as_mut().ok_or_else(|| HostError("no world has been opened".to_owned()))
    }
}

impl Host for InProcess {
    fn open(&mut self, setup: Setup<'_>) -> HostResult<()> {
        self.world = Some(World::new(setup.rules.clone(), setup.seed));
        Ok(())
    }

    fn execute(&mut self, request: &Request) -> HostResult<Answer> {
        let world = self.opened()?;
        Ok(answer(world.execute(request), world.rules()))
    }

    fn enqueue(&mut self, request: &Request) -> HostResult<Result<Ticket, Refused>> {
        let world = self.opened()?;
        Ok(world.enqueue(request.clone()).map_err(|refusal| Refused::of(refusal, world.rules())))
    }

    fn advance(&mut self, time: Time) -> HostResult<bool> {
        Ok(self.opened()?.advance_until_respawn(time))
    }

    fn poll_event(&mut self, name: Namer<'_>) -> HostResult<Option<Happening>> {
        let world = self.opened()?;
        Ok(world.poll_event().map(|event| Happening::of(&event, world.rules(), name)))
    }

    fn read(&mut self, entity: Entity) -> HostResult<Option<Reading>> {
        let world = self.opened()?;
        Ok(world.entity(entity).ok().map(|entity| Reading::of(entity, world.rules())))
    }

    fn read_pickup(&mut self, pickup: Pickup) -> HostResult<Option<PickupReading>> {
        Ok(self.opened()?.pickup(pickup).ok().map(PickupReading::from))
    }

    fn read_target(&mut self, target: Target) -> HostResult<Option<TargetReading>> {
        Ok(TargetReading::of(self.opened()?, target))
    }

    fn read_prompt(&mut self, entity: Entity, focus: Focus) -> HostResult<Vec<LineReading>> {
        Ok(LineReading::all(self.opened()?, entity, focus))
    }

    fn server(&mut self) -> Option<&mut dyn Server> {
        Some(self.world.as_mut()?)
    }

    fn storage(&mut self) -> HostResult<&mut dyn Storage> {
        Ok(self.opened()?)
    }

    fn world(&mut self) -> Option<&mut World> {
        self.world.as_mut()
    }
}

impl Server for World {
    fn enable_pages(&mut self) -> HostResult<()> {
        World::enable_pages(self);
        Ok(())
    }

    fn connect(&mut self, hello: &[u8]) -> HostResult<Connection> {
        Ok(World::connect(self, hello)?)
    }

    fn control(&mut self, connection: Connection, entity: Option<Entity>) -> HostResult<()> {
        Ok(World::control(self, connection, entity)?)
    }

    fn disconnect(&mut self, connection: Connection) -> HostResult<()> {
        Ok(World::disconnect(self, connection)?)
    }

    fn receive_intent(&mut self, connection: Connection, bytes: &[u8]) -> HostResult<()> {
        Ok(World::receive_intent(self, connection, bytes)?)
    }

    fn claim_path(&mut self, connection: Connection) -> HostResult<Vec<Point>> {
        Ok(World::claim_path(self, connection).unwrap_or_default())
    }

    fn obstruct_claim(&mut self, connection: Connection) -> HostResult<()> {
        World::obstruct_claim(self, connection);
        Ok(())
    }

    fn poll_update(&mut self) -> HostResult<Option<Packet>> {
        Ok(World::poll_update(self).map(|update| Packet {
            subject: update.subject,
            channel: update.channel,
            page: update.page,
            bytes: update.bytes.to_vec(),
        }))
    }

    fn intend(
        &mut self,
        entity: Entity,
        intent: &Intent,
    ) -> HostResult<Result<IntentNumber, Refused>> {
        Ok(Peer::intend(self, entity, intent).map_err(|refusal| Refused::of(refusal, self.rules())))
    }
}

impl From<NetError> for HostError {
    fn from(error: NetError) -> Self {
        Self(error.to_string())
    }
}

//! What a server's world and a client's replica have in common.

use tribunal_rules::{AbilityId, Num, ResourceId, Rules, Time};

use crate::gameplay::ability;
use crate::protocol::fields::known;
use crate::protocol::handle::Typed;
use crate::sim::context::not_negative;
use crate::sim::notes::Notes;
use crate::sim::pass::Query;
use crate::sim::state::{Character, State, ViewPart};
use crate::{
    Activate, Activation, Ending, Entity, EntityRef, Event, HostId, Intent, IntentNumber,
    Interactions, Life, Outcome, Pickup, PickupInfo, PolledEvents, Reason, Recap, Refusal, Request,
    Ticket,
};

pub(crate) mod sealed {
    use crate::sim::Sim;

    pub trait Sealed {
        fn sim(&self) -> &Sim;
        fn sim_mut(&mut self) -> &mut Sim;
    }
}

/// What a cut view left out would be taken for absent, so only the server can say why not.
fn unless_untold(state: &State, entity: Entity, refusal: Refusal) -> Refusal {
    let is_sure = match refusal.reason {
        Reason::NotGranted => |it: &Character| it.has_all(ViewPart::Abilities),
        Reason::Dead | Reason::NoAvatar | Reason::UnknownId => |_: &Character| true,
        _ => |it: &Character| it.has_all(ViewPart::Attributes),
    };
    if state.find(entity).is_none_or(is_sure) { refusal } else { Reason::NotAuthority.into() }
}

impl dyn Peer + '_ {
    /// Polls up to `most` events, and shows them where they lie.
    #[doc(hidden)]
    #[inline]
    pub fn poll_in_place(&mut self, most: usize, take: impl FnOnce(&[Event])) {
        let sim = self.sim_mut();
        sim.out.poll_some(sim.state.now, most, take);
    }
}

/// A [`World`](crate::World) or a [`Replica`](crate::Replica). Code written against this, such as
/// a HUD, is the same on a listen server and on a client.
pub trait Peer: sealed::Sealed {
    /// Whether this is the server.
    fn is_authority(&self) -> bool;

    /// Does a request at once. A replica refuses it as `not_authority`.
    fn execute(&mut self, request: &Request) -> Outcome;

    /// Queues a request for the next move of the clock. Its outcome comes as a
    /// [`RequestDone`](crate::EventKind::RequestDone) event.
    fn enqueue(&mut self, request: Request) -> Result<Ticket, Refusal>;

    /// A local player's intent. A world runs it at once. A replica checks it, predicts it and
    /// queues it for the server.
    ///
    /// An error is a refusal on the spot, with no event. Otherwise an activation gets `Activated`
    /// or `IntentRefused` with this number; if it was predicted, `Confirmed` or `RolledBack`
    /// follows.
    fn intend(&mut self, entity: Entity, intent: &Intent) -> Result<IntentNumber, Refusal>;

    /// Moves the clock to an absolute time, never back, and gives the time reached.
    ///
    /// A world fires what falls due, each thing at its own time, and then runs the queued requests
    /// and intents. It stops short only after
    /// [`MAX_TIMERS_PER_ADVANCE`](crate::limits::MAX_TIMERS_PER_ADVANCE) or
    /// [`MAX_ACTIONS_PER_ADVANCE`](crate::limits::MAX_ACTIONS_PER_ADVANCE). A later time than
    /// [`LAST_MOMENT`](crate::limits::LAST_MOMENT) counts as that. A replica takes the client's own
    /// clock.
    fn advance_to(&mut self, time: Time) -> Time;

    /// The oldest event that has not been polled.
    #[inline]
    fn poll_event(&mut self) -> Option<Event> {
        let sim = self.sim_mut();
        sim.out.poll(sim.state.now)
    }

    /// All the events that have not been polled, oldest first, which is quicker. A host whose
    /// handlers make requests takes them one at a time instead.
    #[inline]
    fn poll_events(&mut self) -> PolledEvents<'_> {
        let sim = self.sim_mut();
        sim.out.poll_all(sim.state.now)
    }

    /// The rules in play.
    #[inline]
    fn rules(&self) -> &Rules {
        &self.sim().rules
    }

    /// The server's clock; on a replica, its estimate of that.
    #[inline]
    fn now(&self) -> Time {
        self.sim().state.now
    }

    /// A character, to read.
    fn entity(&self, entity: Entity) -> Result<EntityRef<'_>, Refusal>;

    /// Every character that has not been despawned.
    fn entities(&self) -> Vec<Entity> {
        let all = self.sim().state.characters.iter();
        all.filter(|(_, found)| found.life_state.life() != Life::Removed)
            .map(|(it, _)| it)
            .collect()
    }

    /// The character that has this owner or avatar.
    fn entity_of(&self, host: HostId) -> Option<Entity> {
        self.sim().state.hosts.get(&host).copied()
    }

    /// A pickup, to read.
    fn pickup(&self, pickup: Pickup) -> Result<PickupInfo, Refusal> {
        let placed = self.sim().state.pickups.get(pickup).ok_or(Reason::StaleHandle)?;
        Ok(placed.info(pickup))
    }

    /// The present state of one character, or of everything, as events that are not raised. They are
    /// for a listener that has come late, and for all before and after a restore.
    fn recap(&self, way: Recap, only: Option<Entity>) -> Vec<Event> {
        super::recap::recap(self, way, only)
    }

    /// Every pickup, there or away.
    fn pickups(&self) -> Vec<PickupInfo> {
        self.sim().state.pickups.iter().map(|(pickup, placed)| placed.info(pickup)).collect()
    }

    /// Targets, focus and prompts, to read.
    fn interactions(&self) -> Interactions<'_> {
        Interactions::new(self.rules().tables(), &self.sim().state)
    }

    /// The ability that this request would start now, or why none would. Nothing changes.
    fn can_activate(&self, request: &Activate) -> Result<AbilityId, Refusal> {
        let (rules, state) = (self.rules().tables(), &self.sim().state);
        let query = Query { rules, state, notes: &Notes::default() };
        let chosen = ability::choose(query, request).map(|admitted| admitted.ability);
        chosen.map_err(|refusal| unless_untold(state, request.entity, refusal))
    }

    /// How an activation ended. `None` while it is active, and once it is forgotten: at least the
    /// last two of its owner's to end are remembered.
    fn ending_of(&self, activation: Activation) -> Option<Ending> {
        let state = &self.sim().state;
        let past = state[state.characters.holder_of(activation.into())?].abilities.past();
        past.iter().find(|it| it.start.serial == activation.serial()).map(|it| it.ending)
    }

    /// Whether [`Action::Spend`](crate::Action::Spend) would succeed now. Nothing changes.
    fn can_afford(&self, entity: Entity, cost: &[(ResourceId, Num)]) -> Result<(), Refusal> {
        let (rules, state) = (self.rules().tables(), &self.sim().state);
        cost.iter().try_for_each(|(id, amount)| known(rules, *id).and(not_negative(*amount)))?;
        let paid = state.check_alive(entity)?.pools.afford(cost, state.now);
        paid.map_err(|refusal| unless_untold(state, entity, refusal))
    }
}

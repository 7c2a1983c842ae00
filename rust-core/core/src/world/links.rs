//! Connections: which entity each controls, and the bounds on what it may send.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tribunal_rules::Time;
use tribunal_rules::defs::Tables;

use crate::intent::Letter;
use crate::limits::{INTENT_BURST, INTENTS_PER_SECOND, MAX_CONNECTIONS};
use crate::pass::Pass;
use crate::sim::work;
use crate::slab::Slab;
use crate::stored::Fit;
use crate::view::PROTOCOL;
use crate::{
    Connection, Entity, EventKind, IntentNumber, NetError, Reason, ability, intent, interaction,
};

/// The handshake is this, the protocol and the rules' hash. That layout never changes, so that any
/// two versions can tell each other that they differ.
const GREETING: &[u8; 4] = b"TRBN";

/// How far an intent's number may skip ahead, so that a client cannot use the numbers up.
pub(crate) const MAX_GAP: u32 = 1_024;

const INTENT_COST: Time = Time::from_micros(1_000_000 / INTENTS_PER_SECOND as u64);

pub(crate) fn hello(rules: &Tables) -> Vec<u8> {
    [&GREETING[..], &PROTOCOL.to_le_bytes(), &rules.hash.to_le_bytes()].concat()
}

pub(super) fn check_hello(rules: &Tables, hello: &[u8]) -> Result<(), NetError> {
    let rest = hello.strip_prefix(GREETING).and_then(|rest| rest.split_first_chunk::<4>());
    let (protocol, hash) = rest.ok_or(NetError::Malformed)?;
    let protocol = u32::from_le_bytes(*protocol);
    if protocol != PROTOCOL {
        return Err(NetError::ProtocolMismatch { client: protocol, server: PROTOCOL });
    }
    match u64::from_le_bytes(hash.try_into().or(Err(NetError::Malformed))?) {
        hash if hash == rules.hash => Ok(()),
        client => Err(NetError::RulesMismatch { client, server: rules.hash }),
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Link {
    entity: Option<Entity>,
    latest: IntentNumber,
    /// How many of its intents are among the arrivals.
    arriving: u32,
    /// When the intents it has made would all be done, at the allowed rate.
    busy_until: Time,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Links {
    links: Slab<Connection, Link>,
    controllers: BTreeMap<Entity, Connection>,
    /// Received since the clock last moved, oldest first.
    arrivals: Vec<(Connection, Letter)>,
}

impl Links {
    pub(super) fn is_controlled(&self, entity: Entity) -> bool {
        self.controllers.contains_key(&entity)
    }

    pub(super) fn connections(&self) -> Vec<Connection> {
        self.links.iter().map(|(connection, _)| connection).collect()
    }

    pub(super) fn fit(&mut self, fit: &mut Fit<'_>) {
        self.arrivals.retain(|arrival| fit.knows(arrival));
        self.links.fit(fit, MAX_CONNECTIONS, |_, _, _| true);
        let controls = |(entity, link): (&Entity, &Connection)| {
            self.links.get(*link).is_some_and(|link| link.entity == Some(*entity))
        };
        let is_sound = self.controllers.iter().all(controls)
            && self
                .arrivals
                .iter()
                .all(|(from, _)| self.links.get(*from).is_some_and(|link| link.entity.is_some()))
            && self.links.iter().all(|(connection, link)| {
                link.entity.is_none_or(|it| self.controllers.get(&it) == Some(&connection))
            });
        fit.require(is_sound, "the connections");
    }

    pub(super) fn connect(&mut self, p: &Pass<'_>) -> Result<Connection, NetError> {
        self.links.insert(p.state.salt, MAX_CONNECTIONS, Link::default()).ok_or(NetError::Limit)
    }

    pub(super) fn disconnect(
        &mut self,
        p: &mut Pass<'_>,
        link: Connection,
    ) -> Result<(), NetError> {
        self.control(p, link, None)?;
        self.links.remove(link);
        Ok(())
    }

    pub(super) fn control(
        &mut self,
        p: &mut Pass<'_>,
        link: Connection,
        entity: Option<Entity>,
    ) -> Result<(), NetError> {
        let old = self.links.get(link).ok_or(NetError::StaleHandle)?.entity;
        entity.map(|entity| p.state.check(entity)).transpose().or(Err(NetError::StaleHandle))?;
        if old == entity {
            return Ok(());
        }
        for released in [old, entity].into_iter().flatten() {
            self.release(p, released);
        }
        if let Some(entity) = entity {
            self.controllers.insert(entity, link);
            let link = &mut self.links[link];
            (link.entity, link.latest) = (Some(entity), p.state[entity].inbox.arrived().0);
            p.emit(entity, EventKind::Controlled);
        }
        Ok(())
    }

    /// Takes an entity from its connection, with all that the client had going.
    fn release(&mut self, p: &mut Pass<'_>, entity: Entity) {
        let Some(link) = self.controllers.remove(&entity) else { return };
        self.arrivals.retain(|(from, _)| *from != link);
        (self.links[link].entity, self.links[link].arriving) = (None, 0);
        if p.state.find(entity).is_some() {
            work(p, |p| {
                intent::drop_backlog(p, entity, Reason::NotAuthority);
                ability::interrupt_held(p, entity);
                interaction::disconnect(p, entity);
            });
        }
    }

    /// Takes a decoded intent with the entity that it was made for, and gives them back.
    pub(super) fn receive(
        &mut self,
        p: &Pass<'_>,
        from: Connection,
        read: Option<(Entity, Letter)>,
    ) -> Result<(Entity, Letter), NetError> {
        let link = self.links.get_mut(from).ok_or(NetError::StaleHandle)?;
        let (made_for, mut letter) = read.ok_or(NetError::Malformed)?;
        let controlled = link.entity.filter(|entity| *entity == made_for);
        let character =
            controlled.and_then(|it| p.state.find(it)).ok_or(NetError::NotControlling)?;
        if letter.number <= link.latest || letter.number - link.latest > MAX_GAP {
            return Err(NetError::OutOfOrder);
        }
        if link.arriving as usize + character.inbox.backlog() >= INTENT_BURST as usize {
            return Err(NetError::Limit);
        }
        // Letting go is never refused for speed, or a key could stick.
        if !letter.intent.lets_go() {
            let busy_until = link.busy_until.max(p.state.now) + INTENT_COST;
            let burst = Time::from_micros(INTENT_COST.micros() * u64::from(INTENT_BURST));
            letter.over_rate = busy_until > p.state.now + burst;
            if !letter.over_rate {
                link.busy_until = busy_until;
            }
        }
        (link.latest, link.arriving) = (letter.number, link.arriving + 1);
        self.arrivals.push((from, letter));
        Ok((made_for, letter))
    }

    /// Hands the arrivals to their entities, and runs those that are ready.
    pub(super) fn deliver(&mut self, p: &mut Pass<'_>) {
        if self.arrivals.is_empty() {
            return;
        }
        work(p, |p| {
            for (from, letter) in self.arrivals.drain(..) {
                let link = &mut self.links[from];
                link.arriving = 0;
                if let Some(entity) = link.entity.filter(|entity| p.state.find(*entity).is_some()) {
                    intent::deliver(p, entity, letter);
                }
            }
        });
    }
}

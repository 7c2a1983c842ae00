//! The plugin as the server of the runner's clients. Intents go in through a player's own RPC, and
//! views are taken from the components' replicated properties. Cues are not carried.

use std::collections::{BTreeMap, VecDeque};

use serde_json::{Value, json};
use tribunal_core::{Channel, Connection, Entity, Handle, Intent, IntentNumber, Pickup};
use tribunal_engine_stand_in::{Object, hex};
use tribunal_scenario::{HostError, HostResult, Packet, Refused, Server};

use crate::stage::{Stage, subjects};

/// Hex digits of the length that a packet starts with.
const LENGTH_DIGITS: usize = 8;

#[derive(Default)]
pub struct Wires {
    /// Each client's greeting, and the player that it was given.
    clients: BTreeMap<Connection, (Vec<u8>, Option<Entity>)>,
    joins: u64,
    sent: BTreeMap<(Handle, Channel), Vec<u8>>,
    /// What one look at every actor found, until the runner has had it all.
    news: Option<VecDeque<Packet>>,
}

fn packet(bytes: &[u8]) -> Value {
    json!(hex(&[&(bytes.len() as u32).to_le_bytes(), bytes].concat()))
}

fn bytes(packet: &Value) -> Vec<u8> {
    let digits = packet.as_str().unwrap_or_default();
    let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).expect("a packet is in hex");
    (LENGTH_DIGITS..digits.len()).step_by(2).map(byte).collect()
}

/// The replicated views of a subject whose actor is still there.
fn views(subject: Handle, actor: Object) -> Vec<(Channel, Vec<u8>)> {
    let public =
        |actor: Object, class| (Channel::Public, bytes(&actor.component(class).get("PublicView")));
    if subject.cast::<Entity>().is_some() {
        let component = actor.component("UTribunalComponent");
        let body = Object::of(&component.ask("GetAvatar"));
        let owner = (Channel::Owner, bytes(&component.get("OwnerView")));
        [owner].into_iter().chain(body.map(|it| public(it, "UTribunalAvatarComponent"))).collect()
    } else if subject.cast::<Pickup>().is_some() {
        vec![public(actor, "UTribunalPickupComponent")]
    } else {
        vec![public(actor, "UTribunalTargetComponent")]
    }
}

fn unsupported(what: &str) -> HostError {
    HostError(format!("the plugin's scenario host cannot {what}"))
}

impl Stage {
    fn player_of(&self, connection: Connection) -> Option<crate::stage::Character> {
        self.character(self.wires.clients.get(&connection)?.1?)
    }

    fn gather(&mut self) -> VecDeque<Packet> {
        let mut news = VecDeque::new();
        for (subject, actor) in subjects().into_iter().filter(|(_, actor)| actor.is_valid()) {
            for (channel, bytes) in views(subject, actor).into_iter().filter(|it| !it.1.is_empty())
            {
                if self.wires.sent.insert((subject, channel), bytes.clone()).as_ref()
                    != Some(&bytes)
                {
                    news.push_back(Packet { subject, channel, bytes });
                }
            }
        }
        news
    }
}

impl Server for Stage {
    fn connect(&mut self, hello: &[u8]) -> HostResult<Connection> {
        // The plugin makes the real connection when the client's player says hello.
        self.wires.joins += 1;
        let with_kind = |kind: u64| Connection::from_bits(kind << 60 | self.wires.joins);
        let connection = (1..16).find_map(with_kind).expect("connections have a kind of handle");
        self.wires.clients.insert(connection, (hello.to_vec(), None));
        Ok(connection)
    }

    fn control(&mut self, connection: Connection, entity: Option<Entity>) -> HostResult<()> {
        let character = entity.and_then(|entity| self.character(entity));
        match (self.wires.clients.get_mut(&connection), character) {
            (Some((hello, player @ None)), Some(character)) if character.controller.is_some() => {
                *player = entity;
                let component = character.owner.component("UTribunalComponent");
                component.call("ServerHello", json!({ "Hello": packet(hello) }));
                Ok(())
            }
            _ => Err(unsupported("give a client any character but its first player")),
        }
    }

    /// As in Unreal, a player who leaves takes the character along.
    fn disconnect(&mut self, connection: Connection) -> HostResult<()> {
        if let Some(controller) = self.player_of(connection).and_then(|it| it.controller) {
            controller.ask("Destroy");
        }
        self.wires.clients.remove(&connection);
        Ok(())
    }

    fn receive_intent(&mut self, connection: Connection, bytes: &[u8]) -> HostResult<()> {
        let player =
            self.player_of(connection).ok_or(HostError("its player is gone".to_owned()))?;
        let component = player.owner.component("UTribunalComponent");
        component.call("ServerIntent", json!({ "Intent": packet(bytes) }));
        Ok(())
    }

    fn poll_update(&mut self) -> HostResult<Option<Packet>> {
        let mut news = self.wires.news.take().unwrap_or_else(|| self.gather());
        let next = news.pop_front();
        self.wires.news = next.is_some().then_some(news);
        Ok(next)
    }

    fn poll_destroyed(&mut self) -> Option<Handle> {
        let sent = &mut self.wires.sent;
        let (gone, _) = *sent.keys().find(|(it, _)| !crate::stage::actor_of(*it).is_valid())?;
        sent.retain(|(subject, _), _| *subject != gone);
        Some(gone)
    }

    fn intend(&mut self, _: Entity, _: &Intent) -> HostResult<Result<IntentNumber, Refused>> {
        Err(unsupported("play a listen server's own player"))
    }
}

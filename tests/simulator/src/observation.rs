//! All that the checkers see: plain values, read through the public API after each call.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::rc::Rc;

use tribunal_core::{
    AbilityId, AbilityInfo, ActivationInfo, ArchetypeId, Channel, Choice, EffectInfo, Entity,
    EntityRef, Event, Handle, IntentNumber, InteractionInfo, Life, Num, PayloadInfo, Peer,
    PickupInfo, Point, ResourceInfo, Rules, Tally, Target, TargetInfo, Time, World, describe_event,
};

use crate::call::{Call, Reply};
use crate::design::{Design, TAGS, Tag};

/// The rules in play.
#[derive(Debug)]
pub struct Game {
    /// As they were meant.
    pub design: Design,
    /// As they were loaded.
    pub rules: Rules,
    /// When they took over from others. What began by then may still run as the old ones said.
    pub reloaded: Option<Time>,
}

/// A character, on the server or on a client. Lists go by the design's places.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the reads of `EntityRef`")]
pub struct Character {
    pub archetype: ArchetypeId,
    pub level: Num,
    pub team: u32,
    pub life: Life,
    pub respawns_at: Option<Time>,
    pub tally: Tally,
    pub attributes: Vec<Option<Num>>,
    pub bases: Vec<Option<Num>>,
    pub resources: Vec<Option<ResourceInfo>>,
    pub shield: Num,
    pub tags: BTreeSet<Tag>,
    pub effects: Vec<EffectInfo>,
    pub abilities: Vec<AbilityInfo>,
    pub activations: Vec<ActivationInfo>,
    pub interaction: Option<InteractionInfo>,
    pub is_partial: bool,
}

/// The design's spelling of a tag of the rules.
pub fn tag_named(name: &str) -> Tag {
    TAGS.into_iter().find(|tag| *tag == name).unwrap_or("a tag that nothing grants")
}

impl Character {
    pub(crate) fn read(peer: &impl Peer, entity: EntityRef<'_>) -> Self {
        let rules = peer.rules();
        Self {
            archetype: entity.archetype(),
            level: entity.level(),
            team: entity.team(),
            life: entity.life(),
            respawns_at: entity.respawns_at(),
            tally: entity.tally(),
            attributes: rules.ids().map(|id| entity.attribute(id)).collect(),
            bases: rules.ids().map(|id| entity.base(id)).collect(),
            resources: rules.ids().map(|id| entity.resource(id)).collect(),
            shield: entity.shield(),
            tags: entity.tags().map(|tag| tag_named(rules.name(tag))).collect(),
            effects: entity.effects().collect(),
            abilities: entity.abilities().collect(),
            activations: entity.activations().collect(),
            interaction: peer.interactions().latest(entity.handle()),
            is_partial: entity.is_partial(),
        }
    }

    /// Whether it is alive.
    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }
}

/// All that is in a world, or that a client knows to be, under the server's handles.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the reads of `Peer`")]
pub struct Scene {
    pub characters: BTreeMap<Entity, Character>,
    pub pickups: Vec<PickupInfo>,
    pub targets: BTreeMap<Target, TargetInfo>,
    pub payloads: Vec<PayloadInfo>,
    /// Those of the characters, on the server.
    pub positions: BTreeMap<Entity, Point>,
}

impl Scene {
    pub(crate) fn of(world: &World) -> Self {
        let character = |it| Some((it, Character::read(world, world.entity(it).ok()?)));
        let interactions = world.interactions();
        let target = |it| Some((it, interactions.target(it).ok()?));
        let position = |it| Some((it, world.entity(it).ok()?.position()?));
        Self {
            positions: world.entities().into_iter().filter_map(position).collect(),
            characters: world.entities().into_iter().filter_map(character).collect(),
            pickups: world.pickups(),
            targets: interactions.targets().into_iter().filter_map(target).collect(),
            payloads: world.payloads(),
        }
    }
}

/// What one client has to tell since it last did.
#[derive(Clone, Debug)]
pub struct Report {
    /// Different for each replica of a match.
    pub client: usize,
    /// The entity that the server says it controls.
    pub controls: Option<Entity>,
    /// What is not relevant to it.
    pub hidden: BTreeSet<Handle>,
    /// Whether the host carries pages, without which a long view is cut.
    pub has_pages: bool,
    /// Its clock.
    pub now: Time,
    /// The activations that it has asked for, under its own handles.
    pub presses: Vec<(Entity, IntentNumber, Choice)>,
    /// Its events, under its own handles.
    pub events: Vec<Event>,
    /// The server's last word as it has it, if nothing is under way to it or from it.
    pub scene: Option<Scene>,
    /// How many things it knows that the server does not.
    pub strangers: usize,
}

/// One frame of a copy of the world, which was given secrets of its own.
#[derive(Clone, Debug)]
pub struct Twin {
    /// The server's events.
    pub events: Vec<Event>,
    /// The world after it.
    pub scene: Scene,
    /// What one client's character cannot pay for.
    pub too_dear: Vec<AbilityId>,
    /// What that client was sent.
    pub sent: Vec<(Stream, Rc<[u8]>)>,
}

/// What one channel carries about one subject, or one page of that.
pub type Stream = (Handle, Channel, u32);

/// One call, and how everything stood after it.
#[derive(Clone, Debug)]
pub struct Observation {
    /// The rules in play after it.
    pub game: Rc<Game>,
    /// The call.
    pub call: Call,
    /// What it gave.
    pub reply: Reply,
    /// The server's clock after it.
    pub now: Time,
    /// The server's events.
    pub events: Vec<Event>,
    /// The world before it.
    pub before: Rc<Scene>,
    /// The world after it.
    pub scene: Scene,
    /// What only some calls come with.
    pub extras: Extras,
}

/// What the simulator has found out besides a call's own results.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// From clients.
    pub reports: Vec<Report>,
    /// The frames of two copies of the world, which differ only in what one client may not know,
    /// and get the same intents from it.
    pub twins: Vec<[Twin; 2]>,
    /// The match so far, if it is being recorded and this is its end.
    pub recording: Option<Vec<u8>>,
    /// Whether the save that is imported is that character's own, and of this very moment.
    pub is_own_save: bool,
    /// Whether everything has been removed, long enough ago for every payload to have ended.
    pub is_deserted: bool,
}

impl fmt::Display for Observation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.call {
            Call::Look => {}
            Call::Reload(_) => {
                writeln!(f, "{}: the rules are\n{}", self.now, self.game.design.text)?
            }
            call => writeln!(f, "{}: {call:?} -> {:?}", self.now, self.reply)?,
        }
        let server = self.events.iter().map(|event| (None, event));
        let clients = self
            .extras
            .reports
            .iter()
            .flat_map(|report| report.events.iter().map(|event| (Some(report.client), event)));
        for (client, event) in server.chain(clients) {
            let words = describe_event(&self.game.rules, event, &|handle| handle.to_string());
            let peer = client.map_or("server".to_owned(), |client| format!("client {client}"));
            writeln!(f, "    {peer}, {}: {words}", event.time)?;
        }
        Ok(())
    }
}

//! Checks a settled client against the server. What a client may see is worked out here from the
//! rules alone, and shares no code with the views that it checks.

use std::collections::{BTreeMap, BTreeSet};

use tribunal_core::{Entity, Handle, Rules, Target, TargetPart, Time, Visibility};
use tribunal_rules::defs::Audience;

use super::clients::Seat;
use crate::{Clients, Namer, PickupReading, Reading, Sighting, TargetReading};

/// One way in which a client disagrees with the server.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The client, the entity and the fact.
    pub subject: String,
    /// What the server allows it to see.
    pub wanted: String,
    /// What it sees.
    pub actual: String,
    /// The client's number.
    pub client: usize,
    /// The entity, pickup or target, if it is about one.
    pub about: Option<Handle>,
}

/// Facts by name, spelled out so that they can be both compared and shown.
type Facts = BTreeMap<String, String>;

pub(super) struct Audit<'a> {
    pub rules: &'a Rules,
    /// The server's clock.
    pub now: Time,
    /// Everything ever made, as the server has it.
    pub truths: &'a [(Handle, Sighting)],
    pub clients: &'a dyn Clients,
    /// How many deaths of a character a client has announced, or with 0 the server.
    pub deaths: &'a dyn Fn(usize, Entity) -> u64,
    /// One that comes back dead raises no death on the server, but does for a client that saw it alive.
    pub unparked: &'a [Handle],
    pub name: Namer<'a>,
}

impl Audit<'_> {
    /// How one client differs from the server.
    pub fn of(&self, number: usize, seat: &Seat) -> Vec<Mismatch> {
        let mut mismatches = Vec::new();
        let mut compare =
            |about: Option<Handle>, subject: String, wanted: String, actual: String| {
                if wanted != actual {
                    let subject = format!("client {number}, {subject}");
                    mismatches.push(Mismatch { subject, wanted, actual, client: number, about });
                }
            };
        for (subject, truth) in self.truths {
            let who = (self.name)(*subject);
            let (wanted, actual) = self.facts_about(number, seat, *subject, truth);
            let spell = |fact: Option<&String>| fact.cloned().unwrap_or("nothing".to_owned());
            if wanted.is_empty() != actual.is_empty() {
                let state = |facts: &Facts| if facts.is_empty() { "absent" } else { "present" };
                compare(
                    Some(*subject),
                    who.clone(),
                    state(&wanted).to_owned(),
                    state(&actual).to_owned(),
                );
            } else {
                for key in wanted.keys().chain(actual.keys()).collect::<BTreeSet<_>>() {
                    compare(
                        Some(*subject),
                        format!("{who}, {key}"),
                        spell(wanted.get(key)),
                        spell(actual.get(key)),
                    );
                }
            }
            if let Some(entity) = subject.cast().filter(|_| !self.unparked.contains(subject)) {
                let (due, announced) = self.deaths_of(number, seat, entity);
                compare(
                    Some(*subject),
                    format!("{who}, `died` events"),
                    due.to_string(),
                    announced.to_string(),
                );
            }
        }

        let made: Vec<_> = self.truths.iter().map(|(subject, _)| *subject).collect();
        let strangers = self.clients.strangers(number, &made).to_string();
        compare(None, "things that the server never made".to_owned(), "0".into(), strangers);
        let open = self.clients.open_predictions(number).to_string();
        compare(None, "predictions neither confirmed nor rolled back".to_owned(), "0".into(), open);
        mismatches
    }

    /// How many deaths it should have announced, and how many it did. Unless it is known what its
    /// views carried, any number is right from those since it had the character up to all of them.
    fn deaths_of(&self, number: usize, seat: &Seat, entity: Entity) -> (u64, u64) {
        let (all, announced) = ((self.deaths)(0, entity), (self.deaths)(number, entity));
        let least = seat.deaths_before.get(&entity).map_or(0, |before| all - before);
        let carried = self.clients.deaths_carried(number, entity);
        (carried.unwrap_or(announced.clamp(least, all)), announced)
    }

    /// What it should know of one subject, and what it does.
    fn facts_about(
        &self,
        number: usize,
        seat: &Seat,
        subject: Handle,
        truth: &Sighting,
    ) -> (Facts, Facts) {
        let (rules, actual) = (self.rules, self.clients.confirmed(number, subject, self.now));
        let wanted =
            if seat.hidden.contains(&subject) { Sighting::default() } else { truth.clone() };
        if subject.cast::<Target>().is_some() {
            // A client's clock may be ahead, and have run a cooldown out already.
            let facts = |it| target_facts(it, rules, self.now.max(self.clients.clock(number)));
            return (facts(wanted.target), facts(actual.target));
        }
        let Some(entity) = subject.cast() else {
            return (pickup_facts(wanted.pickup), pickup_facts(actual.pickup));
        };
        let wanted = wanted.character.map(|it| facts(&allowed(it, rules, entity, seat), rules));
        let actual = actual.character.map(|reading| facts(&reading, rules));
        (wanted.unwrap_or_default(), actual.unwrap_or_default())
    }
}

/// The server's reading, less what this client may not see.
fn allowed(mut reading: Reading, rules: &Rules, entity: Entity, seat: &Seat) -> Reading {
    let (tables, is_owner) = (rules.tables(), seat.controls == Some(entity));
    let least = if is_owner { Visibility::Owner } else { Visibility::All };
    reading.attributes.retain(|id, _| tables.attributes[*id].visible >= least);
    reading.resources.retain(|id, _| tables.resources[*id].visible >= least);
    reading.bases.retain(|id, _| is_owner && tables.attributes[*id].visible >= least);
    if !is_owner {
        reading.effects.retain(|it| match tables.effects[it.effect].visible {
            Audience::Owner => false,
            Audience::Source => it.source.is_some() && it.source == seat.controls,
            Audience::All => true,
        });
        reading.abilities.clear();
        reading.respawns_at = None;
    }
    reading
}

fn pickup_facts(pickup: Option<PickupReading>) -> Facts {
    pickup.iter().map(|pickup| ("available".to_owned(), pickup.available.to_string())).collect()
}

fn target_facts(target: Option<TargetReading>, rules: &Rules, now: Time) -> Facts {
    let TargetReading { variants, interactors, disabled, cooldowns } = target.unwrap_or_default();
    let name = |part: TargetPart| {
        let (point, command) = (part.point(), part.command());
        let names =
            point.map(|it| rules.name(it)).into_iter().chain(command.map(|it| rules.name(it)));
        names.fold("the target".to_owned(), |path, name| format!("{path}/{name}"))
    };
    let mut facts = Facts::new();
    for (point, variant) in variants {
        let users = interactors.get(&point).copied().unwrap_or_default();
        let state = format!("{}, used by {users}", rules.name(variant));
        facts.insert(format!("point {}", rules.name(point)), state);
    }
    for part in disabled {
        facts.insert(format!("state of {}", name(part)), "disabled".to_owned());
    }
    for (part, ends) in cooldowns.into_iter().filter(|(_, ends)| *ends > now) {
        facts.insert(format!("cooldown of {}", name(part)), format!("until {ends}"));
    }
    facts
}

fn facts(reading: &Reading, rules: &Rules) -> Facts {
    let mut facts = Facts::new();
    let mut add = |key: &str, fact: String| facts.insert(key.to_owned(), fact);
    add("archetype", reading.archetype.map_or("none", |id| rules.name(id)).to_owned());
    add("view", if reading.partial { "incomplete" } else { "whole" }.to_owned());
    add("level", reading.level.to_string());
    add("team", reading.team.to_string());
    add("life", format!("{:?}", reading.life).to_lowercase());
    add("shield", reading.shield.to_string());
    add("deaths", reading.deaths.to_string());
    add("respawns", reading.respawns.to_string());
    add("revivals", reading.revivals.to_string());
    add("respawn time", reading.respawns_at.unwrap_or(Time::NEVER).to_string());
    for (id, value) in &reading.attributes {
        add(&format!("attribute {}", rules.name(*id)), value.to_string());
    }
    for (id, value) in &reading.bases {
        add(&format!("base of {}", rules.name(*id)), value.to_string());
    }
    for (id, pool) in &reading.resources {
        add(&format!("resource {}", rules.name(*id)), format!("{} of {}", pool.value, pool.max));
    }
    for id in &reading.tags {
        add(&format!("tag {}", rules.name(*id)), "held".to_owned());
    }
    for id in &reading.active {
        add(&format!("activation of {}", rules.name(*id)), "active".to_owned());
    }
    for (id, it) in &reading.abilities {
        let state =
            format!("rank {}, {} charges, ready in {}", it.rank, it.charges, it.cooldown_left);
        add(&format!("ability {}", rules.name(*id)), state);
    }
    // Instances have no handle that both sides share, so those that are alike are numbered.
    let mut alike = BTreeMap::new();
    for it in &reading.effects {
        let nth = alike
            .entry((it.effect, it.stacks, it.ends, it.paused))
            .and_modify(|count| *count += 1)
            .or_insert(1);
        let (name, ends) = (rules.name(it.effect), it.ends.unwrap_or(Time::NEVER));
        let state = format!("{} stacks{}", it.stacks, if it.paused { ", paused" } else { "" });
        add(&format!("effect {name} ({state}, ends {ends}, instance {nth})"), "held".to_owned());
    }
    facts
}

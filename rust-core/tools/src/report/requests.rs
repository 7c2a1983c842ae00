//! What a refused request was. An event that refuses one has only its number.

use std::collections::{BTreeMap, VecDeque};

use tribunal_core::{
    Action, Choice, Entity, Event, EventKind, Handle, IntentNumber, Request, Weapon,
};

use super::draft::Scene;
use super::log::aimed_at;

/// How many of a character's latest intents are remembered.
const KEPT_INTENTS: usize = 256;

/// The requests whose outcome is still to come.
#[derive(Default)]
pub struct Pending {
    queued: VecDeque<Request>,
    /// How many were queued before the recording began, and are still to be answered.
    unknown: usize,
    intents: BTreeMap<Entity, VecDeque<(IntentNumber, Request)>>,
}

impl Pending {
    pub fn queue(&mut self, request: &Request) {
        self.queued.push_back(request.clone());
    }

    /// The number 0 is for a press of server code that waits in its `buffer`.
    pub fn intend(&mut self, entity: Entity, number: IntentNumber, request: Request) {
        let intents = self.intents.entry(entity).or_default();
        intents.push_front((number, request));
        intents.truncate(KEPT_INTENTS);
    }

    /// To be told of a step's events before any is answered.
    pub fn expect(&mut self, events: &[Event]) {
        let answers = events.iter().filter(|it| matches!(it.kind, EventKind::RequestDone { .. }));
        self.unknown = answers.count().saturating_sub(self.queued.len());
    }

    /// The request that an event answers. Every event must pass through here, once.
    pub fn answered_by(&mut self, event: &Event) -> Option<Request> {
        match event.kind {
            EventKind::RequestDone { .. } if self.unknown > 0 => {
                self.unknown -= 1;
                None
            }
            EventKind::RequestDone { .. } => self.queued.pop_front(),
            EventKind::IntentRefused { intent, .. } => {
                let mut intents = self.intents.get(&event.entity?)?.iter();
                intents.find(|(number, _)| *number == intent).map(|(_, request)| request.clone())
            }
            EventKind::Despawned => self.intents.remove(&event.entity?).and(None),
            _ => None,
        }
    }
}

/// Whom a request is about, and its other party.
pub fn parties(request: &Request) -> (Option<Handle>, Option<Handle>) {
    use Request::*;
    let (subject, other): (Handle, _) = match request {
        Activate(it) => (it.entity.into(), aimed_at(it.aim)),
        Claim(entity, claim) => ((*entity).into(), Some(claim.target.into())),
        Hit(hit) => match hit.with {
            Weapon::Ability(by, _) | Weapon::Launched(by, _) => {
                (hit.target.into(), Some(by.into()))
            }
            _ => (hit.target.into(), None),
        },
        Act(act) => (act.target.into(), act.source.map(Handle::from)),
        Collect(it) => (it.by.into(), Some(it.pickup.into())),
        Interact(entity, press) => ((*entity).into(), Some(press.target.into())),
        Despawn(entity)
        | Move(entity, _)
        | SetTeam(entity, _)
        | AttachAvatar(entity, _)
        | DetachAvatar(entity)
        | Respawn(entity)
        | Stop(entity, ..)
        | StopInteraction(entity, _)
        | Kill(entity)
        | SetRoundTrip(entity, _)
        | SetCapsule(entity, ..) => ((*entity).into(), None),
        Enter(visit) | Leave(visit) => (visit.entity.into(), None),
        ChangeTarget(target, _) | RemoveTarget(target) => ((*target).into(), None),
        RemovePickup(pickup) => ((*pickup).into(), None),
        Park(subject, _) | Unpark(subject, _) => (*subject, None),
        _ => return (None, None),
    };
    (Some(subject), other)
}

/// Such as `cleric's Heal on paladin`.
pub fn describe(scene: &Scene<'_>, request: &Request) -> String {
    let (rules, (subject, other)) = (scene.rules(), parties(request));
    let after = |word: &str, party: Option<Handle>| {
        party.map(|it| format!(" {word} {}", scene.call(it))).unwrap_or_default()
    };
    let who = subject.map(scene.name).unwrap_or_default();
    let chosen = |choice: &Choice| match choice {
        Choice::Ability(ability) => rules.name(*ability),
        Choice::Input(input) => rules.name(*input),
        _ => "ability",
    };
    match request {
        Request::Activate(it) => format!("{who}'s {}{}", chosen(&it.choice), after("on", other)),
        Request::Stop(_, choice, how) => format!("{} of {who}'s {}", verb(how), chosen(choice)),
        Request::Claim(_, claim) => {
            format!("{who}'s claim of {}{}", rules.name(claim.ability), after("on", other))
        }
        Request::Hit(hit) => {
            let with = match hit.with {
                Weapon::Ability(_, ability) => format!(" of {}", rules.name(ability)),
                Weapon::Launched(_, kind) => format!(" of {}", rules.name(kind)),
                _ => String::new(),
            };
            format!("a hit{with} on {who}{}", after("by", other))
        }
        Request::Act(act) => {
            let what = match &act.action {
                Action::Apply(id) | Action::ApplyWith(id, _) => rules.name(*id),
                Action::Remove(removal) => rules.name(removal.effect),
                Action::Restore(id, _) | Action::Overfill(id, _) | Action::Drain(id, _) => {
                    rules.name(*id)
                }
                Action::Grant(id, _) | Action::Revoke(id) | Action::ReduceCooldown(id, _) => {
                    rules.name(*id)
                }
                Action::Perform(id) => rules.name(*id),
                _ => "",
            };
            let action = format!("{} {what}", verb(&act.action));
            format!("{} on {who}{}", action.trim_end(), after("by", other))
        }
        Request::Collect(it) => {
            let kind = scene.peer.pickup(it.pickup).map(|it| format!(" ({})", rules.name(it.kind)));
            format!("{who}'s pickup{}{}", after("of", other), kind.unwrap_or_default())
        }
        Request::Interact(_, press) => {
            let (command, point) = (rules.name(press.command), rules.name(press.point));
            format!("{who}'s {command}{} ({point})", after("at", other))
        }
        Request::Spawn(spawn) => format!("a spawn of {}", rules.name(spawn.archetype)),
        Request::Enter(visit) | Request::Leave(visit) => {
            format!("{} {} for {who}", verb(request), rules.name(visit.zone))
        }
        _ => format!("{}{}", verb(request), after("for", subject)),
    }
}

/// A variant's name in lower case, such as `set team`.
pub fn verb(variant: &impl std::fmt::Debug) -> String {
    let mut words = String::new();
    for letter in format!("{variant:?}").chars().take_while(char::is_ascii_alphabetic) {
        if letter.is_ascii_uppercase() && !words.is_empty() {
            words.push(' ');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words
}

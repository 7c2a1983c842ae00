//! Requests, refusals, and the events that tell of their effects.

use std::collections::{BTreeSet, VecDeque};

use tribunal_core::{EventKind, Id, Ticket, Warning};

use super::{Checker, Verdict, demand};
use crate::Observation;
use crate::call::{Call, Reply};
use crate::design::ATTRIBUTES;
use crate::observation::tag_named;

#[derive(Default)]
pub struct Tickets {
    /// Oldest first.
    waiting: VecDeque<Ticket>,
    issued: BTreeSet<Ticket>,
}

impl Checker for Tickets {
    fn check(&mut self, seen: &Observation) -> Verdict {
        if let Reply::Ticket(Ok(ticket)) = seen.reply {
            demand!(self.issued.insert(ticket), "ticket {ticket} was issued twice");
            self.waiting.push_back(ticket);
        }
        for event in &seen.events {
            if let EventKind::RequestDone { ticket, .. } = event.kind {
                let next = self.waiting.pop_front();
                demand!(
                    next == Some(ticket),
                    "ticket {ticket} was answered in the turn of {next:?}"
                );
            }
        }
        let is_drained = seen.reply == Reply::Advanced(true);
        demand!(!is_drained || self.waiting.is_empty(), "{:?} got no outcome", self.waiting);
        Ok(())
    }
}

pub fn refusals_change_nothing(seen: &Observation) -> Verdict {
    if seen.reply.is_refusal() {
        let warning = EventKind::Warning(Warning::DividedByZero);
        let news = seen.events.iter().find(|event| event.kind != warning);
        demand!(news.is_none(), "{:?} came with {news:?}", seen.reply);
        demand!(*seen.before == seen.scene, "{:?} changed the world", seen.reply);
    }
    Ok(())
}

/// A HUD that follows events alone shows the right attributes, tags and level.
pub fn events_tell_every_change(seen: &Observation) -> Verdict {
    let is_in_order = seen.events.is_sorted_by_key(|event| event.time);
    let is_past = seen.events.last().is_none_or(|event| event.time <= seen.now);
    demand!(is_in_order && is_past, "events are out of order");
    // Ids mean other things after a reload, and hosts read everything afresh.
    if matches!(seen.call, Call::Reload(_)) {
        return Ok(());
    }
    for (entity, character) in &seen.scene.characters {
        let Some(before) = seen.before.characters.get(entity) else { continue };
        let (mut attributes, mut tags) = (before.attributes.clone(), before.tags.clone());
        let mut level = before.level;
        let name = |tag| tag_named(seen.game.rules.name(tag));
        for event in seen.events.iter().filter(|event| event.entity == Some(*entity)) {
            let follows = match event.kind {
                EventKind::AttributeChanged { attribute, old, new, .. } => {
                    attributes[attribute.index()].replace(new) == Some(old)
                }
                EventKind::LevelChanged { old, new, .. } => {
                    std::mem::replace(&mut level, new) == old
                }
                EventKind::TagAdded { tag, .. } => tags.insert(name(tag)),
                EventKind::TagRemoved { tag, .. } => tags.remove(name(tag)),
                _ => true,
            };
            demand!(follows, "{event:?} does not follow from those before it");
        }
        let (told, real) = ((&attributes, &tags), (&character.attributes, &character.tags));
        demand!(told == real, "of {ATTRIBUTES:?}, {entity} was told {told:?} and has {real:?}");
        demand!(level == character.level, "{entity}'s level changed without a word");
    }
    Ok(())
}

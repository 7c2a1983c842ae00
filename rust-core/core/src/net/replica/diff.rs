//! Turns the difference between two accounts of a character into events.

use tribunal_rules::Time;
use tribunal_rules::defs::Tables;

use super::activations::{AnnouncedList, Emitter};
use crate::gameplay::interaction::view::interactor;
use crate::gameplay::{ability, attribute, effect, life, resource, tag};
use crate::sim::state::{Character, ViewPart};
use crate::{Ending, Role};

/// Tells all that leads from `old` to the character as it now stands. `confirmed` is the server's
/// word on it, without prediction.
pub(super) fn announce(
    rules: &Tables,
    emitter: &mut Emitter<'_>,
    shown: &mut AnnouncedList,
    (old, life_changed): (&Character, Time),
    confirmed: &Character,
) {
    let (state, entity) = (emitter.state, emitter.entity);
    let (now, new) = (state.now, &state[entity]);
    life::view::changes(&old.life_state, &new.life_state)
        .for_each(|kind| emitter.tell(life_changed, kind));
    let died = old.life_state.tally().deaths != new.life_state.tally().deaths;
    let lost = if died { Ending::Interrupted } else { Ending::Completed };
    let lost = Some(lost).filter(|_| died || confirmed.has_all(ViewPart::Activations));
    shown.follow(emitter, &confirmed.abilities, &new.abilities, lost);

    let mut tell = |kind| emitter.tell(now, kind);
    // What merely comes into sight, or goes out of it, has not changed.
    if (old.role, new.role) == (Role::Owner, Role::Owner) {
        ability::view::changes(old, new).for_each(&mut tell);
    }
    if old.role == new.role {
        effect::view::changes(state, entity, old, new).for_each(&mut tell);
    }
    if old.role == Role::Owner {
        interactor::changes(&old.interactor, &new.interactor, &mut tell);
    }
    tag::view::changes(old, new).for_each(&mut tell);
    attribute::view::changes(rules, old, new).for_each(&mut tell);
    resource::view::changes(rules, &old.pools, &new.pools, now).for_each(tell);
}

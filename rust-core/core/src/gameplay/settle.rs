//! What follows every discrete change to a character, in the one order that keeps it whole.

use std::hint::cold_path;

use tribunal_rules::Time;
use tribunal_rules::defs::{EffectDef, Tables};

use crate::gameplay::{ability, attribute, interaction, tag};
use crate::limits::MAX_RESUMES;
use crate::sim::outbox::Outbox;
use crate::sim::pass::{Pass, Scratch};
use crate::sim::state::Character;
use crate::{Entity, Role};

/// What a change may have touched, besides the attributes it marked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Change {
    /// Something that grants tags, or can be paused by them, came or went.
    pub(crate) tags: bool,
    /// An effect that grants abilities came or went.
    pub(crate) abilities: bool,
}

impl Change {
    pub(crate) const VALUES: Self = Self { tags: false, abilities: false };
    pub(crate) const TAGS: Self = Self { tags: true, abilities: false };
    pub(crate) const ALL: Self = Self { tags: true, abilities: true };

    pub(crate) fn and(self, other: Self) -> Self {
        Self { tags: self.tags | other.tags, abilities: self.abilities | other.abilities }
    }
}

/// Brings tags, then values, then abilities up to date. Only the last can run actions, and by then
/// the character is consistent and the marks are spent.
#[inline(always)]
pub(crate) fn settle(p: &mut Pass<'_>, entity: Entity, mut change: Change) {
    p.out.touch(entity);
    if change.tags {
        change = tag::refresh(p, entity, change);
    }
    let more = attribute::recompute(p, entity);
    if more != Change::VALUES {
        change = follow_pauses(p, entity, change, more);
    }
    if may_react(p.rules, &p.state[entity], change) {
        react(p, entity, change);
    }
}

/// Settles a character that an instance of `def` has come to or gone from, if that takes no more
/// than adding up attributes that nothing reads. Otherwise it gives `false`, and the caller marks
/// them and calls [`settle`], which goes on from where this stopped.
#[inline(always)]
pub(crate) fn settle_sums(
    rules: &Tables,
    (scratch, out): (&Scratch, &mut Outbox),
    (entity, character): (Entity, &mut Character),
    def: &EffectDef,
    now: Time,
) -> bool {
    let Some(sums) = &def.sums else { return false };
    if character.role != Role::Authority || !is_settled(rules, scratch, character) {
        cold_path();
        return false;
    }
    out.touch(entity);
    for sum in sums {
        if !attribute::add_up(rules, out, character, sum, entity, now) {
            cold_path();
            return false;
        }
    }
    true
}

/// Whether a change of values leaves [`settle`] nothing to do but have the views sent.
#[inline(always)]
pub(crate) fn is_settled(rules: &Tables, scratch: &Scratch, character: &Character) -> bool {
    !scratch.marks.has_work(rules) && !may_react(rules, character, Change::VALUES)
}

#[inline(always)]
fn may_react(rules: &Tables, character: &Character, change: Change) -> bool {
    interaction::may_react(character) || ability::may_react(rules, character, change)
}

#[inline(never)]
fn react(p: &mut Pass<'_>, entity: Entity, change: Change) {
    interaction::react(p, entity);
    ability::react(p, entity, change);
}

/// Goes round again for as long as a `while` pauses or resumes something that grants tags, which
/// it can do only so often to each instance.
#[cold]
fn follow_pauses(p: &mut Pass<'_>, entity: Entity, mut change: Change, mut more: Change) -> Change {
    p.scratch.resumed.clear();
    for _ in 0..=p.state[entity].effects.all().len() * (2 * MAX_RESUMES + 1) {
        if !more.tags {
            break;
        }
        change = change.and(tag::refresh(p, entity, more));
        if !p.scratch.marks.has_work(p.rules) {
            return change;
        }
        more = attribute::recompute_marked(p, entity);
    }
    change.and(more)
}

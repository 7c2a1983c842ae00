//! Who has a kill, and who assisted.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use tribunal_rules::Time;
use tribunal_rules::defs::{Tables, TriggerEvent};
use tribunal_rules::formula::Party;

use crate::Entity;
use crate::gameplay::effect::trigger::{Occasion, Triggers};
use crate::limits::{MAX_ATTACKERS, MAX_DEPTH};
use crate::sim::context::Context;
use crate::sim::pass::Pass;
use crate::sim::state::State;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Attacker {
    entity: Entity,
    /// Kept here, since a summon may be gone by the time of the death.
    summoner: Option<Entity>,
    time: Time,
}

impl Attacker {
    /// The source of `context`, unless there is none or it is the victim itself.
    fn of(state: &State, context: &Context<'_>, victim: Entity) -> Option<Self> {
        let entity = context.cause.source.filter(|source| *source != victim)?;
        Some(Self { entity, summoner: context.party(state, Party::Summoner), time: state.now })
    }

    /// Who stands for it: the last of its line of summoners that still exists, or else itself.
    fn stand_in(&self, state: &State, victim: Entity) -> Option<Entity> {
        let exists = |entity: &Entity| state.find(*entity).is_some();
        let above = |entity: &Entity| state[*entity].combat.summoner().filter(exists);
        let line = std::iter::successors(self.summoner.filter(exists), above);
        let last = line.take(MAX_DEPTH.into()).last().or(Some(self.entity).filter(exists));
        last.filter(|last| *last != victim)
    }
}

/// Whether the rules give a kill to anybody but who dealt the blow.
#[inline(always)]
pub(crate) fn has_credit(rules: &Tables) -> bool {
    rules.kill_credit > Time::ZERO
}

/// Notes that the source of `context` has taken some of the victim's vitality or shield.
#[inline(always)]
pub(crate) fn note_hurt(p: &mut Pass<'_>, context: &Context<'_>, victim: Entity) {
    if has_credit(p.rules) {
        remember(p, context, victim);
    }
}

#[inline(never)]
fn remember(p: &mut Pass<'_>, context: &Context<'_>, victim: Entity) {
    let Some(new) = Attacker::of(p.state, context, victim) else { return };
    let attackers = &mut p.state[victim].combat.attackers;
    attackers.retain(|old| old.entity != new.entity && old.time + p.rules.kill_credit >= new.time);
    if attackers.len() >= MAX_ATTACKERS {
        attackers.remove(0);
    }
    attackers.push(new);
}

pub(crate) fn forget_attackers(p: &mut Pass<'_>, victim: Entity) {
    if !p.state[victim].combat.is_unmade() {
        p.state[victim].combat.attackers.clear();
    }
}

/// To whom a death is owed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Credit {
    pub(crate) killer: Option<Entity>,
    /// Who did what earned the killer that, and when: the killer itself or its summon.
    pub(crate) earned_by: Option<(Entity, Time)>,
    /// The latest to hurt the victim first.
    pub(crate) assists: SmallVec<[Entity; 4]>,
}

impl Credit {
    /// For a death that is brought about in `context`.
    pub(crate) fn of(p: &Pass<'_>, context: &Context<'_>, victim: Entity) -> Self {
        let (state, span) = (&*p.state, p.rules.kill_credit);
        let earlier = state[victim].combat.attackers.iter().rev().copied();
        let recent = earlier.filter(|it| span > Time::ZERO && it.time + span >= state.now);
        let mut credit = Self::default();
        for attacker in Attacker::of(state, context, victim).into_iter().chain(recent) {
            let Some(owed) = attacker.stand_in(state, victim) else { continue };
            if credit.killer.is_none() {
                credit.killer = Some(owed);
                credit.earned_by = Some((attacker.entity, attacker.time));
            } else if credit.killer != Some(owed) && !credit.assists.contains(&owed) {
                credit.assists.push(owed);
            }
        }
        credit
    }

    /// Adds the triggers of the death. The victim's are aimed at the other character that dealt the
    /// blow, or else at the killer.
    pub(crate) fn collect<'r>(
        &self,
        p: &mut Pass<'r>,
        triggers: &mut Triggers<'r>,
        victim: Entity,
        blow: &Occasion<'_>,
    ) {
        let source = blow.cause.source;
        let other = source.filter(|it| *it != victim && p.state.find(*it).is_some());
        let victim = Some(victim);
        triggers.collect(p, TriggerEvent::Died, (victim, other.or(self.killer).or(source)), blow);
        triggers.collect(p, TriggerEvent::Killed, (self.killer, victim), blow);
        for helper in &self.assists {
            triggers.collect(p, TriggerEvent::Assisted, (Some(*helper), victim), blow);
        }
    }
}

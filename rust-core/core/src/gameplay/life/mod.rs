//! A character's life from spawn to removal: death, the respawn handshake, owner and avatar.

mod rules;
mod spawn;
pub(crate) mod view;

pub(crate) use rules::{ArchetypeGrants, follow_archetype, follow_values};
use serde::{Deserialize, Serialize};
pub(crate) use spawn::{despawn, free_removed, spawn};
use tribunal_rules::{Kind, Num, Time};

use crate::gameplay::combat::{self, Credit};
use crate::gameplay::effect::Bond;
use crate::gameplay::effect::trigger::{Occasion, Triggers};
use crate::gameplay::settle::{Change, settle};
use crate::gameplay::{ability, effect, interaction, resource, zone};
use crate::protocol::handle::Typed;
use crate::sim::context::Context;
use crate::sim::lazy::{Lazy, empty_by_default};
use crate::sim::outbox::Notice;
use crate::sim::pass::Pass;
use crate::sim::state::State;
use crate::sim::timer::{Alarm, TimerOwner};
use crate::{
    Cause, Detail, Done, Entity, EventKind, HostId, Life, Outcome, Reason, Refusal, Tally,
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LifeState {
    life: Life,
    /// The host has taken the avatar away, and given no other.
    detached: bool,
    hits: u32,
    owner: HostId,
    avatar: HostId,
    record: Lazy<Stats>,
}

/// What there is to say only once a character has died, killed or collected.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Stats {
    /// All but the hits.
    tally: Tally,
    /// A player's respawn, or a dead enemy's removal.
    alarm: Alarm,
    /// Who brought about the latest death.
    killer: Option<Entity>,
}

empty_by_default!(Stats);

impl LifeState {
    #[inline]
    pub(crate) fn life(&self) -> Life {
        self.life
    }

    pub(crate) fn has_avatar(&self) -> bool {
        !self.detached
    }

    pub(crate) fn tally(&self) -> Tally {
        Tally { hits: self.hits, ..self.record.tally }
    }

    /// Tells one life from the next. It also changes at death, so it is odd for the dead.
    #[inline]
    pub(crate) fn stamp(&self) -> u32 {
        let Some(Stats { tally, .. }) = self.record.made() else { return 0 };
        tally.deaths.wrapping_add(tally.respawns).wrapping_add(tally.revivals)
    }

    /// The owner, then the avatar.
    pub(crate) fn hosts(&self) -> [HostId; 2] {
        [self.owner, self.avatar]
    }

    pub(crate) fn alarm(&self) -> Alarm {
        self.record.alarm
    }

    #[inline]
    pub(crate) fn note_hit(&mut self) {
        count(&mut self.hits);
    }

    pub(crate) fn note_pickup(&mut self) {
        count(&mut self.record.tally.pickups);
    }
}

#[inline]
fn count(counter: &mut u32) {
    *counter = counter.wrapping_add(1);
}

/// Sets the owner and the avatar, and keeps the index from them to the entity true.
pub(crate) fn set_hosts(state: &mut State, entity: Entity, hosts: [HostId; 2]) {
    for old in state[entity].life_state.hosts().into_iter().filter(|old| !hosts.contains(old)) {
        if state.hosts.get(&old) == Some(&entity) {
            state.hosts.remove(&old);
        }
    }
    let life_state = &mut state[entity].life_state;
    [life_state.owner, life_state.avatar] = hosts;
    state.hosts.extend(hosts.into_iter().filter(|host| *host != 0).map(|host| (host, entity)));
}

/// Moves to another stage of life, where regeneration and `State.Dead` may differ. The caller
/// settles the character.
fn enter(p: &mut Pass<'_>, entity: Entity, life: Life) {
    let character = &mut p.state[entity];
    (character.life_state.life, character.life_state.record.alarm) = (life, Alarm::OFF);
    p.scratch.marks.mark_each(&p.rules.live.rates);
}

pub(crate) fn die(p: &mut Pass<'_>, entity: Entity, blow: Cause, credit: &Credit) {
    crate::gameplay::history::note_death(p, entity, blow, credit);
    let cause = Cause { source: credit.killer.or(blow.source), ..blow };
    let archetype = &p.rules.archetypes[p.state[entity].archetype];
    let killer = cause.source.filter(|source| *source != entity);
    enter(p, entity, Life::Dead);
    let character = &mut p.state[entity];
    count(&mut character.life_state.record.tally.deaths);
    character.life_state.record.killer = cause.source;
    character.tags.clear_loose();
    p.emit(entity, EventKind::Died { cause });
    if let Some(killer) = credit.killer {
        count(&mut p.state[killer].life_state.record.tally.kills);
        p.emit(killer, EventKind::Killed { victim: entity });
    }
    for helper in &credit.assists {
        p.emit(*helper, EventKind::Assisted { victim: entity });
        p.out.notify(*helper, p.state.now, Notice::Assisted { victim: entity });
    }
    combat::forget_attackers(p, entity);
    ability::abandon(p, entity, Reason::Dead);
    effect::strip(p, entity, |instance, def| {
        !def.survives_death || matches!(instance.bond(), Bond::Activation(_))
    });
    settle(p, entity, Change::ALL);

    if archetype.kind == Kind::Enemy {
        p.emit(entity, EventKind::LootDue { killer });
        let delay = p.query().lasting(&archetype.remove_after, &Context::of(entity));
        set_alarm(p, entity, delay);
    } else if archetype.respawn.as_ref().is_some_and(|respawn| !respawn.on_request) {
        start_waiting(p, entity);
    }
}

/// A death that nothing prevents: there is no hit, and `on_empty` does not run.
pub(crate) fn kill(p: &mut Pass<'_>, entity: Entity) -> Outcome {
    p.state.check_alive(entity)?;
    let credit = Credit::of(p, &Context::new(None, Some(entity)), entity);
    let (mut triggers, lost) = (Triggers::default(), lose_vitality(p, entity));
    let (resource, parts) = (Some(p.rules.vital()), &[(None, lost)]);
    let occasion = Occasion { resource, parts, ..Occasion::default() };
    credit.collect(p, &mut triggers, entity, &occasion);
    die(p, entity, Cause::default(), &credit);
    triggers.run(p, &occasion);
    Ok(Done::with_amount(lost))
}

/// Makes it dead as it was when it was parked. That death has been announced, and its loot dropped.
pub(crate) fn resume_death(p: &mut Pass<'_>, entity: Entity, due: Time) {
    p.out.set_muted(true);
    lose_vitality(p, entity);
    die(p, entity, Cause::default(), &Credit::default());
    p.out.set_muted(false);
    p.out.characters.add(entity.index());
    let alarm = p.state.timers.set(TimerOwner::Life(entity.index()), due.max(p.state.now));
    p.state[entity].life_state.record.alarm = alarm;
}

fn lose_vitality(p: &mut Pass<'_>, entity: Entity) -> Num {
    resource::lose(p, entity, (p.rules.vital(), Num::MAX), &mut resource::Emptied::new())
}

pub(crate) fn set_team(p: &mut Pass<'_>, entity: Entity, team: u32) -> Outcome {
    p.state.check(entity)?;
    p.state[entity].team = team;
    p.out.characters.add(entity.index());
    effect::follow_team(p, entity);
    interaction::react(p, entity);
    ability::tug(p, entity);
    zone::follow_team(p, entity);
    Ok(Done::default())
}

fn set_alarm(p: &mut Pass<'_>, entity: Entity, delay: Time) {
    let alarm = p.state.timers.set(TimerOwner::Life(entity.index()), p.state.now + delay);
    p.state[entity].life_state.record.alarm = alarm;
}

fn start_waiting(p: &mut Pass<'_>, entity: Entity) {
    if let Some(respawn) = &p.rules.archetypes[p.state[entity].archetype].respawn {
        set_alarm(p, entity, p.query().lasting(&respawn.after, &Context::of(entity)));
        p.state[entity].life_state.life = Life::Waiting;
        p.out.characters.add(entity.index());
    }
}

/// Announces a respawn or a removal, unless the alarm is stale. Gives whether a respawn fell due.
pub(crate) fn wake(p: &mut Pass<'_>, entity: Entity, alarm: Alarm) -> bool {
    let life_state = &mut p.state[entity].life_state;
    if life_state.record.alarm != alarm {
        return false;
    }
    life_state.record.alarm = Alarm::OFF;
    let respawns = life_state.life == Life::Waiting;
    if respawns {
        announce_respawn(p, entity);
    } else {
        p.emit(entity, EventKind::RemovalDue);
    }
    respawns
}

fn announce_respawn(p: &mut Pass<'_>, entity: Entity) {
    let life_state = &mut p.state[entity].life_state;
    life_state.life = Life::Due;
    let old_avatar = life_state.avatar;
    p.out.characters.add(entity.index());
    p.emit(entity, EventKind::RespawnDue { old_avatar });
}

/// Whether a respawn may be asked for.
pub(crate) fn admit_respawn(
    query: crate::sim::pass::Query<'_>,
    entity: Entity,
) -> Result<(), Refusal> {
    let character = query.state.check(entity)?;
    match character.life_state.life {
        Life::Alive => Err(Reason::NotDead.into()),
        Life::Waiting => {
            let left = character.life_state.record.alarm.due - query.state.now;
            Err(Reason::AlreadyPending.with(Detail::TimeLeft(left)))
        }
        _ if query.rules.archetypes[character.archetype].respawn.is_none() => {
            Err(Reason::CannotRespawn.into())
        }
        _ => Ok(()),
    }
}

pub(crate) fn request_respawn(p: &mut Pass<'_>, entity: Entity) -> Outcome {
    admit_respawn(p.query(), entity)?;
    if p.state[entity].life_state.life == Life::Due {
        announce_respawn(p, entity);
    } else {
        start_waiting(p, entity);
    }
    Ok(Done::default())
}

pub(crate) fn attach_avatar(p: &mut Pass<'_>, entity: Entity, avatar: HostId) -> Outcome {
    let life_state = &p.state.check(entity)?.life_state;
    let (owner, replaces) =
        (life_state.owner, life_state.avatar != avatar && life_state.avatar != 0);
    if replaces {
        detach_avatar(p, entity)?;
    }
    set_hosts(p.state, entity, [owner, avatar]);
    p.state[entity].life_state.detached = false;
    p.out.characters.add(entity.index());
    if p.state[entity].life_state.life == Life::Due {
        spawn::respawn(p, entity);
    }
    Ok(Done::default())
}

pub(crate) fn move_to(p: &mut Pass<'_>, entity: Entity, to: crate::Point) -> Outcome {
    p.state.check(entity)?;
    p.state[entity].position = Some(to).into();
    interaction::follow(p, entity);
    ability::tug(p, entity);
    Ok(Done::default())
}

pub(crate) fn detach_avatar(p: &mut Pass<'_>, entity: Entity) -> Outcome {
    let owner = p.state.check(entity)?.life_state.owner;
    set_hosts(p.state, entity, [owner, 0]);
    p.state[entity].life_state.detached = true;
    p.out.characters.add(entity.index());
    ability::interrupt_all(p, entity, Reason::NoAvatar);
    interaction::break_off(p, entity, Reason::NoAvatar);
    Ok(Done::default())
}

pub(crate) fn revive(p: &mut Pass<'_>, entity: Entity, vitality: Num) -> Outcome {
    if vitality <= Num::ZERO {
        return Err(Reason::InvalidNumber.into());
    }
    if p.state[entity].is_alive() {
        return Err(Reason::NotDead.into());
    }
    enter(p, entity, Life::Alive);
    count(&mut p.state[entity].life_state.record.tally.revivals);
    p.emit(entity, EventKind::Revived);
    // The dead have no activations, so settling runs no action while vitality is still 0.
    settle(p, entity, Change::ALL);
    resource::fill(p, entity, p.rules.vital(), vitality);
    let amount = p.state[entity].pools.value(p.rules.vital(), p.state.now);
    zone::resume(p, entity);
    Ok(Done::with_amount(amount))
}

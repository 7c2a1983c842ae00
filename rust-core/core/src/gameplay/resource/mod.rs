//! Resources: the one boundary that reads, costs, losses and restoration all pass through.

mod loss;
mod pool;
mod rate;
mod stored;
pub(crate) mod view;

pub(crate) use loss::lose;
pub(crate) use pool::Pool;
pub(crate) use rate::{delays, note_dry, refresh_regen, set_delays, set_upkeep, turn_at};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use tribunal_rules::defs::{ActionDef, TriggerEvent, TriggerEvents};
use tribunal_rules::{Num, ResourceId, Time};

use crate::gameplay::attribute::Live;
use crate::gameplay::effect::trigger::{self, Occasion, Triggers};
use crate::gameplay::settle::{Change, settle};
use crate::gameplay::{action, attribute, combat};
use crate::sim::context::{Context, not_negative};
use crate::sim::pass::Pass;
use crate::sim::state::State;
use crate::{Detail, Done, Entity, EventKind, Outcome, Reason, Refusal};

/// Amounts of several resources.
pub(crate) type Amounts = SmallVec<[(ResourceId, Num); 2]>;

/// The resources that a loss brought to 0, with what each lost. Their `on_empty` is still to run.
pub(crate) type Emptied = Amounts;

/// The resources that a character has.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "stored::StoredPools", into = "stored::StoredPools")]
#[repr(C)]
pub(crate) struct Pools {
    /// It lies in the character itself, since every hit needs it.
    vital: Option<Pool>,
    others: Box<[Pool]>,
}

impl FromIterator<Pool> for Pools {
    fn from_iter<I: IntoIterator<Item = Pool>>(pools: I) -> Self {
        let (mut vital, mut others) = (None, SmallVec::<[Pool; 8]>::new());
        for pool in pools {
            if pool.vital { vital = Some(pool) } else { others.push(pool) }
        }
        Self { vital, others: others[..].into() }
    }
}

impl Pools {
    #[inline(always)]
    pub(crate) fn get(&self, resource: ResourceId) -> Option<&Pool> {
        match &self.vital {
            Some(vital) if vital.is(resource) => Some(vital),
            _ => self.others.iter().find(|pool| pool.is(resource)),
        }
    }

    #[inline(always)]
    fn get_mut(&mut self, resource: ResourceId) -> Option<&mut Pool> {
        match &mut self.vital {
            Some(vital) if vital.is(resource) => Some(vital),
            _ => self.others.iter_mut().find(|pool| pool.is(resource)),
        }
    }

    /// The amount of the vital resource.
    #[inline(always)]
    pub(crate) fn vitality(&self, now: Time) -> Num {
        if let Some(pool) = &self.vital { pool.at(now) } else { Num::ZERO }
    }

    /// 0 for a resource that the character lacks.
    #[inline(always)]
    pub(crate) fn value(&self, resource: ResourceId, now: Time) -> Num {
        let Some(pool) = self.get(resource) else { return Num::ZERO };
        pool.at(now)
    }

    /// 0 for a resource that the character lacks.
    pub(crate) fn max(&self, resource: ResourceId) -> Num {
        self.get(resource).map_or(Num::ZERO, |pool| pool.max)
    }

    /// The most that a cost may take.
    #[inline(always)]
    pub(crate) fn spare(&self, resource: ResourceId, now: Time) -> Num {
        let Some(pool) = self.get(resource) else { return Num::ZERO };
        pool.at(now) - pool.floor()
    }

    /// Whether all of `cost` can be paid and leave some vitality. A resource may be listed twice.
    #[inline(always)]
    pub(crate) fn afford(&self, cost: &[(ResourceId, Num)], now: Time) -> Result<(), Refusal> {
        match *cost {
            [] => Ok(()),
            [(resource, amount)] => self.afford_one(resource, amount, now),
            _ => self.afford_several(cost, now),
        }
    }

    #[inline(never)]
    fn afford_several(&self, cost: &[(ResourceId, Num)], now: Time) -> Result<(), Refusal> {
        cost.iter().try_for_each(|(resource, _)| {
            let same = cost.iter().filter(|(other, _)| other == resource);
            self.afford_one(*resource, same.fold(Num::ZERO, |sum, (_, it)| sum + *it), now)
        })
    }

    #[inline(always)]
    fn afford_one(&self, resource: ResourceId, wanted: Num, now: Time) -> Result<(), Refusal> {
        let spare = self.spare(resource, now);
        if wanted > spare.max(Num::ZERO) {
            return Err(Reason::CannotAfford.with(Detail::Short(resource, wanted - spare)));
        }
        Ok(())
    }
}

/// Changes a pool if the character has it, and tells of the change.
#[inline]
fn change<T>(
    p: &mut Pass<'_>,
    entity: Entity,
    resource: ResourceId,
    how: impl FnOnce(&mut Pool, Time) -> T,
) -> Option<T> {
    let now = p.state.now;
    let character = &mut p.state[entity];
    let pool = character.pools.get_mut(resource)?;
    let (old, old_max) = (pool.at(now), pool.max);
    let result = how(pool, now);
    let (new, max) = (pool.at(now), pool.max);
    if old != new {
        character.motion.note_jump(resource);
    }
    if (old, old_max) != (new, max) {
        p.emit(entity, EventKind::ResourceChanged { resource, old, new, max });
    }
    Some(result)
}

/// Gives whether the maximum moved. As effects pause and resume, one change may move it several
/// times, and only where it comes to rest bears on the amount.
pub(crate) fn refresh_maximum(p: &mut Pass<'_>, entity: Entity, resource: ResourceId) -> bool {
    let def = &p.rules.resources[resource];
    let Some(pool) = p.state[entity].pools.get(resource) else { return false };
    let max = Live::from(p.query()).eval(&def.max, &Context::of(entity)).max(pool.floor());
    if max == pool.max {
        return false;
    }
    let before = p.scratch.resized.iter().find(|it| it.is(resource)).copied();
    if before.is_none() {
        p.scratch.resized.push(*pool);
    }
    let resize = |pool: &mut Pool, now: Time| {
        if let Some(before) = before {
            pool.undo_resize(now, before);
        }
        if max != pool.max {
            pool.resize(now, max, def.keeps_fraction);
        }
    };
    change(p, entity, resource, resize).is_some()
}

/// Gives a character the resources that `has` picks, and no others. New ones are empty, and get
/// their maximum when the character settles.
pub(crate) fn equip(p: &mut Pass<'_>, entity: Entity, has: impl Fn(ResourceId) -> bool) {
    let pools = &mut p.state[entity].pools;
    let ids = || p.rules.resources.iter().map(|(id, _)| id);
    if ids().all(|id| has(id) == pools.get(id).is_some()) {
        return;
    }
    let wanted = ids().filter(|id| has(*id));
    let pool = |id| pools.get(id).copied().unwrap_or_else(|| Pool::empty(p.rules, id));
    *pools = wanted.map(pool).collect();
}

/// Sets a resource at the start of a life, cut to fit.
pub(crate) fn fill(p: &mut Pass<'_>, entity: Entity, resource: ResourceId, amount: Num) {
    let change = set(p, entity, resource, amount);
    if change != Change::VALUES {
        settle(p, entity, change);
    }
}

/// The same with no action run. The caller settles the character with what this gives.
pub(crate) fn set(p: &mut Pass<'_>, entity: Entity, resource: ResourceId, amount: Num) -> Change {
    change(p, entity, resource, |pool, now| pool.fill(now, amount));
    p.state[entity].motion.change_rests(resource, |rests| *rests = Default::default());
    attribute::recompute(p, entity)
}

/// Runs `on_empty` for each, with whoever caused the loss as the source.
pub(crate) fn run_on_empty(p: &mut Pass<'_>, cause: &Context<'_>, entity: Entity, all: &Emptied) {
    for (resource, lost) in all {
        run_list(p, cause, entity, &p.rules.resources[*resource].on_empty, *lost);
    }
}

fn run_list(
    p: &mut Pass<'_>,
    cause: &Context<'_>,
    entity: Entity,
    list: &[ActionDef],
    amount: Num,
) {
    let context = Context {
        cause: cause.cause,
        bearer: Some(entity),
        summoner: cause.summoner,
        source_team: cause.source_team,
        from_trigger: cause.from_trigger,
        periodic: cause.periodic,
        amount,
        ..Context::new(None, Some(entity))
    };
    action::run(p, list, &context);
}

/// Takes amounts that were checked, and gives their total.
fn pay(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    entity: Entity,
    cost: &[(ResourceId, Num)],
) -> Done {
    let mut emptied = Emptied::new();
    let lost = cost.iter().fold(Num::ZERO, |sum, part| sum + lose(p, entity, *part, &mut emptied));
    if lost > Num::ZERO {
        settle(p, entity, Change::VALUES);
        run_on_empty(p, context, entity, &emptied);
    }
    Done::with_amount(lost)
}

pub(crate) fn spend(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    entity: Entity,
    cost: &[(ResourceId, Num)],
) -> Outcome {
    admit_spend(p.state, entity, cost)?;
    if cost.iter().any(|(resource, amount)| *resource == p.rules.vital() && *amount > Num::ZERO) {
        combat::note_hurt(p, context, entity);
    }
    Ok(pay(p, context, entity, cost))
}

pub(crate) fn admit_spend(
    state: &State,
    entity: Entity,
    cost: &[(ResourceId, Num)],
) -> Result<(), Refusal> {
    cost.iter().try_for_each(|(_, amount)| not_negative(*amount))?;
    state.check_alive(entity)?.pools.afford(cost, state.now)
}

pub(crate) fn drain(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    entity: Entity,
    (resource, amount): (ResourceId, Num),
) -> Outcome {
    not_negative(amount)?;
    p.state.check_alive(entity)?;
    if resource == p.rules.vital() {
        return Err(Reason::InvalidTarget.into());
    }
    Ok(pay(p, context, entity, &[(resource, amount)]))
}

/// Adds up to `amount`, and gives what it added. The caller settles the character.
pub(crate) fn gain(
    p: &mut Pass<'_>,
    entity: Entity,
    (resource, amount): (ResourceId, Num),
    overfill: bool,
) -> Option<Num> {
    if amount > Num::ZERO && p.rules.resources[resource].decay.is_some() {
        rate::suspend_decay(p, entity, resource);
    }
    change(p, entity, resource, |pool, now| pool.give(now, amount, overfill))
}

pub(crate) fn restore(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    entity: Entity,
    (resource, mut amount): (ResourceId, Num),
    overfill: bool,
) -> Outcome {
    admit_restore(p.state, entity, (resource, amount))?;
    let occasion = Occasion { resource: Some(resource), ..Occasion::of(context) };
    if p.rules.trigger_events.has(TriggerEvent::BeforeRestore) {
        let offered = Occasion { parts: &[(None, amount)], ..occasion };
        match trigger::intercept(p, TriggerEvent::BeforeRestore, entity, &offered) {
            Some(left) => amount = left.parts[0].1,
            None => return Ok(Done::CALLED_OFF),
        }
    }
    if p.state[entity].motion.drifts() {
        // Its maximum may follow a moving resource.
        settle(p, entity, Change::VALUES);
    }
    let mut trial = *p.state[entity].pools.get(resource).ok_or(Reason::InvalidTarget)?;
    let gained = trial.give(p.state.now, amount, overfill);
    crate::gameplay::history::note_restored(p, entity, (resource, gained), context.cause);
    p.emit(entity, EventKind::Restored { resource, amount: gained, cause: context.cause });
    gain(p, entity, (resource, amount), overfill);
    settle(p, entity, Change::VALUES);
    if trial.value >= trial.max && trial.value - gained < trial.max {
        run_list(p, context, entity, &p.rules.resources[resource].on_full, gained);
    }
    if p.rules.trigger_events.has_any(TriggerEvents::OF_A_RESTORE) {
        let occasion = Occasion { parts: &[(None, gained)], ..occasion };
        let (mut triggers, source) = (Triggers::default(), context.cause.source);
        triggers.collect(p, TriggerEvent::Restored, (Some(entity), source), &occasion);
        triggers.collect(p, TriggerEvent::DealtRestore, (source, Some(entity)), &occasion);
        triggers.run(p, &occasion);
    }
    Ok(Done::with_amount(gained))
}

pub(crate) fn admit_restore(
    state: &State,
    entity: Entity,
    (resource, amount): (ResourceId, Num),
) -> Result<(), Refusal> {
    not_negative(amount)?;
    state.check_alive(entity)?.pools.get(resource).map(drop).ok_or(Reason::InvalidTarget.into())
}

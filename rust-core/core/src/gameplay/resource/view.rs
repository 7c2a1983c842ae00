//! Resources, as clients are told of them: a value, a rate and a start, so that one which merely
//! regenerates needs no further word.

use smallvec::SmallVec;
use tribunal_rules::defs::Tables;
use tribunal_rules::{Num, ResourceId, Time};

use super::{Pool, Pools};
use crate::gameplay::motion::{Motion, Rests};
use crate::net::view::codec::{Reader, Writer};
use crate::sim::state::Character;
use crate::{EventKind, Role};

fn visible(rules: &Tables, role: Role) -> impl Iterator<Item = ResourceId> {
    role.sent(rules).resources.iter().copied()
}

pub(crate) fn write(w: &mut Writer<'_>, rules: &Tables, character: &Character, role: Role) {
    w.row(visible(rules, role), |w, resource| {
        let Some(mut pool) = character.pools.get(resource).copied() else {
            return w.flags([false]);
        };
        if role == Role::Observer && pool.upkeep == Num::ZERO {
            // Only prediction needs the rate of what is full, or the fraction of what stands still.
            if pool.regen > Num::ZERO && pool.value >= pool.max && pool.residue >= 0 {
                pool.regen = Num::ZERO;
            }
            if pool.regen == Num::ZERO {
                pool.residue = 0;
            }
        }
        let (regenerates, drains) = (pool.regen != Num::ZERO, pool.upkeep != Num::ZERO);
        let timed = regenerates || drains || (role == Role::Owner && pool.delayed);
        let short = pool.value != pool.max;
        w.flags([true, short, pool.residue != 0, regenerates, drains, timed]);
        w.num(pool.max);
        if short {
            w.num(pool.value);
        }
        if pool.residue != 0 {
            w.int(pool.residue.into());
        }
        if regenerates {
            w.num(pool.regen);
        }
        if drains {
            w.num(pool.upkeep);
        }
        if timed {
            w.moment(pool.since);
        }
        if role == Role::Owner && rules.resources[resource].decay.is_some() {
            let rests = character.motion.rests(resource);
            [rests.regen, rests.decay].into_iter().for_each(|ends| w.moment(ends));
        }
    });
}

pub(crate) fn read(r: &mut Reader<'_>, role: Role, motion: &mut Motion) -> Option<Pools> {
    let (rules, mut pools) = (r.rules, SmallVec::<[Pool; 8]>::new());
    r.row(visible(rules, role), |r, resource| {
        let [present, short, has_residue, regenerates, drains, timed] = r.flags()?;
        if present {
            let max = r.amount()?;
            let residue =
                |r: &mut Reader<'_>| r.int().filter(|residue| residue.abs_diff(0) <= 500_000);
            pools.push(Pool {
                max,
                value: r.or(short, max, Reader::amount)?,
                residue: r.or(has_residue, 0, residue)? as i32,
                regen: r.or(regenerates, Num::ZERO, Reader::num)?,
                upkeep: r.or(drains, Num::ZERO, Reader::amount)?,
                since: r.or(timed, r.time, Reader::moment)?,
                ..Pool::empty(rules, resource)
            });
            if role == Role::Owner && rules.resources[resource].decay.is_some() {
                let told = Rests { regen: r.moment()?, decay: r.moment()? };
                motion.change_rests(resource, |rests| *rests = told);
            }
        }
        Some(())
    })?;
    Some(pools.into_iter().collect())
}

/// What differs between two accounts of the same moment.
pub(crate) fn changes(
    rules: &Tables,
    old: &Pools,
    new: &Pools,
    now: Time,
) -> impl Iterator<Item = EventKind> {
    rules.resources.iter().filter_map(move |(resource, _)| {
        let read = |pools: &Pools| pools.get(resource).map(|pool| (pool.at(now), pool.max));
        let ((old, old_max), (new, max)) = read(old).zip(read(new))?;
        ((old, old_max) != (new, max)).then_some(EventKind::ResourceChanged {
            resource,
            old,
            new,
            max,
        })
    })
}

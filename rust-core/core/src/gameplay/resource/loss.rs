//! Taking from a resource, and what follows from that.

use tribunal_rules::defs::Tables;
use tribunal_rules::{Id, Num, ResourceId, Time};

use super::{Emptied, Pool, Pools, rate};
use crate::sim::outbox::Outbox;
use crate::sim::pass::Pass;
use crate::{Entity, EventKind};

/// What has been taken and announced, and is still to be [followed](Self::follow).
#[derive(Clone, Copy)]
#[must_use]
pub(crate) struct Loss {
    resource: u16,
    taken: Num,
    is_all: bool,
    suspends_regen: bool,
}

impl Loss {
    const NONE: Self = Self { resource: 0, taken: Num::ZERO, is_all: false, suspends_regen: false };

    #[inline(always)]
    fn of(pool: Option<&mut Pool>, out: &mut Outbox, whose: (Entity, Time), amount: Num) -> Self {
        let (Some(pool), (entity, now)) = (pool, whose) else { return Self::NONE };
        let Some((old, taken)) = pool.take(now, amount) else { return Self::NONE };
        let (resource, new, max) = (ResourceId::at(pool.resource), pool.value, pool.max);
        let suspends_regen = pool.delayed && pool.upkeep == Num::ZERO;
        let loss =
            Self { resource: pool.resource, taken, is_all: new == Num::ZERO, suspends_regen };
        out.emit(now, Some(entity), EventKind::ResourceChanged { resource, old, new, max });
        loss
    }

    /// Whether [`Self::follow`] may have anything to do.
    #[inline(always)]
    pub(crate) fn leads_on(self, rules: &Tables) -> bool {
        self.is_all || self.suspends_regen || !rules.live.watched.is_empty()
    }

    /// Starts `regen_delay`, and notes the resource in `emptied` if nothing is left.
    #[inline(always)]
    pub(crate) fn follow(self, p: &mut Pass<'_>, entity: Entity, emptied: &mut Emptied) {
        let (resource, mut suspends) = (ResourceId::at(self.resource), self.suspends_regen);
        if !p.rules.live.watched.is_empty() && self.taken > Num::ZERO {
            p.state[entity].motion.note_jump(resource);
            suspends |= p.rules.resources[resource].decay.is_some();
        }
        if suspends {
            rate::suspend_regen(p, entity, resource);
        }
        if self.is_all {
            emptied.push((resource, self.taken));
        }
    }
}

impl Pools {
    /// Takes up to `amount` of the vital resource.
    #[inline(always)]
    pub(crate) fn lose_vitality(
        &mut self,
        out: &mut Outbox,
        whose: (Entity, Time),
        amount: Num,
    ) -> Loss {
        Loss::of(self.vital.as_mut(), out, whose, amount)
    }
}

/// Takes up to `amount`, noting it in `emptied` if nothing is left. The caller settles the
/// character and then calls [`run_on_empty`](super::run_on_empty).
#[inline(always)]
pub(crate) fn lose(
    p: &mut Pass<'_>,
    entity: Entity,
    (resource, amount): (ResourceId, Num),
    emptied: &mut Emptied,
) -> Num {
    let whose = (entity, p.state.now);
    let loss = Loss::of(p.state[entity].pools.get_mut(resource), p.out, whose, amount);
    if loss.leads_on(p.rules) {
        loss.follow(p, entity, emptied);
    }
    loss.taken
}

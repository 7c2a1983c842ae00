//! Resources in snapshots, and under new rules.

use tribunal_rules::{Id, Num, ResourceId};

use super::{Pool, Pools};
use crate::sim::validator::Validator;

pub(super) type StoredPools = Vec<(ResourceId, Pool)>;

impl From<Pools> for StoredPools {
    fn from(pools: Pools) -> Self {
        let all = pools.vital.into_iter().chain(pools.others);
        all.map(|pool| (ResourceId::at(pool.resource), pool)).collect()
    }
}

impl From<StoredPools> for Pools {
    fn from(stored: StoredPools) -> Self {
        stored.into_iter().map(|(id, pool)| Pool { resource: id.index() as u16, ..pool }).collect()
    }
}

impl Pools {
    pub(crate) fn validate(&mut self, validator: &mut Validator<'_>) {
        let rules = validator.rules;
        let known = rules.resources.iter().filter_map(|(id, _)| {
            let (pool, Pool { vital, delayed, .. }) = (*self.get(id)?, Pool::empty(rules, id));
            let amounts = [pool.value, pool.max, pool.upkeep];
            validator.require(amounts.iter().all(|amount| *amount >= Num::ZERO), "the resources");
            Some(Pool { vital, delayed, ..pool })
        });
        *self = known.collect();
    }
}

//! Has every feature validate its part of a decoded state.

use crate::gameplay::ability::Tethers;
use crate::gameplay::effect::Bond;
use crate::gameplay::progress::Kept;
use crate::gameplay::{attribute, claim, interaction, zone};
use crate::limits::{LAST_MOMENT, MAX_ENTITIES};
use crate::sim::state::{Character, State};
use crate::sim::validator::{Validator, are_distinct};
use crate::{Entity, Life, Role};

impl State {
    /// Makes decoded state safe to run under the rules. See [`Validator`].
    pub(crate) fn validate(&mut self, validator: &mut Validator<'_>) {
        self.pickups.validate(validator, MAX_ENTITIES, |validator, pickup, placed| {
            placed.validate(validator, pickup)
        });
        self.payloads.validate(validator, MAX_ENTITIES, |validator, payload, flight| {
            flight.validate(validator, payload)
        });
        self.recent_hits.validate(validator);
        self.world_values.validate(validator);
        validator.require(self.parking.is_sound(), "the parked states");
        claim::validate(self, validator);
        zone::validate(self, validator);
        interaction::validate(self, validator);
        self.characters.validate(validator, MAX_ENTITIES, |validator, entity, character| {
            character.validate(validator, entity);
            true
        });
        attribute::validate(self, validator.rules);
        self.tethers = Tethers::of(self, validator.rules);
        let is_removed = |entity: &Entity| {
            self.characters.get(*entity).is_some_and(|it| it.life_state.life() == Life::Removed)
        };
        let are_removed = self.removed.iter().all(is_removed) && are_distinct(&self.removed);
        validator.require(are_removed, "the despawned");

        let mut timers = std::mem::take(&mut self.timers);
        timers.rebuild(self.alarms());
        validator.require(self.now <= LAST_MOMENT && timers.is_sound(self.now), "the timers");
        self.timers = timers;
    }
}

impl Character {
    fn validate(&mut self, validator: &mut Validator<'_>, entity: Entity) {
        validator.require(self.role == Role::Authority, "the roles");
        validator.require(self.kept.as_deref().is_none_or(Kept::is_sound), "the kept saves");
        validator.require(self.combat.is_sound(), "the attackers");
        self.pools.validate(validator);
        self.motion.validate(validator);
        self.tags.validate(validator);
        self.abilities.validate(validator, entity);
        self.inbox.validate(validator);
        let rules = validator.rules;
        self.effects.validate(validator, entity, |bond, effect| match bond {
            Bond::Activation(serial) => self.abilities.binds(rules, serial, effect),
            Bond::Stay(serial) => self.zones.binds(rules, serial, effect),
            Bond::Free | Bond::Apart => true,
        });
    }
}

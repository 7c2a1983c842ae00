//! Effects in snapshots, and under new rules.

use tribunal_rules::defs::EffectDuration;
use tribunal_rules::{EffectId, Time};

use super::apply::timing;
use super::{Bond, Effects, Instance, shield};
use crate::limits::MAX_EFFECTS;
use crate::protocol::handle::Typed;
use crate::sim::pass::Pass;
use crate::sim::timer::{Alarm, TimerOwner};
use crate::sim::validator::{Validator, are_distinct};
use crate::{Entity, EventKind};

impl Effects {
    /// `is_bound` says whether what an instance is bound to is still there, and still has this effect.
    pub(crate) fn validate(
        &mut self,
        validator: &mut Validator<'_>,
        bearer: Entity,
        is_bound: impl Fn(Bond, EffectId) -> bool,
    ) {
        let is_sound = self.0.len() <= MAX_EFFECTS
            && self.0.iter().all(|instance| instance.stacks > 0)
            && are_distinct(self.0.iter().map(|instance| instance.serial));
        validator.require(is_sound, "the effects");
        self.0.retain_mut(|instance| {
            let (effect, serial, bond) = (instance.effect, instance.serial, instance.bond());
            let stays = instance.validate(validator, bearer) && is_bound(bond, effect);
            if !stays {
                let instance = validator.held_by(bearer, serial);
                let removed = EventKind::EffectRemoved { effect, instance, expired: false };
                validator.emit(Some(bearer), removed);
            }
            stays
        });
    }
}

impl Instance {
    /// Gives whether it can go on.
    fn validate(&mut self, validator: &mut Validator<'_>, bearer: Entity) -> bool {
        let Some(def) = validator.rules.effects.get(self.effect) else { return false };
        if matches!(def.duration, EffectDuration::Instant) {
            validator.report(Some(bearer), self.effect, "no longer lasts, and is removed");
            return false;
        }
        let limit = def.stacking.and_then(|stacking| stacking.limit);
        if let Some(limit) = limit.filter(|limit| self.stacks > *limit) {
            validator.report(Some(bearer), self.effect, "has lost the stacks above its new limit");
            self.stacks = limit;
        }
        self.unmet &= def.sustained_by.is_some();
        self.ability = self.cause(None).ability.filter(|id| validator.knows(id)).into();
        if let Some(captures) = &mut self.captures {
            captures.validate(validator);
        }
        true
    }
}

/// Starts the timers and the shield that an effect has gained, and stops the timers that it has
/// lost. The others run on as they were set. The caller settles the character.
pub(crate) fn follow_rules(p: &mut Pass<'_>, bearer: Entity) {
    let (now, timer_owner) = (p.state.now, TimerOwner::Effect(bearer.index()));
    for place in 0..p.state[bearer].effects.0.len() {
        let instance = &p.state[bearer].effects.0[place];
        let (Instance { effect, tick, end, .. }, (duration, period)) =
            (instance, timing(p, bearer, instance));
        let (effect, alarms) = (*effect, [(*tick, period), (*end, duration)]);
        let [tick, end] = alarms.map(|(alarm, span): (Alarm, Time)| {
            let agrees = alarm.time().is_some() == (span != Time::NEVER);
            if agrees { alarm } else { p.state.timers.set(timer_owner, now + span) }
        });
        let effects = &mut p.state[bearer].effects;
        let instance = &mut effects.0[place];
        (instance.tick, instance.end, instance.dormant) = (tick, end, false);
        let has_shield = instance.reserves().is_some_and(|reserves| reserves.shield.is_some());
        effects.share_limit(p.rules, effect, &mut p.scratch.marks);
        if !has_shield {
            shield::fill(p, bearer, place, &p.rules.effects[effect]);
        }
    }
}

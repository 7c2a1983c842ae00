//! Where modifiers come from, for explanations.

use tribunal_rules::formula::Formula;
use tribunal_rules::{AttributeId, EffectId, TagId};

use super::{Contribution, Effects, modifier_value};
use crate::gameplay::history::Evaluation;
use crate::sim::pass::Query;
use crate::{Cause, Entity};

/// One modifier of one instance, whether or not it works.
pub(crate) struct Origin<'a> {
    pub(crate) contribution: Contribution,
    pub(crate) effect: EffectId,
    pub(crate) cause: Cause,
    pub(crate) idle: Option<Idle>,
    /// Unless its value is a plain number.
    pub(crate) working: Option<(&'a Formula, Evaluation)>,
}

/// Why an instance does nothing for now.
#[derive(Clone, Copy)]
pub(crate) enum Idle {
    Paused(Option<TagId>),
    Unmet,
    Dormant,
}

/// Every modifier of an attribute, oldest first.
pub(crate) fn origins(query: Query<'_>, entity: Entity, attribute: AttributeId) -> Vec<Origin<'_>> {
    let (character, mut all) = (&query.state[entity], Vec::new());
    for instance in character.effects.all() {
        let (effect, captures) = (instance.effect, instance.captures.as_deref());
        let (def, cause) = (&query.rules.effects[effect], instance.cause(captures));
        let copies = instance.stacks;
        let paused =
            || Idle::Paused(query.rules.first_match(character.tags.held(), &def.paused_by));
        let idle = instance.unmet.then_some(Idle::Unmet).or(instance.paused.then(paused));
        let idle = idle.or(instance.dormant.then_some(Idle::Dormant));
        let mut add = |op, value, (group, channel), working| {
            let contribution = Contribution { op, value, group, copies, channel };
            all.push(Origin { contribution, effect, cause, idle, working });
        };
        for (place, it) in def.modifiers.iter().enumerate() {
            if it.attribute == attribute {
                let work = || Evaluation::of(query, &it.value, &instance.context(entity, captures));
                let working = it.value.constant().is_none().then(|| (&it.value, work()));
                add(
                    it.op,
                    modifier_value(query, entity, instance, place),
                    (it.group, it.channel),
                    working,
                );
            }
        }
        let own = captures.iter().flat_map(|captures| &captures.modifiers);
        own.filter(|it| it.attribute == attribute)
            .for_each(|it| add(it.op, it.value, (None, 0), None));
    }
    all
}

impl Effects {
    /// Each working instance, with its stacks and who applied it.
    pub(crate) fn borne(&self) -> Vec<(EffectId, u32, Cause)> {
        let working = self.all().iter().filter(|instance| instance.works());
        working.map(|it| (it.effect, it.stacks, it.cause(it.captures.as_deref()))).collect()
    }
}

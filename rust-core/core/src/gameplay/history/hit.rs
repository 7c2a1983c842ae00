//! A hit, with the working that the damage path does not keep.

use tribunal_rules::formula::Formula;
use tribunal_rules::{Num, ResourceId};

use super::{EntryKind, Evaluation};
use crate::gameplay::damage::Absorbed;
use crate::gameplay::effect::shield::Worn;
use crate::gameplay::effect::trigger::Prevented;
use crate::sim::context::Context;
use crate::sim::pass::{Pass, Query};
use crate::{Damage, Entity, Rolls};

/// All that went into a hit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hit {
    pub(crate) damage: Damage,
    pub(crate) parts: Vec<Mitigation>,
    pub(crate) prevented: Prevented,
    pub(crate) worn: Worn,
    /// The `absorbed_by` that the target has, with what each held and what it took.
    pub(crate) shields: Vec<(ResourceId, Num, Num)>,
    /// The vital resource before it.
    pub(crate) vitality: Num,
}

/// One part's way from its raw amount to what triggers were offered.
#[derive(Clone, Debug)]
pub(crate) struct Mitigation {
    pub(crate) damage: Damage,
    /// The probability of each of its type's rolls, unless an earlier part made that.
    pub(crate) chances: Vec<Option<Evaluation>>,
    pub(crate) formula: Option<Evaluation>,
    pub(crate) scale: Option<Evaluation>,
}

impl Mitigation {
    /// Reads the part's formulas again. Its rolls are taken as they fell, so no number is drawn.
    #[cold]
    fn retrace(
        query: Query<'_>,
        context: &Context<'_>,
        target: Entity,
        damage: Damage,
        made: Rolls,
    ) -> Self {
        let (amount, rolls) = (damage.raw, damage.rolls);
        let context = Context { target: Some(target), amount, rolls, ..*context };
        let work = |formula: &Formula| Evaluation::of(query, formula, &context);
        let def = damage.damage_type.map(|id| &query.rules.damage_types[id]);
        let rolls = def.iter().flat_map(|def| &def.rolls);
        Self {
            damage,
            chances: rolls.map(|(roll, chance)| (!made.has(*roll)).then(|| work(chance))).collect(),
            formula: def.and_then(|def| def.formula.as_ref()).map(work),
            scale: query.rules.damage_scale.as_ref().map(work),
        }
    }
}

/// A hit that is being written down as it goes, if the world keeps history.
pub(crate) struct HitNotes(Option<Box<Hit>>);

impl HitNotes {
    #[inline(always)]
    pub(crate) fn begin(p: &Pass<'_>) -> Self {
        Self(p.scratch.history.is_some().then(Box::default))
    }

    /// Call it before anything changes, so that formulas read what they read for the part. `made`
    /// are the rolls of earlier parts.
    #[inline(always)]
    pub(crate) fn mitigated(
        &mut self,
        p: &Pass<'_>,
        context: &Context<'_>,
        target: Entity,
        part: &Damage,
        made: Rolls,
    ) {
        if let Some(hit) = &mut self.0 {
            hit.parts.push(Mitigation::retrace(p.query(), context, target, *part, made));
        }
    }

    pub(crate) fn prevented(&mut self, prevented: Prevented) {
        if let Some(hit) = &mut self.0 {
            hit.prevented = prevented;
        }
    }

    /// Call it before the target loses any resource.
    #[inline(always)]
    pub(crate) fn finish(
        &mut self,
        p: &mut Pass<'_>,
        target: Entity,
        whole: &Damage,
        by: &Absorbed,
    ) {
        let Some(mut hit) = self.0.take() else { return };
        super::add(p, target, move |p| {
            let held = |resource| p.state[target].pools.value(resource, p.state.now);
            hit.shields = by.by_resources.iter().map(|(id, it)| (*id, held(*id), *it)).collect();
            hit.worn = by.by_effects.clone();
            (hit.damage, hit.vitality) = (*whole, held(p.rules.vital()));
            EntryKind::Hit(hit)
        });
    }
}

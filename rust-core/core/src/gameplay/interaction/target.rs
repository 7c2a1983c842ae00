//! Placing, changing and removing targets. Game code and the rules' actions take the same path.

use tribunal_rules::defs::{MAX_INTERACTORS, PointDef, TargetDef, TargetVerb, VariantDef};
use tribunal_rules::formula::Formula;
use tribunal_rules::{Num, PointId, TargetPart, Time, VariantId, fold};

use super::restrictions::{Cooldown, Restrictions};
use super::{PlacedTarget, PointState, lifecycle, nudge, touch};
use crate::gameplay::attribute::Live;
use crate::limits::{MAX_ENTITIES, MAX_SAVE_ID_BYTES};
use crate::protocol::fields::known;
use crate::protocol::handle::Typed;
use crate::sim::context::Context;
use crate::sim::pass::Pass;
use crate::sim::timer::Alarm;
use crate::{
    Detail, Done, Ending, Entity, EventKind, Outcome, PlaceTarget, Reason, Refusal, Target,
    TargetChange,
};

impl PlacedTarget {
    /// As it is placed, before any condition is read.
    pub(super) fn new(def: &TargetDef, place: &PlaceTarget) -> Self {
        let point_state = |point: &PointDef| PointState {
            point: point.id,
            variant: point.default,
            overridden: false,
            at: None,
        };
        Self {
            kind: place.kind,
            host: place.host,
            bearer: place.bearer,
            save_id: String::new(),
            at: place.at,
            points: def.points.iter().map(point_state).collect(),
            restrictions: Restrictions::at_first(def),
            allowed: Vec::new(),
            runs: Vec::new(),
            deadline: Alarm::OFF,
            review: Alarm::OFF,
            changed: false,
        }
    }
}

pub(crate) fn place(p: &mut Pass<'_>, place: &PlaceTarget) -> Outcome {
    known(p.rules, place.kind)?;
    place.bearer.map(|bearer| p.state.check(bearer)).transpose()?;
    admit_save_id(p, None, &place.save_id)?;
    let placed = PlacedTarget::new(&p.rules.targets[place.kind], place);
    let target = p.state.targets.placed.insert(p.state.salt, MAX_ENTITIES, placed);
    let target = target.ok_or(Reason::Limit.with(Detail::Limit(MAX_ENTITIES)))?;
    set_save_id(p, target, &place.save_id);
    if let Some(bearer) = place.bearer {
        p.state[bearer].interactor.data().borne.push(target);
    }
    // The variants that it starts in are no change.
    p.out.set_muted(true);
    resolve(p, target);
    claim_parked(p, target, &place.save_id);
    p.out.set_muted(false);
    touch(p, target);
    Ok(Done::with_handle(target))
}

pub(crate) fn remove(p: &mut Pass<'_>, target: Target) -> Outcome {
    p.state.targets.placed.get(target).ok_or(Reason::StaleHandle)?;
    tear_down(p, target);
    Ok(Done::default())
}

/// Fails all that is under way while the target is still there to be acted on, and then frees it.
pub(super) fn tear_down(p: &mut Pass<'_>, target: Target) {
    let runs = &p.state.targets.placed[target].runs;
    for entity in runs.iter().flat_map(|run| run.entities()).collect::<Vec<_>>() {
        lifecycle::leave(p, target, entity, (Ending::Failed, Some(Reason::StaleHandle)));
    }
    set_save_id(p, target, "");
    if let Some(bearer) = p.state.targets.placed.remove(target).and_then(|placed| placed.bearer) {
        p.state[bearer].interactor.data().borne.retain(|other| *other != target);
    }
    p.out.targets.add(target.index());
    p.out.emit(p.state.now, None, EventKind::TargetChanged { target, present: false });
}

fn admit_save_id(p: &Pass<'_>, target: Option<Target>, save_id: &str) -> Result<(), Refusal> {
    if save_id.len() > MAX_SAVE_ID_BYTES {
        return Err(Reason::Limit.with(Detail::Limit(MAX_SAVE_ID_BYTES as u32)));
    }
    match p.state.targets.saved.get(&fold(save_id)) {
        Some(other) if Some(*other) != target => Err(Reason::Duplicate.into()),
        _ => Ok(()),
    }
}

fn set_save_id(p: &mut Pass<'_>, target: Target, save_id: &str) {
    let targets = &mut p.state.targets;
    let old = std::mem::replace(&mut targets.placed[target].save_id, save_id.to_owned());
    targets.saved.remove(&fold(&old));
    if !save_id.is_empty() {
        targets.saved.insert(fold(save_id), target);
    }
}

/// State that was parked for another kind of target is dropped, as an import drops it.
fn claim_parked(p: &mut Pass<'_>, target: Target, save_id: &str) {
    if let Some(parked) = p.state.parking.take_saved(save_id).filter(|_| !save_id.is_empty()) {
        parked.restore(p, target).ok();
    }
}

/// Refuses a part that the definition lacks.
pub(super) fn check_part(def: &TargetDef, part: TargetPart) -> Result<(), Refusal> {
    let Some(point) = part.point() else { return Ok(()) };
    let point = def.point(point).ok_or(Reason::UnknownPoint)?;
    if part.command().is_some_and(|command| !point.knows(command)) {
        return Err(Reason::UnknownCommand.into());
    }
    Ok(())
}

pub(crate) fn change(p: &mut Pass<'_>, target: Target, change: &TargetChange) -> Outcome {
    let def = &p.rules.targets[p.state.targets.placed.get(target).ok_or(Reason::StaleHandle)?.kind];
    let admit = |p: &Pass<'_>, part: TargetPart, only: Option<Entity>| {
        only.map(|entity| p.state.check(entity)).transpose().and(check_part(def, part))
    };
    match *change {
        TargetChange::Enable(part, only) | TargetChange::Disable(part, only) => {
            admit(p, part, only)?;
            let enabled = matches!(change, TargetChange::Enable(..));
            restrict(p, target, only, |set| set.set_enabled(part, enabled));
        }
        TargetChange::Cooldown(part, only, length) => {
            admit(p, part, only)?;
            set_cooldown(p, target, part, only, length);
        }
        TargetChange::Switch(point, variant) => {
            let known = def.point(point).ok_or(Reason::UnknownPoint)?;
            variant.map(|id| known.variant(id).ok_or(Reason::UnknownVariant)).transpose()?;
            switch(p, target, point, variant);
            resolve(p, target);
        }
        TargetChange::Move(point, to) => {
            let placed = &mut p.state.targets.placed[target];
            let point_state =
                placed.points.iter_mut().find(|point_state| Some(point_state.point) == point);
            match point {
                Some(_) => point_state.ok_or(Reason::UnknownPoint)?.at = Some(to),
                None => placed.at = to,
            }
            p.out.targets.add(target.index());
            nudge(p, target);
        }
        TargetChange::Allow(ref allowed) => {
            if allowed.len() > MAX_INTERACTORS as usize {
                return Err(Reason::Limit.with(Detail::Limit(MAX_INTERACTORS)));
            }
            allowed.iter().try_for_each(|entity| p.state.check(*entity).map(drop))?;
            p.state.targets.placed[target].allowed.clone_from(allowed);
            touch(p, target);
        }
        TargetChange::SaveId(ref save_id) => {
            admit_save_id(p, Some(target), save_id)?;
            set_save_id(p, target, save_id);
            claim_parked(p, target, save_id);
        }
    }
    Ok(Done::default())
}

/// Does an action of the command whose list is running.
pub(crate) fn act(p: &mut Pass<'_>, verb: &TargetVerb, context: &Context<'_>) -> Outcome {
    let target = p.scratch.commanded.ok_or(Reason::InvalidTarget)?;
    let interactor = context.cause.source;
    let only = |own: bool| interactor.filter(|_| own);
    let wanted = match *verb {
        TargetVerb::SetEnabled { part, own, enabled: true } => {
            TargetChange::Enable(part, only(own))
        }
        TargetVerb::SetEnabled { part, own, .. } => TargetChange::Disable(part, only(own)),
        TargetVerb::StartCooldown { part, own, ref duration } => {
            TargetChange::Cooldown(part, only(own), p.query().span(duration, context))
        }
        TargetVerb::Switch(point, variant) => TargetChange::Switch(point, variant),
        TargetVerb::Raise(event) => {
            p.out.emit(p.state.now, interactor, EventKind::Raised { target, event });
            return Ok(Done::default());
        }
    };
    change(p, target, &wanted)
}

/// Changes the restrictions of one interactor, or else those for all.
pub(super) fn restrict(
    p: &mut Pass<'_>,
    target: Target,
    only: Option<Entity>,
    how: impl FnOnce(&mut Restrictions),
) {
    let Some(entity) = only else {
        how(&mut p.state.targets.placed[target].restrictions);
        return touch(p, target);
    };
    let (now, placed) = (p.state.now, &p.state.targets.placed);
    let own = &mut p.state.characters[entity].interactor.data().own;
    how(own.entry(target).or_default());
    own.retain(|target, set| placed.get(*target).is_some() && !set.is_empty(now));
    p.out.characters.add(entity.index());
    nudge(p, target);
}

pub(super) fn set_cooldown(
    p: &mut Pass<'_>,
    target: Target,
    part: TargetPart,
    only: Option<Entity>,
    length: Time,
) {
    let now = p.state.now;
    restrict(p, target, only, |set| {
        set.set_cooldown(now, Cooldown { part, ends: now + length, length })
    });
}

/// Sets or ends an override. The caller resolves the target.
pub(super) fn switch(p: &mut Pass<'_>, target: Target, point: PointId, to: Option<VariantId>) {
    let points = &mut p.state.targets.placed[target].points;
    let Some(place) = points.iter().position(|point_state| point_state.point == point) else {
        return;
    };
    points[place].overridden = to.is_some();
    if let Some(variant) = to {
        show(p, target, place, variant);
    }
    touch(p, target);
}

fn show(p: &mut Pass<'_>, target: Target, place: usize, variant: VariantId) {
    let placed = &mut p.state.targets.placed[target];
    let point_state = &mut placed.points[place];
    if std::mem::replace(&mut point_state.variant, variant) != variant {
        placed.changed = true;
        let point = point_state.point;
        p.out.emit(p.state.now, None, EventKind::VariantChanged { target, point, variant });
    }
}

/// Gives each point that has no override the variant that applies, and follows the bearer.
pub(super) fn resolve(p: &mut Pass<'_>, target: Target) {
    let PlacedTarget { kind, bearer, .. } = p.state.targets.placed[target];
    for (place, point) in p.rules.targets[kind].points.iter().enumerate() {
        let points = &p.state.targets.placed[target].points;
        let shows = |wanted: &_| {
            points.iter().any(|point_state| (point_state.point, point_state.variant) == *wanted)
        };
        let holds = |test: &Formula| {
            Live::from(p.query()).eval(test, &Context::new(None, bearer)) != Num::ZERO
        };
        let applies = |variant: &&VariantDef| {
            variant.is_conditional()
                && variant.when.iter().all(shows)
                && variant.condition.as_ref().is_none_or(holds)
        };
        if !points[place].overridden {
            let variant = point.variants.iter().find(applies).map_or(point.default, |it| it.id);
            show(p, target, place, variant);
        }
    }
    let carried_to = bearer.and_then(|bearer| p.state.find(bearer)?.position.get());
    let placed = &mut p.state.targets.placed[target];
    if let Some(at) = carried_to.filter(|at| *at != placed.at && placed.has_commands(p.rules)) {
        placed.at = at;
        p.out.targets.add(target.index());
    }
}

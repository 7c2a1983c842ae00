//! Targets and interactors in snapshots, and under new rules.

use tribunal_rules::defs::{PointDef, TargetDef};
use tribunal_rules::{Rules, TargetPart, TargetTypeId, fold};

use super::restrictions::Restrictions;
use super::target::check_part;
use super::{Dealings, Site, Spot, Targets, touch};
use crate::limits::MAX_ENTITIES;
use crate::pass::Pass;
use crate::state::State;
use crate::stored::{Fit, are_distinct};
use crate::{Ending, Entity, EventKind, Reason, Target};

pub(crate) fn fit(state: &mut State, fit: &mut Fit<'_>) {
    let Targets { sites, saved } = &mut state.targets;
    sites.fit(fit, MAX_ENTITIES, |fit, target, site| site.fit(fit, target));
    let named = sites.iter().filter(|(_, site)| !site.save_id.is_empty());
    *saved = named.map(|(target, site)| (fold(&site.save_id), target)).collect();

    for (entity, character) in state.characters.iter_mut() {
        if let Some(dealings) = &mut character.interactor.0 {
            dealings.fit(fit, entity, &state.targets);
        }
    }
    let dealings = |entity: Entity| state.find(entity)?.interactor.0.as_deref();
    for (target, site) in state.targets.sites.iter() {
        let bears = |entity| dealings(entity).is_some_and(|it| it.borne.contains(&target));
        let takes_part = |entity| {
            let stint = state.find(entity).and_then(|it| it.interactor.current());
            stint.is_some_and(|stint| stint.target == target)
        };
        let members = || site.runs.iter().flat_map(|run| run.entities());
        let is_sound =
            site.bearer.is_none_or(bears) && members().all(takes_part) && are_distinct(members());
        fit.require(is_sound, "the targets");
    }
}

impl Site {
    /// Gives whether it can stay.
    fn fit(&mut self, fit: &mut Fit<'_>, target: Target) -> bool {
        let Some(def) = fit.rules.targets.get(self.kind) else {
            fit.emit(None, EventKind::TargetChanged { target, present: false });
            return false;
        };
        let spot = |point: &PointDef| {
            let old = self.spots.iter().find(|spot| spot.point == point.id);
            let shown = old.filter(|spot| point.variant(spot.variant).is_some());
            let (point, variant, at) = (point.id, point.default, old.and_then(|spot| spot.at));
            shown.copied().unwrap_or(Spot { point, variant, overridden: false, at })
        };
        self.spots = def.points.iter().map(spot).collect();
        self.restrictions.fit(def);
        self.runs.retain(|run| fit.knows(run) && run.def(fit.rules, self.kind).is_some());
        let mut bars = self.runs.iter().flat_map(|run| &run.bars);
        fit.require(bars.all(|(_, bar)| bar.is_sound(fit.now)), "the progress bars");
        true
    }
}

impl Restrictions {
    fn fit(&mut self, def: &TargetDef) {
        self.disabled.retain(|part| check_part(def, *part).is_ok());
        self.cooldowns.retain(|cooldown| check_part(def, cooldown.part).is_ok());
    }
}

impl Dealings {
    fn fit(&mut self, fit: &mut Fit<'_>, entity: Entity, targets: &Targets) {
        let site = |target: Target| targets.sites.get(target);
        if let Some(stint) = self.stints.last_mut().filter(|stint| stint.end.is_none())
            && site(stint.target).and_then(|site| site.run_of(entity)).is_none()
        {
            let end = (Ending::Failed, Some(Reason::UnknownCommand));
            stint.end = Some(end);
            fit.emit(Some(entity), stint.ended(end));
        }
        self.stints.retain(|stint| fit.knows(stint));
        self.own.retain(|target, set| {
            site(*target).map(|site| set.fit(&fit.rules.targets[site.kind])).is_some()
        });
        self.borne.retain(|target| site(*target).is_some_and(|site| site.bearer == Some(entity)));
        self.refused = self.refused.filter(|diagnosis| fit.knows(diagnosis));
    }
}

/// Follows each change to what starts disabled, and has every target judged afresh.
pub(crate) fn follow_rules(p: &mut Pass<'_>, old: &Rules, new: &Rules) {
    let carry = |part: &TargetPart| {
        let point = part.point().map(|id| new.find(old.name(id)).ok_or(())).transpose().ok()?;
        let command = part.command().map(|id| new.find(old.name(id)).ok_or(())).transpose().ok()?;
        TargetPart::new(point, command)
    };
    for target in p.state.targets.handles().collect::<Vec<_>>() {
        let site = &mut p.state.targets.sites[target];
        let before =
            old.ids::<TargetTypeId>().find(|id| new.find(old.name(*id)) == Some(site.kind));
        let before = before.iter().flat_map(|id| &old.tables().targets[*id].disabled);
        let before: Vec<_> = before.filter_map(carry).collect();
        let after = &p.rules.targets[site.kind].disabled;
        for part in before.iter().chain(after) {
            if before.contains(part) != after.contains(part) {
                site.restrictions.set_enabled(*part, before.contains(part));
            }
        }
        touch(p, target);
    }
}

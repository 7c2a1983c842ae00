//! Pausing and resuming instances, by `paused_by` and by `while`.

use tribunal_rules::{EffectId, Num, TagId};

use super::Instance;
use crate::gameplay::attribute::Live;
use crate::gameplay::motion::Scan;
use crate::gameplay::settle::Change;
use crate::limits::MAX_RESUMES;
use crate::sim::pass::Pass;
use crate::{Entity, EventKind, Warning};

/// Pauses and resumes instances as `tags` demand. Gives what that touches, if any changed.
pub(crate) fn pause_under(p: &mut Pass<'_>, entity: Entity, tags: &[TagId]) -> Option<Change> {
    let mut change: Option<Change> = None;
    for instance in &mut p.state[entity].effects.0 {
        let paused_by = &p.rules.effects[instance.effect].paused_by;
        let paused = instance.unmet
            || (!paused_by.is_empty() && p.rules.first_match(tags, paused_by).is_some());
        if std::mem::replace(&mut instance.paused, paused) != paused {
            let touched = instance.mark(p.rules, &mut p.scratch.marks);
            change = Some(change.unwrap_or_default().and(touched));
        }
    }
    change
}

/// Pauses and resumes an effect's instances as its `while` demands. Gives what that touches.
pub(crate) fn test_while(p: &mut Pass<'_>, bearer: Entity, effect: EffectId) -> Change {
    let (def, mut change) = (&p.rules.effects[effect], Change::VALUES);
    let Some(test) = &def.sustained_by else { return change };
    for place in 0..p.state[bearer].effects.0.len() {
        let (character, live) = (&p.state[bearer], Live::from(p.query()));
        let instance = &character.effects.0[place];
        if instance.effect != effect {
            continue;
        }
        let is_false =
            live.eval(test, &instance.context(bearer, instance.captures.as_deref())) == Num::ZERO;
        let is_held = p.rules.first_match(character.tags.held(), &def.paused_by).is_some();
        let Instance { serial, unmet, .. } = *instance;
        let unmet = is_false || (unmet && !may_resume(p, bearer, effect, serial));
        let paused = unmet || is_held;
        let instance = &mut p.state[bearer].effects.0[place];
        instance.unmet = unmet;
        if std::mem::replace(&mut instance.paused, paused) != paused {
            change = change.and(instance.mark(p.rules, &mut p.scratch.marks));
        }
    }
    change
}

/// Rules in which a `while` rests on itself do not load, but the modifiers that code passes can
/// close such a cycle, through any number of instances and tags. One that never comes to rest is cut
/// here.
fn may_resume(p: &mut Pass<'_>, bearer: Entity, effect: EffectId, serial: u32) -> bool {
    let times = p.scratch.resumed.iter().filter(|resumed| **resumed == serial).count();
    if times <= MAX_RESUMES {
        p.scratch.resumed.push(serial);
    }
    if times == MAX_RESUMES && !p.predicting {
        p.emit(bearer, EventKind::Warning(Warning::EffectFlickers(effect)));
    }
    times < MAX_RESUMES
}

/// Shows `scan` the `while` of each of an effect's instances.
pub(crate) fn scan_while(scan: &mut Scan<'_>, effect: EffectId) {
    let (query, bearer) = (scan.query, scan.entity);
    let Some(test) = &query.rules.effects[effect].sustained_by else { return };
    for instance in query.state[bearer].effects.0.iter().filter(|it| it.effect == effect) {
        scan.formula(test, &instance.context(bearer, instance.captures.as_deref()));
    }
}

//! The plan's fights again, under other rules.

use std::num::NonZeroUsize;

use tribunal_core::Rules;

use super::compare::Comparison;
use super::constant::Constant;
use super::results::{self, Experiment, Results};
use super::sweep::{Curve, Curves, Sweep};
use super::{Failure, Plan, check_size, notes, tally_all};

/// Fights `plan` under its own rules and under `baseline`, which the results call `name`.
/// `on_fight` is called after each fight, with how many there are in all.
pub fn against(
    plan: &mut Plan,
    (name, baseline): (&str, Rules),
    jobs: Option<NonZeroUsize>,
    on_fight: impl Fn(u64) + Sync,
) -> Result<Results, Failure> {
    let setting = format!("under {name}");
    let is_same = plan.given.tables().hash == baseline.tables().hash;
    let strangers = plan.keep_shared_archetypes(&baseline).map_err(Failure::Call)?;
    let before = plan.under(baseline).map_err(|errors| Failure::Rules(setting.clone(), errors))?;
    let total = check_size(plan.fights() * 2).map_err(Failure::Call)?;
    let fight = |plan: &Plan| tally_all(plan, jobs, || on_fight(total));

    let mut results = Results::of(plan, fight(plan).map_err(Failure::Fight)?);
    let old = fight(&before).map_err(|why| Failure::Fight(format!("{setting}, {why}")))?;
    let old = Results::of(&before, old);
    if is_same {
        results.warnings.push(format!("{name} holds the same rules, so nothing can change"));
    }
    if !strangers.is_empty() {
        results
            .warnings
            .push(format!("left out, since not both rules have it: {}", strangers.join(", ")));
    }
    let old_only = old.warnings.iter().filter(|it| !results.warnings.contains(it));
    let old_only: Vec<_> = old_only.map(|it| format!("{setting}, {it}")).collect();
    results.warnings.extend(old_only);
    results.experiment = Some(Experiment::Against(Comparison::new(name, &old.matchups, &results)));
    Ok(results)
}

/// Fights `plan` under its own rules, and with each of `steps` values of a constant.
/// `on_fight` is as for [`against`].
pub fn sweep(
    plan: &Plan,
    (sweep, steps): (&Sweep, Option<u32>),
    jobs: Option<NonZeroUsize>,
    on_fight: impl Fn(u64) + Sync,
) -> Result<Results, Failure> {
    let constant = Constant::find(&plan.given, &sweep.name).map_err(Failure::Call)?;
    let values = sweep.values(steps);
    let total = check_size(plan.fights() * (values.len() as u64 + 1)).map_err(Failure::Call)?;
    let fight = |plan: &Plan| tally_all(plan, jobs, || on_fight(total));
    let setting = |value| format!("with {} = {value}", constant.name);
    let plan_at = |value| {
        let varied = constant.set(value).and_then(|rules| plan.under(rules));
        varied.map_err(|errors| Failure::Rules(setting(value), errors))
    };
    // A value that the rules refuse is likely at an end, and better found before the wait.
    for end in values.first().into_iter().chain(values.last()) {
        plan_at(*end)?;
    }

    let mut results = Results::of(plan, fight(plan).map_err(Failure::Fight)?);
    let mut curves: Vec<_> = plan.matchups.iter().map(|_| Curve::default()).collect();
    let mut timeouts = None;
    for value in values {
        let varied = plan_at(value)?;
        let tallies =
            fight(&varied).map_err(|why| Failure::Fight(format!("{}, {why}", setting(value))))?;
        let fought = results::matchups(&varied, tallies);
        timeouts =
            timeouts.or_else(|| Some(format!("{}, {}", setting(value), notes::timeouts(&fought)?)));
        for ((curve, fought), present) in curves.iter_mut().zip(&fought).zip(&results.matchups) {
            curve.add(value, fought, present);
        }
    }
    results.warnings.extend(timeouts.filter(|_| notes::timeouts(&results.matchups).is_none()));
    if curves.iter().all(|curve| !curve.is_affected) {
        results
            .warnings
            .push(format!("no fight ends differently at any of these values of {}", constant.name));
    }
    let curves = Curves { constant: constant.name, present: constant.value, matchups: curves };
    results.experiment = Some(Experiment::Sweep(curves));
    Ok(results)
}

//! What a reader must know to trust the figures: assumptions, and warnings of fights gone wrong.

use std::collections::{BTreeMap, BTreeSet};

use tribunal_core::{AbilityId, Diagnostic};

use super::plan::{Fighter, Plan, Priority};
use super::results::Matchup;
use super::tactics::Need;
use super::tally::{Output, Tally};

/// Something that happens in one case of this many, or more often, is worth a warning.
const OFTEN: u64 = 10;

pub fn assumptions(plan: &Plan) -> Vec<String> {
    let Plan { seeds, distance, time_limit, .. } = plan;
    let mut all = vec![
        "There is no engine, so these figures compare rules. They do not predict play.".to_owned(),
        format!(
            "The sides stand {distance} cm apart. Nobody moves or respawns, and a fight times out after {time_limit}."
        ),
        format!(
            "Each matchup is fought with {seeds} seeds. The sides change places from one seed to the next."
        ),
        "A fighter keeps to one enemy until it dies, and helps the ally that is worst off."
            .to_owned(),
        "A likely range is a 95% confidence interval: about one in twenty misses the true figure."
            .to_owned(),
    ];
    let params = plan.params.all().iter();
    all.extend(
        params.map(|(param, value)| format!("param.{} is {value}.", plan.rules.name(*param))),
    );
    let mut alike = BTreeMap::<String, Vec<&str>>::new();
    for (_, Fighter { name, level, accuracy, reaction, .. }) in fielded(plan) {
        let (least, most) = (reaction.start(), reaction.end());
        let reaction = if least == most { least.to_string() } else { format!("{least} to {most}") };
        let traits = format!("level {level}, accuracy {accuracy}, {reaction} between decisions");
        alike.entry(traits).or_default().push(name);
    }
    all.extend(alike.iter().map(|(traits, names)| format!("{}: {traits}.", names.join(", "))));
    all
}

/// A line for each fighter that has no priorities of its own.
pub fn defaults(plan: &Plan) -> Vec<String> {
    let line = |(_, fighter): (usize, &Fighter)| {
        let left_out = fighter.left_out.as_ref()?;
        let priority = |it: &Priority| {
            let name = plan.rules.name(it.ability);
            match it.need {
                Need::Always => name.to_owned(),
                Need::Hurt => format!("{name} (at half health)"),
                Need::Short(resource) => {
                    format!("{name} (when out of {})", plan.rules.name(resource))
                }
                Need::Lacking(effect) => format!("{name} (to keep up {})", plan.rules.name(effect)),
            }
        };
        let used: Vec<_> = fighter.priorities.iter().map(priority).collect();
        let used = if used.is_empty() { "nothing".to_owned() } else { used.join(", ") };
        let never = if left_out.is_empty() { "" } else { "; never " };
        Some(format!("{}: {used}{never}{}", fighter.name, names(plan, left_out.iter().copied())))
    };
    fielded(plan).filter_map(line).collect()
}

pub fn warnings(plan: &Plan, tallies: &[Tally]) -> Vec<String> {
    let mut outputs = BTreeMap::<usize, BTreeMap<Option<AbilityId>, Output>>::new();
    let mut cut_short = BTreeMap::<_, u64>::new();
    for tally in tallies {
        for ((_, fighter, ability, _), output) in &tally.output {
            outputs.entry(*fighter).or_default().entry(*ability).or_default().add(output);
        }
        tally
            .cut_short
            .iter()
            .for_each(|(pair, count)| *cut_short.entry(*pair).or_default() += count);
    }
    let out_of_range: BTreeSet<_> = tallies.iter().flat_map(|it| &it.out_of_range).collect();

    let mut all: Vec<_> = plan.warnings.iter().map(located).collect();
    for (place, fighter) in fielded(plan) {
        let (name, outputs) = (&fighter.name, outputs.remove(&place).unwrap_or_default());
        let uses = |ability| outputs.get(&Some(ability)).map_or(0, |it| it.uses);
        let unused = fighter.priorities.iter().map(|it| it.ability).filter(|it| uses(*it) == 0);
        let (too_far, unused): (BTreeSet<_>, _) =
            unused.partition(|it| out_of_range.contains(&(place, *it)));
        if !too_far.is_empty() {
            let (abilities, distance) = (names(plan, too_far), plan.distance);
            all.push(format!(
                "{name} never uses {abilities}: out of range at a `distance` of {distance}"
            ));
        }
        if !unused.is_empty() && fighter.left_out.is_none() {
            all.push(format!("{name} never uses {}, of its `priorities`", names(plan, unused)));
        }
        if outputs.values().all(|it| it.damage == 0 && it.healing == 0) {
            all.push(format!("{name} deals no damage in any fight"));
        }
        for ((_, lost, by), count) in cut_short.iter().filter(|((own, ..), _)| *own == place) {
            if count * OFTEN >= uses(*lost) {
                let share = *count as f64 * 100.0 / uses(*lost).max(*count) as f64;
                let [lost, by] = [lost, by].map(|it| plan.rules.name(*it));
                all.push(format!(
                    "{name} cancels {share:.0}% of its own uses of {lost} by starting {by}"
                ));
            }
        }
    }
    let in_play: BTreeSet<_> = tallies.iter().flat_map(|it| &it.warnings).collect();
    all.extend(in_play.into_iter().map(|warning| format!("in a fight, {warning}")));
    all
}

/// A warning of the matchups that often time out, if any do.
pub fn timeouts(matchups: &[Matchup]) -> Option<String> {
    let mut stuck =
        matchups.iter().filter(|it| it.timeouts as u64 * OFTEN >= it.outcomes.len() as u64);
    let Matchup { title, timeouts, outcomes, .. } = stuck.next()?;
    let others = match stuck.count() {
        0 => String::new(),
        count => format!(", and so do a tenth or more in {count} more of the matchups"),
    };
    Some(format!(
        "{timeouts} of {} fights of {title} reach the `time_limit`{others}",
        outcomes.len()
    ))
}

/// A warning about the balance file, in one line.
pub fn located(warning: &Diagnostic) -> String {
    format!("{}:{}: {}", warning.file, warning.line, warning.message)
}

/// The fighters that are in a matchup, with their places.
fn fielded(plan: &Plan) -> impl Iterator<Item = (usize, &Fighter)> {
    let places: BTreeSet<_> = plan.matchups.iter().flatten().flatten().copied().collect();
    places.into_iter().map(|place| (place, &plan.fighters[place]))
}

fn names(plan: &Plan, abilities: impl IntoIterator<Item = AbilityId>) -> String {
    abilities.into_iter().map(|it| plan.rules.name(it)).collect::<Vec<_>>().join(", ")
}

//! The `if` of a priority. It is a formula of the rules, as in an ability: bare names are the
//! fighter's own, and `target` is whom it would act on.

use tribunal_core::{AbilityId, Rules};
use tribunal_rules::formula::Formula;
use tribunal_rules::syntax::Field;

fn holder(place: usize) -> String {
    format!("(condition {place})")
}

/// The rules, with an ability that nobody has for each condition. If any does not compile, that is
/// reported at its field.
pub fn compile(rules: &Rules, conditions: &[Field]) -> Option<Rules> {
    if conditions.is_empty() {
        return Some(rules.clone());
    }
    let mut sources = rules.sources().clone();
    for (place, field) in conditions.iter().enumerate() {
        let (name, formula) = (holder(place), field.to_toml());
        sources.add_rules(&name, format!("[abilities.'{name}']\ntarget = 'any'\nif = {formula}"));
    }
    let errors = match Rules::load(&sources) {
        Ok(rules) => return Some(rules),
        Err(errors) => errors,
    };
    for error in errors.iter().filter(|it| it.severity == tribunal_rules::Severity::Error) {
        let place = (0..conditions.len()).find(|place| holder(*place) == error.file);
        let problem = error.message.split_once(": ").map_or(&*error.message, |(_, rest)| rest);
        conditions[place.unwrap_or(0)].say(error.severity, problem, || error.help.clone());
    }
    None
}

/// The formula that [`compile`] made of the condition at `place`.
pub fn compiled(rules: &Rules, place: usize) -> Option<Formula> {
    rules.tables().abilities[rules.find::<AbilityId>(&holder(place))?].condition.clone()
}

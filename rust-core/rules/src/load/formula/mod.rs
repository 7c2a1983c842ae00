//! Compiles formulas and times.

pub(super) mod constants;
mod context;
mod functions;
mod lexer;
mod names;
mod parser;
mod text;

pub use context::{Context, Timing};
pub use functions::FUNCTIONS;
pub use lexer::{Token, is_name, lenient_tokens};
pub use names::{PREVENTED, is_reserved, words};

use super::Loader;
use super::syntax::{Field, Fields, hints};
use crate::diagnostic::quote;
use crate::formula::{Formula, Span};
use crate::{Num, Severity, Time, nearest};

impl Loader {
    /// A number or a formula.
    pub fn formula(&mut self, field: &Field, context: &Context) -> Option<Formula> {
        match (field.as_text(), field.as_digits()) {
            (Some(text), _) => {
                check_slashes(field, text, context);
                parser::parse(self, field, text, context)
            }
            (_, Some(_)) => field.number().map(Formula::Constant),
            _ => expected(field, "a number or a formula", context),
        }
    }

    /// The formula under `key`, if there is one.
    pub fn formula_at(&mut self, fields: &Fields, key: &str, context: &Context) -> Option<Formula> {
        self.formula(fields.get(key)?, context)
    }

    /// A formula that is refused if it is a constant below `least`.
    pub fn at_least(&mut self, least: Num, field: &Field, context: &Context) -> Option<Formula> {
        let formula = self.formula(field, context)?;
        match formula.constant() {
            Some(value) if value < least && !field.is_generated() => {
                let wanted = if least == Num::ZERO {
                    "cannot be negative".to_owned()
                } else {
                    format!("must be at least {least}")
                };
                field.error(format!("this {wanted}, but it is {value}"));
                None
            }
            _ => Some(formula),
        }
    }

    /// A formula for a chance, which draws a warning if it is a constant outside 0 to 1.
    pub fn probability(&mut self, field: &Field, context: &Context) -> Option<Formula> {
        let formula = self.formula(field, context)?;
        if let Some(value) = formula.constant().filter(|p| !(Num::ZERO..=Num::ONE).contains(p)) {
            field.warn(format!("a probability runs from 0 to 1, but this is {value}"));
        }
        Some(formula)
    }

    /// Whether `field` is meant as one of `words` rather than as a formula, as is reported.
    pub fn is_misspelt(&self, field: &Field, words: &[&str]) -> bool {
        let text = field.as_text().filter(|text| is_name(text) && !self.declares(text));
        let Some(text) = text else { return false };
        let is_endless = || nearest(text, ["infinite", "forever", "permanent"]).is_some();
        let help = match nearest(text, words.iter().copied()) {
            Some(word) => format!("did you mean `{word}`?"),
            None if words.contains(&"toggle") && is_endless() => {
                "write \"held\" to last until it is released, or \"toggle\" until it is pressed again"
                    .to_owned()
            }
            None => return false,
        };
        field.error_with(format!("{} is not a time", quote(text)), help);
        true
    }

    /// A time with a unit, a number of seconds, or a formula giving seconds.
    pub fn span(&mut self, field: &Field, context: &Context) -> Option<Span> {
        const WANTED: &str = "a time such as `250ms`, `1.5s` or `2m`";
        let Some(text) = field.as_text().or(field.as_digits()).map(str::trim) else {
            return expected(field, WANTED, context);
        };
        if let Some(time) = hints::time_in_words(text).filter(|_| text.parse::<Time>().is_err()) {
            field.error_with(format!("{} is not a time", quote(text)), format!("write \"{time}\""));
            return None;
        }
        if let Ok(time) = text.parse() {
            if time == Time::ZERO {
                field.check_zero(text, "1us");
            }
            return Some(Span::Fixed(time));
        }
        if text.strip_prefix('-').is_some_and(|rest| rest.parse::<Time>().is_ok()) {
            field.error(format!("a time cannot be negative, but this is {}", quote(text)));
            return None;
        }
        let is_keyword = ["infinite", "held", "host"].iter().any(|word| field.is_word(word));
        if field.as_digits().is_some() || (is_keyword && !self.declares(text)) {
            return field.expected(WANTED);
        }
        self.formula(field, context).map(Span::Seconds)
    }

    /// The time under `key`, if there is one.
    pub fn span_at(&mut self, fields: &Fields, key: &str, context: &Context) -> Option<Span> {
        self.span(fields.get(key)?, context)
    }

    /// The time under `key`, if there is one, which is refused if it is a literal under 1 ms.
    pub fn interval_at(&mut self, fields: &Fields, key: &str, context: &Context) -> Option<Span> {
        let field = fields.get(key)?;
        match self.span(field, context)? {
            Span::Fixed(time) if time < Time::MILLISECOND => {
                field.error(format!("this must be at least 1ms, but it is {time}"));
                None
            }
            span => Some(span),
        }
    }
}

/// Reports a value that is no formula. A list is mostly meant as a value for each rank or level.
fn expected<T>(field: &Field, wanted: &str, context: &Context) -> Option<T> {
    let Some(by_rank) = hints::by_rank(field).filter(|_| field.is_list()) else {
        return field.expected(wanted);
    };
    let by_level =
        "for a value at each level, add a curve to `[curves]`, and write \"curve('Name', level)\"";
    let help = if context.allows(context::Reach::Rank) { &by_rank } else { by_level };
    field.error_with(format!("expected {wanted}, found a list"), help);
    None
}

/// Design documents write the values at each rank as `10/9/8`.
fn check_slashes(field: &Field, text: &str, context: &Context) {
    let parts = || text.split('/').map(str::trim);
    if context.allows(context::Reach::Rank)
        && parts().count() > 2
        && parts().all(|part| part.parse::<Num>().is_ok())
    {
        let values = parts().collect::<Vec<_>>().join(", ");
        let help = || Some(format!("for a value at each rank, write \"by_rank({values})\""));
        field.say(Severity::Warning, "this divides each number by the next", help);
    }
}

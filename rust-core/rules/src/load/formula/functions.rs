//! The functions of formulas: their arguments, and where each may stand.

use super::context::{Reach, Timing};
use super::lexer::{SyntaxError, Token};
use super::parser::{Parsed, Parser, Precedence, binary, unary};
use crate::diagnostic::{quote, quote_all};
use crate::formula::{Binary, Formula, Party, Read, Unary, Var};
use crate::load::syntax::Field;
use crate::load::tags::TagUse;
use crate::nearest;

/// Each function, and how it is called.
pub const FUNCTIONS: &[(&str, &str)] = &[
    ("min", "min(a, b)"),
    ("max", "max(a, b)"),
    ("clamp", "clamp(x, least, most)"),
    ("abs", "abs(x)"),
    ("floor", "floor(x)"),
    ("ceil", "ceil(x)"),
    ("round", "round(x)"),
    ("pow", "pow(x, y)"),
    ("sqrt", "sqrt(x)"),
    ("random", "random(least, most)"),
    ("if", "if(condition, a, b)"),
    ("by_rank", "by_rank(a, b, c)"),
    ("has", "has(target, 'Tag')"),
    ("has_exact", "has_exact(target, 'Tag')"),
    ("stacks", "stacks(target, 'Effect')"),
    ("time_left", "time_left(target, 'Effect')"),
    ("max_of", "max_of(target, 'Resource')"),
    ("shield", "shield(target)"),
    ("distance", "distance()"),
    ("allied", "allied()"),
    ("curve", "curve('Name', x)"),
    ("table", "table('Import/Row', 'Column')"),
];

impl Parser<'_> {
    /// Reads a call from its opening bracket on.
    pub fn call(&mut self, name: &str) -> Parsed<Formula> {
        let span = self.tokens[self.next - 1].1.clone();
        let known = FUNCTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let Some(&(function, usage)) = known else {
            let names = || FUNCTIONS.iter().map(|(known, _)| *known);
            let help = Some(match nearest(name, names()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("the functions are {}", quote_all(names())),
            });
            return Err(SyntaxError {
                span,
                problem: format!("unknown function {}", quote(name)),
                help,
            });
        };
        self.next += 1;
        self.has_bad_name |= self.admit(function, &self.field.part(span.clone())).is_none();
        let parsed = self.arguments_of(function).and_then(|formula| {
            self.expect(")")?;
            let problem = || format!("`{function}` has the wrong number of arguments");
            formula.ok_or_else(|| SyntaxError { span, problem: problem(), help: None })
        });
        parsed.map_err(|error| {
            let help = error.help.or_else(|| Some(format!("write `{usage}`")));
            SyntaxError { help, ..error }
        })
    }

    /// Reports a function that may not stand here.
    fn admit(&self, function: &str, place: &Field) -> Option<()> {
        let needed: &[Reach] = match function {
            "distance" | "allied" => &[Reach::Source, Reach::Target],
            "by_rank" => &[Reach::Rank],
            _ => &[],
        };
        let written = format!("{function}()");
        needed.iter().try_for_each(|reach| self.resolver.reach(*reach, &written, place))?;
        let (problem, help) = match (function, self.resolver.context.timing) {
            ("random", Timing::Live | Timing::LiveWithMoves | Timing::Once) => (
                "can stand only in an action or a damage formula",
                "draw the number in an action, and pass it on in `params`",
            ),
            ("time_left", Timing::Live | Timing::LiveWithMoves) => (
                "never stands still, so it cannot stand in a live formula",
                "read it in an action, a duration or an ability's `if`",
            ),
            ("distance", Timing::Live) => (
                "can stand in no live formula but an ability's `while`",
                "read it in an action, and pass it on in `params`",
            ),
            _ => return Some(()),
        };
        place.error_with(format!("`{written}` {problem}"), help);
        None
    }

    /// `None` if there are too few or too many.
    fn arguments_of(&mut self, function: &str) -> Parsed<Option<Formula>> {
        let resolved = match function {
            "has" | "has_exact" | "max_of" | "stacks" | "time_left" => self.read(function)?,
            "shield" => self.party(function).map(|party| Formula::Read(party, Read::Shield)),
            "distance" => Some(Formula::Var(Var::Distance)),
            "allied" => Some(Formula::Var(Var::Allied)),
            "curve" => self.curve()?,
            "table" => {
                let row = self.quoted()?;
                self.expect(",")?;
                let column = self.quoted()?;
                self.resolver.loader.data.cell(&row, &column).map(Formula::Constant)
            }
            _ => {
                let mut arguments = vec![self.expression(Precedence::Nothing)?];
                while self.skip(",") {
                    arguments.push(self.expression(Precedence::Nothing)?);
                }
                return Ok(apply(function, arguments));
            }
        };
        Ok(Some(self.resolved(resolved)))
    }

    /// A function of a party and a name in quotes.
    fn read(&mut self, function: &str) -> Parsed<Option<Formula>> {
        let is_named = matches!(self.peek(), Token::Name(_));
        let party = self.party(function);
        if is_named {
            self.expect(",")?;
        }
        let name = self.quoted()?;
        let by = match function {
            "stacks" | "time_left" if self.skip(",") => match self.peek() {
                Token::Name(_) => self.party(function).map(Some),
                _ => return Err(self.unexpected("a party, such as `source`")),
            },
            _ => Some(None),
        };
        let (loader, is_text) = (&mut *self.resolver.loader, self.resolver.context.is_text());
        // Text must add no name to the rules, since it may differ between a server and a client.
        let mut tag = || {
            if is_text { name.find(&loader.tables.tags) } else { loader.tag(&name, TagUse::Tested) }
        };
        let read = match function {
            "has" => tag().map(Read::Has),
            "has_exact" => tag().map(Read::HasExact),
            "max_of" => loader.resource(&name).map(Read::Max),
            _ => {
                let make = if function == "stacks" { Read::Stacks } else { Read::TimeLeft };
                name.find(&loader.tables.effects).zip(by).map(|(effect, by)| make(effect, by))
            }
        };
        Ok(party.zip(read).map(|(party, read)| Formula::Read(party, read)))
    }

    /// The party that is named next, or else the one that bare names belong to.
    fn party(&mut self, function: &str) -> Option<Party> {
        let place = self.place();
        let word = if let Token::Name(word) = self.peek() { Some(word) } else { None };
        self.next += usize::from(word.is_some());
        self.resolver.party(function, word, &place)
    }

    fn curve(&mut self) -> Parsed<Option<Formula>> {
        let name = self.quoted()?;
        self.expect(",")?;
        let x = self.expression(Precedence::Nothing)?;
        Ok(self.resolver.loader.data.curve(&name).map(|curve| match x.constant() {
            Some(x) => Formula::Constant(curve.at(x)),
            None => Formula::Curve(curve, Box::new(x)),
        }))
    }
}

/// A function of numbers; `None` if it has too few or too many.
fn apply(function: &str, arguments: Vec<Formula>) -> Option<Formula> {
    let of_one = |op, arguments: Vec<_>| <[_; 1]>::try_from(arguments).ok().map(|[x]| unary(op, x));
    match function {
        "min" | "max" if arguments.len() >= 2 => {
            let op = if function == "min" { Binary::Min } else { Binary::Max };
            arguments.into_iter().reduce(|a, b| binary(op, a, b))
        }
        "clamp" => {
            let [x, least, most] = arguments.try_into().ok()?;
            Some(binary(Binary::Min, binary(Binary::Max, x, least), most))
        }
        "if" => {
            let [condition, then, otherwise] = arguments.try_into().ok()?;
            Some(match condition.constant() {
                Some(crate::Num::ZERO) => otherwise,
                Some(_) => then,
                None => Formula::If(Box::new([condition, then, otherwise])),
            })
        }
        "abs" => of_one(Unary::Abs, arguments),
        "floor" => of_one(Unary::Floor, arguments),
        "ceil" => of_one(Unary::Ceil, arguments),
        "round" => of_one(Unary::Round, arguments),
        "sqrt" => of_one(Unary::Sqrt, arguments),
        "pow" => <[_; 2]>::try_from(arguments).ok().map(|[x, y]| binary(Binary::Pow, x, y)),
        "random" => arguments.try_into().ok().map(Formula::Random),
        "by_rank" => Some(Formula::ByRank(arguments.into())),
        _ => None,
    }
}

//! What the names in a formula stand for.

use super::Context;
use super::context::Reach;
use crate::diagnostic::quote;
use crate::formula::{Formula, Party, Read, Var};
use crate::load::Loader;
use crate::load::syntax::Field;
use crate::{Num, fold, nearest};

/// What the `then` of a `prevent` reads.
pub const PREVENTED: &str = "prevented";

const VARS: [(&str, Var, Reach); 4] = [
    ("stacks", Var::Stacks, Reach::Stacks),
    ("amount", Var::Amount, Reach::Amount),
    ("rank", Var::Rank, Reach::Rank),
    ("hit_index", Var::HitIndex, Reach::HitIndex),
];

const ELAPSED: &str = "elapsed";

fn reserved() -> impl Iterator<Item = &'static str> {
    ["level", "and", "or", "not", "true", "false"].into_iter().chain(VARS.map(|(word, ..)| word))
}

/// Whether formulas have a meaning of their own for `name`.
pub fn is_reserved(name: &str) -> bool {
    reserved().any(|word| word.eq_ignore_ascii_case(name))
}

/// The words that mean something by themselves in some formula.
pub fn words() -> impl Iterator<Item = &'static str> {
    reserved().chain([ELAPSED, PREVENTED])
}

pub struct Resolver<'a> {
    pub loader: &'a mut Loader,
    pub context: &'a Context,
}

impl Resolver<'_> {
    /// The value called `name`, which is written at `place`.
    pub fn value(&mut self, name: &str, place: &Field) -> Option<Formula> {
        if let Some(constant) = self.loader.constants.get(name)
            && !self.context.locals.contains(&fold(name))
        {
            return constant.map(Formula::Constant);
        }
        let (prefix, rest) = name.split_once('.').unwrap_or_default();
        let is_declared = self.loader.value_named(name).is_some();
        let wins = |party: &Party| !is_declared || matches!(party, Party::Source | Party::Target);
        if let Some(party) = party_named(prefix).filter(wins) {
            let party = self.reach_party(party, name, place)?;
            return Some(Formula::Read(party, self.read(rest, place, [])?));
        }
        match fold(prefix).as_str() {
            "param" => {
                self.reach(Reach::Params, name, place)?;
                let param = place.with_text(rest).intern(&mut self.loader.tables.params)?;
                Some(Formula::Var(Var::Param(param)))
            }
            "world" if !is_declared => {
                self.reach(Reach::World, name, place)?;
                let value = place.with_text(rest).find(&self.loader.tables.world)?;
                Some(Formula::Var(Var::World(value)))
            }
            "roll" => self.roll(name, rest, place),
            _ => self.bare(name, place),
        }
    }

    /// The party that `function` is asked of: `word`, or else the one that bare names belong to.
    pub fn party(&self, function: &str, word: Option<&str>, place: &Field) -> Option<Party> {
        if let (None, Some(bare)) = (word, self.context.bare) {
            return Some(bare);
        }
        let word = word.unwrap_or(if self.context.is_constant() { "target" } else { "" });
        let Some(party) = party_named(word) else {
            place.error(format!(
                "`{function}` must be asked of a party, such as `source` or `target`"
            ));
            return None;
        };
        self.reach_party(party, word, place)
    }

    fn bare(&self, name: &str, place: &Field) -> Option<Formula> {
        let folded = fold(name);
        if let Some(local) = self.context.locals.iter().rposition(|local| *local == folded) {
            return Some(Formula::Var(Var::Local(local.try_into().ok()?)));
        }
        let is_defined = self.loader.value_named(name).is_some();
        if let Some(&(_, var, reach)) = VARS.iter().find(|(word, ..)| *word == folded) {
            if !is_defined {
                return self.reach(reach, name, place).map(|()| Formula::Var(var));
            } else if self.context.allows(reach) {
                let problem =
                    format!("{} could be a word of formulas or your own value", quote(name));
                place.error_with(problem, "rename the attribute or resource");
                return None;
            }
        }
        // Rules that are older than this word may have a value of its name.
        if !is_defined && folded == ELAPSED {
            return self.reach(Reach::Elapsed, name, place).map(|()| Formula::Var(Var::Elapsed));
        }
        if !is_defined && let Ok(truth) = folded.parse::<bool>() {
            return Some(Formula::Constant(Num::from(truth)));
        }
        let vars = VARS.iter().filter(|(.., reach)| self.context.allows(*reach));
        let locals = self.context.locals.iter().map(String::as_str);
        let others = locals.chain(vars.map(|(word, ..)| *word));
        if self.context.is_constant() {
            if is_defined {
                self.reach(Reach::Target, name, place);
            } else {
                place.undefined("constant", name, self.loader.constants.names());
            }
            return None;
        }
        let others = others.chain(self.loader.constants.names());
        if !is_defined && folded == PREVENTED {
            let problem = format!("{} cannot be read here", quote(name));
            place.error_with(problem, "`prevented` belongs to the `then` of a `prevent`");
            return None;
        }
        if !is_defined && folded != "level" && self.context.is_text() {
            const HELP: &str = "text cannot read the keys of its definition: put the number in \
                                `[constants]`, and name that in both places";
            place.undefined_with("attribute or resource", name, || {
                let near = nearest(name, self.loader.value_names().chain(["level"]).chain(others));
                Some(near.map_or(HELP.to_owned(), |it| format!("did you mean {}?", quote(it))))
            });
            return None;
        }
        let read = self.read(name, place, others)?;
        let Some(party) = self.context.bare else {
            let problem = format!("in {}, {} is nobody's value", self.context.place, quote(name));
            place.error_with(problem, format!("write `source.{name}` or `target.{name}`"));
            return None;
        };
        Some(Formula::Read(party, read))
    }

    /// An entity's value. `others` are further names that would have been valid.
    fn read<'a>(
        &'a self,
        name: &str,
        place: &Field,
        others: impl IntoIterator<Item = &'a str>,
    ) -> Option<Read> {
        if name.eq_ignore_ascii_case("level") {
            return Some(Read::Level);
        }
        let read = self.loader.value_named(name);
        if read.is_none() {
            let known = self.loader.value_names().chain(["level"]).chain(others);
            place.undefined("attribute or resource", name, known);
        }
        read
    }

    fn roll(&self, written: &str, name: &str, place: &Field) -> Option<Formula> {
        let rolls = &self.loader.tables.rolls;
        let roll = if self.context.allows(Reach::OwnRoll) {
            let roll = rolls.find(name).filter(|roll| self.context.rolls.contains(roll));
            if roll.is_none() {
                place.undefined("roll", name, self.context.rolls.iter().map(|id| rolls.name(*id)));
            }
            roll?
        } else {
            self.reach(Reach::AnyRoll, written, place)?;
            place.with_text(name).find(rolls)?
        };
        Some(Formula::Var(Var::Roll(roll)))
    }

    fn reach_party(&self, party: Party, written: &str, place: &Field) -> Option<Party> {
        self.reach(Reach::of(party), written, place).map(|()| party)
    }

    pub fn reach(&self, reach: Reach, written: &str, place: &Field) -> Option<()> {
        let is_allowed = self.context.allows(reach);
        if !is_allowed {
            let (written, within) = (quote(written), self.context.place);
            let but =
                if self.context.its_actions_allow(reach) { " outside its actions" } else { "" };
            let problem = format!("{written} cannot be read in {within}{but}");
            place.error_with(problem, self.context.help(reach));
        }
        is_allowed.then_some(())
    }
}

fn party_named(word: &str) -> Option<Party> {
    let parties = crate::load::keys::PARTIES.0.iter();
    parties.copied().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, party)| party)
}

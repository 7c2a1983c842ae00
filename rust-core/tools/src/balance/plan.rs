//! Reads a balance file: who fights whom, and how each chooses what to do.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use tribunal_core::{
    AbilityId, ArchetypeId, Diagnostics, EffectId, Num, ParamId, Params, Rules, Time,
};
use tribunal_rules::formula::Formula;
use tribunal_rules::syntax::keys::{Form, Noun, Shape, key, shape};
use tribunal_rules::syntax::{Field, Fields};
use tribunal_rules::{SourceText, fold, quote, suggest, text};

use super::condition;
use super::repertoire::Repertoire;
use super::tactics::{self, Need};

/// The most fights for one matchup.
pub const MAX_SEEDS: u32 = 1_000_000;
const MAX_TIME: Time = Time::from_millis(3_600_000);
const MAX_FIGHTERS: usize = 200;
const MAX_SIDE: usize = 200;
const TIME: Form = Form::Time(&[]);

/// The top-level keys of a balance file.
pub const FILE: Shape = shape(&[
    key("rules", Form::Names, "Rule files or folders, relative to this file.")
        .naming(&[Noun::Path]),
    key("seeds", Form::Count, "Fights for each matchup."),
    key("time_limit", TIME, "When a fight is given up."),
    key("distance", Form::Formula, "Between the sides, in centimetres."),
    key("params", Form::Map(&Form::Formula), "For every activation and hit.")
        .naming(&[Noun::Param]),
    key("fighters", Form::Map(&Form::Table(&FIGHTER)), "Those who fight.")
        .defining(&[Noun::Fighter]),
    key("matchups", Form::Tables(&MATCHUP), "Who fights whom."),
]);
const FIGHTER: Shape = shape(&[
    key("archetype", Form::Name, "What it spawns as.").naming(&[Noun::Archetype]),
    key("level", Form::Formula, "Its level."),
    key("effects", Form::Names, "Applied before the fight.").naming(&[Noun::Effect]),
    key("priorities", Form::Tables(&PRIORITY), "It uses the first of these that can start.")
        .naming(&[Noun::Ability]),
    key("reaction", TIME, "The time between its decisions: one, or the least and the most."),
    key("accuracy", Form::Formula, "The chance that a swing or a payload hits."),
]);
const PRIORITY: Shape = shape(&[
    key("use", Form::Name, "An ability.").naming(&[Noun::Ability]),
    key("if", Form::Formula, "Only while this holds."),
    key("hold", TIME, "When a held ability is let go."),
]);
const MATCHUP: Shape = shape(&[
    key("side", Form::Names, "Fighters.").naming(&[Noun::Fighter]),
    key("against", Form::Names, "Their opponents.").naming(&[Noun::Fighter]),
]);

/// Who fights whom, under which rules, and how often.
pub struct Plan {
    /// What they fight under.
    pub rules: Rules,
    /// What is probably a mistake in the balance file.
    pub warnings: Diagnostics,
    /// `rules`, without what was added for the file's conditions.
    pub(super) given: Rules,
    /// The balance file, if there is one.
    file: Option<SourceText>,
    pub(super) seeds: u32,
    pub(super) time_limit: Time,
    pub(super) distance: Num,
    pub(super) params: Params,
    pub(super) fighters: Vec<Fighter>,
    pub(super) matchups: Vec<Matchup>,
}

/// Two sides, each a list of places in `fighters`.
pub type Matchup = [Vec<usize>; 2];

pub struct Fighter {
    pub name: String,
    pub archetype: ArchetypeId,
    pub level: Num,
    pub effects: Vec<EffectId>,
    pub priorities: Vec<Priority>,
    /// If its priorities are the default ones, its abilities that are not among them.
    pub left_out: Option<Vec<AbilityId>>,
    pub reaction: RangeInclusive<Time>,
    pub accuracy: Num,
}

pub struct Priority {
    pub ability: AbilityId,
    pub need: Need,
    /// Whether it goes to an ally, if it may go to anybody.
    pub is_kind: bool,
    pub condition: Option<Formula>,
    pub hold: Time,
}

impl Priority {
    fn plain(rules: &Rules, ability: AbilityId, need: Need) -> Self {
        let is_kind = tactics::is_kind(rules.tables(), ability);
        Self { ability, need, is_kind, condition: None, hold: Time::from_millis(1_000) }
    }
}

impl Fighter {
    fn plain(rules: &Rules, name: &str, archetype: ArchetypeId, effects: Vec<EffectId>) -> Self {
        let repertoire = Repertoire::of(rules.tables(), archetype, &effects);
        let chosen = tactics::choose(rules.tables(), repertoire.all());
        let left_out = repertoire.all().filter(|it| chosen.iter().all(|(used, _)| used != it));
        Self {
            name: name.to_owned(),
            archetype,
            level: Num::ONE,
            effects,
            left_out: Some(left_out.collect()),
            priorities: chosen
                .iter()
                .map(|(it, need)| Priority::plain(rules, *it, *need))
                .collect(),
            reaction: Time::from_millis(100)..=Time::from_millis(300),
            accuracy: Num::ONE,
        }
    }
}

impl Plan {
    /// Each archetype against each other one.
    pub fn in_pairs(rules: Rules) -> Result<Self, String> {
        let archetypes = rules.ids::<ArchetypeId>();
        if !(1..=MAX_FIGHTERS).contains(&archetypes.len()) {
            return Err(format!("{} archetypes; 1 to {MAX_FIGHTERS} can fight", archetypes.len()));
        }
        let fighters = archetypes.map(|id| Fighter::plain(&rules, rules.name(id), id, Vec::new()));
        Ok(Self::plain(rules.clone(), fighters.collect()))
    }

    /// The same fighters and matchups under other rules. Without a balance file, those must have
    /// all of its archetypes.
    pub(super) fn under(&self, rules: Rules) -> Result<Self, Diagnostics> {
        let mut plan = match &self.file {
            Some(file) => Self::parse(file.clone(), true, |_| Some(Ok(rules)))?,
            None => {
                let same = |it: &Fighter| {
                    Some(Fighter::plain(&rules, &it.name, rules.find(&it.name)?, Vec::new()))
                };
                Self::plain(rules.clone(), self.fighters.iter().filter_map(same).collect())
            }
        };
        plan.seeds = self.seeds;
        plan.fill_params();
        Ok(plan)
    }

    /// Without a balance file, leaves out the archetypes that `other` lacks. Gives the names of
    /// those that only one of the two has.
    pub(super) fn keep_shared_archetypes(&mut self, other: &Rules) -> Result<Vec<String>, String> {
        if self.file.is_some() {
            return Ok(Vec::new());
        }
        let is_new = |it: &mut Fighter| other.find::<ArchetypeId>(&it.name).is_none();
        let mut strangers: Vec<_> =
            self.fighters.extract_if(.., is_new).map(|it| it.name).collect();
        if self.fighters.is_empty() {
            return Err("the two sets of rules have no archetype in common".to_owned());
        }
        let shared: Vec<ArchetypeId> =
            self.fighters.iter().filter_map(|it| other.find(&it.name)).collect();
        strangers.extend(
            other.ids().filter(|id| !shared.contains(id)).map(|id| other.name(id).to_owned()),
        );
        self.matchups = pairs(self.fighters.len());
        Ok(strangers)
    }

    /// How many fights there are in all.
    pub fn fights(&self) -> u64 {
        self.matchups.len() as u64 * u64::from(self.seeds)
    }

    /// Sets to 0 the rules' parameters that have no value here, and gives them.
    pub(super) fn fill_params(&mut self) -> Vec<ParamId> {
        let is_missing = |id: &ParamId| self.params.all().iter().all(|(given, _)| given != id);
        let missing: Vec<_> = self.rules.ids().filter(is_missing).collect();
        missing.iter().for_each(|param| self.params.set(*param, 0));
        missing
    }

    /// Such as `Paladin + 2 Goblin`.
    pub(super) fn side_name(&self, side: &[usize]) -> String {
        let firsts = side.iter().enumerate().filter(|(place, it)| !side[..*place].contains(it));
        let part = |(_, fighter): (usize, &usize)| {
            let name = &self.fighters[*fighter].name;
            match side.iter().filter(|it| *it == fighter).count() {
                1 => name.clone(),
                count => format!("{count} {name}"),
            }
        };
        firsts.map(part).collect::<Vec<_>>().join(" + ")
    }

    pub(super) fn title(&self, matchup: usize) -> String {
        self.matchups[matchup].each_ref().map(|side| self.side_name(side)).join(" vs ")
    }

    fn plain(rules: Rules, fighters: Vec<Fighter>) -> Self {
        Self {
            given: rules.clone(),
            rules,
            warnings: Diagnostics::default(),
            file: None,
            seeds: 200,
            time_limit: Time::from_millis(120_000),
            distance: 100.into(),
            params: Params::default(),
            matchups: pairs(fighters.len()),
            fighters,
        }
    }

    /// Reads the balance file `name`. `rules` gives the rules for its top-level keys, or else
    /// reports an error there.
    pub fn read(
        name: &str,
        bytes: &[u8],
        rules: impl FnOnce(&Fields) -> Option<Result<Rules, Diagnostics>>,
    ) -> Result<Self, Diagnostics> {
        let text = text::decode(bytes).map(|decoded| decoded.text).unwrap_or_default();
        Self::parse(SourceText::new(name, text), false, rules)
    }

    /// `is_foreign` is for rules that the file was not written for, which may lack its newest abilities.
    fn parse(
        source: SourceText,
        is_foreign: bool,
        rules: impl FnOnce(&Fields) -> Option<Result<Rules, Diagnostics>>,
    ) -> Result<Self, Diagnostics> {
        let (root, report) = Field::parse(source.clone());
        let file = root.map(|root| Fields::new(&root, &FILE));
        let rules = file.as_ref().and_then(rules).transpose()?;
        let plan = file.zip(rules).and_then(|(file, rules)| read_plan(&file, rules, is_foreign));
        let warnings = report.finish()?;
        match plan {
            Some(plan) => Ok(Self { warnings, file: Some(source), ..plan }),
            None => Err(warnings),
        }
    }
}

/// Each of so many fighters against each other one. One alone fights its like.
fn pairs(count: usize) -> Vec<Matchup> {
    let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
    pairs.chain((count == 1).then_some((0, 0))).map(|(a, b)| [vec![a], vec![b]]).collect()
}

/// `None` if an error was reported; but there may be one anyway.
fn read_plan(file: &Fields, given: Rules, is_foreign: bool) -> Option<Plan> {
    let all = file.required("fighters")?;
    let entries = Field::distinct(all.raw_entries()?);
    if !(1..=MAX_FIGHTERS).contains(&entries.len()) {
        all.key().error(format!("there must be 1 to {MAX_FIGHTERS} fighters"));
        return None;
    }
    let tables = entries.iter().map(|it| Fields::new(&it.clone().defining("fighter"), &FIGHTER));
    let tables: Vec<_> = tables.collect();
    let conditions =
        tables.iter().flat_map(|table| table.items("priorities")).filter(Field::is_table);
    let conditions = conditions.filter_map(|it| Fields::new(&it, &PRIORITY).get("if").cloned());
    let conditions: Vec<_> = conditions.collect();
    let rules = condition::compile(&given, &conditions).unwrap_or_else(|| given.clone());

    let fighters: Vec<_> =
        tables.iter().map(|it| read_fighter(it, &rules, &conditions, is_foreign)).collect();
    warn_of_lacking_abilities(&rules, &tables, &fighters);
    let matchups: Vec<_> =
        file.tables("matchups").iter().map(|it| read_matchup(it, &entries, &rules)).collect();
    let mut plan = Plan { given, ..Plan::plain(rules, fighters.into_iter().flatten().collect()) };
    if !matchups.is_empty() {
        plan.matchups = matchups;
    }
    let seeds = file.get("seeds").and_then(|it| within(it, it.count()?, 1..=MAX_SEEDS));
    plan.seeds = seeds.unwrap_or(plan.seeds);
    plan.time_limit = file.get("time_limit").and_then(read_time).unwrap_or(plan.time_limit);
    for field in tables.iter().flat_map(|table| table.items("reaction")) {
        if field
            .as_digits()
            .and_then(|it| it.parse().ok())
            .is_some_and(|it: Time| it >= plan.time_limit)
        {
            field.warn("a bare number is seconds, and this is the whole fight; write \"300ms\" for milliseconds");
        }
    }
    plan.distance = file.get("distance").and_then(not_negative).unwrap_or(plan.distance);
    let params = &plan.rules.tables().params;
    let param = |it: &Field| it.key().find(params).zip(it.number());
    plan.params = file.named_values("params").iter().filter_map(param).collect();
    Some(plan)
}

/// The field of a priority that names its ability.
fn ability_of(priority: &Field) -> Option<Field> {
    if priority.is_table() {
        Fields::new(priority, &PRIORITY).get("use").cloned()
    } else {
        Some(priority.clone())
    }
}

/// An ability that any of the fighters can grant in a fight is not lacking.
fn warn_of_lacking_abilities(rules: &Rules, tables: &[Fields], fighters: &[Option<Fighter>]) {
    let repertoire = |it: &Fighter| Repertoire::of(rules.tables(), it.archetype, &it.effects);
    let all: Vec<_> = tables
        .iter()
        .zip(fighters)
        .filter_map(|(table, it)| Some((table, repertoire(it.as_ref()?))))
        .collect();
    let granted: BTreeSet<_> = all.iter().flat_map(|(_, it)| &it.granted).collect();
    for (table, Repertoire { own, .. }) in &all {
        for field in table.items("priorities").iter().filter_map(ability_of) {
            let ability =
                field.as_text().and_then(|name| rules.tables().abilities.find(name.trim()));
            if let Some(ability) = ability.filter(|it| !own.contains(it) && !granted.contains(it)) {
                let name = quote(rules.name(ability));
                field.warn(format!(
                    "this fighter does not have {name}, and nothing grants it in a fight"
                ));
            }
        }
    }
}

fn read_fighter(
    table: &Fields,
    rules: &Rules,
    conditions: &[Field],
    is_foreign: bool,
) -> Option<Fighter> {
    let (tables, name) = (rules.tables(), table.whole.key());
    let archetype = table.get("archetype").unwrap_or(&name).find(&tables.archetypes);
    let priorities = table.get("priorities").map(|all| {
        let kept = all.items().into_iter().filter(|it| !(is_foreign && is_left_out(it, rules)));
        kept.filter_map(|it| read_priority(&it, rules, conditions)).collect::<Vec<_>>()
    });
    let effects = table.items("effects").iter().filter_map(|it| it.find(&tables.effects)).collect();
    let level = table.get("level").and_then(not_negative);
    let accuracy =
        table.get("accuracy").and_then(|it| within(it, it.number()?, Num::ZERO..=Num::ONE));
    let reaction = table.get("reaction").and_then(|field| {
        match field.items().iter().map(read_time).collect::<Option<Vec<_>>>()?[..] {
            [only] => Some(only..=only),
            [least, most] if least <= most => Some(least..=most),
            _ => field.expected("a time, or a list of the least and the most"),
        }
    });
    let plain = Fighter::plain(rules, name.new_name()?, archetype?, effects);
    Some(Fighter {
        level: level.unwrap_or(plain.level),
        accuracy: accuracy.unwrap_or(plain.accuracy),
        reaction: reaction.unwrap_or(plain.reaction),
        left_out: plain.left_out.filter(|_| priorities.is_none()),
        priorities: priorities.unwrap_or(plain.priorities),
        ..plain
    })
}

/// Whether `rules` lack the priority's ability, which draws a warning.
fn is_left_out(priority: &Field, rules: &Rules) -> bool {
    let Some(field) = ability_of(priority) else { return false };
    let unknown =
        field.as_text().filter(|name| rules.tables().abilities.find(name.trim()).is_none());
    unknown
        .inspect(|name| {
            field.warn(format!("there is no ability {}, so it is left out", quote(name)))
        })
        .is_some()
}

fn read_priority(field: &Field, rules: &Rules, conditions: &[Field]) -> Option<Priority> {
    let abilities = &rules.tables().abilities;
    if !field.is_table() {
        return Some(Priority::plain(rules, field.find(abilities)?, Need::Always));
    }
    let table = Fields::new(field, &PRIORITY);
    let hold = table.get("hold").and_then(read_time);
    let place =
        table.get("if").and_then(|own| conditions.iter().position(|it| it.span() == own.span()));
    let plain = Priority::plain(rules, table.required("use")?.find(abilities)?, Need::Always);
    let condition = place.and_then(|place| condition::compiled(rules, place));
    Some(Priority { condition, hold: hold.unwrap_or(plain.hold), ..plain })
}

fn read_matchup(table: &Fields, fighters: &[Field], rules: &Rules) -> Matchup {
    let find = |field: &Field| {
        let name = field.new_name()?;
        let place = fighters.iter().position(|it| fold(it.name()) == fold(name));
        if place.is_none() {
            field.undefined_with("fighter", name, || match rules.find::<ArchetypeId>(name) {
                Some(_) => Some(format!(
                    "it is an archetype; add {} to `[fighters]`",
                    quote(&format!("{name} = {{}}"))
                )),
                None => suggest(name, fighters.iter().map(Field::name)),
            });
        }
        place
    };
    ["side", "against"].map(|key| {
        let Some(field) = table.required(key) else { return Vec::new() };
        let names = field.items();
        if !(1..=MAX_SIDE).contains(&names.len()) {
            field.error(format!("a side has 1 to {MAX_SIDE} fighters"));
        }
        names.iter().filter_map(find).collect()
    })
}

fn read_time(field: &Field) -> Option<Time> {
    let time = field.as_text().or(field.as_digits()).and_then(|text| text.parse().ok());
    let time = time.or_else(|| field.expected("a time such as `250ms`, `1.5s` or `2m`"))?;
    within(field, time, Time::MILLISECOND..=MAX_TIME)
}

fn not_negative(field: &Field) -> Option<Num> {
    let number = field.number()?;
    if number >= Num::ZERO { Some(number) } else { field.expected("a number of at least 0") }
}

fn within<T: PartialOrd + std::fmt::Display>(
    field: &Field,
    value: T,
    range: RangeInclusive<T>,
) -> Option<T> {
    let wanted = || format!("from {} to {}", range.start(), range.end());
    if range.contains(&value) { Some(value) } else { field.expected(&wanted()) }
}

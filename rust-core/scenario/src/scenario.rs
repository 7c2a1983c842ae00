//! Loads a scenario: its rules, its settings and its steps.

use std::path::{Path, PathBuf};

use tribunal_core::{Diagnostics, RuleSources, Rules};
use tribunal_rules::syntax::keys::{Form, Noun, Shape, key, shape};
use tribunal_rules::syntax::{Field, quote};
use tribunal_rules::{SourceText, text};

use crate::steps::{self, NETWORK, Reader, Step};
use crate::{Conditions, files};

/// The top-level keys of a scenario that are not rules.
pub const SCENARIO: Shape = shape(&[
    key("steps", Form::Other("steps"), "The story, one step after another."),
    key("rules", Form::Names, "Rule files or folders, relative to this file.")
        .naming(&[Noun::Path]),
    key("seed", Form::Other("whole"), "Seeds chances and rolls. 0 unless given."),
    key("network", Form::Table(&NETWORK), "Its own clients, whatever the command line says."),
]);

/// A story and the rules that it is played against, checked and ready to play.
pub struct Scenario {
    pub(crate) source: SourceText,
    pub(crate) rules: Rules,
    pub(crate) seed: u64,
    pub(crate) network: Option<Conditions>,
    pub(crate) steps: Vec<Step>,
    /// The names of its entities and pickups, by actor.
    pub(crate) cast: Vec<String>,
    warnings: Diagnostics,
}

impl Scenario {
    /// Reads the file at `path` and the rules that it names. Gives every error at once.
    pub fn load(path: &Path) -> Result<Self, Diagnostics> {
        let bytes = files::read(path).map_err(|error| file_error(path, &error.to_string()))?;
        Self::from_bytes(path, &bytes)
    }

    /// The same, for bytes that stand for the file at `path`.
    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostics> {
        let unreadable = |why| file_error(path, &format!("cannot read this file: {why}"));
        let decoded = text::decode(bytes).map_err(unreadable)?;
        let source = SourceText::new(path.to_string_lossy(), decoded.text);
        let (root, report) = Field::parse(source.clone());
        let Some(root) = root else {
            return Err(report.finish().err().unwrap_or_default());
        };
        let entries = root.raw_entries().unwrap_or_default().into_iter();
        let own = Field::distinct(entries.filter(|entry| SCENARIO.key(entry.name()).is_some()));
        let top = |key: &str| own.iter().find(|field| field.name().eq_ignore_ascii_case(key));
        let steps = top("steps").map(Field::items).unwrap_or_else(|| {
            root.error_with("this scenario has no `steps`", "put them above the first [table]");
            Vec::new()
        });
        let seed = top("seed").and_then(read_seed).unwrap_or(0);
        let network = top("network").map(steps::conditions);

        // Steps add to the rules, and the rules give meaning to the steps, so they are read twice.
        let mut first_reading = Reader::new(None, network);
        first_reading.steps(&steps);
        let mut sources = rule_files(path, top("rules"));
        if let Some(sources) = &mut sources {
            sources.add_scenario(source.name(), bytes);
            files::add_imports(sources);
        }
        let rules = sources.clone().map(|mut sources| {
            for (text, span) in first_reading.into_generated() {
                sources.add_generated(text, source.name(), span);
            }
            Rules::load(&sources)
        });
        // If only a step's formula is broken, the other steps' names can still be checked.
        let usable = rules.clone().and_then(Result::ok).or_else(|| Rules::load(&sources?).ok());
        let mut reader = Reader::new(usable.as_ref(), network);
        let steps = reader.steps(&steps);
        let cast = reader.into_cast();

        match (rules, report.finish()) {
            (Some(Ok(rules)), Ok(own)) => {
                let warnings = rules.warnings().clone().and(own);
                Ok(Self { source, rules, seed, network, steps, cast, warnings })
            }
            (rules, own) => {
                let errors = rules.and_then(Result::err).unwrap_or_default();
                Err(errors.and(own.err().unwrap_or_default()))
            }
        }
    }

    /// The rule files, rule folders, includes and imports that the scenario at `path` names, whether
    /// or not they load or exist. An included folder ends with a slash.
    pub fn inputs(path: &Path) -> Vec<PathBuf> {
        let bytes = files::read(path).unwrap_or_default();
        let text = text::decode(&bytes).map(|decoded| decoded.text).unwrap_or_default();
        let root = Field::parse(SourceText::new("", text)).0;
        let entries = root.and_then(|root| root.raw_entries()).unwrap_or_default();
        let named = entries.iter().filter(|it| it.name().eq_ignore_ascii_case("rules"));
        let locate = |field: Field| Some(files::beside(path, field.as_text()?));
        let mut inputs: Vec<_> = named.flat_map(Field::items).filter_map(locate).collect();

        let mut sources = RuleSources::new();
        sources.add_scenario(path.to_string_lossy(), bytes);
        inputs.iter().for_each(|input| _ = files::add_rules(&mut sources, input));
        inputs.extend(files::add_imports(&mut sources).into_iter().map(PathBuf::from));
        inputs
    }

    /// Its rules, with its own tables merged in.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What its rules and steps probably do not mean.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// How many steps it has.
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }
}

fn file_error(path: &Path, message: &str) -> Diagnostics {
    Diagnostics::from_iter([SourceText::new(path.to_string_lossy(), "").error(0..0, message)])
}

fn read_seed(field: &Field) -> Option<u64> {
    let digits = field.as_digits().unwrap_or_default();
    let seed = digits.parse().ok().or_else(|| digits.parse().ok().map(i64::cast_unsigned));
    seed.or_else(|| field.expected("a whole number"))
}

/// The files that `rules` names; `None` if any is missing, since loading the rest would only report
/// what that one defines.
pub fn rule_files(scenario: &Path, rules: Option<&Field>) -> Option<RuleSources> {
    let mut sources = RuleSources::new();
    let mut add = |field: &Field| {
        let named = field.as_text().or_else(|| field.expected("a path"))?;
        let path = files::beside(scenario, named);
        match files::add_rules(&mut sources, &path) {
            Ok(0) if path.is_dir() => field.error(format!("{} holds no rule files", quote(named))),
            Ok(0) => field.error(format!("{} is a scenario, not rules", quote(named))),
            Ok(_) => return Some(()),
            Err(unreadable) => field.error(unreadable.to_string()),
        }
        None
    };
    let named = rules.map(Field::items).unwrap_or_default();
    let missing = named.iter().filter(|field| add(field).is_none()).count();
    (missing == 0).then_some(sources)
}

//! `tribunal check`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tribunal_core::{AbilityId, Diagnostics, RuleSources, Rules, one_line};
use tribunal_scenario::{Scenario, files};

use crate::console::style::{BAD, FAINT, GOOD};
use crate::{Console, Result, Status};

const MAX_NOTES: usize = 10;

/// Loads rules, reports every error at once, and says which abilities are predicted
#[derive(clap::Args)]
pub struct Check {
    /// A rule file, a folder of them, a scenario or a balance file. Each path is checked by itself
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Print the same facts as one JSON object
    #[arg(long)]
    json: bool,
}

/// One rule set, and what was found in it.
struct Checked {
    path: PathBuf,
    /// `None` if there are errors.
    rules: Option<Rules>,
    errors: Diagnostics,
    warnings: Diagnostics,
}

impl Check {
    pub fn run(&self, console: &mut Console) -> Result<Status> {
        let mut all = Vec::new();
        for path in &self.paths {
            all.extend(check(path)?);
        }
        let is_fine = all.iter().all(|checked| checked.rules.is_some());
        if self.json {
            let checked: Value = all.iter().map(Checked::to_json).collect();
            console.json(&json!({ "ok": is_fine, "checked": checked }));
        } else {
            all.iter().for_each(|checked| checked.print(console));
        }
        Ok(Status::of(is_fine))
    }
}

/// The rule set or the balance file at `path`; if there is neither, the scenarios there.
fn check(path: &Path) -> Result<Vec<Checked>> {
    if let Some(sources) = files::rule_set(path)? {
        let loaded = Rules::load(&sources).map(|rules| (rules.warnings().clone(), rules));
        return Ok(vec![Checked::new(path, loaded)]);
    }
    if let Some(plan) = crate::balance::read_file(path)? {
        return Ok(vec![Checked::new(path, plan.map(|it| (it.warnings, it.rules)))]);
    }
    let scenarios = files::find_scenarios(path)?;
    if scenarios.is_empty() {
        return Err(format!("`{}` holds no rule files and no scenarios", path.display()).into());
    }
    let check_one = |path: &PathBuf| {
        let loaded = Scenario::load(path);
        Checked::new(path, loaded.map(|it| (it.warnings().clone(), it.rules().clone())))
    };
    Ok(scenarios.iter().map(check_one).collect())
}

/// What a folder holds besides its rule set.
fn left_out(folder: &Path) -> Vec<String> {
    if !folder.is_dir() {
        return Vec::new();
    }
    let mut sources = RuleSources::new();
    files::add_rules(&mut sources, folder).ok();
    let included = files::add_imports(&mut sources);
    let included: BTreeSet<_> =
        included.iter().filter_map(|it| fs::canonicalize(it).ok()).collect();
    let mut deeper = files::rules_in_subfolders(folder).unwrap_or_default();
    deeper.retain(|file| !fs::canonicalize(file).is_ok_and(|it| included.contains(&it)));
    let deeper = deeper.iter().map(|file| {
        format!(
            "note: {} is in a subfolder, so it is not read unless `include` names it",
            file.display()
        )
    });
    let scenarios = files::find_scenarios(folder).map_or(0, |all| all.len());
    let unchecked =
        format!("note: `tribunal run` checks the scenarios here, of which there are {scenarios}");
    deeper.take(MAX_NOTES).chain((scenarios > 0).then_some(unchecked)).collect()
}

impl Checked {
    fn new(path: &Path, loaded: Result<(Diagnostics, Rules), Diagnostics>) -> Self {
        let (rules, errors, warnings) = match loaded {
            Ok((warnings, rules)) => (Some(rules), Diagnostics::default(), warnings),
            Err(errors) => (None, errors, Diagnostics::default()),
        };
        Self { path: path.to_owned(), rules, errors, warnings }
    }

    /// Each ability, and why its owner's client does not predict it.
    fn abilities(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.rules.iter().flat_map(|rules| {
            rules.ids::<AbilityId>().map(|id| (rules.name(id), rules.why_unpredicted(id)))
        })
    }

    fn print(&self, console: &mut Console) {
        console.diagnostics(&self.errors);
        console.diagnostics(&self.warnings);
        let width =
            self.abilities().map(|(name, _)| one_line(name).chars().count()).max().unwrap_or(0);
        for (name, why_not) in self.abilities() {
            let name = one_line(name);
            match why_not {
                None => console.line(format_args!("{name:width$}  {FAINT}predicted{FAINT:#}")),
                Some(why) => console.line(one_line(format!("{name:width$}  not predicted: {why}"))),
            }
        }
        for left_out in left_out(&self.path) {
            console.line(format_args!("{FAINT}{}{FAINT:#}", one_line(left_out)));
        }
        let (style, word) = if self.rules.is_some() { (GOOD, "ok") } else { (BAD, "FAIL") };
        let path = one_line(self.path.display().to_string());
        let (errors, warnings) = (count(&self.errors, "error"), count(&self.warnings, "warning"));
        console.line(format_args!("{style}{word}{style:#}  {path}: {errors}, {warnings}"));
    }

    fn to_json(&self) -> Value {
        let ability = |(name, why_not): (&str, Option<&str>)| json!({ "name": name, "predicted": why_not.is_none(), "why_not": why_not });
        json!({
            "path": self.path.to_string_lossy(),
            "ok": self.rules.is_some(),
            "errors": self.errors.to_json(),
            "warnings": self.warnings.to_json(),
            "abilities": self.abilities().map(ability).collect::<Value>(),
        })
    }
}

fn count(diagnostics: &Diagnostics, noun: &str) -> String {
    let count = diagnostics.len() + diagnostics.omitted();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

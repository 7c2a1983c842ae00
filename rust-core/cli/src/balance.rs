//! `tribunal balance`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use tribunal_core::{Diagnostics, Rules, one_line};
use tribunal_scenario::{files, rule_files};
use tribunal_tools::balance::{self, Failure, Format, MAX_SEEDS, MAX_STEPS, Plan, Sweep};

use crate::{Console, Result, Status, output};

/// Fights archetypes against each other over many seeds, and gives win rates, a ranking, times to
/// kill, and damage and healing by ability
#[derive(clap::Args)]
pub struct Balance {
    /// A balance file, or a folder that holds just one; or rules, to fight all their archetypes in pairs
    path: PathBuf,

    /// Fights for each matchup [default: as the file says, or 200]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SEEDS)))]
    seeds: Option<u32>,

    /// Fight the same seeds under these rules too, and show what has changed since them
    #[arg(long, value_name = "RULES", conflicts_with = "sweep")]
    against: Option<PathBuf>,

    /// Fight with values of a constant from this range, and plot the win rates
    #[arg(long, value_name = "NAME=FROM..TO")]
    sweep: Option<Sweep>,

    /// How many values to sweep, evenly spaced [default: 11, rounded if the ends are whole numbers]
    #[arg(long, value_name = "N", requires = "sweep", value_parser = clap::value_parser!(u32).range(2..=i64::from(MAX_STEPS)))]
    steps: Option<u32>,

    /// Threads to use. No result depends on it [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// [default: by the extension of OUT, or else table]
    #[arg(long, value_parser = formats())]
    format: Option<Format>,

    /// Write the results to this file instead of printing them
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Also write each matchup's first fight into this folder, for `report` and `explain`
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
}

impl Balance {
    pub fn run(&self, console: &mut Console) -> Result<Status> {
        let path = chosen_file(&self.path)?;
        let mut plan = load(&path)?;
        let baseline = self.against.as_deref().map(baseline).transpose()?;
        if let Some(output) = &self.output {
            let all = [&plan.rules].into_iter().chain(baseline.iter().map(|(_, rules)| rules));
            let sources =
                all.flat_map(|it| it.sources().parts()).map(|(_, name, _)| Path::new(name));
            output::refuse_overwrite(output, sources.chain([path.as_path()]))?;
        }
        balance::complete(&mut plan, self.seeds)?.into_iter().for_each(remark);
        // It is drawn only on a terminal.
        let style = ProgressStyle::with_template("[{bar:30}] {pos} of {len} fights")?;
        let bar = ProgressBar::new(plan.fights()).with_style(style.progress_chars("#-"));
        let on_fight = |total| {
            bar.set_length(total);
            bar.inc(1);
        };
        let results = match (baseline, &self.sweep) {
            (Some((name, rules)), _) => {
                balance::against(&mut plan, (&name, rules), self.jobs, on_fight)
            }
            (None, Some(sweep)) => balance::sweep(&plan, (sweep, self.steps), self.jobs, on_fight),
            (None, None) => balance::fight_all(&plan, self.jobs, on_fight).map_err(Failure::Fight),
        };
        bar.finish_and_clear();
        let results = match results {
            Ok(results) => results,
            Err(Failure::Call(why)) => return Err(why.into()),
            Err(Failure::Rules(setting, errors)) => {
                console.line(one_line(format!("FAIL  {setting}:")));
                return Err(errors.into());
            }
            Err(Failure::Fight(why)) => {
                console.line(one_line(format!("FAIL  {why}")));
                return Ok(Status::Failed);
            }
        };
        let recordings = self.record.as_ref().map(|folder| record(&plan, folder)).transpose()?;

        let extension = self.output.as_deref().and_then(Path::extension).unwrap_or_default();
        let format = self.format.unwrap_or_else(|| format_named(&extension.to_string_lossy()));
        let title = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        let text = format.render(&title, &results);
        match &self.output {
            Some(path) => output::write(path, text.as_bytes())?,
            None => console.line(text.trim_end()),
        }
        // A printed table ends with them.
        if self.output.is_some() || format != Format::Table {
            results.warnings.iter().for_each(|warning| remark(format!("warning: {warning}")));
        }
        // Printed CSV or HTML must be all that is printed.
        if self.output.is_some() || format == Format::Table {
            recordings.iter().flatten().chain(&self.output).for_each(|path| console.wrote(path));
        }
        Ok(Status::Fine)
    }
}

/// Prints a line that is no part of the results.
fn remark(line: String) {
    writeln!(io::stderr(), "{}", one_line(line)).ok();
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let all = [
        ("table", "For reading"),
        ("csv", "For a spreadsheet"),
        ("html", "One self-contained page"),
    ];
    PossibleValuesParser::new(all.map(|(name, help)| PossibleValue::new(name).help(help)))
        .map(|name| format_named(&name))
}

/// The format of this name or extension.
fn format_named(name: &str) -> Format {
    match name.to_lowercase().as_str() {
        "csv" => Format::Csv,
        "html" | "htm" => Format::Html,
        _ => Format::Table,
    }
}

/// `path`, or the balance file in it if it is a folder with no rules.
fn chosen_file(path: &Path) -> Result<PathBuf> {
    let (mut plans, mut has_rules) = (Vec::new(), false);
    for file in files::toml_files(path, 1)?.into_iter().filter(|_| path.is_dir()) {
        let bytes = files::read(&file)?;
        if files::is_balance(&bytes) {
            plans.push(file);
        } else {
            has_rules |= !files::is_scenario(&bytes);
        }
    }
    let names = plans.iter().map(|it| format!("`{}`", it.display())).collect::<Vec<_>>().join(", ");
    match (has_rules, &plans[..]) {
        (_, []) => {}
        (true, _) => remark(format!(
            "note: the folder's archetypes fight in pairs; to use a balance file, name it: {names}"
        )),
        (false, [only]) => return Ok(only.clone()),
        (false, _) => return Err(format!("name one of these balance files: {names}").into()),
    }
    Ok(path.to_owned())
}

/// The rules of `--against`, and what to call them.
fn baseline(path: &Path) -> Result<(String, Rules)> {
    let name = format!("`{}`", path.display());
    let sources = files::rule_set(path)?;
    let sources = sources.ok_or_else(|| {
        format!("`--against` takes a rule file or a folder of them, which {name} is not")
    })?;
    Ok((name, Rules::load(&sources)?))
}

/// The balance file at `path`, unless that is something else.
pub fn read_file(path: &Path) -> Result<Option<Result<Plan, Diagnostics>>> {
    let bytes = if path.is_dir() { Vec::new() } else { files::read(path)? };
    Ok(files::is_balance(&bytes).then(|| {
        Plan::read(&path.to_string_lossy(), &bytes, |file| {
            let mut sources = rule_files(path, Some(file.required("rules")?))?;
            files::add_imports(&mut sources);
            Some(Rules::load(&sources))
        })
    }))
}

fn load(path: &Path) -> Result<Plan> {
    if let Some(plan) = read_file(path)? {
        return Ok(plan?);
    }
    let shown = path.display();
    let neither = || format!("`{shown}` is neither rules nor a balance file, which has `fighters`");
    let rules = Rules::load(&files::rule_set(path)?.ok_or_else(neither)?)?;
    Ok(Plan::in_pairs(rules).map_err(|why| format!("`{shown}` has {why}"))?)
}

fn record(plan: &Plan, folder: &Path) -> Result<Vec<PathBuf>> {
    output::make_folder(folder)?;
    let write = |(name, bytes): (String, Vec<u8>)| {
        let path = folder.join(name);
        Ok(output::write(&path, &bytes).map(|()| path)?)
    };
    balance::recordings(plan).map(|recording| write(recording?)).collect()
}

//! The results as text, for a terminal.

use tribunal_core::one_line;

use super::words::{self, ChangeRow, percent, range};
use crate::balance::Results;
use crate::balance::compare::Comparison;
use crate::balance::estimate::Estimate;
use crate::balance::results::{Experiment, Matchup};
use crate::balance::sweep::Curves;

/// What matters most comes last, where a terminal leaves it in sight.
pub fn render(results: &Results) -> String {
    let mut parts = match &results.experiment {
        None => results
            .matchups
            .iter()
            .map(matchup)
            .chain(defaults(results))
            .chain(ranking(results))
            .collect(),
        Some(Experiment::Against(it)) => comparison(results, it),
        Some(Experiment::Sweep(it)) => sweep(results, it),
    };
    parts.push(results.warnings.iter().map(|it| line(format!("warning: {it}"))).collect());
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn line(text: impl AsRef<str>) -> String {
    one_line(text.as_ref()) + "\n"
}

/// Lines of aligned cells: the first to the left, and the others to the right.
fn columns<Row: AsRef<[String]>>(rows: impl IntoIterator<Item = Row>) -> String {
    let rows: Vec<Vec<_>> =
        rows.into_iter().map(|row| row.as_ref().iter().map(one_line).collect()).collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let row = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| match column {
                0 => format!("  {cell:width$}"),
                _ => format!("  {cell:>width$}"),
            });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(row).collect()
}

fn matchup(matchup: &Matchup) -> String {
    let headings = words::ABILITY_HEADINGS.map(String::from);
    let names = matchup
        .sides
        .iter()
        .flat_map(words::abilities)
        .map(|[name, ..]| one_line(name).chars().count());
    let width = names.fold(headings[0].len(), usize::max);
    let mut text = line(format!("{}: {}", matchup.title, words::counts(matchup)));
    for side in &matchup.sides {
        let (rate, kills) = (side.win_rate, words::kills(side, matchup.outcomes.len()));
        let and = if side.wins == 0 && side.fights_with_kill > 0 { ":" } else { ", and" };
        text += &line(format!(
            "  {} wins {} (likely {}){and} {kills}",
            side.name,
            percent(rate.value),
            range(rate)
        ));
        for [name, uses, damage, share, healing, canceled, interrupted] in
            [headings.clone()].into_iter().chain(words::abilities(side))
        {
            let name = one_line(name);
            let row = format!(
                "    {name:width$} {uses:>7} {damage:>9} {share:>7} {healing:>8} {canceled:>9} {interrupted:>12}"
            );
            text += &line(row.trim_end());
        }
    }
    text
}

fn defaults(Results { defaults, .. }: &Results) -> Option<String> {
    let lines: String = defaults.iter().map(|it| line(format!("  {it}"))).collect();
    (!lines.is_empty()).then(|| format!("{}:\n{lines}", words::DEFAULTS))
}

fn ranking(Results { ranking, matchups, .. }: &Results) -> Option<String> {
    ranking.first()?;
    let scores = ranking
        .iter()
        .map(|it| [format!("{}. {}", it.rank, it.name), percent(it.score.value), range(it.score)]);
    let scores = columns([["", "score", "likely"].map(String::from)].into_iter().chain(scores));
    let names = [String::new()].into_iter().chain(ranking.iter().map(|it| it.name.clone()));
    let rate = |met: &Option<(usize, usize)>| {
        met.map_or("-".to_owned(), |(place, side)| {
            percent(matchups[place].sides[side].win_rate.value)
        })
    };
    let rows = ranking
        .iter()
        .map(|it| [it.name.clone()].into_iter().chain(it.met.iter().map(rate)).collect());
    let matrix = columns([names.collect::<Vec<_>>()].into_iter().chain(rows));
    Some(format!("Ranking: {}\n{scores}\nMatrix: {}\n{matrix}", words::SCORE, words::MATRIX))
}

fn comparison(results: &Results, comparison: &Comparison) -> Vec<String> {
    let table = |rows: &[ChangeRow<'_>]| {
        columns(
            [words::CHANGE_HEADINGS.map(String::from)]
                .into_iter()
                .chain(rows.iter().map(ChangeRow::cells)),
        )
    };
    let (changed, same): (Vec<_>, Vec<_>) =
        results.matchups.iter().zip(&comparison.matchups).partition(|(_, it)| it.differing > 0);
    let mut parts = vec![line(words::comparison(&comparison.baseline))];
    parts.extend(changed.iter().map(|(matchup, changes)| {
        line(format!("{}: {}", matchup.title, words::differing(matchup, changes)))
            + &table(&words::change_rows(matchup, changes))
    }));
    parts.extend(words::unaffected(same.iter().map(|(matchup, _)| *matchup)).map(line));
    if !changed.is_empty() && !results.ranking.is_empty() {
        parts.push(format!(
            "Ranking: {}\n{}",
            words::SCORE,
            table(&words::score_rows(results, comparison))
        ));
    }
    parts
}

fn sweep(results: &Results, Curves { constant, present, matchups }: &Curves) -> Vec<String> {
    let (changed, same): (Vec<_>, Vec<_>) =
        results.matchups.iter().zip(matchups).partition(|(_, it)| it.is_affected);
    let mut parts = vec![line(format!(
        "Win rates by {constant}, which is {present} in the rules. The plot is the first side's, from 0% to 100%."
    ))];
    parts.extend(changed.iter().map(|(matchup, curve)| {
        let plot =
            [String::new()].into_iter().chain(curve.points.iter().map(|it| bar(it.win_rates[0])));
        let rows =
            words::points(constant, matchup, curve).into_iter().zip(plot).map(|(row, bar)| {
                let mut row = row.to_vec();
                row.insert(1, bar);
                row
            });
        line(&matchup.title) + &columns(rows) + &line(format!("  {}", words::lead(matchup, curve)))
    }));
    parts.extend(words::unaffected(same.iter().map(|(matchup, _)| *matchup)).map(line));
    parts
}

/// Such as `|    --o--   :            |`, with the colon at 50%.
fn bar(rate: Estimate) -> String {
    const STEPS: usize = 30;
    let place = |share: f64| (share * STEPS as f64).round() as usize;
    let mut marks = [' '; STEPS + 1];
    marks[STEPS / 2] = ':';
    marks[place(rate.likely[0])..=place(rate.likely[1])].fill('-');
    marks[place(rate.value)] = 'o';
    format!("|{}|", String::from_iter(marks))
}

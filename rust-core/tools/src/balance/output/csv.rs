//! The results for a spreadsheet. Columns are only ever added at the end.

use std::collections::BTreeMap;

use tribunal_core::one_line;

use crate::balance::Results;
use crate::balance::compare::{Change, Comparison};
use crate::balance::estimate::Estimate;
use crate::balance::results::{Experiment, Matchup};
use crate::balance::sweep::Curves;

pub fn render(results: &Results) -> String {
    match &results.experiment {
        None => abilities(results),
        Some(Experiment::Against(it)) => comparison(results, it),
        Some(Experiment::Sweep(it)) => sweep(results, it),
    }
}

/// A quoted cell that a spreadsheet will not take for a formula.
fn text(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("\"{guard}{}\"", one_line(text).replace('"', "\"\""))
}

/// Cells, which are empty where there is no number.
fn figures<const N: usize>(values: [impl Into<Option<f64>>; N]) -> String {
    let cell = |value: Option<f64>| value.filter(|it| it.is_finite()).map(|it| format!("{it:.4}"));
    values.map(|it| cell(it.into()).unwrap_or_default()).join(",")
}

fn estimate(Estimate { value, likely: [low, high] }: Estimate) -> String {
    figures([value, low, high])
}

/// The cells `matchup`, `side` and `opponent`.
fn names(Matchup { title, sides, .. }: &Matchup, side: usize) -> String {
    [title, &sides[side].name, &sides[1 - side].name].map(|it| text(it)).join(",")
}

/// A row for each ability of each side, with that side's figures repeated.
fn abilities(Results { matchups, ranking, .. }: &Results) -> String {
    let mut all = "matchup,side,opponent,fights,wins,draws,timeouts,win_rate,win_rate_low,\
        win_rate_high,ttk_min,ttk_p10,ttk_median,ttk_p90,ttk_max,fighter,ability,uses,damage,share,\
        healing,canceled,interrupted,fights_with_kill,rank,score,score_low,score_high\n"
        .to_owned();
    let standings: BTreeMap<_, _> = ranking.iter().map(|it| (&it.name, it)).collect();
    for matchup @ Matchup { outcomes, draws, timeouts, sides, .. } in matchups {
        for (number, side) in sides.iter().enumerate() {
            let (names, fights, wins) = (names(matchup, number), outcomes.len(), side.wins);
            let times = figures(side.time_to_kill.map_or([None; 5], |times| times.map(Some)));
            let head = format!(
                "{names},{fights},{wins},{draws},{timeouts},{},{times}",
                estimate(side.win_rate)
            );
            let standing = standings.get(&side.name);
            let standing = standing
                .map_or(",,,".to_owned(), |it| format!("{},{}", it.rank, estimate(it.score)));
            let abilities = side.abilities.iter().map(|it| {
                let means = [
                    it.uses,
                    Some(it.damage),
                    Some(it.share),
                    Some(it.healing),
                    it.canceled,
                    it.interrupted,
                ];
                format!("{},{},{}", text(&it.fighter), text(&it.name), figures(means))
            });
            for ability in abilities.chain(side.abilities.is_empty().then(|| ",".repeat(7))) {
                all += &format!("{head},{ability},{},{standing}\n", side.fights_with_kill);
            }
        }
    }
    all
}

/// A row for each figure.
fn comparison(results: &Results, comparison: &Comparison) -> String {
    let row = |names: &str, figure: &str, it: &Change| {
        format!(
            "{names},{figure},{},{},{}\n",
            figures([it.before, it.after]),
            estimate(it.by),
            it.is_clear()
        )
    };
    let mut all = "matchup,side,opponent,figure,before,after,change,change_low,change_high,clear\n"
        .to_owned();
    for (matchup, changes) in results.matchups.iter().zip(&comparison.matchups) {
        all.extend(
            [0, 1].map(|side| row(&names(matchup, side), "win_rate", &changes.win_rates[side])),
        );
        all += &row(&format!("{},,", text(&matchup.title)), "length", &changes.length);
    }
    let scores = results.ranking.iter().zip(&comparison.scores);
    all.extend(scores.map(|(it, change)| row(&format!(",{},", text(&it.name)), "score", change)));
    all
}

/// A row for each side at each value.
fn sweep(results: &Results, curves: &Curves) -> String {
    let mut all = "constant,value,matchup,side,opponent,fights,wins,draws,timeouts,win_rate,\
        win_rate_low,win_rate_high,ttk_median\n"
        .to_owned();
    for (matchup, curve) in results.matchups.iter().zip(&curves.matchups) {
        for (side, it) in
            [0, 1].into_iter().flat_map(|side| curve.points.iter().map(move |it| (side, it)))
        {
            let counts = [matchup.outcomes.len(), it.wins[side], it.draws, it.timeouts]
                .map(|it| it.to_string());
            let (rate, time) = (estimate(it.win_rates[side]), figures([it.times_to_kill[side]]));
            let cells = [
                text(&curves.constant),
                it.value.to_string(),
                names(matchup, side),
                counts.join(","),
                rate,
                time,
            ];
            all += &(cells.join(",") + "\n");
        }
    }
    all
}

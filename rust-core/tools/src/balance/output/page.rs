//! The results as one page, which needs no script.

use super::plot;
use super::words::{self, ChangeRow, percent, range};
use crate::balance::Results;
use crate::balance::compare::{Change, Comparison};
use crate::balance::ranking::Corner;
use crate::balance::results::{Experiment, Matchup, Side};
use crate::balance::sweep::Curves;
use crate::html::{self, escape};

pub fn render(title: &str, results: &Results) -> String {
    let experiment = match &results.experiment {
        None => String::new(),
        Some(Experiment::Against(it)) => comparison(results, it),
        Some(Experiment::Sweep(it)) => sweep(results, it),
    };
    let present = if experiment.is_empty() {
        ""
    } else {
        "<h2 class=\"part\">Under the rules as they are</h2>\n"
    };
    let body = format!(
        "<header><span class=\"brand\">TRIBUNAL</span><h1>{}</h1><a href=\"#assumptions\">Assumptions</a></header>\n\
         <main>\n{}{experiment}{present}{}{}{}</main>\n",
        escape(title),
        warnings(results),
        ranking(results),
        assumptions(results),
        cards(&results.matchups),
    );
    html::page(title, include_str!("page.css"), &body)
}

/// `attributes` and `content` are trusted.
fn panel(attributes: &str, title: &str, remark: &str, content: &str) -> String {
    let (title, remark) = (escape(title), escape(remark));
    format!(
        "<section class=\"panel\" {attributes}><h2>{title} <span class=\"faint\">{remark}</span></h2>\n{content}</section>\n"
    )
}

fn list(items: &[String]) -> String {
    format!(
        "<ul>{}</ul>",
        items.iter().map(|it| format!("<li>{}</li>\n", escape(it))).collect::<String>()
    )
}

fn cells(tag: &str, cells: &[impl AsRef<str>]) -> String {
    cells.iter().map(|it| format!("<{tag}>{}</{tag}>", escape(it.as_ref()))).collect()
}

fn note(text: &str) -> String {
    format!("<p class=\"note faint\">{}</p>\n", escape(text))
}

/// A mark on a track, from and to these shares of its width.
fn stretch(class: &str, from: f64, to: f64) -> String {
    format!(
        "<i class=\"{class}\" style=\"left:{};width:{}\"></i>",
        percent(from),
        percent(to - from)
    )
}

/// A value and its likely range on a track with a line in its middle.
fn gauge(value: f64, [low, high]: [f64; 2]) -> String {
    let marks = stretch("middle", 0.5, 0.5)
        + &stretch("most", low, high)
        + &stretch("median", value, value);
    format!("<td class=\"gauge\"><div class=\"spread\">{marks}</div></td>")
}

fn warnings(Results { warnings, .. }: &Results) -> String {
    if warnings.is_empty() {
        String::new()
    } else {
        panel("id=\"warnings\"", "Warnings", "", &list(warnings))
    }
}

fn assumptions(Results { assumptions, defaults, .. }: &Results) -> String {
    let mut content = format!("<div>{}</div>", list(assumptions));
    if !defaults.is_empty() {
        content += &format!("<div><p>{}:</p>{}</div>", escape(words::DEFAULTS), list(defaults));
    }
    panel("id=\"assumptions\"", "Assumptions", "", &format!("<div class=\"lists\">{content}</div>"))
}

/// With the matrix beside it, whose cells lead to their matchups.
fn ranking(Results { ranking, matchups, .. }: &Results) -> String {
    if ranking.is_empty() {
        return String::new();
    }
    let cell = |met: &Option<Corner>| {
        let Some((place, side)) = *met else { return "<td></td>".to_owned() };
        let (own, other) = (&matchups[place].sides[side], &matchups[place].sides[1 - side]);
        let lead = own.win_rate.value - other.win_rate.value;
        let tip = format!(
            "{} against {}: likely {}; {}",
            own.name,
            other.name,
            range(own.win_rate),
            words::counts(&matchups[place])
        );
        format!(
            "<td class=\"{}\" style=\"--lead:{:.0}%\"><a href=\"#matchup-{}\" title=\"{}\">{}</a></td>",
            if lead < 0.0 { "second" } else { "first" },
            lead.abs() * 55.0,
            place + 1,
            escape(&tip),
            percent(own.win_rate.value),
        )
    };
    let rows = ranking.iter().map(|it| {
        let (score, met) = (it.score, it.met.iter().map(cell).collect::<String>());
        let figures =
            cells("td", &[percent(score.value), range(score)]) + &gauge(score.value, score.likely);
        format!("<tr><th>{}. {}</th>{figures}{met}</tr>\n", it.rank, escape(&it.name))
    });
    let names: Vec<_> =
        ["", "score", "likely", ""].into_iter().chain(ranking.iter().map(|it| &*it.name)).collect();
    let table = format!(
        "<div class=\"scrolls\"><table><tr>{}</tr>\n{}</table></div>",
        cells("th", &names),
        rows.collect::<String>()
    );
    panel(
        "id=\"ranking\"",
        "Ranking",
        &format!("{}; the matrix shows {}", words::SCORE, words::MATRIX),
        &table,
    )
}

fn comparison(results: &Results, comparison: &Comparison) -> String {
    // One scale for all changes of rates.
    let rates = comparison.matchups.iter().flat_map(|it| &it.win_rates).chain(&comparison.scores);
    let widest = rates.flat_map(|it| it.by.likely).fold(0.01, |widest, it| it.abs().max(widest));
    let table = |rows: &[ChangeRow<'_>]| {
        let rows = rows.iter().map(|row| {
            let (by, place) = (row.change.by, |change: f64| 0.5 + change / widest / 2.0);
            let gauge = if row.is_rate {
                gauge(place(by.value), by.likely.map(place))
            } else {
                "<td></td>".to_owned()
            };
            let texts @ [.., verdict] = &row.cells();
            format!("<tr class=\"{verdict}\">{}{gauge}</tr>\n", cells("td", texts))
        });
        let headings = cells("th", &words::CHANGE_HEADINGS);
        format!(
            "<div class=\"scrolls\"><table><tr>{headings}<th></th></tr>\n{}</table></div>",
            rows.collect::<String>()
        )
    };
    let (mut changed, same): (Vec<_>, Vec<_>) =
        results.matchups.iter().zip(&comparison.matchups).partition(|(_, it)| it.differing > 0);
    let size = |it: &[Change; 2]| it[0].by.value.abs().max(it[1].by.value.abs());
    changed.sort_by(|a, b| size(&b.1.win_rates).total_cmp(&size(&a.1.win_rates)));

    let mut panels = String::new();
    if !changed.is_empty() && !results.ranking.is_empty() {
        panels += &panel(
            "id=\"scores\"",
            "Ranking",
            words::SCORE,
            &table(&words::score_rows(results, comparison)),
        );
    }
    for (matchup, changes) in changed {
        panels += &panel(
            "",
            &matchup.title,
            &words::differing(matchup, changes),
            &table(&words::change_rows(matchup, changes)),
        );
    }
    let same = words::unaffected(same.iter().map(|(matchup, _)| *matchup)).as_deref().map(note);
    format!(
        "<h2 class=\"part\">What changed</h2>{}<div class=\"cards\" id=\"changes\">{panels}</div>{}",
        note(&words::comparison(&comparison.baseline)),
        same.unwrap_or_default()
    )
}

fn sweep(results: &Results, curves: &Curves) -> String {
    let (changed, same): (Vec<_>, Vec<_>) =
        results.matchups.iter().zip(&curves.matchups).partition(|(_, it)| it.is_affected);
    let panels = changed.iter().map(|(matchup, curve)| {
        let [first, second] = matchup.sides.each_ref().map(|side| escape(&side.name));
        let rows = words::points(&curves.constant, matchup, curve);
        let rows = rows.iter().enumerate().map(|(place, row)| format!("<tr>{}</tr>\n", cells(if place == 0 { "th" } else { "td" }, row)));
        let content = format!(
            "<p class=\"legend\"><b class=\"first\">{first}</b> <b class=\"second\">{second}</b> {}</p>{}\
             <details><summary>Figures</summary><div class=\"scrolls\"><table>{}</table></div></details>",
            escape(&words::lead(matchup, curve)),
            plot::render(curves, matchup, curve),
            rows.collect::<String>()
        );
        panel("", &matchup.title, &format!("{} fights at each value", matchup.outcomes.len()), &content)
    });
    let same = words::unaffected(same.iter().map(|(matchup, _)| *matchup)).as_deref().map(note);
    format!(
        "<h2 class=\"part\">Win rates by {}</h2>{}<div class=\"cards\" id=\"sweep\">{}</div>{}",
        escape(&curves.constant),
        note(&format!(
            "It is {} in the rules. Every value is fought on the same seeds, and a band is the likely range.",
            curves.present
        )),
        panels.collect::<String>(),
        same.unwrap_or_default()
    )
}

fn cards(all: &[Matchup]) -> String {
    let longest = all.iter().flat_map(|it| &it.sides).filter_map(|side| side.time_to_kill);
    let longest = longest.fold(0.001, |longest, [.., most]| most.max(longest));
    let cards = all.iter().enumerate().map(|(place, matchup)| {
        let [first, second] = matchup.sides.each_ref().map(|side| percent(side.win_rate.value));
        let sides: String = matchup.sides.iter().map(|side| column(side, matchup, longest)).collect();
        let content = format!(
            "<div class=\"odds\"><i style=\"width:{first}\"></i><i style=\"width:{second}\"></i></div>\n<div class=\"sides\">{sides}</div>"
        );
        panel(&format!("id=\"matchup-{}\"", place + 1), &matchup.title, &words::counts(matchup), &content)
    });
    let scale = note(&format!("Times to kill are drawn from 0 to {longest:.1}s."));
    format!("{scale}<div class=\"cards\">\n{}</div>\n", cards.collect::<String>())
}

fn column(side: &Side, matchup: &Matchup, longest: f64) -> String {
    let spread = side.time_to_kill.map(|times| {
        let [least, low, median, high, most] = times.map(|it| it / longest);
        stretch("all", least, most)
            + &stretch("most", low, high)
            + &stretch("median", median, median)
    });
    // A column is left out if it would be empty.
    let rows: Vec<_> = words::abilities(side).collect();
    let columns =
        (0..words::ABILITY_HEADINGS.len()).filter(|it| rows.iter().any(|row| !row[*it].is_empty()));
    let columns: Vec<_> = columns.collect();
    let headings: Vec<_> = columns.iter().map(|it| words::ABILITY_HEADINGS[*it]).collect();
    let rows = rows.iter().map(|row| {
        let cell = |column: &usize| match (words::ABILITY_HEADINGS[*column], escape(&row[*column])) {
            ("share", share) => format!("<td><div class=\"bar\" title=\"{share}\"><div style=\"width:{share}\"></div></div></td>"),
            (_, text) => format!("<td>{text}</td>"),
        };
        format!("<tr>{}</tr>\n", columns.iter().map(cell).collect::<String>())
    });
    format!(
        "<div><h3><b>{}</b> {}</h3><p class=\"faint\">likely {}</p><div class=\"spread\">{}</div><p>{}</p>\n\
         <div class=\"scrolls\"><table><tr>{}</tr>\n{}</table></div></div>\n",
        percent(side.win_rate.value),
        escape(&side.name),
        range(side.win_rate),
        spread.unwrap_or_default(),
        words::kills(side, matchup.outcomes.len()),
        cells("th", &headings),
        rows.collect::<String>(),
    )
}

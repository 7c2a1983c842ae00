//! The wording that the table and the page share.

use crate::balance::compare::{Change, Changes, Comparison};
use crate::balance::estimate::Estimate;
use crate::balance::results::{Ability, Matchup, Results, Side};
use crate::balance::sweep::{Curve, Point};

pub const SCORE: &str = "a win scores 1, and a draw or a time-out a half";
pub const MATRIX: &str = "how often each row beats each column";
pub const DEFAULTS: &str = "With no priorities given, each uses the first of these that can start, and throws away no cast";
pub const ABILITY_HEADINGS: [&str; 7] =
    ["in a fight", "uses", "damage", "share", "healing", "canceled", "interrupted"];
pub const CHANGE_HEADINGS: [&str; 6] = ["", "before", "after", "change", "likely", ""];

pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

pub fn range(rate: Estimate) -> String {
    rate.likely.map(percent).join(" to ")
}

pub fn counts(Matchup { outcomes, draws, timeouts, .. }: &Matchup) -> String {
    let fights = outcomes.len();
    format!("{fights} fight{}{}", if fights == 1 { "" } else { "s" }, undecided(*draws, *timeouts))
}

/// Empty, or with a comma first.
pub fn undecided(draws: usize, timeouts: usize) -> String {
    let all =
        [(draws, "drawn"), (timeouts, "timed out")].into_iter().filter(|(count, _)| *count > 0);
    all.map(|(count, what)| format!(", {count} {what}")).collect()
}

pub fn kills(side: &Side, fights: usize) -> String {
    match (side.time_to_kill, side.fights_with_kill) {
        (Some([_, low, median, high, _]), _) => {
            format!("kills in {median:.1}s (8 in 10 wins: {low:.1}s to {high:.1}s)")
        }
        (None, 0) => "never kills".to_owned(),
        (None, count) => format!("never wins, but kills in {count} of {fights} fights"),
    }
}

/// Under [`ABILITY_HEADINGS`].
pub fn abilities(side: &Side) -> impl Iterator<Item = [String; 7]> {
    let is_mixed = side.abilities.iter().any(|it| it.fighter != side.abilities[0].fighter);
    let any = |figure: Option<f64>| {
        figure.filter(|it| *it >= 0.05).map(|it| format!("{it:.1}")).unwrap_or_default()
    };
    side.abilities.iter().map(move |it: &Ability| {
        [
            if is_mixed { format!("{}: {}", it.fighter, it.name) } else { it.name.clone() },
            it.uses.map(|uses| format!("{uses:.1}")).unwrap_or_default(),
            format!("{:.1}", it.damage),
            percent(it.share),
            any(Some(it.healing)),
            any(it.canceled),
            any(it.interrupted),
        ]
    })
}

/// One line of a comparison.
pub struct ChangeRow<'a> {
    pub name: String,
    pub change: &'a Change,
    /// Or else it is in seconds.
    pub is_rate: bool,
}

impl ChangeRow<'_> {
    /// Under [`CHANGE_HEADINGS`].
    pub fn cells(&self) -> [String; 6] {
        let Change { before, after, by } = *self.change;
        let level = |it: f64| if self.is_rate { percent(it) } else { format!("{it:.2}s") };
        let step = |it: f64| {
            if self.is_rate { format!("{:+.1}", it * 100.0) } else { format!("{it:+.2}s") }
        };
        let likely = if by.likely[0].is_finite() {
            by.likely.map(step).join(" to ")
        } else {
            "unknown".to_owned()
        };
        let verdict = match (self.change.is_clear(), by.value > 0.0) {
            (true, true) => "up",
            (true, false) => "down",
            (false, _) if before == after => "same",
            (false, _) => "unclear",
        };
        [self.name.clone(), level(before), level(after), step(by.value), likely, verdict.to_owned()]
    }
}

pub fn change_rows<'a>(matchup: &Matchup, changes: &'a Changes) -> [ChangeRow<'a>; 3] {
    let [first, second] = [0, 1].map(|side| ChangeRow {
        name: format!("{} wins", matchup.sides[side].name),
        change: &changes.win_rates[side],
        is_rate: true,
    });
    [
        first,
        second,
        ChangeRow { name: "mean length".to_owned(), change: &changes.length, is_rate: false },
    ]
}

pub fn score_rows<'a>(results: &Results, comparison: &'a Comparison) -> Vec<ChangeRow<'a>> {
    let scores = results.ranking.iter().zip(&comparison.scores);
    scores
        .map(|(it, change)| ChangeRow {
            name: format!("{}. {}", it.rank, it.name),
            change,
            is_rate: true,
        })
        .collect()
}

pub fn differing(matchup: &Matchup, changes: &Changes) -> String {
    format!("{} of {} fights end differently", changes.differing, matchup.outcomes.len())
}

pub fn comparison(baseline: &str) -> String {
    format!(
        "Before is under {baseline}, on the same seeds. Rates change by percentage points. \
         A change is unclear if its likely range holds 0."
    )
}

/// A sentence on the matchups in which nothing changed, if there are any.
pub fn unaffected<'a>(matchups: impl Iterator<Item = &'a Matchup>) -> Option<String> {
    const NAMED: usize = 20;
    let titles: Vec<_> = matchups.map(|it| it.title.as_str()).collect();
    let more = if titles.len() > NAMED {
        format!(" and {} more", titles.len() - NAMED)
    } else {
        String::new()
    };
    let named = titles[..titles.len().min(NAMED)].join(", ");
    (!titles.is_empty()).then(|| format!("No fight ends differently in {named}{more}."))
}

/// Who leads at which values.
pub fn lead(matchup: &Matchup, curve: &Curve) -> String {
    let leaders = curve.leaders();
    let name = |side: usize| &matchup.sides[side].name;
    let turns = leaders.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| {
        format!(
            "The lead passes from {} to {} between {} and {}.",
            name(pair[0].1),
            name(pair[1].1),
            pair[0].0,
            pair[1].0
        )
    });
    match (turns.collect::<Vec<_>>().join(" "), leaders.first()) {
        (_, None) => "Neither side clearly leads at any of these values.".to_owned(),
        (turns, _) if !turns.is_empty() => turns,
        (_, Some((_, side))) if leaders.len() == curve.points.len() => {
            format!("{} leads at all of these values.", name(*side))
        }
        (_, Some((_, side))) => format!(
            "{} leads clearly at {} of these values, and never clearly trails.",
            name(*side),
            leaders.len()
        ),
    }
}

/// The headings of a sweep's table, and a row for each value.
pub fn points(constant: &str, matchup: &Matchup, curve: &Curve) -> Vec<[String; 6]> {
    let [first, second] = matchup.sides.each_ref().map(|side| side.name.clone());
    let row = |Point { value, win_rates: [first, second], draws, timeouts, .. }: &Point| {
        let rest = undecided(*draws, *timeouts).trim_start_matches(", ").to_owned();
        [
            value.to_string(),
            percent(first.value),
            range(*first),
            percent(second.value),
            range(*second),
            rest,
        ]
    };
    let headings = [
        constant.to_owned(),
        first,
        "likely".to_owned(),
        second,
        "likely".to_owned(),
        String::new(),
    ];
    [headings].into_iter().chain(curve.points.iter().map(row)).collect()
}

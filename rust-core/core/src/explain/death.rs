//! What led to a death.

use std::cmp::Reverse;

use tribunal_rules::{Num, ResourceId, Time};

use super::history::{Death, Entry, Refused, What};
use super::{Case, Explanation};
use crate::{Cause, Choice, Peer, Reason, describe_refusal};

/// How far back a death's story goes.
const LEAD_UP: Time = Time::from_millis(10_000);
/// The most hits and heals that are listed. All are counted.
const MAX_LISTED: usize = 12;
const MAX_REFUSALS: usize = 3;

pub(super) fn latest(case: &Case<'_>) -> Option<Explanation> {
    let history = case.history?;
    let mut story = history.story();
    let (time, death) = story.find_map(|entry| match &entry.what {
        What::Died(death) if entry.entity == case.entity => Some((entry.time, death)),
        _ => None,
    })?;
    let mut from = (time - LEAD_UP).max(history.since());
    let mut lead_up = Vec::new();
    for entry in own_since(case, story, time - LEAD_UP) {
        if matches!(entry.what, What::Died(_)) {
            from = entry.time;
            break;
        }
        lead_up.push(entry);
    }
    // An `on_empty` may have dealt more between the blow and the death.
    let blow = lead_up.iter().find_map(|entry| match &entry.what {
        What::Hit(hit) if hit.damage.lost > Num::ZERO => Some(hit.explain(case, entry.time)),
        _ => None,
    });
    let (who, killer) = (case.call(case.entity), case.blame(death.cause));
    let whole = Explanation::new("death", format!("at {time}, {who} is killed by {killer}"));
    Some(
        (case.sourced(whole, death.cause).time("time", time))
            .with_all(blow)
            .with(totals(case, &lead_up, from))
            .with_all(course(case, &lead_up, case.sight.rules.vital()))
            .with_all(burdens(case, death))
            .with_all(refusals(case, from, time)),
    )
}

/// The latest hits and heals of a resource.
pub(super) fn recent(case: &Case<'_>, resource: ResourceId) -> Option<Explanation> {
    let since = case.world.now() - LEAD_UP;
    let entries: Vec<_> = own_since(case, case.history?.story(), since).collect();
    course(case, &entries, resource)
}

/// The time is tested first, so that a short life does not cost a walk through all of history.
fn own_since<'a>(
    case: &Case<'_>,
    story: impl Iterator<Item = &'a Entry>,
    since: Time,
) -> impl Iterator<Item = &'a Entry> {
    story.take_while(move |entry| entry.time >= since).filter(|entry| entry.entity == case.entity)
}

/// Damage by cause, the most first.
fn totals(case: &Case<'_>, entries: &[&Entry], from: Time) -> Explanation {
    let mut sums: Vec<(Cause, Num, u32)> = Vec::new();
    for entry in entries {
        let What::Hit(hit) = &entry.what else { continue };
        let mut cause = hit.damage.cause;
        cause.causer = 0;
        let place = sums.iter().position(|(known, ..)| *known == cause).unwrap_or_else(|| {
            sums.push((cause, Num::ZERO, 0));
            sums.len() - 1
        });
        sums[place].1 += hit.damage.absorbed + hit.damage.lost;
        sums[place].2 += 1;
    }
    sums.sort_by_key(|(_, sum, _)| Reverse(*sum));
    let total = sums.iter().fold(Num::ZERO, |total, (_, sum, _)| total + *sum);
    let shares = sums.into_iter().map(|(cause, sum, hits)| {
        let plural = if hits == 1 { "" } else { "s" };
        let text = format!("{sum} from {}, in {hits} hit{plural}", case.blame(cause));
        case.sourced(Explanation::new("share", text), cause).number("value", sum).fact("hits", hits)
    });
    Explanation::new("damage_taken", format!("it took {total} damage since {from}"))
        .number("value", total)
        .time("since", from)
        .with_all(shares)
}

/// The last of `entries` that moved `resource`, in order.
fn course(case: &Case<'_>, entries: &[&Entry], resource: ResourceId) -> Option<Explanation> {
    let name = case.rules.name(resource);
    let line = |Entry { time, what, .. }: &Entry| match what {
        What::Hit(hit) if resource == case.sight.rules.vital() => {
            let (had, left) = (hit.vitality, hit.vitality - hit.damage.lost);
            let text = format!("{time}: {}, {name} {had} -> {left}", hit.summary(case));
            Some(hit.line(case, *time, text))
        }
        What::Restored { resource: restored, amount, cause } if *restored == resource => {
            let text = format!("{time}: regains {amount} {name} from {}", case.blame(*cause));
            let line = case.sourced(Explanation::new("restored", text), *cause);
            Some(line.time("time", *time).number("value", *amount))
        }
        _ => None,
    };
    let lines: Vec<_> = entries.iter().filter_map(|entry| line(entry)).take(MAX_LISTED).collect();
    let head = Explanation::new("course", "the latest hits and heals".to_owned());
    (!lines.is_empty()).then(|| head.with_all(lines.into_iter().rev()))
}

fn burdens(case: &Case<'_>, death: &Death) -> Option<Explanation> {
    let effects = death.effects.iter().map(|(effect, stacks, cause)| {
        let times = if *stacks == 1 { String::new() } else { format!(" x{stacks}") };
        let text = format!("{}{times}{}", case.rules.name(*effect), case.applied_by(*cause));
        let cause = Cause { effect: Some(*effect), ..*cause };
        case.sourced(Explanation::new("effect", text), cause).fact("stacks", *stacks)
    });
    let tags = death.tags.iter().map(|tag| case.rules.name(*tag));
    let tags = tags.map(|name| Explanation::new("tag", format!("tag {name}")).fact("name", name));
    let lines: Vec<_> = effects.chain(tags).collect();
    let head = Explanation::new("state", "it had on it".to_owned());
    (!lines.is_empty()).then(|| head.with_all(lines))
}

/// What it last tried in vain while it lived, in order.
fn refusals(case: &Case<'_>, from: Time, to: Time) -> Vec<Explanation> {
    let all = case.history.iter().flat_map(|history| history.refusals());
    let own = all.take_while(|it| it.time >= from).filter(|it| {
        it.entity == case.entity && it.time <= to && it.refusal.reason != Reason::Dead
    });
    let line = |it: &Refused| {
        let name = match it.choice {
            Choice::Ability(ability) => case.rules.name(ability),
            Choice::Input(input) => case.rules.name(input),
        };
        let why = describe_refusal(case.rules, &it.refusal);
        Explanation::new("refused", format!("at {}, its {name} was refused as {why}", it.time))
            .time("time", it.time)
            .fact("name", name)
            .fact("reason", it.refusal.reason.name())
    };
    let mut lines: Vec<_> = own.take(MAX_REFUSALS).map(line).collect();
    lines.reverse();
    lines
}

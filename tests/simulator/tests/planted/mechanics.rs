//! Bugs in the mechanics, and that each mechanic is reached at all.

use tribunal_core::{Activation, Event, EventKind, Id, Num, Request, Time};
use tribunal_simulator::call::{Call, Reply};
use tribunal_simulator::design::{Audience, Formula, MARKS, Pace, Sustain};
use tribunal_simulator::{Coverage, simulate};

use super::{anyone, check, check_stricter, lose, repeat};

const PATHS: [&str; 21] = [
    "absorbed by an effect",
    "assisted",
    "claimed shot",
    "claimed swing",
    "cooled at another rate",
    "cooled from the end",
    "credited to a summoner",
    "decayed",
    "ended for want of an entry's cost",
    "held in full",
    "modifier in a later channel",
    "negated",
    "part of a hit",
    "paused by while",
    "prevented",
    "resumed",
    "timed effect out of a save",
    "toggled off",
    "told of another's effect",
    "told of its effect on another",
    "world value set",
];

#[test]
fn every_mechanic_is_reached() {
    let mut missing = Vec::from(PATHS.map(|path| ("mechanic", path)));
    missing.extend(MARKS.map(|list| ("list run", list)));
    let mut coverage = Coverage::default();
    // These reach them all today, which spares minutes. Other generators may need the rest.
    for seed in [5, 13, 34, 49, 51, 60, 66, 161].into_iter().chain(0..200) {
        simulate(seed, &mut coverage, &mut |_| {}).unwrap();
        missing.retain(|(group, path)| coverage.count(group, path) == 0);
        if missing.is_empty() {
            return;
        }
    }
    panic!("{missing:?} were never reached");
}

#[test]
fn channels_that_are_worked_out_as_one() {
    check_stricter("attributes equal a naive recomputation", |design| {
        design.effects.iter_mut().flat_map(|it| &mut it.modifiers).for_each(|it| it.channel = 0);
    });
}

#[test]
fn an_effect_that_its_test_does_not_pause() {
    check_stricter("nothing outlasts its test", |design| {
        let tests = design.effects.iter_mut().filter_map(|it| it.test.as_mut());
        tests.for_each(|test| *test = Formula::Number(Num::ZERO));
    });
}

#[test]
fn a_tether_that_does_not_break() {
    check_stricter("nothing outlasts its test", |design| {
        design.abilities.iter_mut().for_each(|it| it.sustain = Some(Sustain::Near(Num::ONE)));
    });
}

#[test]
fn a_hit_that_takes_more_than_it_deals() {
    check("a hit adds up", |seen| {
        seen.events.iter_mut().find_map(|event| {
            let EventKind::Damaged(hit) = &mut event.kind else { return None };
            (hit.lost > Num::ZERO).then(|| hit.absorbed = hit.dealt)
        })
    });
}

#[test]
fn a_part_that_is_not_told() {
    check("a hit adds up", |seen| {
        lose(&mut seen.events, |kind| matches!(kind, EventKind::DamagePart(_)))
    });
}

#[test]
fn a_shield_out_of_bounds() {
    for shield in [-Num::STEP, Num::MAX] {
        check("shields within bounds", |seen| anyone(&mut seen.scene).map(|it| it.shield = shield));
    }
}

#[test]
fn a_shield_that_wears_with_no_hit() {
    check("shields within bounds", |seen| {
        let Call::Look = seen.call else { return None };
        let shielded = seen.scene.characters.values_mut().find(|it| it.shield > Num::ZERO)?;
        shielded.shield = Num::ZERO;
        Some(())
    });
}

#[test]
fn an_assist_that_counts_twice_or_for_the_victim() {
    check("credit to those who hurt", |seen| {
        repeat(&mut seen.events, |kind| matches!(kind, EventKind::Assisted { .. }))
    });
    check("credit to those who hurt", |seen| {
        seen.events.iter_mut().find_map(|event| {
            let EventKind::Assisted { victim, .. } = event.kind else { return None };
            event.entity.replace(victim).map(drop)
        })
    });
}

#[test]
fn credit_that_is_forgotten_too_soon() {
    check_stricter("credit to those who hurt", |design| {
        design.kill_credit = Time::from_millis(60_000);
    });
}

#[test]
fn an_effect_that_is_told_beyond_its_audience() {
    check_stricter("nothing secret in a view", |design| {
        design.effects.iter_mut().for_each(|it| it.audience = Audience::Owner);
    });
}

#[test]
fn a_cooldown_that_runs_too_fast_or_from_the_start() {
    check_stricter("no cooldown is skipped", |design| {
        let slow = Pace { usual: Num::from_steps(1_000), under: None };
        design.abilities.iter_mut().for_each(|it| it.pace = slow);
    });
    check_stricter("no cooldown is skipped", |design| {
        design.abilities.iter_mut().for_each(|it| it.cools_from_end = true);
    });
}

#[test]
fn an_entry_that_is_paid_in_part() {
    check_stricter("every cost is paid", |design| {
        let entries = design.abilities.iter_mut().flat_map(|it| &mut it.entries);
        entries.filter_map(|it| it.cost.as_mut()).for_each(|(_, price)| *price += Num::STEP);
    });
}

#[test]
fn a_recast_outside_its_span() {
    check_stricter("no recovery or interval is skipped", |design| {
        let spans = design.abilities.iter_mut().filter_map(|it| it.recast.as_mut());
        spans.for_each(|span| span.end = span.start);
    });
}

#[test]
fn a_second_press_that_takes_a_charge() {
    check("a second press is free", |seen| {
        let (Call::Execute(Request::Activate(press)), Reply::Outcome(Ok(done))) =
            (&seen.call, &seen.reply)
        else {
            return None;
        };
        let (before, pressed) =
            (&seen.before.characters[&press.entity], done.made::<Activation>()?);
        let old = before.abilities.iter().find(|it| it.active == Some(pressed))?;
        let def = &seen.game.design.abilities[old.ability.index()];
        let all = &mut seen.scene.characters.get_mut(&press.entity)?.abilities;
        let new = all.iter_mut().find(|it| it.ability == old.ability)?;
        (def.cooldown.is_none() && old.recharge_left == Time::ZERO)
            .then(|| new.recharge_left = Time::MILLISECOND)
    });
}

#[test]
fn an_ability_that_resumes_and_should_not() {
    check_stricter("nothing resumes that was let go of", |design| {
        design.abilities.iter_mut().for_each(|it| it.resumes = false);
    });
}

#[test]
fn an_ending_that_runs_for_the_dead() {
    let kept = std::cell::Cell::new(None);
    check("one death a life", |seen| {
        let rules = &seen.game.rules;
        let is_ending = |it: &&Event| matches!(it.kind, EventKind::Cue { cue, .. } if rules.name(cue) == "Mark.on_complete");
        let earlier = kept.get().filter(|_| seen.now > Time::ZERO && seen.game.reloaded.is_none());
        kept.set(seen.events.iter().find(is_ending).map(|it| it.kind).or(earlier));
        let place = seen.events.iter().position(|it| matches!(it.kind, EventKind::Died { .. }))?;
        let mut late = seen.events[place];
        late.kind = earlier?;
        seen.events.insert(place + 1, late);
        Some(())
    });
}

#[test]
fn some_matches_are_played_under_included_rules() {
    let includes = |seed| {
        let mut files = 0;
        let played = simulate(seed, &mut Coverage::default(), &mut |seen| {
            files = seen.game.rules.sources().parts().count();
        });
        played.is_ok() && files > 1
    };
    assert!((0..20).any(includes));
}

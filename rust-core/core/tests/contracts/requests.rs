//! H-2: each request gets one outcome, in order, and nothing that a handler does can hang a frame.

use tribunal_core::{Act, Action, EventKind, Peer, Reason, Request, Ticket};

use crate::game::{Game, damage, ms};

fn outcomes(game: &mut Game) -> Vec<(Ticket, Option<Reason>)> {
    game.picked(|kind| match kind {
        EventKind::RequestDone { ticket, outcome, .. } => {
            Some((ticket, outcome.err().map(|refusal| refusal.reason)))
        }
        _ => None,
    })
}

#[test]
fn queued_requests_each_get_one_outcome_oldest_first() {
    let (mut game, [goblin]) = Game::of(["Goblin"]);
    let requests: [(Request, _); 5] = [
        (damage(39, goblin).into(), None),
        (damage(1, goblin).into(), None),
        (damage(1, goblin).into(), Some(Reason::Dead)),
        (Request::Despawn(goblin), None),
        (damage(1, goblin).into(), Some(Reason::StaleHandle)),
    ];
    let wanted = requests.map(|(request, reason)| (game.world.enqueue(request).unwrap(), reason));
    assert_eq!((game.value(goblin, "Health"), outcomes(&mut game)), (40, vec![]));
    game.wait(0);
    game.wait(1_000);
    assert_eq!(outcomes(&mut game), wanted);
}

#[test]
fn what_falls_due_happens_before_the_queue() {
    let (mut game, [goblin]) = Game::of(["Goblin"]);
    game.apply("Poison", goblin);
    let heal = Act::new(Action::Restore(game.id("Health"), 40.into()), goblin);
    let ticket = game.world.enqueue(heal.into()).unwrap();
    game.wait(4_000);
    assert_eq!(outcomes(&mut game), [(ticket, Some(Reason::Dead))]);
}

#[test]
fn a_handler_that_answers_each_hit_with_another_gets_one_a_frame() {
    let (mut game, [hero]) = Game::of(["Hero"]);
    game.world.enqueue(damage(1, hero).into()).unwrap();
    for frame in 1..=3 {
        game.wait(16);
        while let Some(event) = game.world.poll_event() {
            if matches!(event.kind, EventKind::Damaged(_)) {
                game.world.enqueue(damage(1, hero).into()).unwrap();
            }
        }
        assert_eq!(game.value(hero, "Health"), 100 - frame);
    }
}

#[test]
fn events_raised_by_a_handler_wait_behind_those_already_raised() {
    let (mut game, [first, second, third]) = Game::of(["Hero"; 3]);
    game.run(damage(1, first));
    game.run(damage(1, second));
    let mut hurt = Vec::new();
    while let Some(event) = game.world.poll_event() {
        if matches!(event.kind, EventKind::Damaged(_)) {
            hurt.extend(event.entity);
            if event.entity == Some(first) {
                game.run(damage(1, third));
            }
        }
    }
    assert_eq!(hurt, [first, second, third]);
}

#[test]
fn the_clock_never_goes_back() {
    let mut game = Game::new();
    game.wait(1_000);
    assert_eq!(game.world.advance_to(ms(500)), ms(1_000));
}

#[test]
fn events_polled_together_are_those_that_one_at_a_time_would_give() {
    let (mut game, [goblin]) = Game::of(["Goblin"]);
    for amount in 1..4 {
        game.run(damage(amount, goblin));
        game.world.poll_event();
        let mut twin = game.world.clone();
        let wanted = Vec::from_iter(std::iter::from_fn(|| twin.poll_event()));
        assert!(!wanted.is_empty());
        assert_eq!(Vec::from_iter(game.world.poll_events()), wanted);
    }
    assert_eq!(game.world.poll_events().next(), None);
    assert_eq!(game.world.poll_event(), None);
}

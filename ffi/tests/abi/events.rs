//! Events, their descriptions, and listeners.

use std::ptr::null;

use tribunal::*;
use tribunal_core::limits::MAX_EVENTS;

use crate::support::*;

fn listen(game: &Game, replay: TribunalReplay, flags: TribunalListenFlags) -> u64 {
    let options = TribunalListenOptions { kind: TRIBUNAL_EVENT_DAMAGED, replay, flags, ..sized() };
    let mut listener = 0;
    ok(unsafe { tribunal_listen(game.peer, &options, &mut listener) });
    listener
}

/// One pass's hits, each with who heard it.
fn hits(game: &Game) -> Vec<(u64, f64)> {
    let hits = game.events().into_iter().filter(|event| event.kind == TRIBUNAL_EVENT_DAMAGED);
    hits.map(|event| (event.listener, event.value)).collect()
}

#[test]
fn a_hit_tells_its_whole_way_through_the_damage_path() {
    let (game, [hero]) = Game::of(["Hero"]);
    let shield = [game.named(TRIBUNAL_KIND_RESOURCE, "Shield", 15.0)];
    let rat = game.run(with_values(game.spawn_request("Rat"), &shield)).handle;
    game.advance(5);
    game.events();
    let id = game.id(TRIBUNAL_KIND_DAMAGE_TYPE, "Fire");
    assert_eq!(
        game.run(TribunalRequest { id, source: hero, host: 77, ..damage(rat, 10.0) }).amount,
        5.0
    );

    let events = game.events();
    let about_rat = TribunalEvent { time_us: 5, entity: rat, ..sized() };
    let hit = TribunalEvent {
        kind: TRIBUNAL_EVENT_DAMAGED,
        source: hero,
        host: 77,
        id,
        rolls: 1 << (game.id(TRIBUNAL_KIND_ROLL, "Crit") - 1),
        raw: 10.0,
        dealt: 20.0,
        absorbed: 15.0,
        value: 5.0,
        ..about_rat
    };
    assert_eq!(only(&events, TRIBUNAL_EVENT_DAMAGED), hit);
    let health = TribunalEvent {
        kind: TRIBUNAL_EVENT_RESOURCE_CHANGED,
        id: game.id(TRIBUNAL_KIND_RESOURCE, "Health"),
        old_value: 30.0,
        value: 25.0,
        maximum: 100.0,
        ..about_rat
    };
    assert!(events.contains(&health), "{events:#?}");
}

#[test]
fn an_effect_is_followed_by_its_handle_until_it_expires() {
    let (game, [rat]) = Game::of(["Rat"]);
    let burn = game.application(rat, "Burning");
    let handle = game.run(burn).handle;
    game.run(burn);
    assert_eq!(game.value(rat, TRIBUNAL_READ_TAG, "State"), Some(1.0));
    game.advance(3 * SECOND);
    let events = game.events();
    let facts = |kind| {
        let event = only(&events, kind);
        (event.id, event.handle, event.stacks, event.flags)
    };
    assert_eq!(facts(TRIBUNAL_EVENT_EFFECT_APPLIED), (burn.id, handle, 0, 0));
    assert_eq!(facts(TRIBUNAL_EVENT_EFFECT_STACKED), (burn.id, handle, 2, 0));
    assert_eq!(facts(TRIBUNAL_EVENT_EFFECT_REMOVED), (burn.id, handle, 0, TRIBUNAL_IS_EXPIRED));
    assert_eq!(facts(TRIBUNAL_EVENT_TAG_REMOVED).0, game.id(TRIBUNAL_KIND_TAG, "State.Burning"));
}

#[test]
fn the_last_polled_event_is_described_with_the_hosts_names() {
    let (game, [hero, rat]) = Game::of(["Hero", "Rat"]);
    let name = TribunalName { handle: rat, text: c"Rémy".as_ptr(), length: 5, ..sized() };
    let describe = || words!(tribunal_describe_event(game.peer, &name, 1));
    assert_eq!(describe(), None);
    game.run(TribunalRequest { source: hero, ..damage(rat, 6.5) });
    while game.poll().unwrap().kind != TRIBUNAL_EVENT_DAMAGED {}
    let line = describe().unwrap();
    assert!(line.contains("Rémy") && line.contains("6.5") && line.contains('#'), "{line}");
}

#[test]
fn each_event_comes_to_the_host_and_then_to_its_listeners() {
    let game = Game::with_listeners();
    let hero = game.spawn("Hero");
    game.run(damage(hero, 1.0));
    game.advance(1);
    game.run(damage(hero, 2.0));
    game.run(damage(hero, 3.0));
    assert_eq!(hits(&game), [(0, 1.0), (0, 2.0), (0, 3.0)]);

    let future = listen(&game, TRIBUNAL_REPLAY_NONE, 0);
    let frame = listen(&game, TRIBUNAL_REPLAY_THIS_FRAME, 0);
    let latest = listen(&game, TRIBUNAL_REPLAY_LATEST, TRIBUNAL_LISTEN_ONCE);
    game.run(damage(hero, 4.0));
    let replayed = [(frame, 2.0), (frame, 3.0), (latest, 3.0)];
    assert_eq!(hits(&game), [replayed, [(0, 4.0), (future, 4.0), (frame, 4.0)]].concat());

    let unlisten = |listener| unsafe { tribunal_unlisten(game.peer, listener) };
    assert_eq!([frame, frame, latest].map(unlisten), [TRIBUNAL_OK, TRIBUNAL_NONE, TRIBUNAL_NONE]);
    // No number that the host was not given can silence its own copy.
    assert!((0..future).all(|unknown| unlisten(unknown) == TRIBUNAL_NONE));
    game.run(damage(hero, 5.0));
    assert_eq!(hits(&game), [(0, 5.0), (future, 5.0)]);
}

#[test]
fn a_handler_that_deals_damage_on_damage_cannot_hang_a_frame() {
    let game = Game::with_listeners();
    let hero = game.spawn("Hero");
    game.run(damage(hero, 1.0));
    for frame in 1..=3 {
        while let Some(event) = game.poll() {
            if event.kind == TRIBUNAL_EVENT_DAMAGED {
                game.run(damage(hero, 1.0));
            }
        }
        assert_eq!(game.info(hero).hits, 1 + frame);
    }
}

#[test]
fn stopping_at_a_respawn_does_not_start_another_frame() {
    let game = Game::with_listeners();
    let hero = game.spawn("Hero");
    game.run(damage(hero, 100.0));
    let advance = || unsafe { tribunal_advance(game.peer, 9 * SECOND, TRIBUNAL_STOP_AT_RESPAWN) };
    assert_eq!(advance(), TRIBUNAL_UNFINISHED);
    game.run(damage(game.spawn("Rat"), 2.0));
    ok(advance());
    game.events();
    let listener = listen(&game, TRIBUNAL_REPLAY_THIS_FRAME, 0);
    assert_eq!(hits(&game), [(listener, 2.0)]);
}

#[test]
fn events_polled_in_batches_are_those_polled_one_by_one() {
    let [singly, batched] = [(); 2].map(|()| {
        let (game, [hero]) = Game::of(["Hero"]);
        game.events();
        (1..=2).for_each(|amount| _ = game.run(damage(hero, amount.into())));
        game
    });
    let poll = |game: &Game| {
        let (mut room, mut count) = ([sized::<TribunalEvent>(); 3], 9);
        let status = unsafe { tribunal_poll_events(game.peer, room.as_mut_ptr(), 3, &mut count) };
        (status, room[..count.min(3)].iter().map(|it| (it.kind, it.value)).collect::<Vec<_>>())
    };
    let all: Vec<_> = singly.events().iter().map(|it| (it.kind, it.value)).collect();
    assert_eq!(poll(&batched), (TRIBUNAL_OK, all[..3].to_vec()));
    assert_eq!(poll(&batched), (TRIBUNAL_OK, all[3..].to_vec()));
    assert_eq!(poll(&batched), (TRIBUNAL_NONE, Vec::new()));
    let describe = |game: &Game| words!(tribunal_describe_event(game.peer, null(), 0)).unwrap();
    assert_eq!(describe(&batched), describe(&singly));
    fails(poll(&Game::with_listeners()).0, TRIBUNAL_ERROR_WRONG_PEER, "without");
}

#[test]
fn dropped_events_are_counted_after_those_that_were_kept() {
    let (game, [hero]) = Game::of(["Hero"]);
    game.events();
    (0..MAX_EVENTS / 2 + 3).for_each(|_| _ = game.run(damage(hero, 0.0001)));
    let (mut room, mut count) = (vec![sized::<TribunalEvent>(); MAX_EVENTS / 64], 0);
    for _ in 0..64 {
        ok(unsafe { tribunal_poll_events(game.peer, room.as_mut_ptr(), room.len(), &mut count) });
        assert_eq!((count, room[count - 1].kind), (room.len(), TRIBUNAL_EVENT_RESOURCE_CHANGED));
    }
    let rest: Vec<_> = game.events().iter().map(|it| (it.kind, it.code, it.number)).collect();
    assert_eq!(rest, [(TRIBUNAL_EVENT_WARNING, TRIBUNAL_WARNING_EVENTS_DROPPED, 6)]);
}

#[test]
fn a_warning_names_the_effect_that_flickers() {
    let axe = "[effects.Axe]\nduration = 'infinite'\nwhile = 'Armor >= 0'";
    let game = Game::with(&format!("format = 2\n{}{axe}", include_str!("rules.toml")));
    let wear = game.application(game.spawn("Hero"), "Axe");
    let roll = game.named(TRIBUNAL_KIND_ATTRIBUTE, "Armor", -5.0);
    game.run(with_values(wear, &[TribunalValue { op: TRIBUNAL_OP_ADD, ..roll }]));
    let warning = only(&game.events(), TRIBUNAL_EVENT_WARNING);
    assert_eq!((warning.code, warning.id), (TRIBUNAL_WARNING_EFFECT_FLICKERS, wear.id));
}

#[test]
fn a_recap_tells_what_is_under_way_in_either_direction_and_raises_nothing() {
    let (game, [hero, rat]) = Game::of(["Hero", "Rat"]);
    game.advance(5_000);
    game.run(game.bolt(hero));
    game.run(game.activation(hero, "Block"));
    game.advance(9_000);
    game.events();
    let recap = |way, entity| {
        let events = list!(TribunalEvent::sized(), tribunal_recap(game.peer, way, entity)).unwrap();
        events.iter().map(|it| (it.kind, it.entity, it.time_us)).collect::<Vec<_>>()
    };
    let start = [
        (TRIBUNAL_EVENT_READY, hero, 9_000),
        (TRIBUNAL_EVENT_READY, rat, 9_000),
        (TRIBUNAL_EVENT_LAUNCHED, hero, 9_000),
        (TRIBUNAL_EVENT_ACTIVATED, hero, 5_000),
    ];
    assert_eq!(recap(TRIBUNAL_RECAP_START, 0), start);
    assert_eq!(recap(TRIBUNAL_RECAP_START, rat), start[1..2]);
    let end = [TRIBUNAL_EVENT_PAYLOAD_ENDED, TRIBUNAL_EVENT_ENDED, TRIBUNAL_EVENT_DESPAWNED];
    assert_eq!(recap(TRIBUNAL_RECAP_END, hero), end.map(|kind| (kind, hero, 9_000)));
    assert!(game.events().is_empty());
}

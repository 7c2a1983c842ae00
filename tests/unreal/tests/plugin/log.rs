//! The library's log reaches `LogTribunal`.

use serde_json::json;
use tribunal_engine_stand_in::control;

use crate::game::*;

/// What the library logs of a refused request and of the frame after it.
fn logged(game: &Game) -> Vec<String> {
    game.run(1);
    game.engine.take_log();
    refuse(ACTIONS, "DealDamage", json!({ "Target": game.host(), "Amount": -1 }));
    game.run(1);
    game.engine.take_log().into_iter().filter(|line| line.contains(": Core: ")).collect()
}

#[test]
fn the_library_logs_as_much_as_the_category_shows() {
    let game = Game::open("Standalone");
    game.run(1);
    let has = |log: &[String], start: &str| log.iter().any(|line| line.starts_with(start));
    assert!(has(&game.engine.take_log(), "Verbose: Core: the rules are loaded"));

    let refusal = "Verbose: Core: refused as invalid_number";
    let log = logged(&game);
    assert!(has(&log, refusal) && has(&log, "VeryVerbose: Core: done"), "{log:#?}");
    control("SetVerbose", json!({ "bVerbose": true }));
    let log = logged(&game);
    assert!(has(&log, refusal) && log.len() == 1, "{log:#?}");

    // Had the library logged this refusal, it would be forwarded now.
    control("SetVerbose", json!({ "bVerbose": false }));
    game.run(1);
    refuse(ACTIONS, "DealDamage", json!({ "Target": game.host(), "Amount": -1 }));
    control("LogEverything", json!({}));
    game.run(1);
    assert!(!has(&game.engine.take_log(), refusal));
}

#[test]
fn a_frame_that_logs_too_much_says_how_many_lines_it_lost() {
    let game = Game::open("Standalone");
    control("SetVerbose", json!({ "bVerbose": true }));
    game.run(1);
    let hit = json!({ "Target": game.host(), "Amount": -1 });
    (0..4_100).for_each(|_| drop(refuse(ACTIONS, "DealDamage", hit.clone())));
    game.run(1);
    assert!(game.engine.take_log().contains(&"Verbose: Core: 4 lines were dropped".to_owned()));
}

#[test]
fn a_frame_makes_one_call_however_many_have_moved() {
    let game = Game::open("Standalone");
    let goblins = [(); 5].map(|()| game.goblin());
    let calls_when = |moved: usize| {
        game.run(100);
        game.engine.take_log();
        for goblin in &goblins[..moved] {
            goblin.set(json!({ "StandInLocation": [100 * moved, 0, 0] }));
        }
        game.run(100);
        game.engine.take_log().iter().filter(|line| line.contains("Core: done")).count()
    };
    let [still, one, all] = [0, 1, 5].map(calls_when);
    assert_eq!([one, all], [still + 1; 2]);
}

//! Stored files.

use tribunal::*;

use crate::support::*;

fn export(game: &Game, entity: TribunalHandle) -> Vec<u8> {
    let export = tribunal_world_export_character;
    fetch(0, |at, room, length| unsafe { export(game.peer, entity, at, room, length) }).unwrap()
}

fn import(game: &Game, entity: TribunalHandle, save: &[u8], count: &mut usize) -> TribunalStatus {
    unsafe { tribunal_world_import_character(game.peer, entity, save.as_ptr(), save.len(), count) }
}

fn mismatches(game: &Game) -> Option<String> {
    text(|at, room, length| unsafe { tribunal_world_mismatches(game.peer, at, room, length) })
}

fn save_with_a_ring() -> Vec<u8> {
    let game = Game::world();
    let hero = game.spawn("Hero");
    game.run(game.application(hero, "Ring"));
    export(&game, hero)
}

#[test]
fn a_character_travels_through_a_world_that_lacks_its_gear() {
    let (lesser, mut count) =
        (Game::new(&Loader::with(&RULES.replace("Ring", "Band")), sized()), 9);
    let hero = lesser.spawn("Hero");
    ok(import(&lesser, hero, &save_with_a_ring(), &mut count));
    assert_eq!(count, 1);
    assert!(mismatches(&lesser).unwrap().contains("effect `Ring` is not in the rules"));

    let (save, home) = (export(&lesser, hero), Game::world());
    let hero = home.spawn("Hero");
    ok(import(&home, hero, &save, &mut count));
    assert_eq!((count, mismatches(&home)), (0, None));
    assert_eq!(home.value(hero, TRIBUNAL_READ_STACKS, "Ring"), Some(1.0));
}

#[test]
fn a_bad_save_is_refused_with_its_cause() {
    let (game, save, mut count) = (Game::world(), save_with_a_ring(), 9);
    let hero = game.spawn("Hero");
    fails(import(&game, hero, &save[..30], &mut count), TRIBUNAL_ERROR_BAD_FILE, "cut short");
    fails(import(&game, hero, b"", &mut count), TRIBUNAL_ERROR_BAD_FILE, "not a file that");
    fails(import(&game, hero + 1, &save, &mut count), TRIBUNAL_ERROR_STALE_HANDLE, "entity");
    assert_eq!((count, game.value(hero, TRIBUNAL_READ_STACKS, "Ring")), (9, Some(0.0)));
}

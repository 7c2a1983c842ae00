//! Positions, the speed of a client's moves, and knockback.

use tribunal::*;

use crate::support::*;

const RULES: &str = r#"
attributes.Speed = { default = 100 }
resources.Health = { max = 9, vital = true }
archetypes.Hero = { values = { Health = "max" } }
effects.Slow = { duration = "9s", modifiers = [{ attribute = "Speed", op = "multiply", value = 0.5 }] }
"#;

fn judge(game: &Game, mut step: TribunalMove) -> (TribunalStatus, TribunalMove) {
    (unsafe { tribunal_world_judge_move(game.peer, &mut step, 300_000) }, step)
}

#[test]
fn a_slow_is_lent_for_the_grace_and_then_owed() {
    let game = Game::with(RULES);
    let (entity, attribute) = (game.spawn("Hero"), game.id(TRIBUNAL_KIND_ATTRIBUTE, "Speed"));
    let step = TribunalMove { entity, attribute, duration_us: 100_000, speed: 100.0, ..sized() };
    judge(&game, step);
    game.run(game.application(entity, "Slow"));
    let after = |time_us| {
        game.advance(time_us);
        let (_, judged) = judge(&game, step);
        (judged.speed, judged.owed)
    };
    let seen = [100_000, 200_000, 300_000].map(after);
    assert_eq!(seen, [(100.0, 5.0), (100.0, 10.0), (50.0, 15.0)]);

    for speed in [f64::NAN, f64::INFINITY, -1.0] {
        let (status, judged) = judge(&game, TribunalMove { speed, repaid: speed, ..step });
        assert_eq!((status, judged.speed), (TRIBUNAL_OK, 0.0));
    }
    let unknown = judge(&game, TribunalMove { attribute: 9, ..step }).0;
    fails(unknown, TRIBUNAL_ERROR_UNKNOWN_ID, "attribute");
    let stale = judge(&game, TribunalMove { entity: 0, ..step }).0;
    fails(stale, TRIBUNAL_ERROR_STALE_HANDLE, "step.entity");
    let mut own = step;
    let planned = unsafe { tribunal_replica_plan_move(game.peer, &mut own) };
    fails(planned, TRIBUNAL_ERROR_WRONG_PEER, "replica");
}

#[test]
fn a_knockback_comes_back_as_a_level_direction_a_distance_and_a_time() {
    let game = Game::with(RULES);
    let point = TribunalPoint { x: 30.0, y: -40.0, z: 99.0 };
    let aim = TribunalAim { kind: TRIBUNAL_AIM_POINT, point, ..Default::default() };
    let push = request(TRIBUNAL_REQUEST_KNOCKBACK, game.spawn("Hero"));
    game.run(TribunalRequest { amount: 250.0, time_us: 200_000, aim, ..push });
    let event = only(&game.events(), TRIBUNAL_EVENT_KNOCKED_BACK);
    assert_eq!(event.aim.point, TribunalPoint { x: 0.6, y: -0.8, z: 0.0 });
    assert_eq!((event.value, event.number), (250.0, 200_000));
}

#[test]
fn a_frames_positions_go_in_one_call_which_passes_over_the_unusable() {
    let game = Game::with(RULES);
    let [first, gone, lost, last] = [(); 4].map(|()| game.spawn("Hero"));
    game.run(request(TRIBUNAL_REQUEST_DESPAWN, gone));
    let at = |entity, x| TribunalPosition {
        entity,
        point: TribunalPoint { x, y: 2.0, z: 3.0 },
        ..sized()
    };
    let report = |all: &[TribunalPosition]| {
        let mut skipped = usize::MAX;
        (
            unsafe { tribunal_set_positions(game.peer, all.as_ptr(), all.len(), &mut skipped) },
            skipped,
        )
    };
    let frame = [at(first, 1.5), at(gone, 1.0), at(0, 1.0), at(lost, f64::NAN), at(last, -7.0)];
    assert_eq!((report(&frame), report(&[])), ((TRIBUNAL_OK, 3), (TRIBUNAL_OK, 0)));
    for (from, cause) in [
        (0, "is gone, or it is another peer's handle, at index 1"),
        (3, "finite number, at index 0"),
    ] {
        report(&frame[from..]);
        assert!(last_error().ends_with(cause), "{}", last_error());
    }
    let newer = TribunalPosition { reserved: 1, ..at(last, 9.0) };
    assert_eq!(report(&[at(first, 9.0), newer]).0, TRIBUNAL_ERROR_UNSUPPORTED);
    let seen = [first, lost, last].map(|entity| game.info(entity).position);
    assert_eq!(seen, [frame[0].point, TribunalPoint::default(), frame[4].point]);
}

//! An early press waits, and starts or is refused exactly once.

use tribunal_core::*;

use crate::game::{Game, ms};

const KIT: &str = r#"
[archetypes.Fencer]
extends = "Hero"
abilities = ["Lunge", "Parry", "Aim", "Feint"]

[abilities]
Feint = { buffer = "1s", if = "param.Force" }
Lunge = { cooldown = "1s", buffer = "2s", blocked_by = ["State.Stunned"] }
Parry = { buffer = "500ms", blocked_by = ["State.Stunned"], cost = { Mana = 30 } }
Aim = { duration = "held", buffer = "3s", blocked_by = ["State.Stunned"] }
"#;

/// A fencer who is stunned for 2 s, and whose press of `ability` waits.
fn waiting(ability: &str) -> (Game, Entity) {
    let mut game = Game::with(KIT);
    let fencer = game.spawn("Fencer");
    game.apply("Stun", fencer);
    assert_eq!(game.run(game.activating(ability, fencer)).handle, None);
    game.events();
    (game, fencer)
}

/// What has become of presses, each with its time in milliseconds.
fn fates(game: &mut Game) -> Vec<String> {
    let rules = game.world.rules().clone();
    let fate = |event: Event| {
        let what = match event.kind {
            EventKind::Activated { ability, .. } => rules.name(ability).to_owned(),
            EventKind::IntentRefused { refusal, .. } => refusal.reason.name().to_owned(),
            _ => return None,
        };
        Some(format!("{} {what}", event.time.micros() / 1_000))
    };
    game.events().into_iter().filter_map(fate).collect()
}

fn stopping(game: &Game, ability: &str, owner: Entity, how: Stop) -> Request {
    Request::Stop(owner, game.id::<AbilityId>(ability).into(), how)
}

#[test]
fn it_starts_the_moment_that_its_obstacle_is_taken_away() {
    let (mut game, fencer) = waiting("Lunge");
    game.wait(300);
    game.run(Act::new(Action::Dispel(game.id("Debuff")), fencer));
    game.wait(100);
    game.run(game.activating("Lunge", fencer));
    game.wait(100);
    game.run(Act::new(Action::ReduceCooldown(game.id("Lunge"), ms(600)), fencer));
    game.wait(5_000);
    assert_eq!(fates(&mut game), ["300 Lunge", "700 Lunge"]);
}

#[test]
fn it_waits_out_its_buffer_and_is_then_refused_for_what_last_stood_in_its_way() {
    let (mut game, fencer) = waiting("Parry");
    game.wait(100);
    game.run(Act::new(Action::Drain(game.id("Mana"), 50.into()), fencer));
    game.run(Act::new(Action::Dispel(game.id("Debuff")), fencer));
    game.wait(5_000);
    assert_eq!(fates(&mut game), ["500 cannot_afford"]);
}

#[test]
fn one_that_is_canceled_is_refused_for_what_last_stood_in_its_way() {
    let (mut game, fencer) = waiting("Parry");
    game.run(Act::new(Action::Drain(game.id("Mana"), 50.into()), fencer));
    game.run(Act::new(Action::Dispel(game.id("Debuff")), fencer));
    game.run(stopping(&game, "Parry", fencer, Stop::Cancel));
    assert_eq!(fates(&mut game), ["0 cannot_afford"]);
}

#[test]
fn a_later_press_takes_its_place() {
    let (mut game, fencer) = waiting("Lunge");
    game.wait(100);
    game.run(game.activating("Aim", fencer));
    game.wait(5_000);
    assert_eq!(fates(&mut game), ["100 blocked", "2000 Aim"]);
}

#[test]
fn a_repeat_that_succeeds_drops_it_and_another_ability_does_not() {
    for (next, wanted) in
        [("Feint", ["0 blocked", "0 Feint"]), ("Parry", ["0 Parry", "1000 blocked"])]
    {
        let mut game = Game::with(KIT);
        let fencer = game.spawn("Fencer");
        for (ability, force) in [("Feint", 0), (next, 1)] {
            let mut press = game.activating(ability, fencer);
            press.params.set(game.id("Force"), force);
            game.run(press);
        }
        game.wait(5_000);
        assert_eq!(fates(&mut game), wanted);
    }
}

#[test]
fn a_key_that_is_let_go_meanwhile_gives_a_tap() {
    for is_released in [true, false] {
        let (mut game, fencer) = waiting("Aim");
        let other = stopping(&game, "Lunge", fencer, Stop::Release);
        assert_eq!(game.refusal(other).reason, Reason::NotActive);
        if is_released {
            game.run(stopping(&game, "Aim", fencer, Stop::Release));
        }
        game.wait(2_500);
        assert_eq!(fates(&mut game), ["2000 Aim"]);
        assert_eq!(game.read(fencer).activations().count(), usize::from(!is_released));
    }
}

#[test]
fn canceling_death_and_the_loss_of_a_pawn_drop_it() {
    type Drop = fn(&Game, Entity) -> Request;
    let drops: [(Drop, &str); 3] = [
        (|game, it| stopping(game, "Aim", it, Stop::Cancel), "0 blocked"),
        (|_, it| crate::game::damage(1_000, it).into(), "0 dead"),
        (|_, it| Request::DetachAvatar(it), "0 no_avatar"),
    ];
    for (drop, wanted) in drops {
        let (mut game, fencer) = waiting("Aim");
        game.run(drop(&game, fencer));
        game.wait(4_000);
        assert_eq!(fates(&mut game), [wanted]);
    }
}

#[test]
fn a_press_of_the_dead_does_not_wait() {
    let mut game = Game::with(&KIT.replace("State.Stunned", "State.Dead"));
    let fencer = game.spawn("Fencer");
    game.kill(fencer);
    assert_eq!(game.refusal(game.activating("Aim", fencer)).reason, Reason::Dead);
}

//! Montages, movement and Unreal's own damage.

use serde_json::{Value, json};
use tribunal_engine_stand_in::{Object, node, object};

use crate::game::*;

fn animation(body: Object) -> Object {
    object(&body.component("USkeletalMeshComponent").ask("GetAnimInstance"))
}

/// A game in which the player's Strike and Guard have montages, which are given too.
fn animated_game(mode: &str) -> (Game, [Object; 2]) {
    let mut project = Project::new();
    let [swing, block] = [(); 2].map(|()| asset("UAnimMontage"));
    project.pawn["UTribunalAvatarComponent"] = json!({ "Montages": [
        { "Ability": "Strike", "Montage": swing },
        { "Ability": "Guard", "Montage": block, "bStopWhenCompleted": true },
    ] });
    (project.open(mode), [swing, block])
}

#[test]
fn a_montage_plays_once_on_every_machine_and_a_loop_stops_on_release() {
    let (game, [_, block]) = animated_game("Dedicated");
    let (owner, other) = (game.join(), game.join());
    let body = pawn(owner.remote);
    let everywhere = |property| -> Value {
        [body, owner.copy(body), other.copy(body)]
            .iter()
            .map(|it| animation(*it).get(property))
            .collect()
    };
    let guard = json!({ "Actor": owner.controller(), "Ability": "Guard" });
    succeed(INTENTS, "PressAbility", guard.clone());
    game.run(300);
    assert_eq!(everywhere("StandInPlaying"), json!([block, block, block]));

    succeed(INTENTS, "ReleaseAbility", guard);
    game.run(300);
    assert_eq!(everywhere("StandInPlaying"), json!([null, null, null]));
    assert_eq!(everywhere("StandInStarts"), json!([1, 1, 1]));
}

#[test]
fn a_montage_that_does_not_start_fails_its_ability() {
    let (game, [swing, _]) = animated_game("Standalone");
    swing.set(json!({ "StandInLength": 0 }));
    let (goblin, heard) = (game.goblin(), character(game.host()).listen(&["OnAbilityEnded"]));
    activate(game.host(), "Strike", aim_at(goblin));
    game.run(600);
    assert_eq!(each(&heard.of("OnAbilityEnded"), "Ending"), json!(["Failed"]));
    assert_eq!(value(goblin, "Health"), Some(100.0));
    game.assert_one_complaint(&["UAnimMontage_0 of Strike did not start on BP_Pawn_0"]);
}

#[test]
fn an_interrupted_montage_interrupts_its_ability_only_on_the_server() {
    let (game, _) = animated_game("Dedicated");
    let client = game.join();
    let heard = character(client.remote).listen(&["OnAbilityEnded"]);
    let flinch = json!({ "Montage": asset("UAnimMontage"), "Rate": 1 });
    activate(client.remote, "Guard", json!({}));
    game.run(200);

    animation(pawn(client.controller())).call("Montage_Play", flinch.clone());
    game.run(200);
    assert!(holds(client.remote, "State.Guarding"));
    animation(pawn(client.remote)).call("Montage_Play", flinch.clone());
    assert_eq!(each(&heard.of("OnAbilityEnded"), "Ending"), json!(["Interrupted"]));
    assert_eq!(animation(pawn(client.remote)).get("StandInPlaying"), flinch["Montage"]);
    game.assert_no_complaint();
}

#[test]
fn movement_speed_scales_players_and_enemies_and_comes_back() {
    let game = Game::open("Dedicated");
    let (goblin, client) = (game.goblin(), game.join());
    let bodies = [goblin, pawn(client.remote), pawn(client.controller())];
    let speeds =
        || bodies.map(|body| body.component("UCharacterMovementComponent").get("MaxWalkSpeed"));
    apply(goblin, "Slow");
    apply(client.remote, "Slow");
    game.run(200);
    assert_eq!(speeds(), [300.0; 3]);
    game.run(2000);
    assert_eq!(speeds(), [600.0; 3]);
}

#[test]
fn a_walk_speed_that_the_game_sets_is_kept_and_scaled_from_then_on() {
    let game = Game::open("Standalone");
    let goblin = game.goblin();
    let movement = goblin.component("UCharacterMovementComponent");
    movement.set(json!({ "MaxWalkSpeed": 900 }));
    let stronger = json!({ "Target": goblin, "Attribute": "Strength", "Value": 1 });
    succeed(ACTIONS, "ChangeBase", stronger);
    assert_eq!(movement.get("MaxWalkSpeed"), 900.0);
    apply(goblin, "Slow");
    assert_eq!(movement.get("MaxWalkSpeed"), 450.0);
    game.run(2100);
    assert_eq!(movement.get("MaxWalkSpeed"), 900.0);
}

#[test]
fn the_dead_neither_move_nor_collide_even_for_a_late_joiner_until_they_are_revived() {
    let game = Game::open("Dedicated");
    let goblin = game.goblin();
    damage(goblin, 100.0);
    let bodies = [goblin, game.join().copy(goblin)];
    let lively = |body: Object| {
        let moves = body.component("UCharacterMovementComponent").get("bStandInMoves");
        [moves, body.component("UCapsuleComponent").get("bStandInCollides")]
    };
    assert_eq!(bodies.map(lively), [[false; 2]; 2]);
    succeed(ACTIONS, "Revive", json!({ "Target": goblin, "Amount": 30 }));
    game.run(3000);
    assert_eq!(bodies.map(lively), [[true; 2]; 2]);
}

#[test]
fn apply_damage_enters_the_one_damage_path() {
    let game = Game::open("Standalone");
    game.engine.blueprint("BP_Fire", "UDamageType", json!({}));
    game.engine.blueprint("BP_Lava", "BP_Fire", json!({}));
    settings().set(json!({ "DamageTypes": { "BP_Fire": "Fire" } }));
    let (goblin, ally) = (game.goblin(), game.goblin());
    let heard = character(goblin).listen(&["OnDamaged"]);
    let hit = |mut arguments: Value| {
        arguments["DamagedActor"] = json!(goblin);
        arguments["BaseDamage"] = json!(10);
        node("UGameplayStatics", "ApplyDamage", arguments);
    };
    hit(json!({}));
    hit(json!({ "DamageTypeClass": "BP_Lava", "EventInstigator": game.host() }));
    hit(json!({ "DamageCauser": ally }));

    let hits = heard.of("OnDamaged");
    assert_eq!(each(&hits, "Lost"), json!([10.0, 20.0]));
    assert_eq!(hits[1]["Cause"]["Instigator"], json!(pawn(game.host())));
}

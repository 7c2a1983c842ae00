//! Charges, grants, upkeep and timelines, at their corners.

use tribunal_core::*;

use crate::game::{Game, ms};

const KIT: &str = r#"
[archetypes.Mage]
extends = "Hero"
values = { Shield = "max" }
abilities = ["Blink", "Chant", "Drink", "Hover", "Sweep", "Volley", "Bless", "Fade", "Shout", "Call"]

[effects]
Staff = { duration = "infinite", abilities = ["Bolt"] }
Wand = { duration = "infinite", abilities = ["Mend"] }
Hexed = { duration = "infinite", tags = ["Debuff"] }

[abilities]
Blink = { cooldown = "1s", charges = "Vigor - 7", duration = "host", refund_on_fail = true }
Chant = { duration = "held", upkeep = { Mana = 10 } }
Drink = { duration = "held", upkeep = { Shield = 1 }, effects = ["Hexed"] }
Hover = { cost = { Mana = 50 }, upkeep = { Mana = 1 }, duration = "held" }
Sweep = { duration = "1s", windows = [{ do = [{ damage = "1 + hit_index" }] }] }
Fade = { duration = "1s", phases = [{ to = "500ms", grants = ["State.Faded"] }] }
Shout = { shared_cooldown = { Voice = "5s" } }
Call = { shared_cooldown = { Horn = "1s" } }

[abilities.Volley]
target = "enemy"
duration = "1s"
on_target_lost = "continue"
timeline = [
    { at = "200ms", do = [{ cue = "Cue.Draw", on = "source" }, { damage = 1 }] },
    { at = "400ms", do = [{ cue = "Cue.Draw", on = "source", then = [{ damage = 1 }] }] },
    { at = "600ms", do = [{ let = "n", value = 1 }, { cue = "Cue.Rest", on = "source" }] },
]

[abilities.Bless]
target = "any"
target_life = "any"
duration = "1s"
cost = { Mana = 10 }
refund_on_fail = true
timeline = [{ at = "500ms", do = [{ cue = "Cue.Rest" }] }]
"#;

fn mage() -> (Game, Entity) {
    let mut game = Game::with(KIT);
    let mage = game.spawn("Mage");
    game.events();
    (game, mage)
}

fn info(game: &Game, owner: Entity, ability: &str) -> AbilityInfo {
    game.read(owner).ability(game.id(ability)).unwrap()
}

fn cues(game: &mut Game) -> Vec<TagId> {
    game.picked(|kind| if let EventKind::Cue { cue, .. } = kind { Some(cue) } else { None })
}

#[test]
fn charges_that_were_spent_beyond_a_lowered_maximum_must_all_come_back() {
    let (mut game, mage) = mage();
    for _ in 0..3 {
        let blink = game.activate("Blink", mage);
        game.run(Request::StopActivation(blink, Stop::Release));
    }
    game.run(Act::new(Action::ChangeBase(game.id("Vigor"), BaseOp::Override, 0.into()), mage));
    let blink = info(&game, mage, "Blink");
    assert_eq!((blink.max_charges, blink.cooldown_left), (1, ms(3_000)));
}

#[test]
fn a_refund_gives_back_one_charge() {
    let (mut game, mage) = mage();
    for how in [Stop::Release, Stop::Fail] {
        let blink = game.activate("Blink", mage);
        game.run(Request::StopActivation(blink, how));
    }
    assert_eq!(info(&game, mage, "Blink").charges, 2);
}

#[test]
fn one_shared_cooldown_leaves_another_running() {
    let (mut game, mage) = mage();
    game.activate("Shout", mage);
    game.activate("Call", mage);
    assert_eq!(info(&game, mage, "Shout").cooldown_left, ms(5_000));
}

#[test]
fn a_grant_and_a_revocation_are_each_told_once() {
    let (mut game, mage) = mage();
    let (mend, told) = (game.id("Mend"), ["AbilityGranted", "AbilityRevoked"]);
    for action in [Action::Grant(mend, None), Action::Revoke(mend)] {
        game.run(Act::new(action.clone(), mage));
        game.run(Act::new(action, mage));
    }
    game.assert_story(&told);
    let backwards = Act::new(Action::Grant(mend, Some((-1).into())), mage);
    assert_eq!(game.refusal(backwards).reason, Reason::InvalidNumber);
}

#[test]
fn an_effect_takes_back_only_the_ability_that_it_lent() {
    let (mut game, mage) = mage();
    let staff = game.apply("Staff", mage).made().unwrap();
    game.apply("Wand", mage);
    game.run(Request::RemoveInstance(staff));
    let has = ["Bolt", "Mend"].map(|name| game.read(mage).ability(game.id(name)).is_some());
    assert_eq!(has, [false, true]);
}

#[test]
fn upkeep_needs_something_left_after_the_cost() {
    let (mut game, mage) = mage();
    assert_eq!(game.refusal(game.activating("Hover", mage)).reason, Reason::CannotAfford);
}

#[test]
fn each_upkeep_runs_dry_at_its_own_moment_which_a_loss_brings_forward() {
    let (mut game, mage) = mage();
    game.activate("Chant", mage);
    game.activate("Drink", mage);
    game.wait(1_000);
    game.run(Act::new(Action::Drain(game.id("Mana"), 30.into()), mage));
    game.wait(25_000);
    let ends = game.events().into_iter().filter_map(|event| match event.kind {
        EventKind::Ended { ability, ending: Ending::Completed, .. } => Some((ability, event.time)),
        _ => None,
    });
    let wanted = [(game.id("Chant"), ms(2_000)), (game.id("Drink"), ms(20_000))];
    assert_eq!(ends.collect::<Vec<_>>(), wanted);
}

#[test]
fn a_bound_effect_that_is_refused_is_reported() {
    let (mut game, mage) = mage();
    game.apply("Ward", mage);
    game.activate("Drink", mage);
    game.assert_story(&["Activated", "ActionRefused"]);
}

#[test]
fn a_phase_that_is_open_from_the_start_grants_its_tags_at_once() {
    let (mut game, mage) = mage();
    game.activate("Fade", mage);
    assert!(game.read(mage).has_tag(game.id("State.Faded")));
}

#[test]
fn hits_are_counted_and_keep_their_causer() {
    let (mut game, mage) = mage();
    let sweep = game.activate("Sweep", mage);
    for causer in [7, 8] {
        let mut hit = Hit::new(Weapon::Activation(sweep), game.spawn("Goblin"));
        hit.causer = causer;
        game.run(hit);
    }
    let hits = game.picked(|kind| match kind {
        EventKind::Damaged(hit) => Some((hit.cause.causer, hit.lost)),
        _ => None,
    });
    assert_eq!(hits, [(7, 1.into()), (8, 2.into())]);
}

#[test]
fn without_its_target_an_ability_skips_whole_entries_that_need_it() {
    let (mut game, mage) = mage();
    let goblin = game.spawn("Goblin");
    game.run(game.activating("Volley", mage).at(Aim::Entity(goblin)));
    game.kill(goblin);
    game.wait(1_000);
    assert_eq!(cues(&mut game), [game.id("Cue.Rest")]);
}

#[test]
fn a_target_that_need_not_live_is_not_lost_by_dying_and_an_entry_forfeits_the_refund() {
    let (mut game, mage) = mage();
    let goblin = game.spawn("Goblin");
    let bless = game.run(game.activating("Bless", mage).at(Aim::Entity(goblin))).made().unwrap();
    game.kill(goblin);
    game.wait(600);
    game.run(Request::StopActivation(bless, Stop::Fail));
    assert_eq!((cues(&mut game).len(), game.value(mage, "Mana")), (1, 40));
}

#[test]
fn only_a_timed_ability_says_when_it_will_be_over() {
    let (mut game, mage) = mage();
    for (ability, detail) in [("Chant", Detail::None), ("Fade", Detail::TimeLeft(ms(1_000)))] {
        game.activate(ability, mage);
        assert_eq!(game.refusal(game.activating(ability, mage)).detail, detail);
    }
}

#[test]
fn an_input_is_refused_for_the_ability_that_came_furthest() {
    let mut game = Game::with(
        r#"
        archetypes.Monk = { extends = "Hero", abilities = ["Palm", "Kick"] }
        abilities.Palm = { input = "Strike", cost = { Mana = 99 } }
        abilities.Kick = { input = "Strike", if = "0" }
        "#,
    );
    let strike = Activate::new(game.spawn("Monk"), game.id::<InputId>("Strike"));
    assert_eq!(game.refusal(strike).reason, Reason::CannotAfford);
}

#[test]
fn an_ability_on_oneself_reads_nobody_that_the_press_aims_at() {
    let mut game = Game::with(
        r#"
        archetypes.Monk = { extends = "Hero", abilities = ["Pray"] }
        abilities.Pray.cost = { Mana = "target.Health / 10" }
        "#,
    );
    let [monk, goblin] = ["Monk", "Goblin"].map(|name| game.spawn(name));
    game.run(game.activating("Pray", monk).at(Aim::Entity(goblin)));
    assert_eq!(game.value(monk, "Mana"), 40);
}

#[test]
fn a_parameter_or_resource_of_other_rules_is_refused() {
    let other = Game::with(
        "resources.Rage = { max = 1, optional = true }
         actions.Zap = { damage = 'param.Volts + param.Watts' }",
    );
    let (mut game, mage) = mage();
    let mut fade = game.activating("Fade", mage);
    fade.params.set(other.world.rules().ids().last().unwrap(), 1);
    let mut spawn = Spawn::new(game.id("Hero"));
    spawn.resources.push((other.world.rules().ids().last().unwrap(), 1.into()));
    for request in [Request::from(fade), spawn.into()] {
        assert_eq!(game.refusal(request).reason, Reason::UnknownId);
    }
}

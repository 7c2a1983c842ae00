//! C-005: one damage path.

use tribunal_core::{
    Act, Action, Aim, Damage, Detail, EventKind, Hit, Holder, Num, Reason, Request, Weapon,
};

use crate::game::{Game, damage};

fn hits(game: &mut Game) -> Vec<Damage> {
    game.picked(|kind| if let EventKind::Damaged(damage) = kind { Some(damage) } else { None })
}

#[test]
fn a_hit_records_each_stage_with_its_instigator_and_causer() {
    for (archetype, health) in [("Hero", 100), ("Goblin", 40)] {
        let mut game = Game::new();
        let (armor, shield) = (game.id("Armor"), game.id("Shield"));
        let attacker = game.spawn("Hero");
        let victim = game.spawn_with(archetype, |spawn| {
            spawn.attributes.push((armor, 300.into()));
            spawn.resources.push((shield, Num::MAX));
        });
        // These rules make a guarding attacker's hit critical.
        game.activate("Guard", attacker);
        let mut blow = Act::new(Action::Damage(400.into(), Some(game.id("Physical"))), victim);
        blow.causer = 77;
        assert_eq!(game.run(blow.by(attacker)).amount, health.into());

        let [hit] = hits(&mut game)[..] else { panic!("there was not exactly one hit") };
        assert_eq!(
            [hit.raw, hit.dealt, hit.absorbed, hit.lost],
            [400, 200, 20, health].map(Num::from)
        );
        assert_eq!((hit.cause.source, hit.cause.causer), (Some(attacker), 77));
        assert!(hit.rolls.has(game.id("Crit")));
        assert_eq!(game.read(victim).last_damage().map(|(_, last)| last), Some(hit));
    }
}

#[test]
fn a_refused_hit_changes_nothing() {
    let mut game = Game::new();
    let [hero, friend] = [(); 2].map(|()| game.spawn_with("Hero", |spawn| spawn.team = 1));
    let corpse = game.spawn("Goblin");
    game.kill(corpse);
    game.activate("Guard", hero);

    assert_eq!(game.refusal(damage(5, corpse)).reason, Reason::Dead);
    assert_eq!(game.refusal(damage(-5, hero)).reason, Reason::InvalidNumber);
    assert_eq!(game.refusal(damage(5, hero).by(friend)).reason, Reason::Friendly);
    let guarding = Detail::Tag(game.id("State.Guarding"), Holder::Ability(game.id("Guard")));
    let blow = Act::new(Action::Damage(5.into(), Some(game.id("Physical"))), hero);
    assert_eq!(game.refusal(blow), Reason::Immune.with(guarding));

    game.run(Request::SetTeam(friend, 2));
    assert_eq!(game.run(damage(5, hero).by(friend)).amount, 5.into());
}

#[test]
fn a_hit_id_counts_once_in_ten_seconds_and_once_in_a_life() {
    let (mut game, [hero]) = Game::of(["Hero"]);
    let mut blow = damage(1, hero);
    blow.hit_id = Some(u64::MAX);
    game.run(blow.clone());
    game.wait(9_999);
    assert_eq!(game.refusal(blow.clone()).reason, Reason::Duplicate);
    game.wait(1);
    game.run(blow.clone());

    game.kill(hero);
    game.wait(5_000);
    game.run(Request::AttachAvatar(hero, 1));
    game.run(blow);
    assert_eq!(game.value(hero, "Health"), 99);
}

#[test]
fn a_hit_id_guards_any_action() {
    let (mut game, [hero]) = Game::of(["Hero"]);
    let mut gift = game.applying("Ring", hero);
    gift.hit_id = Some(1);
    game.run(gift.clone());
    assert_eq!(game.refusal(gift).reason, Reason::Duplicate);
}

#[test]
fn damage_over_time_is_credited_to_its_effect_and_a_source_that_has_gone() {
    let (mut game, [hero, goblin]) = Game::of(["Hero", "Goblin"]);
    game.run(game.applying("Poison", hero).by(goblin));
    game.run(Request::Despawn(goblin));
    game.wait(1_000);
    let causes: Vec<_> =
        hits(&mut game).iter().map(|hit| (hit.cause.source, hit.cause.effect)).collect();
    assert_eq!(causes, [(Some(goblin), Some(game.id("Poison")))]);
}

#[test]
fn the_last_damage_is_a_characters_own_until_newer_hits_crowd_it_out() {
    let (mut game, [first, second, dummy]) = Game::of(["Hero"; 3]);
    let last = |game: &Game, entity| game.read(entity).last_damage().map(|(_, hit)| hit.raw);
    game.run(damage(1, first));
    game.run(damage(2, second));
    assert_eq!([first, second].map(|it| last(&game, it)), [Some(1.into()), Some(2.into())]);
    for _ in 1..tribunal_core::limits::RECENT_HITS {
        game.run(damage(0, dummy));
    }
    assert_eq!([first, second].map(|it| last(&game, it)), [None, Some(2.into())]);
}

#[test]
fn a_shield_that_is_listed_twice_absorbs_once() {
    let mut game = Game::with("[damage.Holy]\nabsorbed_by = ['Shield', 'Shield']");
    let shield = game.id("Shield");
    let hero = game.spawn_with("Hero", |it| it.resources.push((shield, 20.into())));
    game.run(Act::new(Action::Damage(30.into(), Some(game.id("Holy"))), hero));
    assert_eq!(["Shield", "Health"].map(|name| game.value(hero, name)), [0, 90]);
}

#[test]
fn a_hit_that_stands_alone_in_its_list_does_what_any_other_does() {
    // So many that the bound on actions is reached just before a sting's damage.
    let (stings, clouds) = ("{ apply = 'Sting' },".repeat(20), "{ apply = 'Cloud' },".repeat(40));
    let story = |condition: &str| {
        let mut game = Game::with(&format!(
            r#"
            [effects]
            Sting = {{ on_apply = [{{ damage = 0.01, type = "Physical" {condition} }}] }}
            Burn = {{ duration = "9s", period = "1s", on_tick = [{{ damage = "Vigor" {condition} }}] }}
            Cloud.on_apply = [{stings}]
            Swarm.on_apply = [{clouds}]
            [abilities.Last]
            duration = "1s"
            windows = [{{ do = [{{ damage = 500, on = "source" }}] }}, {{ do = [{{ damage = 1 {condition} }}] }}]
            "#
        ));
        let [hero, other] = ["Hero", "Hero"].map(|name| game.spawn(name));
        let goblin = game.spawn("Goblin");
        game.apply("Swarm", other);
        game.apply("Burn", goblin);
        game.activate("Guard", goblin);
        game.apply("Sting", goblin);
        game.wait(9_000);
        game.run(Act::new(Action::Grant(game.id("Last"), None), hero));
        let last = game.activate("Last", hero);
        game.run(Hit::new(Weapon::Activation(last), other));
        game.events().iter().map(|event| format!("{event:?}")).collect::<Vec<_>>()
    };
    let alone = story("");
    assert_eq!(alone, story(", if = '1'"));
    for told in ["Died", "ActionRefused", "TooManyActions"] {
        assert!(alone.iter().any(|event| event.contains(told)), "{told}");
    }
}

#[test]
fn mitigation_reads_whoever_is_hit_and_not_the_abilitys_target() {
    let mut game = Game::with(
        "abilities.Recoil = { target = 'enemy', do = [{ damage = 20, type = 'Physical', on = 'source' }] }
        archetypes.Gunner = { extends = 'Goblin', abilities = ['Recoil'] }",
    );
    let (gunner, armor) = (game.spawn("Gunner"), game.id("Armor"));
    let tank = game.spawn_with("Goblin", |spawn| spawn.attributes.push((armor, 300.into())));
    let mut shot = game.activating("Recoil", gunner);
    shot.aim = Aim::Entity(tank);
    game.run(shot);
    assert_eq!([gunner, tank].map(|it| game.value(it, "Health")), [20, 40]);
}

#[test]
fn a_hit_brings_forward_the_end_of_an_upkeep_that_is_paid_in_health() {
    let mut game = Game::with(
        "abilities.Siphon = { duration = 'held', upkeep = { Health = 1 } }
        archetypes.Leech = { extends = 'Goblin', abilities = ['Siphon'] }",
    );
    let leech = game.spawn("Leech");
    game.activate("Siphon", leech);
    game.run(damage(30, leech));
    game.wait(8_000);
    assert!(game.story(&["Ended"]).is_empty());
    game.wait(3_000);
    game.assert_story(&["Ended"]);
}

#[test]
fn a_hit_that_nothing_could_absorb_tells_its_rolls() {
    let mut game = Game::with("damage.Sure = { rolls = { Crit = 1 } }");
    let goblin = game.spawn("Goblin");
    game.run(Act::new(Action::Damage(1.into(), Some(game.id("Sure"))), goblin));
    assert!(hits(&mut game)[0].rolls.has(game.id("Crit")));
}

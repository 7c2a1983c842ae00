//! Modifiers that code passes can make a `while` rest on itself. Such an effect still comes to rest.

use tribunal_core::{Act, Action, Entity, EventKind, Modifier, ModifierOp, Peer, Warning, World};

use crate::game::Game;

const GEAR: &str = r#"
[effects]
Axe = { duration = "infinite", while = "Vigor >= 10" }
Tome = { duration = "infinite", while = "MaxMana >= 50" }
Plate = { duration = "infinite", while = "Armor >= 1" }
Charm = { duration = "infinite", paused_by = ["State.Mighty"] }
Might = { duration = "infinite", while = "Vigor >= 15", grants = ["State.Mighty"] }
"#;

fn wearer(rules: &str) -> (Game, Entity) {
    let mut game = Game::with(rules);
    let hero = game.spawn("Hero");
    (game, hero)
}

fn wear(game: &mut Game, hero: Entity, effect: &str, (attribute, value): (&str, i32)) {
    let roll = Modifier::new(game.id(attribute), ModifierOp::Add, value);
    game.run(Act::new(Action::ApplyWith(game.id(effect), vec![roll]), hero));
}

fn warned_of(game: &mut Game) -> Vec<String> {
    let effects = game.picked(|kind| match kind {
        EventKind::Warning(Warning::EffectFlickers(effect)) => Some(effect),
        _ => None,
    });
    effects.into_iter().map(|it| game.world.rules().name(it).to_owned()).collect()
}

fn paused(game: &Game, hero: Entity) -> Vec<bool> {
    game.read(hero).effects().map(|it| it.paused).collect()
}

#[test]
fn an_effect_that_would_switch_itself_off_stays_paused_until_it_would_not() {
    for effect in ["Axe", "Tome"] {
        let (mut game, hero) = wearer(GEAR);
        wear(&mut game, hero, effect, ("Vigor", -5));
        assert_eq!((paused(&game, hero), game.value(hero, "MaxMana")), (vec![true], 50));
        assert_eq!(warned_of(&mut game), [effect]);

        wear(&mut game, hero, "Ring", ("Vigor", 6));
        assert_eq!((paused(&game, hero), game.value(hero, "MaxMana")), (vec![false; 2], 55));
        assert!(warned_of(&mut game).is_empty());
    }
}

#[test]
fn two_that_would_switch_each_other_come_to_rest() {
    let (mut game, hero) = wearer(GEAR);
    wear(&mut game, hero, "Plate", ("Vigor", -5));
    wear(&mut game, hero, "Axe", ("Armor", 3));
    assert_eq!(paused(&game, hero), [true, true]);
    assert_eq!((game.value(hero, "Vigor"), game.value(hero, "Armor")), (10, 0));
    assert_eq!(warned_of(&mut game), ["Axe"]);
}

#[test]
fn a_cycle_through_a_tag_leaves_no_tag_without_its_effect() {
    let (mut game, hero) = wearer(GEAR);
    game.apply("Might", hero);
    wear(&mut game, hero, "Charm", ("Vigor", 5));
    assert_eq!((paused(&game, hero), game.value(hero, "Vigor")), (vec![true, false], 15));
    assert_eq!(game.read(hero).tags().count(), 0);
    assert_eq!(warned_of(&mut game), ["Might"]);
}

#[test]
fn a_reload_a_snapshot_or_a_save_may_bring_the_cycle() {
    let (mut game, hero) = wearer("effects.Axe.duration = 'infinite'");
    wear(&mut game, hero, "Axe", ("Vigor", -5));
    let save = game.world.export_character(hero).unwrap();
    let (mut other, heir) = wearer(GEAR);
    other.world.import_character(heir, &save).unwrap();
    game.world.reload(other.world.rules().clone()).unwrap();
    let restored = Game { world: World::from_snapshot(&game.world.snapshot()).unwrap() };
    let twin = restored.world.entities()[0];
    for (game, hero) in [(&other, heir), (&game, hero), (&restored, twin)] {
        assert_eq!((paused(game, hero), game.value(hero, "Vigor")), (vec![true], 10));
    }
}

#[test]
fn gear_that_each_meets_the_needs_of_the_next_all_works() {
    let link = |n| {
        format!(
            "attributes.A{n}.default = 0\neffects.E{n} = {{ duration = 'infinite', while = 'A{n} > 0' }}\n"
        )
    };
    let (mut game, hero) = wearer(&String::from_iter((0..=40).map(link)));
    for n in 1..=40 {
        wear(&mut game, hero, &format!("E{n}"), (&format!("A{}", n - 1), 1));
    }
    wear(&mut game, hero, "Ring", ("A40", 1));
    assert_eq!((game.value(hero, "A0"), warned_of(&mut game).len()), (1, 0));
}

#[test]
fn an_effect_resumes_as_often_as_separate_changes_ask() {
    let (mut game, hero) = wearer(GEAR);
    game.apply("Plate", hero);
    for _ in 0..20 {
        wear(&mut game, hero, "Ring", ("Armor", 1));
        assert!(!paused(&game, hero)[0]);
        wear(&mut game, hero, "Ring", ("Armor", -1));
    }
}

#[test]
fn a_maximum_that_only_flickered_takes_nothing() {
    let (mut game, hero) = wearer(GEAR);
    game.run(Act::new(Action::Overfill(game.id("Health"), 20.into()), hero));
    let rolls = [("Vigor", -5), ("MaxHealth", -60)];
    let rolls = rolls.map(|(name, value)| Modifier::new(game.id(name), ModifierOp::Add, value));
    game.run(Act::new(Action::ApplyWith(game.id("Axe"), rolls.into()), hero));
    assert_eq!(["Health", "Mana"].map(|name| game.value(hero, name)), [120, 50]);
    wear(&mut game, hero, "Ring", ("Vigor", 1));
    assert_eq!(["Health", "Mana"].map(|name| game.value(hero, name)), [120, 50]);
    wear(&mut game, hero, "Ring", ("Vigor", 4));
    assert_eq!(["Health", "Mana"].map(|name| game.value(hero, name)), [40, 50]);
}

#[test]
fn a_resource_is_cut_only_to_the_maximum_that_a_change_ends_with() {
    let (mut game, hero) = wearer(
        r#"[effects]
        Bear = { duration = "infinite", while = "Armor < 1", grants = ["State.Bear"], modifiers = [{ attribute = "MaxHealth", op = "add", value = 50 }] }
        Wolf = { duration = "infinite", paused_by = ["State.Bear"], modifiers = [{ attribute = "MaxHealth", op = "add", value = 30 }] }"#,
    );
    game.apply("Bear", hero);
    game.apply("Wolf", hero);
    game.run(Act::new(Action::Restore(game.id("Health"), 50.into()), hero));
    game.apply("Ring", hero);
    assert_eq!(["MaxHealth", "Health"].map(|name| game.value(hero, name)), [130, 130]);
}

//! The events of hits with parts, of negations and of credit, and what of them a reload keeps.

use tribunal_core::limits::{MAX_ACTIVATIONS_MET, MAX_ATTACKERS, MAX_DAMAGE_PARTS};
use tribunal_core::{Act, Action, Aim, Entity, EventKind, Hit, Num, Peer, Reason, Request, Weapon};

use crate::game::{Game, damage};

const TYPES: &str = "damage.Ember = {}\ndamage.Hail = {}\n";

fn parts(game: &Game, parts: &[(&str, i32)], target: Entity) -> Act {
    let parts = parts.iter().map(|(name, amount)| (game.id(name), Num::from(*amount)));
    Act::new(Action::DamageParts(parts.collect()), target)
}

#[test]
fn the_parts_of_a_hit_come_straight_before_its_one_event() {
    let mut game = Game::with(TYPES);
    let goblin = game.spawn("Goblin");
    let health = game.value(goblin, "Health") as i32;
    game.events();
    assert_eq!(
        game.run(parts(&game, &[("Hail", 7), ("Ember", 999)], goblin)).amount,
        health.into()
    );
    let told = game.events().into_iter().map_while(|event| match event.kind {
        EventKind::DamagePart(it) => Some((false, it.damage_type, it.dealt, it.lost)),
        EventKind::Damaged(it) => Some((true, it.damage_type, it.dealt, it.lost)),
        _ => None,
    });
    let [hail, ember] = ["Hail", "Ember"].map(|name| Some(game.id(name)));
    let wanted = [(false, hail, 7, 7), (false, ember, 999, health - 7), (true, None, 1006, health)];
    let wanted = wanted.map(|(whole, kind, dealt, lost)| (whole, kind, dealt.into(), lost.into()));
    assert_eq!(told.collect::<Vec<_>>(), wanted);
}

#[test]
fn a_hit_of_one_type_has_no_parts_to_tell() {
    let mut game = Game::with(TYPES);
    let goblin = game.spawn("Goblin");
    game.run(parts(&game, &[("Hail", 7)], goblin));
    assert_eq!(game.story(&["DamagePart", "Damaged"]), ["Damaged"]);
}

#[test]
fn a_hit_with_no_parts_too_many_or_one_type_twice_is_refused() {
    let mut game = Game::with(TYPES);
    let goblin = game.spawn("Goblin");
    for (count, reason) in
        [(0, Reason::InvalidNumber), (2, Reason::Duplicate), (MAX_DAMAGE_PARTS + 1, Reason::Limit)]
    {
        assert_eq!(game.refusal(parts(&game, &vec![("Hail", 1); count], goblin)).reason, reason);
    }
}

#[test]
fn a_death_names_whoever_has_the_kill_and_credits_a_bounded_crowd() {
    let mut game = Game::with("kill_credit = '1s'");
    let victim = game.spawn("Goblin");
    let crowd: Vec<_> = (0..=MAX_ATTACKERS).map(|_| game.spawn("Hero")).collect();
    for attacker in &crowd {
        game.run(Act::new(Action::Damage(Num::STEP, None), victim).by(*attacker));
    }
    game.run(Request::Kill(victim));
    let (mut killers, mut helpers) = (Vec::new(), Vec::new());
    for event in game.events() {
        match event.kind {
            EventKind::Died { cause, .. } => killers.push(cause.source),
            EventKind::LootDue { killer, .. } => killers.push(killer),
            EventKind::Assisted { .. } => helpers.insert(0, event.entity.unwrap()),
            _ => {}
        }
    }
    assert_eq!(killers, [crowd.last().copied(); 2]);
    assert_eq!(helpers, crowd[1..MAX_ATTACKERS]);
}

#[test]
fn an_activation_that_goes_on_acting_is_remembered_among_any_number_of_others() {
    let mut game = Game::with(
        r#"
        abilities.Poke = { target = "enemy", do = [{ damage = 0 }] }
        abilities.Beam = { target = "enemy", duration = "host", tags = ["Beam"] }
        archetypes.Caster = { extends = "Hero", abilities = ["Poke", "Beam"] }
        [effects.Veil]
        duration = "infinite"
        triggers = [{ event = "before_ability", tags = ["Beam"], do = [{ negate = true }] }]
        "#,
    );
    let (caster, goblin) = (game.spawn("Caster"), game.spawn("Goblin"));
    game.apply("Veil", goblin);
    let mut burn = damage(5, goblin);
    burn.activation = game.run(game.activating("Beam", caster).at(Aim::Entity(goblin))).made();
    for _ in 0..2 * MAX_ACTIVATIONS_MET {
        assert_eq!(game.run(burn.clone()).amount, Num::ZERO);
        game.run(game.activating("Poke", caster).at(Aim::Entity(goblin)));
    }
    game.assert_story(&["Negated"]);
}

#[test]
fn a_reload_keeps_worn_shields_and_set_world_values_and_follows_the_rest() {
    let rules = |ward: &str, world: &str| {
        format!("{TYPES}world = {{ {world} }}\neffects.Bubble = {{ duration = 9, {ward} }}")
    };
    let mut game = Game::with(&rules("tags = []", "Tide = 1, Wind = 1, Fog = 1"));
    let goblin = game.spawn("Goblin");
    game.apply("Bubble", goblin);
    let set = [(game.id("Wind"), 5.into()), (game.id("Fog"), 5.into())];
    game.run(Request::SetWorld(set.into_iter().collect()));
    let reload = |game: &mut Game, ward| {
        let new = Game::with(&rules(ward, "Wind = 2, Tide = 2")).world.rules().clone();
        game.world.reload(new).unwrap();
        game.read(goblin).shield()
    };

    assert_eq!(reload(&mut game, "absorb = { amount = 30 }"), 30.into());
    let values = ["Tide", "Wind"].map(|name| game.world.world_value(game.id(name)));
    assert_eq!(values, [Some(2.into()), Some(5.into())]);
    game.run(parts(&game, &[("Hail", 10)], goblin));
    assert_eq!(reload(&mut game, "absorb = { amount = 90 }"), 20.into());
    assert_eq!(reload(&mut game, "tags = []"), Num::ZERO);
}

#[test]
fn a_hit_by_name_goes_to_the_oldest_that_takes_it_whichever_have_ended() {
    let mut game = Game::with(
        "payloads.Dart = { max_hits = 2, affects = 'any', do = [{ damage = 0 }] }
        payloads.Stone = { max_hits = 2, affects = 'any', do = [{ damage = 0 }] }",
    );
    let [first, second, third] = [(); 3].map(|()| game.spawn("Goblin"));
    let mut struck = Vec::new();
    for turn in 0..600_usize {
        let dice = (turn * turn * 7_919 + turn * 31) % 1_009;
        let (source, kind) = ([first, second][dice % 2], game.id(["Dart", "Stone"][dice / 2 % 2]));
        let (before, target) = (game.world.payloads(), [first, second, third][dice / 4 % 3]);
        match dice / 12 % 8 {
            0..3 => _ = game.run(Act::new(Action::Launch(kind, Aim::None), third).by(source)),
            3 if !before.is_empty() => {
                game.run(Request::EndPayload(before[dice % before.len()].payload));
            }
            4 if turn % 5 == 0 => game.world.restore(&game.world.snapshot()).unwrap(),
            _ => {
                let mut own =
                    before.iter().filter(|it| (it.source, it.kind) == (Some(source), kind));
                let wanted = own.find(|it| !struck.contains(&(it.payload, target)));
                let hit = Hit::new(Weapon::Launched(source, kind), target);
                assert_eq!(game.world.execute(&hit.into()).is_ok(), wanted.is_some());
                let after = game.world.payloads();
                assert_eq!(before.iter().find(|it| !after.contains(it)), wanted, "turn {turn}");
                struck.extend(wanted.map(|it| (it.payload, target)));
            }
        }
    }
    assert!(struck.len() > 100, "{}", struck.len());
}

#[test]
fn each_part_of_a_hit_names_its_source() {
    let mut game = Game::with(TYPES);
    let [attacker, victim] = ["Goblin"; 2].map(|name| game.spawn(name));
    game.run(parts(&game, &[("Hail", 1), ("Ember", 1)], victim).by(attacker));
    let sources = game.picked(|kind| match kind {
        EventKind::DamagePart(it) => Some(it.cause.source),
        _ => None,
    });
    assert_eq!(sources, [Some(attacker); 2]);
}

#[test]
fn friendly_fire_may_depend_on_the_amount() {
    let mut game = Game::with("damage.Blast.friendly_fire = 'amount > 5'");
    let [attacker, ally] = [(); 2].map(|()| game.spawn_with("Goblin", |it| it.team = 1));
    assert_eq!(
        game.refusal(parts(&game, &[("Blast", 5)], ally).by(attacker)).reason,
        Reason::Friendly
    );
    assert_eq!(game.run(parts(&game, &[("Blast", 6)], ally).by(attacker)).amount, 6.into());
}

#[test]
fn a_hit_has_the_rolls_of_all_its_parts_and_the_sum_of_what_was_asked() {
    let mut game = Game::with(
        "damage.Ember.rolls = { Dud = 0, Flare = 1 }\ndamage.Hail.rolls = { Chill = 1 }",
    );
    let goblin = game.spawn("Goblin");
    game.run(parts(&game, &[("Ember", 2), ("Hail", 3)], goblin));
    let rolls = ["Dud", "Flare", "Chill"].map(|name| game.id(name));
    let hits = game.picked(|kind| match kind {
        EventKind::Damaged(it) => Some((it.raw, rolls.map(|roll| it.rolls.has(roll)))),
        _ => None,
    });
    assert_eq!(hits, [(5.into(), [false, true, true])]);
}

#[test]
fn the_outcome_of_a_negated_hit_differs_from_that_of_a_hit_of_nothing() {
    let mut game = Game::with(
        "effects.Parry = { duration = 9, triggers = [{ event = 'before_damage', do = [{ negate = true }] }] }",
    );
    let goblin = game.spawn("Goblin");
    let harmless = game.run(damage(0, goblin));
    game.apply("Parry", goblin);
    let negated = game.run(damage(5, goblin));
    assert_eq!((negated.handle, negated.amount), (harmless.handle, harmless.amount));
    assert_ne!(negated, harmless);
}

#[test]
fn a_reload_keeps_the_last_hits_in_order_but_for_those_of_a_type_that_has_gone() {
    let mut game = Game::with(TYPES);
    let [hailed, burnt] = [(); 2].map(|()| game.spawn("Goblin"));
    for (hit, target) in [(("Hail", 1), hailed), (("Hail", 2), hailed), (("Ember", 3), burnt)] {
        game.run(parts(&game, &[hit], target));
    }
    game.world.reload(Game::with("damage.Hail = {}").world.rules().clone()).unwrap();
    assert_eq!(game.read(burnt).last_damage(), None);
    game.run(damage(4, burnt));
    let last = [hailed, burnt].map(|it| game.read(it).last_damage().map(|(_, hit)| hit.lost));
    assert_eq!(last, [Some(2.into()), Some(4.into())]);
    game.run(damage(5, hailed));
    assert_eq!(game.read(hailed).last_damage().map(|(_, hit)| hit.lost), Some(5.into()));
}

#[test]
fn a_hit_after_a_reload_does_not_take_the_place_of_an_earlier_one() {
    let mut game = Game::with(TYPES);
    let [first, second] = [(); 2].map(|()| game.spawn("Goblin"));
    game.run(damage(1, first));
    game.world.reload(Game::new().world.rules().clone()).unwrap();
    game.run(damage(2, second));
    let last = [first, second].map(|it| game.read(it).last_damage().map(|(_, hit)| hit.lost));
    assert_eq!(last, [Some(1.into()), Some(2.into())]);
}

#[test]
fn a_hit_of_several_types_adds_up_what_each_part_had_absorbed() {
    let mut game = Game::with(
        "damage.Ember = {}
        damage.Hail = {}
        effects.Barrier = { duration = 9, absorb = { amount = 5 } }",
    );
    let goblin = game.spawn("Goblin");
    game.apply("Barrier", goblin);
    game.run(parts(&game, &[("Hail", 2), ("Ember", 7)], goblin));
    let (_, hit) = game.read(goblin).last_damage().unwrap();
    assert_eq!([hit.absorbed, hit.lost], [5, 4].map(Num::from));
}

#[test]
fn a_roll_that_two_types_name_is_made_once_wherever_it_stands() {
    let mut game = Game::with(
        "damage.Ember = { rolls = { Graze = 0, Pierce = 0 } }
        damage.Hail = { rolls = { Graze = 1, Pierce = 1 }, formula = 'amount + roll.Graze + roll.Pierce' }",
    );
    let goblin = game.spawn("Goblin");
    assert_eq!(game.run(parts(&game, &[("Ember", 1), ("Hail", 1)], goblin)).amount, 2.into());
    assert_eq!(game.run(parts(&game, &[("Hail", 1), ("Ember", 1)], goblin)).amount, 4.into());
}

#[test]
fn a_hit_that_takes_nothing_earns_no_kill() {
    let mut game = Game::with("kill_credit = '1s'");
    let [victim, attacker] = ["Goblin", "Hero"].map(|name| game.spawn(name));
    game.run(damage(0, victim).by(attacker));
    game.run(Request::Kill(victim));
    let killers = game.picked(|kind| match kind {
        EventKind::Died { cause, .. } => Some(cause.source),
        _ => None,
    });
    assert_eq!(killers, [None]);
}

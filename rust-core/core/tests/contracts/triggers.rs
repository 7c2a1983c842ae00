//! What sets a trigger off, and what it reads.

use tribunal_core::{Act, Action, Aim};

use crate::game::{Game, damage};

#[test]
fn a_trigger_for_the_vital_resource_fires_for_a_hit() {
    let mut game = Game::with(
        "[effects.Mending]
        duration = 9
        triggers = [{ event = 'damaged', resource = 'Health', do = [{ restore = 'Health', amount = 2, on = 'bearer' }] }]",
    );
    let goblin = game.spawn("Goblin");
    let health = game.value(goblin, "Health");
    game.apply("Mending", goblin);
    game.run(damage(5, goblin));
    assert_eq!(game.value(goblin, "Health"), health - 3);
}

#[test]
fn each_trigger_of_an_effect_has_a_cooldown_of_its_own() {
    let mut game = Game::with(
        "[effects.Mending]
        duration = 9
        triggers = [
            { event = 'damaged', cooldown = 5, do = [{ restore = 'Health', amount = 1, on = 'bearer' }] },
            { event = 'damaged', cooldown = 1, do = [{ restore = 'Health', amount = 2, on = 'bearer' }] },
        ]",
    );
    let goblin = game.spawn("Goblin");
    game.apply("Mending", goblin);
    let lost = [0, 500, 500, 0, 4_000].map(|wait| {
        game.wait(wait);
        let health = game.value(goblin, "Health");
        game.run(damage(4, goblin));
        health - game.value(goblin, "Health")
    });
    assert_eq!(lost, [1, 4, 2, 4, 1]);
}

#[test]
fn triggers_before_and_after_a_hit_read_its_rolls() {
    let mut game = Game::with(
        "damage.Sure = { rolls = { Crit = 1 } }
        damage.Dull = { rolls = { Crit = 0 } }
        [effects.Braced]
        duration = 9
        triggers = [
            { event = 'before_damage', resource = 'Health', do = [{ prevent = '1 + 3 * roll.Crit' }] },
            { event = 'damaged', if = 'roll.Crit', do = [{ restore = 'Mana', amount = 7, on = 'bearer' }] },
        ]",
    );
    let goblin = game.spawn("Goblin");
    game.apply("Braced", goblin);
    let results = ["Dull", "Sure"].map(|name| {
        game.run(Act::new(Action::Damage(10.into(), Some(game.id(name))), goblin));
        ["Health", "Mana"].map(|resource| game.value(goblin, resource))
    });
    assert_eq!(results, [[31, 0], [25, 7]]);
}

#[test]
fn a_trigger_reads_its_bearer_where_a_tick_reads_the_caster_and_its_hit_names_the_effect() {
    let mut game = Game::with(
        "[effects.Thorns]
        duration = 9
        period = 5
        on_tick = [{ damage = 'source.MaxHealth / 10' }]
        triggers = [{ event = 'damaged', do = [{ damage = 'source.MaxHealth / 10' }] }]",
    );
    let [caster, bearer, attacker] = ["Hero", "Goblin", "Goblin"].map(|name| game.spawn(name));
    game.run(game.applying("Thorns", bearer).by(caster));
    game.run(damage(1, bearer).by(attacker));
    let (_, hit) = game.read(attacker).last_damage().unwrap();
    assert_eq!((hit.lost, hit.cause.effect), (4.into(), Some(game.id("Thorns"))));
}

#[test]
fn friendly_fire_reads_the_party_that_a_trigger_hits() {
    let mut game = Game::with(
        "damage.Bond = { friendly_fire = 'target.MaxHealth > 50' }
        [effects.Linked]
        duration = 9
        triggers = [{ event = 'damaged', do = [{ damage = 3, type = 'Bond', on = 'caster' }] }]",
    );
    let [caster, bearer] = ["Hero", "Goblin"].map(|name| game.spawn_with(name, |it| it.team = 1));
    let attacker = game.spawn("Goblin");
    game.run(game.applying("Linked", bearer).by(caster));
    game.run(damage(1, bearer).by(attacker));
    assert_eq!(game.value(caster, "Health"), 97);
}

#[test]
fn the_ticks_of_an_effect_that_a_damage_trigger_applied_fire_restore_triggers() {
    let mut game = Game::with(
        "[effects.Mending]
        duration = 9
        triggers = [
            { event = 'damaged', do = [{ apply = 'Renew', on = 'bearer' }] },
            { event = 'restored', do = [{ change_base = 'Gold', op = 'add', value = 'amount', on = 'bearer' }] },
        ]",
    );
    let goblin = game.spawn("Goblin");
    game.apply("Mending", goblin);
    game.run(damage(5, goblin));
    game.wait(1_000);
    assert_eq!(game.value(goblin, "Gold"), 5);
}

#[test]
fn the_burst_of_an_effect_that_an_early_trigger_removes_fires_no_damage_trigger() {
    let mut game = Game::with(
        "effects.Bomb = { duration = 9, on_remove = [{ damage = 5 }] }
        [effects.Wary]
        duration = 9
        triggers = [
            { event = 'before_restore', do = [{ remove = 'Bomb', on = 'bearer' }] },
            { event = 'damaged', do = [{ change_base = 'Gold', op = 'add', value = 1, on = 'bearer' }] },
        ]",
    );
    let goblin = game.spawn("Goblin");
    game.apply("Bomb", goblin);
    game.apply("Wary", goblin);
    game.run(Act::new(Action::Restore(game.id("Mana"), 1.into()), goblin));
    assert_eq!(["Health", "Gold"].map(|name| game.value(goblin, name)), [35, 0]);
}

#[test]
fn the_burst_of_an_effect_that_a_damaged_trigger_removes_is_a_hit_like_any_other() {
    let mut game = Game::with(
        "effects.Bomb = { duration = 9, on_remove = [{ damage = 5 }] }
        [effects.Wary]
        duration = 9
        triggers = [
            { event = 'damaged', do = [{ remove = 'Bomb', on = 'bearer' }] },
            { event = 'damaged', do = [{ change_base = 'Gold', op = 'add', value = 'amount', on = 'bearer' }] },
        ]",
    );
    let goblin = game.spawn("Goblin");
    game.apply("Bomb", goblin);
    game.apply("Wary", goblin);
    game.run(damage(1, goblin));
    assert_eq!(game.value(goblin, "Gold"), 6);
}

#[test]
fn what_an_effect_grants_counts_for_tags_only_as_it_is_applied() {
    let mut game = Game::with(
        "effects.Tar = { duration = 9, grants = ['State.Mired'], on_apply = [{ damage = 5 }] }
        [effects.Oiled]
        duration = 9
        triggers = [{ event = 'before_damage', tags = ['State.Mired'], do = [{ negate = true }] }]",
    );
    let goblin = game.spawn("Goblin");
    game.apply("Oiled", goblin);
    game.apply("Tar", goblin);
    assert_eq!(game.value(goblin, "Health"), 35);
}

#[test]
fn a_trigger_that_ends_an_ability_is_spared_its_last_actions_only_if_it_has_negated_it() {
    for (first, health) in [("", 33), ("{ negate = true },", 40)] {
        let mut game = Game::with(&format!(
            "archetypes.Witch = {{ extends = 'Goblin', abilities = ['Hex'] }}
            [abilities.Hex]
            target = 'enemy'
            duration = 2
            interrupted_by = ['State.Stunned']
            timeline = [{{ at = 1, do = [{{ apply = 'Slowed' }}] }}]
            on_interrupt = [{{ damage = 7 }}]
            [effects.Counter]
            duration = 9
            triggers = [{{ event = 'before_ability', do = [{first} {{ apply = 'Stun' }}] }}]"
        ));
        let [witch, goblin] = ["Witch", "Goblin"].map(|name| game.spawn(name));
        game.apply("Counter", goblin);
        let mut hex = game.activating("Hex", witch);
        hex.aim = Aim::Entity(goblin);
        game.run(hex);
        game.wait(1_000);
        assert_eq!(game.value(goblin, "Health"), health);
    }
}

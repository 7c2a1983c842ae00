//! What sets a trigger off, and what it reads.

use tribunal_core::{Act, Action};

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

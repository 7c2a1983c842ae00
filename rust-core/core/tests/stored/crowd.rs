//! A crowd on the move, under rules with many attributes, in a recording that has forgotten its start.

use tribunal_core::*;

use crate::game::*;

pub fn rules_text() -> String {
    let attributes: String =
        (0..40).map(|n| format!("attributes.A{n} = {{ default = {n} }}\n")).collect();
    attributes
        + r#"
resources.Health = { max = 900, vital = true }
resources.Mana = { max = 900, regen = 1 }
archetypes.Rat.values = { Health = "max", Mana = "max" }
archetypes.Mage = { values = { Health = "max", Mana = 0 }, abilities = ["Bolt"] }
abilities.Bolt = { target = "enemy", cooldown = "4s", do = [{ launch = "Spark" }] }
payloads.Spark = { lifetime = "5s", do = [{ damage = 1 }] }
effects.Ward = { duration = "9s", grants = ["Warded"], modifiers = [{ attribute = "A7", op = "add", value = 5 }] }
"#
}

/// Three seconds, of which the last one is kept. The mage, who is the last of 200, acts in that.
pub fn recorded() -> World {
    let (mut world, mut keep) =
        (World::new(Rules::parse(&rules_text()).unwrap(), 0), Keep::default());
    keep.time = ms(1_000);
    world.start_recording(keep);
    let mut all: Vec<_> = (0..199).map(|_| world.spawn("Rat")).collect();
    let mage = world.spawn("Mage");
    world.name_in_recording(mage, "mage");
    all.push(mage);
    for frame in 0..30 {
        walk(&mut world, &all[180..], frame);
        world.act(all[frame as usize], Action::Damage(1.into(), None));
        if frame == 21 {
            world.apply(mage, "Ward");
            world.ask(Activate::new(mage, world.id::<AbilityId>("Bolt")).at(Aim::Entity(all[0])));
            world.ask(Request::Despawn(all[190]));
        }
        world.wait(100);
        world.story();
    }
    world
}

/// Frames are uneven, and some go straight, some stumble, some turn and some skip a frame.
pub fn walk(world: &mut World, all: &[Entity], frame: i64) {
    let time = 1_000 * frame + frame % 3 * 10;
    let at = |(place, entity): (i64, &Entity)| {
        let aside = [0, 0, 0, frame % 2 * 4, frame * frame * 900][place as usize % 5];
        let [x, y, z] = [time * (90 + place), aside - time * 31, place].map(Num::from_steps);
        (place != 1 || frame % 4 != 0).then_some((*entity, Point { x, y, z }))
    };
    world.set_positions(&(0..).zip(all).filter_map(at).collect::<Vec<_>>());
}

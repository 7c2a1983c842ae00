//! Does what a game would with whatever was accepted, so that a bad value gets to do its harm.

use std::hint::black_box;

use tribunal_core::*;

use crate::game::ms;

/// How many of each kind of thing are tried, so that an input stays quick.
const SOME: usize = 6;

/// Reads everything, and puts every event into words.
pub fn look_at(peer: &mut dyn Peer) {
    let rules = peer.rules().clone();
    while let Some(event) = peer.poll_event() {
        black_box(describe_event(&rules, &event, &|handle| handle.to_string()));
    }
    for entity in peer.entities().into_iter().take(SOME) {
        black_box(inspect(peer, entity).map(|it| it.to_json())).ok();
        black_box((peer.interactions().latest(entity), presses(peer, entity)));
        black_box(peer.interactions().last_refusal(entity).map(|it| it.describe(&rules)));
    }
    black_box(peer.pickups());
}

/// What the prompts offer a character.
fn presses(peer: &dyn Peer, entity: Entity) -> Vec<Interact> {
    let interactions = peer.interactions();
    black_box(interactions.focus(&Gaze::new(entity, Point::default(), Point::new(1, 0, 0))));
    let mut all = Vec::new();
    for target in interactions.targets().into_iter().take(SOME) {
        for point in interactions.target(target).into_iter().flat_map(|info| info.points) {
            let prompt = interactions.prompt(entity, Focus::new(target, point.point), None, 0, 0);
            all.extend(prompt.into_iter().flat_map(|it| it.lines).map(|line| line.press));
        }
    }
    all
}

/// One of each intent that a character's player could make.
pub fn intents(peer: &dyn Peer, entity: Entity) -> Vec<Intent> {
    let other = peer.entities().into_iter().find(|other| *other != entity);
    let aims = [other.map_or(Aim::None, Aim::Entity), Aim::At(Point::new(1, 2, 3))];
    let abilities = || peer.rules().ids().take(SOME).map(Choice::Ability);
    let mut all = vec![Intent::Respawn];
    all.extend(abilities().flat_map(|choice| aims.map(|aim| Intent::Activate(choice, aim))));
    all.extend(presses(peer, entity).into_iter().take(SOME).map(Intent::Interact));
    all.extend(abilities().take(2).flat_map(|it| [Intent::Release(it), Intent::Cancel(it)]));
    all.extend([Intent::ReleaseInteraction, Intent::CancelInteraction]);
    all
}

/// Moves a world's clock, and has a client take what it sends. Gives whether it took all of it.
pub fn frame(world: &mut World, client: &mut Replica, millis: u64) -> bool {
    world.advance_to(world.now() + ms(millis));
    client.advance_to(world.now());
    let mut took_all = true;
    while let Some(update) = world.poll_update() {
        took_all &= client.apply(update.bytes).is_ok();
    }
    took_all
}

/// Has everybody do everything, die, and come back. Gives whether a client could follow.
pub fn play_on(world: &mut World) -> bool {
    let rules = world.rules().clone();
    let mut client = Replica::new(rules.clone());
    let mut followed = frame(world, &mut client, 100);
    let entities: Vec<_> = world.entities().into_iter().take(3).collect();
    for (entity, other) in entities.iter().copied().zip(entities.iter().copied().rev()) {
        for intent in intents(world, entity) {
            world.intend(entity, &intent).ok();
        }
        let effects = rules.ids().take(SOME).map(Action::Apply);
        let damage = rules.ids().take(2).map(|kind| Action::Damage(3.into(), Some(kind)));
        let acts = effects.chain(damage).map(|action| Act::new(action, entity).by(other).into());
        let payloads = world.payloads().into_iter().take(2);
        let hits = payloads.map(|it| Hit::new(Weapon::Payload(it.payload), entity).into());
        let pickups = world.pickups().into_iter().take(2);
        let collections = pickups.map(|it| Collect::new(it.pickup, entity).into());
        for request in acts.chain(hits).chain(collections) {
            world.execute(&request).ok();
        }
    }
    if let Ok(connection) = world.connect(&client.hello()) {
        world.control(connection, entities.first().copied()).ok();
    }
    followed &= frame(world, &mut client, 600);
    look_at(world);
    look_at(&mut client);
    for entity in &entities {
        black_box(world.export_character(*entity)).ok();
        world.execute(&Act::new(Action::Damage(Num::MAX, None), *entity).into()).ok();
    }
    followed &= frame(world, &mut client, 2_500);
    for entity in entities {
        world.execute(&Request::AttachAvatar(entity, 9)).ok();
        world.execute(&Request::Despawn(entity)).ok();
    }
    black_box(world.export_interactions());
    followed && frame(world, &mut client, 10)
}

/// Fills a world with some of everything that the rules have, and plays it.
pub fn play_with(rules: &Rules) {
    let mut world = World::new(rules.clone(), 1);
    let spawns = rules.ids().take(3).map(|id| Spawn::new(id).into());
    let pickups = rules.ids().take(2).map(|id| Place::new(id).into());
    let targets = rules.ids().take(3).map(|id| PlaceTarget::new(id, Point::default()).into());
    for request in spawns.chain(pickups).chain(targets) {
        world.execute(&request).ok();
    }
    for entity in world.entities() {
        let grants =
            rules.ids().take(SOME).map(|id| Act::new(Action::Grant(id, None), entity).into());
        let visits = rules.ids().take(2).map(|id| Request::Enter(Visit::new(entity, id)));
        for request in grants.chain(visits) {
            world.execute(&request).ok();
        }
    }
    assert!(play_on(&mut world), "a client refused what its server sent");
}

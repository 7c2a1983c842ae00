//! Random play, after each step of which no lock may be left behind.

use std::collections::BTreeMap;

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use tribunal_core::*;

use crate::level::{Level, at, seconds};

/// Every outcome changes the target or hurts somebody, so that endings set off further endings.
const RULES: &str = r#"
[targets.Rig.points.Main]
variants.Down = { if = "has('State.Dead')", commands.Raise = { hold = 1, on_complete = { revive = 50 } } }
variants.Idle.commands.Poke = { on_complete = [{ switch = "Hot" }, { damage = 40 }] }
variants.Hot.commands.Poke = { taps = 2, on_fail = [{ switch = "auto" }, { damage = 60 }] }

[targets.Rig.points.Main.commands]
Hold = { hold = 2, lock = "command", cost = { Mana = 10 }, cooldown = 1, on_start = { damage = 20, on = "source" } }
Haul = { hold = 3, lock = "none", route = { max = 3, on_release = "decay" }, on_fail = { start_cooldown = "point", duration = 1 } }
Hum = { taps = 2, lock = "none", own_cooldown = 2, route = { progress = "each", on_release = "stay", for_each = { damage = 70 } } }
"#;

struct Play {
    level: Level,
    random: Pcg32,
    heroes: Vec<Entity>,
    targets: Vec<Target>,
    /// Interactions begun less those ended, on the server and on the client.
    open: [BTreeMap<Entity, i32>; 2],
    completed: u32,
}

impl Play {
    fn below(&mut self, limit: usize) -> usize {
        self.random.next_u32() as usize % limit
    }

    fn step(&mut self) {
        let (who, which) = (self.below(self.heroes.len()), self.below(self.targets.len()));
        let (hero, target) = (self.heroes[who], self.targets[which]);
        let request = match self.below(24) {
            0 => Request::Move(hero, at(self.below(260) as i32, 0)),
            1 => Act::new(Action::Damage(60.into(), None), hero).into(),
            2..=4 => Act::new(Action::Revive(100.into()), hero).into(),
            5 => Request::StopInteraction(hero, Stop::Release),
            6 => Request::StopInteraction(hero, Stop::Fail),
            7 if who > 0 => {
                self.heroes[who] = self.level.spawn();
                Request::Despawn(hero)
            }
            8 => {
                let mut place = PlaceTarget::new(self.level.id("Rig"), at(0, 0));
                place.bearer = (which == 0).then_some(hero);
                self.targets[which] = self.level.run(place).made().unwrap();
                Request::RemoveTarget(target)
            }
            _ => {
                let command = ["Raise", "Poke", "Hold", "Haul", "Haul", "Hum"][self.below(6)];
                Request::Interact(hero, self.level.press(target, command))
            }
        };
        // Refusals are part of the play.
        let _ = self.level.world.execute(&request);
        let span = Time::from_millis([0, 0, 100, 900][self.below(4)]);
        self.pass(span);
    }

    fn pass(&mut self, span: Time) {
        self.level.sync(span);
        let Level { world, client, .. } = &mut self.level;
        for (peer, open) in [world as &mut dyn Peer, client].into_iter().zip(&mut self.open) {
            while let Some(Event { entity, kind, .. }) = peer.poll_event() {
                let change = match kind {
                    EventKind::InteractionStarted { .. } => 1,
                    EventKind::InteractionEnded { ending, .. } => {
                        self.completed += u32::from(ending == Ending::Completed);
                        -1
                    }
                    _ => continue,
                };
                let count = open.entry(entity.unwrap()).or_default();
                *count += change;
                assert!((0..=1).contains(count), "{kind:?}");
            }
        }
    }

    /// Gives how many are at work, once all accounts of that agree.
    fn check(&self) -> usize {
        let Level { world, client, hero, .. } = &self.level;
        let (server, mut at_work) = (world.interactions(), Vec::new());
        for target in server.targets() {
            let point = server.target(target).unwrap().points.remove(0);
            let shown = client.interactions().target(self.level.local(target)).unwrap();
            let (shown, count) = (&shown.points[0], point.interactors.len());
            assert_eq!((shown.variant, shown.interactors.len()), (point.variant, count));
            for entity in point.interactors {
                let (latest, character) =
                    (server.latest(entity).unwrap(), world.entity(entity).unwrap());
                assert_eq!((latest.target, latest.ending), (target, None));
                assert!(character.is_alive());
                assert!(character.position().unwrap().distance(point.at) <= 200.into());
                at_work.push(entity);
            }
        }
        at_work.sort_unstable();
        let told = self.open[0].iter().filter(|(_, open)| **open == 1).map(|(entity, _)| *entity);
        assert_eq!(at_work, told.collect::<Vec<_>>());
        assert_eq!(self.open[1].values().sum::<i32>(), i32::from(at_work.contains(hero)));
        assert_eq!(client.interactions().targets().len(), server.targets().len());
        at_work.len()
    }
}

/// What a world has come to, in words that do not depend on which world it is.
fn summary(world: &World) -> String {
    let reader = world.interactions();
    let targets: Vec<_> = reader.targets().into_iter().map(|it| reader.target(it)).collect();
    let latest: Vec<_> = world.entities().into_iter().map(|it| reader.latest(it)).collect();
    format!("{targets:?} {latest:?}")
}

#[test]
fn every_interaction_ends_once_and_leaves_no_lock() {
    let mut completed = 0;
    for seed in 0..20 {
        let mut level = Level::new(RULES);
        let heroes = vec![level.hero, level.spawn(), level.spawn(), level.spawn()];
        let targets = vec![level.place("Rig", at(0, 0)), level.place("Rig", at(0, 0))];
        let random = Pcg32::seed_from_u64(seed);
        let mut play =
            Play { level, random, heroes, targets, open: Default::default(), completed: 0 };
        play.pass(Time::ZERO);
        for _ in 0..400 {
            play.step();
            play.check();
        }
        let mut restored = World::from_snapshot(&play.level.world.snapshot()).unwrap();
        play.pass(seconds(60));
        restored.advance_to(play.level.world.now());
        assert_eq!(summary(&restored), summary(&play.level.world), "seed {seed}");
        assert_eq!(play.check(), 0, "seed {seed}");
        completed += play.completed;
    }
    assert!(completed > 200, "only {completed} completed");
}

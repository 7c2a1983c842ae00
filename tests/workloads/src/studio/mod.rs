//! A studio's match: 100 connected heroes and 2,000 mobs at 30 Hz, under small or large rules.

mod rules;
mod walk;

pub use rules::Size;
use tribunal_core::{
    AbilityId, Act, Action, Activate, Aim, DamageTypeId, EffectId, Entity, EventKind, Peer,
    Replica, Request, Rules, Spawn, Time, World,
};
use walk::Walkers;

use crate::{Workload, drain, spawn};

/// Steps in a second.
pub const HERTZ: u64 = 30;
/// The players.
pub const HEROES: usize = 100;
/// Their enemies, in the full workload.
pub const MOBS: usize = 2_000;

/// The same numbers in every run.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }
}

/// Each hero casts twice a second and gains a buff once a second, each mob hits another twice a
/// second, and every event and view is polled. A round is one second.
pub struct Studio {
    world: World,
    heroes: Vec<Entity>,
    mobs: Vec<Entity>,
    abilities: Vec<AbilityId>,
    buff: EffectId,
    fire: DamageTypeId,
    walkers: Option<Walkers>,
    is_siege: bool,
    dice: Dice,
    steps: u64,
    hits: u64,
    deaths: usize,
    bytes: usize,
}

impl Studio {
    /// Under the rules of a [`Size`] and with an even number of mobs, before the first step.
    pub fn new(rules: &Rules, mobs: usize) -> Self {
        let mut world = World::new(rules.clone(), 1);
        world.enable_pages();
        let mut add = |archetype: &str, team: u32| {
            let mut character = Spawn::new(rules.find(archetype).expect("an archetype"));
            character.team = team;
            let entity = spawn(&mut world, character);
            drain(&mut world);
            entity
        };
        let heroes: Vec<_> = (0..HEROES).map(|_| add("Hero", 1)).collect();
        let mobs = (0..mobs).map(|place| add("Mob", 2 + place as u32 % 2)).collect();
        let hello = Replica::new(rules.clone()).hello();
        for (avatar, hero) in (1..).zip(&heroes) {
            world.execute(&Request::AttachAvatar(*hero, avatar)).expect("a hero");
            let connection = world.connect(&hello).expect("the same rules");
            world.control(connection, Some(*hero)).expect("a hero");
        }
        let granted = world.entity(heroes[0]).expect("a hero").abilities().map(|it| it.ability);
        Self {
            abilities: granted.collect(),
            world,
            heroes,
            mobs,
            buff: rules.find("Buff").expect("an effect"),
            fire: rules.find("Fire").expect("a damage type"),
            walkers: None,
            is_siege: false,
            dice: Dice(3),
            steps: 0,
            hits: 0,
            deaths: 0,
            bytes: 0,
        }
    }

    /// The same, with every character's position reported in every step.
    #[must_use]
    pub fn moving(self) -> Self {
        let walkers = Walkers::new(self.heroes.iter().chain(&self.mobs).copied());
        Self { walkers: Some(walkers), ..self }
    }

    /// The same, with the mobs hitting the heroes, so that most owners' views change in every step.
    #[must_use]
    pub fn siege(self) -> Self {
        Self { is_siege: true, ..self }
    }

    /// The world, to record or to take a snapshot of.
    pub fn world(&mut self) -> &mut World {
        &mut self.world
    }

    /// Works out the next positions. That is the engine's work, so it is apart from [`Self::step`].
    pub fn walk(&mut self) {
        self.walkers.iter_mut().for_each(|walkers| walkers.walk(self.steps));
    }

    /// One step of 1/30 s.
    pub fn step(&mut self) {
        self.step_for(|_| ());
    }

    /// As [`Self::step`], handing each public view to `client`.
    pub fn step_for(&mut self, mut client: impl FnMut(&[u8])) {
        self.steps += 1;
        let Self { world, heroes, mobs, dice, steps, .. } = self;
        if let Some(walkers) = &self.walkers {
            assert_eq!(world.set_positions(&walkers.positions), 0);
        }
        world.advance_to(Time::from_micros(*steps * 1_000_000 / HERTZ));
        let due = |count: usize, period: u64| {
            ((*steps % period) as usize..count).step_by(period as usize)
        };
        if self.deaths == 0 && !mobs.is_empty() {
            let turn = (*steps / (HERTZ / 2)) as usize;
            for place in due(HEROES, HERTZ / 2) {
                let ability = self.abilities[(turn + place) % self.abilities.len()];
                let aim = Aim::Entity(mobs[dice.below(mobs.len())]);
                let cast = Activate::new(heroes[place], ability).at(aim);
                world.execute(&cast.into()).expect("a cast");
            }
            for place in due(mobs.len(), HERTZ / 2) {
                let blow = Action::Damage((1 + dice.below(3) as i32).into(), Some(self.fire));
                let foe = if self.is_siege {
                    heroes[dice.below(HEROES)]
                } else {
                    mobs[(place + 1 + 2 * dice.below(mobs.len() / 2)) % mobs.len()]
                };
                let hit = Act::new(blow, foe).by(mobs[place]);
                assert!(world.execute(&hit.into()).is_ok());
            }
        }
        for place in due(HEROES, HERTZ) {
            assert!(
                world.execute(&Act::new(Action::Apply(self.buff), heroes[place]).into()).is_ok()
            );
        }
        while let Some(event) = world.poll_event() {
            self.hits += u64::from(matches!(event.kind, EventKind::Damaged(_)));
            self.deaths += usize::from(matches!(event.kind, EventKind::Died { .. }));
        }
        while let Some(update) = world.poll_update() {
            self.bytes += update.bytes.len();
            if update.channel == tribunal_core::Channel::Public {
                client(update.bytes);
            }
        }
    }

    /// Kills every mob, and steps.
    pub fn massacre(&mut self) {
        for (mob, hero) in self.mobs.iter().zip(self.heroes.iter().cycle()) {
            let blow = Act::new(Action::Damage(10_000_000.into(), Some(self.fire)), *mob).by(*hero);
            assert!(self.world.execute(&blow.into()).is_ok());
        }
        // So that the dead neither strike nor are aimed at.
        self.deaths = 1;
        self.step();
        assert_eq!(self.deaths - 1, self.mobs.len());
    }
}

impl Workload for Studio {
    fn round(&mut self) -> u64 {
        for _ in 0..HERTZ {
            self.walk();
            self.step();
        }
        HERTZ
    }

    fn check(&mut self) {
        let due = self.steps / HERTZ * 2 * (HEROES + self.mobs.len()) as u64;
        assert!(self.hits + HEROES as u64 >= due, "{} hits of {due}", self.hits);
        assert!(self.deaths == 0 && self.bytes > 0);
        for (entity, at) in self.walkers.iter().flat_map(|walkers| &walkers.positions) {
            assert_eq!(self.world.entity(*entity).ok().and_then(|it| it.position()), Some(*at));
        }
    }
}

//! The workloads that peers can do too.

use tribunal_core::{
    AbilityId, Act, Action, Activate, Aim, AttributeId, EffectId, Entity, Id, Num, Peer, Request,
    Rules, Spawn, Time, World,
};

use crate::{HEALTH, STEPS, Workload, drain, spawn};

/// A unit with as much as the peers' have: health, and one attribute to modify.
pub const RULES: &str = r#"
attributes.Power = { default = 100 }
resources.Health = { max = 10000000, vital = true }
archetypes.Unit.values = { Health = "max" }

[effects.Buff]
duration = "10s"
modifiers = [{ attribute = "Power", op = "add", value = 5 }]

[effects.LongBuff]
extends = "Buff"
duration = "1000000s"

[effects.Poison]
duration = "infinite"
period = "1s"
on_tick = [{ damage = 5 }]
"#;

const CASTING: &str = r#"
resources.Health = { max = 10000000, vital = true }
resources.Mana = { max = 10000000 }
archetypes.Unit = { values = { Health = "max", Mana = "max" }, abilities = ["Bolt"] }
abilities.Bolt = { target = "enemy", cost = { Mana = 5 }, cooldown = "500ms", do = [{ damage = 5 }] }
"#;

struct Crowd {
    world: World,
    units: Vec<Entity>,
    rounds: u64,
    events: u64,
}

impl Crowd {
    fn new(rules: &str, count: usize) -> Self {
        let mut world = World::new(Rules::parse(rules).expect("valid rules"), 1);
        let unit = world.rules().find("Unit").expect("an archetype");
        let add = |_| {
            let entity = spawn(&mut world, Spawn::new(unit));
            drain(&mut world);
            entity
        };
        let units = (0..count).map(add).collect();
        Self { world, units, rounds: 0, events: 0 }
    }

    fn id<I: Id>(&self, name: &str) -> I {
        self.world.rules().find(name).expect("a name of the rules")
    }

    /// Makes one request for each unit in turn.
    #[inline]
    fn ask_each(&mut self, request: impl Fn(&[Entity], usize) -> Request) -> u64 {
        for place in 0..self.units.len() {
            assert!(self.world.execute(&request(&self.units, place)).is_ok());
            self.events += drain(&mut self.world);
        }
        self.rounds += 1;
        self.units.len() as u64
    }

    /// Checks that each unit has lost 5 of a resource in each round.
    fn check_loss(&self, resource: &str) {
        let expected = Num::from(HEALTH - 5 * self.rounds as i32);
        for unit in &self.units {
            let read = self.world.entity(*unit).ok().and_then(|it| it.resource(self.id(resource)));
            assert_eq!(read.map(|it| it.value), Some(expected));
        }
    }

    fn check_events(&self, each: u64) {
        assert_eq!(self.events, each * self.rounds * self.units.len() as u64);
    }
}

/// 5 damage to each unit in turn.
pub struct Damage(Crowd);

impl Damage {
    /// For this many units.
    pub fn new(count: usize) -> Self {
        Self(Crowd::new(RULES, count))
    }
}

impl Workload for Damage {
    fn round(&mut self) -> u64 {
        let hit = |unit| Act::new(Action::Damage(5.into(), None), unit).into();
        self.0.ask_each(|units, place| hit(units[place]))
    }

    fn check(&mut self) {
        self.0.check_loss("Health");
        self.0.check_events(2);
    }
}

/// For each unit: add a 10 s modifier, read, remove it, read.
pub struct Buff {
    crowd: Crowd,
    buff: EffectId,
    power: AttributeId,
}

impl Buff {
    /// For this many units.
    pub fn new(count: usize) -> Self {
        let crowd = Crowd::new(RULES, count);
        Self { buff: crowd.id("Buff"), power: crowd.id("Power"), crowd }
    }
}

impl Workload for Buff {
    fn round(&mut self) -> u64 {
        let Crowd { world, units, rounds, events } = &mut self.crowd;
        for unit in units.iter().copied() {
            let power = |world: &World| world.entity(unit).ok()?.attribute(self.power);
            let applied = world.execute(&Act::new(Action::Apply(self.buff), unit).into());
            assert_eq!(power(world), Some(105.into()));
            let instance = applied.ok().and_then(|done| done.made()).expect("an instance");
            assert!(world.execute(&Request::RemoveInstance(instance)).is_ok());
            assert_eq!(power(world), Some(100.into()));
            *events += drain(world);
        }
        *rounds += 1;
        units.len() as u64
    }

    fn check(&mut self) {
        self.crowd.check_events(4);
    }
}

/// Each unit damages its neighbour with an ability that has a cost and a cooldown.
pub struct Cast(Crowd, AbilityId);

impl Cast {
    /// For this many units.
    pub fn new(count: usize) -> Self {
        let crowd = Crowd::new(CASTING, count);
        let bolt = crowd.id("Bolt");
        Self(crowd, bolt)
    }
}

impl Workload for Cast {
    fn round(&mut self) -> u64 {
        let Self(crowd, bolt) = self;
        crowd.world.advance_to(crowd.world.now() + Time::from_millis(1_000));
        crowd.ask_each(|units, place| {
            let neighbour = *units.get(place + 1).unwrap_or(&units[0]);
            Activate::new(units[place], *bolt).at(Aim::Entity(neighbour)).into()
        })
    }

    fn check(&mut self) {
        self.0.check_loss("Health");
        self.0.check_loss("Mana");
        self.0.check_events(5);
    }
}

/// Steps of 1/60 s, while each unit has three long buffs. A round is one second.
pub struct Stepping {
    crowd: Crowd,
    ticks: bool,
    steps: u64,
}

impl Stepping {
    /// With `ticks`, each unit also takes damage once a second, a sixtieth of them in each step.
    pub fn new(count: usize, ticks: bool) -> Self {
        let mut this = Self { crowd: Crowd::new(RULES, count), ticks, steps: 0 };
        let (buff, poison) = (this.crowd.id("LongBuff"), this.crowd.id("Poison"));
        for phase in 0..STEPS as usize {
            this.step();
            let Crowd { world, units, .. } = &mut this.crowd;
            for unit in units.iter().skip(phase).step_by(STEPS as usize) {
                for effect in [buff; 3].into_iter().chain(ticks.then_some(poison)) {
                    assert!(world.execute(&Act::new(Action::Apply(effect), *unit).into()).is_ok());
                }
                drain(world);
            }
        }
        this
    }

    #[inline]
    fn step(&mut self) {
        self.steps += 1;
        self.crowd.world.advance_to(Time::from_micros(self.steps * 1_000_000 / STEPS));
        self.crowd.events += drain(&mut self.crowd.world);
    }
}

impl Workload for Stepping {
    fn round(&mut self) -> u64 {
        (0..STEPS).for_each(|_| self.step());
        self.crowd.rounds += u64::from(self.ticks);
        STEPS
    }

    fn check(&mut self) {
        let Self { crowd, .. } = self;
        crowd.check_loss("Health");
        crowd.check_events(2);
        let power = |unit: &Entity| crowd.world.entity(*unit).ok()?.attribute(crowd.id("Power"));
        assert!(crowd.units.iter().all(|unit| power(unit) == Some(115.into())));
    }
}

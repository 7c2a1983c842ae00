//! The same workloads on other libraries, each by the quickest way that we found in it: ids in place
//! of names where it takes them, no command queue, and no schedule but those that it needs.

use std::time::Duration;

use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use bevy_alchemy::{AddEffectCommand, AlchemyPlugin, Delay, EffectTimer, Effecting, Lifetime};
use bevy_gauge::attribute_id::{AttributeId, Interner};
use bevy_gauge::prelude::{Attributes, AttributesMut, AttributesPlugin, Modifier};
use game_stat::prelude::{Stat, StatModifier};
use tribunal_workloads::{HEALTH, STEPS, Workload};

/// `damage` or `buff` on bevy_gauge.
pub struct Gauge {
    app: App,
    access: SystemState<AttributesMut<'static, 'static>>,
    units: Vec<Entity>,
    /// Health, then Power.
    ids: [AttributeId; 2],
    buffs: bool,
    hits: i32,
}

impl Gauge {
    pub fn damage(count: usize) -> Self {
        let mut app = App::new();
        app.add_plugins(AttributesPlugin);
        let units: Vec<Entity> =
            (0..count).map(|_| app.world_mut().spawn(Attributes::new()).id()).collect();
        let access = SystemState::new(app.world_mut());
        let ids = ["Health", "Power"].map(|name| Interner::global().get_or_intern(name));
        let mut this = Self { app, access, units, ids, buffs: false, hits: 0 };
        this.for_each_unit(|attributes, unit| {
            attributes.set_base(unit, "Health", HEALTH as f32);
            attributes.set_base(unit, "Power", 100.0);
        });
        this
    }

    pub fn buff(count: usize) -> Self {
        Self { buffs: true, ..Self::damage(count) }
    }

    fn for_each_unit(&mut self, job: impl Fn(&mut AttributesMut<'_, '_>, Entity)) {
        let mut attributes = self.access.get_mut(self.app.world_mut()).expect("the plugin");
        self.units.iter().for_each(|unit| job(&mut attributes, *unit));
    }
}

fn read(attributes: &AttributesMut<'_, '_>, unit: Entity, id: AttributeId) -> f32 {
    attributes.get_attributes(unit).map_or(0.0, |all| all.get(id))
}

impl Workload for Gauge {
    fn round(&mut self) -> u64 {
        let [health, power] = self.ids;
        if self.buffs {
            self.for_each_unit(|attributes, unit| {
                attributes.add_modifier(unit, "Power", 5.0);
                assert_eq!(read(attributes, unit, power), 105.0);
                attributes.remove_modifier(unit, "Power", &Modifier::Flat(5.0));
                assert_eq!(read(attributes, unit, power), 100.0);
            });
        } else {
            self.hits += 1;
            self.for_each_unit(|attributes, unit| {
                let left = (read(attributes, unit, health) - 5.0).max(0.0);
                attributes.set_base(unit, "Health", left);
            });
        }
        self.units.len() as u64
    }

    fn check(&mut self) {
        let ([health, _], left) = (self.ids, (HEALTH - 5 * self.hits) as f32);
        self.for_each_unit(|attributes, unit| assert_eq!(read(attributes, unit, health), left));
    }
}

/// bevy_alchemy has no attributes, so its units have plain fields.
#[derive(Component)]
struct Unit {
    health: i32,
    power: i32,
}

#[derive(Component, Clone)]
struct Boost(i32);

#[derive(Component, Clone)]
struct Poison(i32);

fn alchemy(count: usize) -> (App, Vec<Entity>) {
    let mut app = App::new();
    app.add_plugins(AlchemyPlugin).init_resource::<Time>();
    let mut unit = |_| app.world_mut().spawn(Unit { health: HEALTH, power: 100 }).id();
    let units = (0..count).map(&mut unit).collect();
    (app, units)
}

fn add_power(world: &mut World, unit: Entity, amount: i32) -> i32 {
    let mut unit = world.get_mut::<Unit>(unit).expect("a unit");
    unit.power += amount;
    unit.power
}

/// `buff` on bevy_alchemy.
pub struct AlchemyBuff {
    app: App,
    units: Vec<Entity>,
    /// Through the command that its documentation shows, and not by spawning the effect directly.
    by_command: bool,
}

impl AlchemyBuff {
    pub fn new(count: usize, by_command: bool) -> Self {
        let (app, units) = alchemy(count);
        Self { app, units, by_command }
    }
}

impl Workload for AlchemyBuff {
    fn round(&mut self) -> u64 {
        let world = self.app.world_mut();
        for target in self.units.iter().copied() {
            let bundle = (Lifetime::new(Duration::from_secs(10)), Boost(5));
            let effect = if self.by_command {
                AddEffectCommand { target, bundle }.apply(world);
                world.flush();
                let effects = world.get::<bevy_alchemy::EffectedBy>(target);
                effects.expect("the effect").collection()[0]
            } else {
                world.spawn((Effecting(target), bundle)).id()
            };
            assert_eq!(add_power(world, target, 5), 105);
            let amount = world.get::<Boost>(effect).expect("the effect").0;
            world.despawn(effect);
            assert_eq!(add_power(world, target, -amount), 100);
        }
        self.units.len() as u64
    }

    fn check(&mut self) {
        let world = self.app.world_mut();
        assert_eq!(world.query::<&Boost>().iter(world).count(), 0);
    }
}

/// `ticking` or `idle` on bevy_alchemy.
pub struct AlchemyStepping {
    app: App,
    ticks: bool,
    steps: u64,
}

fn tick_poison(poisons: Query<(&Effecting, &Delay, &Poison)>, mut units: Query<&mut Unit>) {
    for (target, _, poison) in poisons.iter().filter(|(_, delay, _)| delay.timer.is_finished()) {
        if let Ok(mut unit) = units.get_mut(target.0) {
            unit.health = (unit.health - poison.0).max(0);
        }
    }
}

impl AlchemyStepping {
    pub fn new(count: usize, ticks: bool) -> Self {
        let (mut app, units) = alchemy(count);
        app.add_systems(Update, tick_poison);
        let world = app.world_mut();
        for (place, unit) in units.into_iter().enumerate() {
            for _ in 0..3 {
                world.spawn((Effecting(unit), Lifetime::from_seconds(1e6), Boost(5)));
                add_power(world, unit, 5);
            }
            let mut delay = Delay::from_seconds(1.0);
            delay.timer.set_elapsed(Duration::from_secs(place as u64 % STEPS) / STEPS as u32);
            if ticks {
                world.spawn((Effecting(unit), delay, Poison(5)));
            }
        }
        Self { app, ticks, steps: 0 }
    }
}

impl Workload for AlchemyStepping {
    fn round(&mut self) -> u64 {
        let world = self.app.world_mut();
        for _ in 0..STEPS {
            self.steps += 1;
            world.resource_mut::<Time>().advance_to(Duration::from_secs(self.steps) / STEPS as u32);
            world.run_schedule(PreUpdate);
            world.run_schedule(Update);
        }
        STEPS
    }

    fn check(&mut self) {
        let left = HEALTH - 5 * i32::from(self.ticks) * (self.steps / STEPS) as i32;
        let world = self.app.world_mut();
        assert!(world.query::<&Unit>().iter(world).all(|it| (it.health, it.power) == (left, 115)));
    }
}

/// `buff` on game_stat.
pub struct StatBuff(Vec<Stat<2>>);

impl StatBuff {
    pub fn new(count: usize) -> Self {
        Self((0..count).map(|_| Stat::new(100.0)).collect())
    }
}

impl Workload for StatBuff {
    fn round(&mut self) -> u64 {
        for power in &mut self.0 {
            let modifier = power.add_modifier(StatModifier::Flat(5.0));
            assert_eq!(power.value(), 105.0);
            drop(modifier);
            assert_eq!(power.value(), 100.0);
        }
        self.0.len() as u64
    }

    fn check(&mut self) {
        assert!(self.0.iter().all(|power| power.value() == 100.0));
    }
}

//! The least that a hit could cost behind the C header, which promises a lock around each call, and
//! flat structs of doubles. These two functions take nothing but an untyped hit and its events, check
//! no pointer, size or flag, and catch no panic.

use std::hint::black_box;

use parking_lot::Mutex;
use tribunal_core::{
    Act, Action, Entity, EventKind, EventType, Handle, Num, Peer, Rules, Spawn, World,
};
use tribunal_ffi_types::*;
use tribunal_workloads::{HEALTH, RULES, Workload};

extern "C" fn execute(
    world: &Mutex<World>,
    request: &TribunalRequest,
    outcome: &mut TribunalOutcome,
) {
    let mut world = world.lock();
    let unit = Handle::from_bits(request.entity).and_then(Handle::cast).expect("an entity");
    let amount = Num::from_f64(request.amount).expect("a number");
    let done = world.execute(&Act::new(Action::Damage(amount, None), unit).into()).expect("a hit");
    *outcome = TribunalOutcome { amount: done.amount.to_f64(), ..SizedStruct::sized() };
}

extern "C" fn poll(world: &Mutex<World>, items: &mut [TribunalEvent; 8]) {
    for (event, flat) in world.lock().poll_events().zip(items) {
        *flat = SizedStruct::sized();
        (flat.kind, flat.time_us) = (EventType::of(&event.kind).code().into(), event.time.micros());
        flat.entity = event.entity.map_or(0, Entity::to_bits);
        match event.kind {
            EventKind::Damaged(hit) => {
                (flat.raw, flat.dealt) = (hit.raw.to_f64(), hit.dealt.to_f64());
                (flat.absorbed, flat.value) = (hit.absorbed.to_f64(), hit.lost.to_f64());
            }
            EventKind::ResourceChanged { old, new, max, .. } => {
                (flat.old_value, flat.value) = (old.to_f64(), new.to_f64());
                flat.maximum = max.to_f64();
            }
            _ => {}
        }
    }
}

pub struct Damage {
    world: Mutex<World>,
    units: Vec<TribunalHandle>,
    events: [TribunalEvent; 8],
    rounds: i32,
}

impl Damage {
    pub fn new(count: usize) -> Self {
        let mut world = World::new(Rules::parse(RULES).expect("valid rules"), 1);
        let spawn = Spawn::new(world.rules().find("Unit").expect("an archetype")).into();
        let add = |_| {
            let unit = world.execute(&spawn).ok().and_then(|done| done.handle);
            world.poll_events();
            unit.expect("a spawn").to_bits()
        };
        let units = (0..count).map(add).collect();
        Self { world: Mutex::new(world), units, events: [SizedStruct::sized(); 8], rounds: 0 }
    }
}

impl Workload for Damage {
    fn round(&mut self) -> u64 {
        let execute = black_box(execute as extern "C" fn(&_, &_, &mut _));
        let poll = black_box(poll as extern "C" fn(&_, &mut _));
        let mut request = TribunalRequest { amount: 5.0, ..SizedStruct::sized() };
        let mut outcome = SizedStruct::sized();
        for unit in &self.units {
            request.entity = *unit;
            execute(&self.world, &request, &mut outcome);
            poll(&self.world, &mut self.events);
        }
        self.rounds += 1;
        self.units.len() as u64
    }

    fn check(&mut self) {
        let left = f64::from(HEALTH - 5 * self.rounds);
        assert_eq!([self.events[0].value, self.events[1].value], [5.0, left]);
    }
}

//! Many payloads in flight, hit by name.

use tribunal_core::{Act, Action, Aim, Entity, Hit, PayloadId, Peer, Rules, Spawn, Weapon, World};

use crate::{HEALTH, RULES, Workload, drain, spawn};

const ARCHERS: usize = 100;
const HITS: usize = 1_000;

/// Each of 100 archers in turn hits with its oldest arrow, and launches another.
pub struct Volley {
    world: World,
    archers: Vec<Entity>,
    foe: Entity,
    arrow: PayloadId,
    in_flight: usize,
    rounds: usize,
}

impl Volley {
    /// With this many arrows in flight.
    pub fn new(in_flight: usize) -> Self {
        let text = format!("{RULES}[payloads.Arrow]\nmax_hits = 1\ndo = [{{ damage = 1 }}]");
        let rules = Rules::parse(&text).expect("valid rules");
        let mut world = World::new(rules.clone(), 1);
        let mut add = || spawn(&mut world, Spawn::new(rules.find("Unit").expect("an archetype")));
        let (foe, archers) = (add(), (0..ARCHERS).map(|_| add()).collect());
        let arrow = rules.find("Arrow").expect("a payload");
        let mut this = Self { world, archers, foe, arrow, in_flight, rounds: 0 };
        (0..in_flight).for_each(|turn| this.launch(this.archers[turn % ARCHERS]));
        this
    }

    fn launch(&mut self, archer: Entity) {
        let launch = Act::new(Action::Launch(self.arrow, Aim::None), self.foe).by(archer);
        assert!(self.world.execute(&launch.into()).is_ok());
        drain(&mut self.world);
    }
}

impl Workload for Volley {
    fn round(&mut self) -> u64 {
        for turn in 0..HITS {
            let archer = self.archers[turn % ARCHERS];
            let hit = Hit::new(Weapon::Launched(archer, self.arrow), self.foe);
            assert!(self.world.execute(&hit.into()).is_ok());
            self.launch(archer);
        }
        self.rounds += 1;
        HITS as u64
    }

    fn check(&mut self) {
        let health = self.world.rules().find("Health").expect("a resource");
        let left = self.world.entity(self.foe).ok().and_then(|it| it.resource(health));
        assert_eq!(left.map(|it| it.value), Some((HEALTH - (self.rounds * HITS) as i32).into()));
        assert_eq!(self.world.payloads().len(), self.in_flight);
    }
}

//! The realistic workload: the `arpg` example, with a host that plays the engine's part.

use tribunal_core::{
    AbilityId, Act, Action, Activate, Aim, Entity, EventKind, Hit, Peer, Point, Replica, Request,
    ResourceId, RuleSources, Rules, Spawn, Time, Weapon, World,
};

use crate::{STEPS, Workload, drain, spawn};

/// How many of the fighters a client controls, so that they have an owner's view too.
const CLIENTS: usize = 100;

/// The rules of the `arpg` example.
pub fn arpg() -> Rules {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/examples/arpg");
    let entries = std::fs::read_dir(folder).expect("the example").flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    let mut sources = RuleSources::new();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|it| it == "toml")) {
        sources.add_rules(path.to_string_lossy(), std::fs::read(path).expect("a rules file"));
    }
    Rules::load(&sources).expect("valid rules")
}

/// Rules with `count` effects and as many abilities.
pub fn many_definitions(count: usize) -> String {
    let pair = |n: usize| {
        format!(
            r#"
            [effects.Effect{n}]
            duration = "5s"
            period = "1s"
            grants = ["State.Effect{n}"]
            modifiers = [{{ attribute = "Power", op = "add", value = "source.level + {n}" }}]
            on_tick = [{{ damage = "source.Power * 0.1 * stacks" }}]

            [abilities.Ability{n}]
            target = "enemy"
            cooldown = "2s"
            do = [{{ damage = "10 + Power / 2" }}, {{ apply = "Effect{n}" }}]
            "#
        )
    };
    crate::RULES.to_owned() + &(0..count).map(pair).collect::<String>()
}

/// Sorcerers duel warriors. Each casts once a second, they die and respawn, and every changed view
/// is encoded. A round is one second.
pub struct Battle {
    world: World,
    /// A sorcerer, then the warrior it fights, and so on. An avatar's id is its place plus 1.
    fighters: Vec<Entity>,
    spells: [AbilityId; 2],
    cleave: AbilityId,
    mana: ResourceId,
    steps: u64,
    casts: u64,
    deaths: u64,
    respawns: u64,
    expiries: u64,
    bytes: u64,
}

impl Battle {
    /// For an even number of fighters.
    pub fn new(count: usize) -> Self {
        let rules = arpg();
        let mut world = World::new(rules.clone(), 1);
        let hello = Replica::new(rules.clone()).hello();
        let add = |place: usize| {
            let archetype = rules.find(["Sorcerer", "Warrior"][place % 2]).expect("an archetype");
            let mut fighter = Spawn::new(archetype);
            (fighter.team, fighter.avatar) = (place as u32 % 2 + 1, place as u64 + 1);
            // Levels differ, so that the duels do not end all together.
            fighter.level = (place as u32 / 2 % 7 + 1 + place as u32 % 2).into();
            let entity = spawn(&mut world, fighter);
            if place < CLIENTS {
                let link = world.connect(&hello).expect("the same rules");
                world.control(link, Some(entity)).expect("a fighter");
            }
            drain(&mut world);
            entity
        };
        let fighters = (0..count).map(add).collect();
        let ability = |name: &str| rules.find(name).expect("an ability");
        Self {
            world,
            fighters,
            spells: [ability("ChainLightning"), ability("Fireball")],
            cleave: ability("Cleave"),
            mana: rules.find("Mana").expect("a resource"),
            steps: 0,
            casts: 0,
            deaths: 0,
            respawns: 0,
            expiries: 0,
            bytes: 0,
        }
    }

    /// The world, to turn recording on.
    pub fn world(&mut self) -> &mut World {
        &mut self.world
    }

    /// One step of 1/60 s.
    pub fn step(&mut self) {
        self.steps += 1;
        self.world.advance_to(Time::from_micros(self.steps * 1_000_000 / STEPS));
        let (count, stride) = (self.fighters.len(), STEPS as usize);
        for place in ((self.steps % STEPS) as usize..count).step_by(stride) {
            self.cast(place);
        }
        // Half a second after a warrior swung, its weapon connects.
        let swung = ((self.steps + STEPS / 2) % STEPS) as usize;
        for place in (swung..count).step_by(stride).filter(|place| place % 2 == 1) {
            let weapon = Weapon::Ability(self.fighters[place], self.cleave);
            self.world.execute(&Hit::new(weapon, self.fighters[place ^ 1]).into()).ok();
        }
        self.answer_events();
        while let Some(update) = self.world.poll_update() {
            self.bytes += update.bytes.len() as u64;
        }
    }

    /// Kills everyone, and steps.
    pub fn massacre(&mut self) {
        for fighter in &self.fighters {
            let blow = Act::new(Action::Damage(1_000_000.into(), None), *fighter);
            self.world.execute(&blow.into()).ok();
        }
        self.step();
        let is_alive = |it: &Entity| self.world.entity(*it).is_ok_and(|it| it.is_alive());
        assert!(!self.fighters.iter().step_by(97).any(is_alive));
    }

    fn cast(&mut self, place: usize) {
        let (fighter, foe) = (self.fighters[place], self.fighters[place ^ 1]);
        let mut try_to = |request: Request| self.world.execute(&request).is_ok();
        if place % 2 == 1 {
            try_to(Activate::new(fighter, self.cleave).into());
            return;
        }
        // A sip of mana, or the casting would soon stop.
        try_to(Act::new(Action::Restore(self.mana, 15.into()), fighter).into());
        let [lightning, fireball] = self.spells.map(|spell| Activate::new(fighter, spell));
        if !try_to(lightning.at(Aim::Entity(foe)).into()) {
            try_to(fireball.at(Aim::At(Point::new(3, 4, 0))).into());
        }
    }

    fn answer_events(&mut self) {
        while let Some(event) = self.world.poll_event() {
            let Some(entity) = event.entity else { continue };
            let answer = match event.kind {
                EventKind::Launched { payload, .. } => {
                    let avatar = self.world.entity(entity).map_or(1, |it| it.avatar());
                    let foe = self.fighters[(avatar as usize - 1) ^ 1];
                    Hit::new(Weapon::Payload(payload), foe).into()
                }
                EventKind::Died { .. } => {
                    self.deaths += 1;
                    Request::Respawn(entity)
                }
                EventKind::RespawnDue { old_avatar, .. } => {
                    Request::AttachAvatar(entity, old_avatar)
                }
                other => {
                    self.casts += u64::from(matches!(other, EventKind::Activated { .. }));
                    self.respawns += u64::from(other == EventKind::Respawned);
                    let expired = matches!(other, EventKind::EffectRemoved { expired: true, .. });
                    self.expiries += u64::from(expired);
                    assert!(!matches!(other, EventKind::Warning(_)), "{other:?}");
                    continue;
                }
            };
            self.world.execute(&answer).ok();
        }
    }
}

impl Workload for Battle {
    fn round(&mut self) -> u64 {
        (0..STEPS).for_each(|_| self.step());
        STEPS
    }

    /// It needs ten rounds or more, for the first respawns to come.
    fn check(&mut self) {
        let chances = self.steps / STEPS * self.fighters.len() as u64;
        assert!(self.casts > chances / 2, "{} casts in {chances} chances", self.casts);
        assert!(self.respawns > 0 && self.expiries > 0 && self.bytes > 20 * self.casts);
        let is_dead = |it: &&Entity| self.world.entity(**it).is_ok_and(|it| !it.is_alive());
        let dead = self.fighters.iter().filter(is_dead).count() as u64;
        assert_eq!(self.deaths, self.respawns + dead);
    }
}

//! One fight. It stands in for the players and the engine: it presses, lets go and reports hits.

use std::ops::Range;

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use tribunal_core::{
    AbilityId, Act, Action, Activate, Activation, Aim, Cause, Ending, Entity, Event, EventKind,
    Hit, Keep, Num, Payload, PayloadId, Peer, Point, Reason, Request, Spawn, Stop, Time, Warning,
    Weapon, World, describe_refusal,
};
use tribunal_rules::defs::{AbilityDuration, Relation, TargetLife, Targeting};
use tribunal_rules::fold;

use super::plan::{Fighter, Matchup, Plan, Priority};
use super::tactics::{self, Need};
use super::tally::{End, Outcome, Output, Tally};

/// The longest stretch between looks at the world. Decisions and windows get frames of their own.
const FRAME: Time = Time::from_millis(16);
/// Beyond this, rules that set themselves off without end would keep a fight going for days.
const MAX_EVENTS: u64 = 20_000_000;

pub struct Fight<'a> {
    plan: &'a Plan,
    seed: u32,
    /// The side that spawns first, and at the origin.
    first: usize,
    world: World,
    /// For what players and the engine would do. The world has a generator of its own.
    dice: Pcg32,
    actors: Vec<Actor<'a>>,
    swings: Vec<PendingHit>,
    holds: Vec<(Time, Activation)>,
    /// Launched, and about to hit.
    shots: Vec<(usize, PayloadId, Payload)>,
    tally: Tally,
    last_death: Time,
    killed: [bool; 2],
    events: u64,
}

struct Actor<'a> {
    entity: Entity,
    side: usize,
    /// In the plan's `fighters`.
    place: usize,
    fighter: &'a Fighter,
    /// Its own dice, so that under other rules a seed still gives it the same luck in each.
    reflexes: Pcg32,
    aim: Pcg32,
    next_decision: Time,
    opponent: Option<Entity>,
}

/// What an actor has decided to do.
struct Choice {
    request: Activate,
    ability: AbilityId,
    /// Whom it is for, whether or not it is aimed.
    target: Entity,
    hold: Time,
}

/// A hit window that will find its target.
struct PendingHit {
    open: Range<Time>,
    activation: Activation,
    target: Entity,
    repeats: bool,
}

impl Actor<'_> {
    fn reaction(&mut self) -> Time {
        let (least, most) = (*self.fighter.reaction.start(), *self.fighter.reaction.end());
        least + Time::from_millis(below(&mut self.reflexes, (most - least).micros() / 1_000 + 1))
    }

    fn is_on_target(&mut self) -> bool {
        (below(&mut self.aim, Num::SCALE as u64) as i64) < self.fighter.accuracy.steps()
    }
}

/// Where a matchup's seeds start. If all started at 0, one lucky run would favour the first side of
/// every matchup, and a ranking of equals would follow their names. It is FNV-1a.
fn luck_of(mut sides: [String; 2]) -> u64 {
    sides.sort();
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    sides.join("\n").bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}

fn below(dice: &mut Pcg32, bound: u64) -> u64 {
    ((u128::from(dice.next_u64()) * u128::from(bound)) >> 64) as u64
}

impl<'a> Fight<'a> {
    pub fn new(
        plan: &'a Plan,
        matchup: &Matchup,
        seed: u32,
        records: bool,
    ) -> Result<Self, String> {
        // The core settles some ties by who came first, so the sides take turns. Who begins goes by
        // their names, which makes A against B the very same fights as B against A.
        let names = matchup.each_ref().map(|side| fold(&plan.side_name(side)));
        let first = usize::from((names[0] > names[1]) != seed.is_multiple_of(2));
        let luck = luck_of(names).wrapping_add(seed.into());
        let mut fight = Self {
            plan,
            seed,
            first,
            world: World::new(plan.rules.clone(), luck),
            dice: Pcg32::seed_from_u64(!luck),
            actors: Vec::new(),
            swings: Vec::new(),
            holds: Vec::new(),
            shots: Vec::new(),
            tally: Tally::default(),
            last_death: Time::ZERO,
            killed: [false; 2],
            events: 0,
        };
        if records {
            let mut keep = Keep::default();
            (keep.time, keep.bytes) = (Time::NEVER, 1 << 29);
            fight.world.start_recording(keep);
        }
        let everyone = [&*matchup[first], &matchup[1 - first]].concat();
        for (number, place) in everyone.iter().enumerate() {
            let count = |all: &[usize]| all.iter().filter(|it| *it == place).count();
            let mut name = plan.fighters[*place].name.clone();
            if count(&everyone) > 1 {
                name += &format!(" {}", count(&everyone[..=number]));
            }
            fight.enter(first ^ usize::from(number >= matchup[first].len()), *place, &name)?;
        }
        Ok(fight)
    }

    fn enter(&mut self, side: usize, place: usize, name: &str) -> Result<(), String> {
        let (rules, fighter) = (&self.plan.rules, &self.plan.fighters[place]);
        let refused =
            |what: &str, why| format!("{what} is refused as {}", describe_refusal(rules, &why));
        let mut spawn = Spawn::new(fighter.archetype);
        (spawn.level, spawn.team, spawn.at) =
            (fighter.level, (side ^ self.first) as u32 + 1, self.place_of(side));
        let spawned = self.world.execute(&spawn.into()).map_err(|why| refused(name, why))?;
        let entity: Entity = spawned.made().ok_or("a spawn made no character")?;
        self.world.name_in_recording(entity, name);
        for effect in &fighter.effects {
            let mut act = Act::new(Action::Apply(*effect), entity).by(entity);
            act.params = self.plan.params.clone();
            let what = || format!("{name}'s {}", rules.name(*effect));
            self.world.execute(&act.into()).map_err(|why| refused(&what(), why))?;
        }
        for priority in &fighter.priorities {
            self.tally.output.entry((side, place, Some(priority.ability), None)).or_default();
        }
        let [reflexes, aim] = [(); 2].map(|()| Pcg32::from_rng(&mut self.dice));
        let mut actor = Actor {
            entity,
            side,
            place,
            fighter,
            reflexes,
            aim,
            next_decision: Time::ZERO,
            opponent: None,
        };
        actor.next_decision = actor.reaction();
        self.actors.push(actor);
        Ok(())
    }

    fn place_of(&self, side: usize) -> Point {
        Point::new(if side == self.first { Num::ZERO } else { self.plan.distance }, 0, 0)
    }

    /// Plays until a side has fallen or time is up.
    pub fn play(mut self) -> Result<(Tally, World), String> {
        let (end, length) = loop {
            self.take_events()?;
            let now = self.world.now();
            match [0, 1].map(|side| self.living(side).next().is_some()) {
                [true, true] if now < self.plan.time_limit => {}
                [true, true] => break (End::TimedOut, now),
                [false, false] => break (End::Drawn, self.last_death),
                [_, second] => break (End::Won(second.into()), self.last_death),
            }
            let decisions = self.actors.iter().map(|actor| actor.next_decision);
            let swings = self.swings.iter().map(|swing| swing.open.start);
            let wakes = decisions.chain(swings).chain(self.holds.iter().map(|(ends, _)| *ends));
            let next = wakes.filter(|time| *time > now).fold(now + FRAME, Time::min);
            self.world.advance_to(next.min(self.plan.time_limit));
            self.take_events()?;
            self.decide_all();
            self.take_events()?;
            self.report_hits();
        };
        self.tally.outcomes.push(Outcome { seed: self.seed, end, length, killed: self.killed });
        Ok((self.tally, self.world))
    }

    fn living(&self, side: usize) -> impl Iterator<Item = Entity> {
        self.members(side).filter(|entity| self.is_alive(*entity))
    }

    fn members(&self, side: usize) -> impl Iterator<Item = Entity> {
        self.actors.iter().filter(move |actor| actor.side == side).map(|actor| actor.entity)
    }

    fn is_alive(&self, entity: Entity) -> bool {
        self.world.entity(entity).is_ok_and(|it| it.is_alive())
    }

    fn number_of(&self, entity: Option<Entity>) -> Option<usize> {
        self.actors.iter().position(|actor| Some(actor.entity) == entity)
    }

    fn take_events(&mut self) -> Result<(), String> {
        while let Some(event) = self.world.poll_event() {
            self.events += 1;
            let is_flood = matches!(event.kind, EventKind::Warning(Warning::EventsDropped(_)));
            if is_flood || self.events > MAX_EVENTS {
                return Err("the fight sets off millions of events; lower `time_limit`".to_owned());
            }
            self.count(&event);
        }
        Ok(())
    }

    fn count(&mut self, event: &Event) {
        if let EventKind::Warning(warning) = event.kind {
            self.tally.warnings.insert(warning.to_string());
        }
        let Some(number) = self.number_of(event.entity) else { return };
        let Actor { side, entity, .. } = self.actors[number];
        match event.kind {
            EventKind::Died { cause, .. } => {
                self.killed[1 - side] |= self.source(cause, 1 - side).is_some();
                self.last_death = event.time;
            }
            EventKind::Activated { ability, .. } => self.own_output(number, ability).uses += 1,
            EventKind::Ended { ability, ending: Ending::Canceled, .. } => {
                self.own_output(number, ability).canceled += 1
            }
            EventKind::Ended { ability, ending: Ending::Interrupted, .. }
                if self.is_alive(entity) =>
            {
                self.own_output(number, ability).interrupted += 1;
            }
            EventKind::Launched { kind, payload, .. } if self.actors[number].is_on_target() => {
                self.shots.push((number, kind, payload));
            }
            EventKind::Damaged(hit) => {
                if let Some(source) = self.source(hit.cause, 1 - side) {
                    self.output(source, hit.cause).damage +=
                        i128::from((hit.absorbed + hit.lost).steps());
                }
            }
            EventKind::Restored { resource, amount, cause, .. }
                if resource == self.plan.rules.tables().vital() =>
            {
                // An archetype's own effects may have no source.
                if let Some(source) =
                    self.source(cause, side).or(cause.source.is_none().then_some(number))
                {
                    self.output(source, cause).healing += i128::from(amount.steps());
                }
            }
            _ => {}
        }
    }

    /// The actor that is behind `cause`, if it is on this side.
    fn source(&self, cause: Cause, side: usize) -> Option<usize> {
        self.number_of(cause.source).filter(|it| self.actors[*it].side == side)
    }

    fn output(&mut self, number: usize, cause: Cause) -> &mut Output {
        let Actor { side, place, .. } = self.actors[number];
        self.tally.output.entry((side, place, cause.ability, cause.effect)).or_default()
    }

    fn own_output(&mut self, number: usize, ability: AbilityId) -> &mut Output {
        let Actor { side, place, .. } = self.actors[number];
        self.tally.output.entry((side, place, Some(ability), None)).or_default()
    }

    /// Those who decide at one moment do so in a random order, so that no side has the first move.
    fn decide_all(&mut self) {
        let now = self.world.now();
        for (_, activation) in self.holds.extract_if(.., |(ends, _)| *ends <= now) {
            self.world.execute(&Request::StopActivation(activation, Stop::Release)).ok();
        }
        let is_due = |number: &usize| self.actors[*number].next_decision <= now;
        let mut due: Vec<_> = (0..self.actors.len()).filter(is_due).collect();
        while !due.is_empty() {
            let pick = below(&mut self.dice, due.len() as u64);
            let number = due.swap_remove(pick as usize);
            self.actors[number].next_decision = now + self.actors[number].reaction();
            self.choose_opponent(number);
            if let Some(choice) = self.choice(number) {
                self.activate(number, choice);
            }
        }
    }

    /// It keeps to one opponent until that one falls.
    fn choose_opponent(&mut self, number: usize) {
        let Actor { side, opponent, .. } = self.actors[number];
        if !opponent.is_some_and(|opponent| self.is_alive(opponent)) {
            let enemies: Vec<_> = self.living(1 - side).collect();
            let pick = below(&mut self.dice, enemies.len() as u64);
            self.actors[number].opponent = enemies.get(pick as usize).copied();
        }
    }

    /// The ally that has the least of its vital resource, by share.
    fn neediest(&self, side: usize, life: TargetLife) -> Option<Entity> {
        let all = self.members(side).filter_map(|entity| self.world.entity(entity).ok());
        let fitting = all
            .filter(|it| life == TargetLife::Any || it.is_alive() == (life == TargetLife::Alive));
        let vital = self.plan.rules.tables().vital();
        let neediest =
            fitting.min_by_key(|it| it.resource(vital).and_then(|it| it.value.checked_div(it.max)));
        neediest.map(|it| it.handle())
    }

    /// The first priority that can start, and is worth it.
    fn choice(&mut self, number: usize) -> Option<Choice> {
        let Actor { fighter, place, .. } = self.actors[number];
        fighter.priorities.iter().find_map(|priority| {
            let (mut request, target) = self.aim(&self.actors[number], priority)?;
            request.params = self.plan.params.clone();
            let can_start = self.world.can_activate(&request);
            if can_start.as_ref().is_err_and(|why| why.reason == Reason::OutOfRange) {
                self.tally.out_of_range.insert((place, priority.ability));
            }
            let choice = Choice { request, ability: can_start.ok()?, target, hold: priority.hold };
            self.is_wanted(&self.actors[number], priority, &choice)?.then_some(choice)
        })
    }

    /// The request for a priority, and whom it is for.
    fn aim(&self, actor: &Actor<'_>, priority: &Priority) -> Option<(Activate, Entity)> {
        let def = &self.plan.rules.tables().abilities[priority.ability];
        let is_for_ally = match def.target {
            Targeting::Entity(Relation::Any) => priority.is_kind,
            other => other == Targeting::Entity(Relation::Ally),
        };
        let target =
            if is_for_ally { self.neediest(actor.side, def.target_life) } else { actor.opponent }?;
        let aim = match def.target {
            Targeting::Owner => Aim::None,
            Targeting::Entity(_) => Aim::Entity(target),
            Targeting::Point => Aim::At(self.place_of(1 - actor.side)),
            Targeting::Direction => {
                Aim::At(Point::new(if actor.side == self.first { 1 } else { -1 }, 0, 0))
            }
        };
        Some((Activate::new(actor.entity, priority.ability).at(aim), target))
    }

    fn is_wanted(&self, actor: &Actor<'_>, priority: &Priority, choice: &Choice) -> Option<bool> {
        let (tables, own) = (self.plan.rules.tables(), self.world.entity(actor.entity).ok()?);
        let def = &tables.abilities[choice.ability];
        let receiver = if matches!(def.target, Targeting::Entity(_)) {
            self.world.entity(choice.target).ok()?
        } else {
            own
        };
        let is_needed = match priority.need {
            Need::Always => true,
            Need::Hurt => {
                let is_own = def.target == Targeting::Owner && def.windows.is_empty();
                let patient = if is_own {
                    actor.entity
                } else {
                    self.neediest(actor.side, TargetLife::Alive)?
                };
                let vital = self.world.entity(patient).ok()?.resource(tables.vital())?;
                vital.value + vital.value <= vital.max
            }
            Need::Short(resource) => {
                let costs =
                    own.abilities().filter_map(|it| own.ability_cost(it.ability, resource, None));
                receiver.resource(resource)?.value < costs.fold(Num::ONE, Num::max)
            }
            Need::Lacking(effect) => {
                let limit = tables.effects[effect].stacking.and_then(|it| it.limit);
                receiver.stacks(effect) < limit.unwrap_or(1)
            }
        };
        // A toggle is left on.
        let is_on = tactics::is_toggle(def) && own.ability(choice.ability)?.active.is_some();
        // Priorities that a designer wrote are followed even at that price.
        let is_wasteful = actor.fighter.left_out.is_some()
            && self.lost_to(actor.entity, choice.ability).next().is_some();
        let holds =
            |it| own.evaluate(it, choice.ability, choice.target, &self.plan.params) != Num::ZERO;
        Some(is_needed && !is_on && !is_wasteful && priority.condition.as_ref().is_none_or(holds))
    }

    /// What `entity` has under way, and would throw away by starting `ability`.
    fn lost_to(&self, entity: Entity, ability: AbilityId) -> impl Iterator<Item = AbilityId> {
        let running = self.world.entity(entity).into_iter().flat_map(|it| it.activations());
        let others = running.map(|it| it.ability).filter(move |it| *it != ability);
        others.filter(move |it| tactics::cuts_short(self.plan.rules.tables(), ability, *it))
    }

    fn activate(&mut self, number: usize, Choice { request, ability, target, hold }: Choice) {
        let Actor { entity, place, .. } = self.actors[number];
        let lost: Vec<_> = self.lost_to(entity, ability).collect();
        let made = self.world.execute(&request.into()).ok().and_then(|done| done.made());
        let Some(activation) = made else { return };
        for lost in lost {
            *self.tally.cut_short.entry((place, lost, ability)).or_default() += 1;
        }
        let def = &self.plan.rules.tables().abilities[ability];
        if !matches!(def.duration, AbilityDuration::For(_)) {
            self.holds.push((self.world.now() + hold, activation));
        }
        for (window, open) in def.windows.iter().zip(self.world.windows(activation)) {
            let target = match window.affects {
                Relation::Ally => self.neediest(self.actors[number].side, TargetLife::Alive),
                Relation::Enemy => self.actors[number].opponent,
                Relation::Any => Some(target),
            };
            if let Some(target) = target.filter(|_| self.actors[number].is_on_target()) {
                self.swings.push(PendingHit {
                    open,
                    activation,
                    target,
                    repeats: window.every.is_some(),
                });
            }
        }
    }

    /// The core judges each report, so one that comes too late or too often does nothing.
    fn report_hits(&mut self) {
        let now = self.world.now();
        let mut hits = Vec::new();
        self.swings.retain(|swing| {
            let is_on = now < swing.open.end && !self.world.windows(swing.activation).is_empty();
            let is_open = is_on && swing.open.start <= now;
            hits.extend(is_open.then_some((Weapon::Activation(swing.activation), swing.target)));
            is_on && (!is_open || swing.repeats)
        });
        while !hits.is_empty() {
            let pick = below(&mut self.dice, hits.len() as u64);
            let (weapon, target) = hits.swap_remove(pick as usize);
            self.hit(weapon, target);
        }
        for (number, kind, payload) in std::mem::take(&mut self.shots) {
            let Actor { side, opponent, .. } = self.actors[number];
            let is_friendly = self.plan.rules.tables().payloads[kind].affects == Relation::Ally;
            let mut targets: Vec<_> =
                self.living(if is_friendly { side } else { 1 - side }).collect();
            targets.sort_by_key(|target| Some(*target) != opponent);
            // Once it is spent it is refused, and so it would be for the rest.
            targets.into_iter().all(|target| self.hit(Weapon::Payload(payload), target));
        }
    }

    fn hit(&mut self, weapon: Weapon, target: Entity) -> bool {
        let mut hit = Hit::new(weapon, target);
        hit.params = self.plan.params.clone();
        self.world.execute(&hit.into()).is_ok()
    }
}

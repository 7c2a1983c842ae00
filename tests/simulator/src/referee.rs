//! Holds the world, and has every call to it judged.

use std::fmt;
use std::rc::Rc;

use tribunal_core::{Event, EventKind, Peer, Rules, Time, Warning, World};

use crate::call::{Call, Reply};
use crate::check::{self, Checker};
use crate::observation::{Extras, Game, Observation, Scene};
use crate::{Coverage, Design};

/// In place of a checker: rules that ran away raised more events in one call than the queue holds.
/// That is a limit and no fault, but no books can be kept from there on.
pub const FLOODED: &str = "flooded";

/// A broken contract.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The checker that found it.
    pub checker: &'static str,
    /// What is wrong.
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.checker, self.message)
    }
}

pub fn load(design: Design, reloaded: Option<Time>) -> Result<Game, Fault> {
    match Rules::load(&design.sources()) {
        Ok(rules) => Ok(Game { design, rules, reloaded }),
        Err(errors) => Err(Fault { checker: "the rules load", message: errors.render(false) }),
    }
}

pub struct Referee<'a> {
    /// To read and to poll. Whatever else is done to it goes through [`Self::call`].
    pub world: World,
    pub game: Rc<Game>,
    /// As of the last call.
    pub scene: Rc<Scene>,
    /// Those of the last call.
    pub events: Vec<Event>,
    pub events_so_far: usize,
    pub coverage: &'a mut Coverage,
    checkers: Vec<(&'static str, Box<dyn Checker>)>,
    watch: &'a mut dyn FnMut(&mut Observation),
}

impl<'a> Referee<'a> {
    pub fn new(
        game: Game,
        seed: u64,
        coverage: &'a mut Coverage,
        watch: &'a mut dyn FnMut(&mut Observation),
    ) -> Self {
        let world = World::new(game.rules.clone(), seed);
        let checkers = check::all(&world, seed);
        let (game, scene) = (Rc::new(game), Rc::default());
        Self { world, game, scene, events: Vec::new(), events_so_far: 0, coverage, checkers, watch }
    }

    pub fn call(&mut self, call: Call) -> Result<Reply, Fault> {
        self.call_with(call, Extras::default())
    }

    pub fn call_with(&mut self, call: Call, extras: Extras) -> Result<Reply, Fault> {
        let reply = call.make(&mut self.world);
        let mut seen = Observation {
            game: self.game.clone(),
            call,
            reply,
            now: self.world.now(),
            events: std::iter::from_fn(|| self.world.poll_event()).collect(),
            before: self.scene.clone(),
            scene: Scene::of(&self.world),
            extras,
        };
        (self.watch)(&mut seen);
        if seen
            .events
            .iter()
            .any(|it| matches!(it.kind, EventKind::Warning(Warning::EventsDropped(_))))
        {
            return Err(Fault { checker: FLOODED, message: String::new() });
        }
        self.coverage.note(&seen);
        for (checker, judge) in &mut self.checkers {
            let fault = |message| Fault { checker, message: format!("at {}, {message}", seen.now) };
            judge.check(&seen).map_err(fault)?;
            judge.reached().into_iter().for_each(|path| self.coverage.reach("mechanic", path));
        }
        self.events_so_far += seen.events.len();
        (self.scene, self.events) = (Rc::new(seen.scene), seen.events);
        Ok(seen.reply)
    }
}

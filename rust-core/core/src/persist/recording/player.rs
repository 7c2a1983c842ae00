//! Plays a recording, one input at a time.

use tribunal_rules::{Rules, Time};

use super::check::{self, Checker};
use super::handle_map::HandleMap;
use super::script::{Line, Script};
use super::tape::StoredInput;
use super::{Input, Response, old_check};
use crate::persist::{self, decode};
use crate::protocol::wire::IntentRun;
use crate::world::peer::sealed::Sealed;
use crate::{
    Done, Entity, Event, Format, Handle, Intent, IntentNumber, Mismatches, Outcome, Peer, Request,
    StoredError, World,
};

/// What the host did in one step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Call {
    /// It ran a request.
    Execute(Request),
    /// It queued a request.
    Enqueue(Request),
    /// It ran a local player's intent.
    Intend(Entity, Intent),
    /// It received a client's intent, which runs when the clock next moves.
    Receive(Entity, Intent),
    /// It moved the clock towards this time.
    Advance(Time),
    /// It admitted or dropped a client, or changed what one controls.
    Connection,
    /// It imported a character's save, or else an interaction save.
    Import(Option<Entity>),
    /// It restored a snapshot, so the rules and the clock may be any others now.
    Restore,
    /// It reloaded the rules, so ids from before this step mean nothing now.
    Reload,
    /// It found a wall in the way of the claim that it had just received.
    ObstructClaim,
}

/// One input, and what came of it in the replay.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The input.
    pub call: Call,
    /// Its outcome, if it is a request or a local intent.
    pub outcome: Outcome,
    /// The number of the intent, if it received one; else 0.
    pub intent: IntentNumber,
    /// What it set off.
    pub events: Vec<Event>,
    /// How this is not what was recorded, in words. After the first, all that follows is suspect.
    pub difference: Option<String>,
}

impl Step {
    fn new(input: Input, outcome: Outcome, events: Vec<Event>) -> Self {
        let intent = if let Input::Receive(.., message) = &input { message.number } else { 0 };
        Self { call: call(input), outcome, intent, events, difference: None }
    }
}

/// How a recording ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finish {
    /// Where it was meant to.
    Whole,
    /// Its end is missing. It plays to its last whole entry.
    CutShort,
    /// With an input that panicked. Playing that step panics too, unless the bug is fixed.
    Panicked,
}

/// Plays a recording, and checks it against what was recorded.
///
/// ```
/// # use tribunal_core::*;
/// # let rules = Rules::parse(
/// #     "resources.Health = { max = 10, vital = true }\narchetypes.Rat.values.Health = 'max'",
/// # )?;
/// # let mut server = World::new(rules.clone(), 0);
/// server.start_recording(Keep::default());
/// server.execute(&Spawn::new(rules.find("Rat").unwrap()).into())?;
/// let file = server.recording().unwrap();
///
/// let mut player = Player::open(&file)?;
/// while let Some(step) = player.step()? {
///     assert_eq!(step.difference, None);
/// }
/// assert_eq!(player.world().entities(), server.entities());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Player<'a> {
    /// As it was recorded.
    world: World,
    changed: Option<Changed>,
    script: Script<'a>,
    checker: Checker,
}

/// A second world that gets the same inputs under other rules.
#[derive(Clone, Debug)]
struct Changed {
    world: World,
    handle_map: HandleMap,
}

fn drain(world: &mut World) -> Vec<Event> {
    std::iter::from_fn(|| world.poll_event()).collect()
}

impl<'a> Player<'a> {
    /// Checks the whole file, and stands before its first input.
    pub fn open(file: &'a [u8]) -> Result<Self, StoredError> {
        let (start, frames) = persist::read_first(Format::Recording, file)?;
        let script = Script::open(&file[..file.len() - frames.len()], frames)?;
        let mut world = World::load_snapshot(&start, None)?;
        drain(&mut world);
        let mut player = Self { world, changed: None, script, checker: Checker::default() };
        match player.verify_state()? {
            Some(difference) => Err(StoredError::Invalid(difference)),
            None => Ok(player),
        }
    }

    /// From here on, plays the same inputs under other rules, which take over as in a
    /// [reload](World::reload). No step then has a `difference`.
    pub fn change_rules(&mut self, rules: Rules) -> Result<Mismatches, StoredError> {
        let (mut world, report) = self.world().clone().under(rules)?;
        drain(&mut world);
        let handle_map = self.changed.take().map(|changed| changed.handle_map).unwrap_or_default();
        self.changed = Some(Changed { world, handle_map });
        Ok(report)
    }

    /// The world after the steps so far. For a moment between two steps, advance a clone of it.
    pub fn world(&self) -> &World {
        self.changed.as_ref().map_or(&self.world, |changed| &changed.world)
    }

    /// What the host called an entity, a pickup or a target, if it [said](World::name_in_recording).
    pub fn name(&self, handle: Handle) -> Option<&str> {
        self.script.names.get(&self.as_recorded(handle)).map(String::as_str)
    }

    fn as_recorded(&self, handle: Handle) -> Handle {
        self.changed.as_ref().map_or(handle, |changed| changed.handle_map.original(handle))
    }

    /// The seed of a world that is still as [`World::new`] makes it, but for its clock and its
    /// connections.
    pub fn seed(&self) -> Option<u64> {
        self.world().unused_seed()
    }

    /// As [`Self::name`], or else the handle in print.
    pub fn label(&self, handle: Handle) -> String {
        self.name(handle).map_or_else(|| self.as_recorded(handle).to_string(), str::to_owned)
    }

    /// Has the world [keep history](World::keep_history) from here on.
    pub fn keep_history(&mut self, entries: usize) {
        let changed = self.changed.as_mut().map(|changed| &mut changed.world);
        changed.unwrap_or(&mut self.world).keep_history(entries);
    }

    /// Whether the next step is the one that panicked when it was recorded.
    pub fn is_before_panic(&self) -> bool {
        self.script.finish == Finish::Panicked && self.script.is_at_last()
    }

    /// How the recording ends.
    pub fn finish(&self) -> Finish {
        self.script.finish
    }

    /// The latest that the clock can read after the next step; `None` at the end.
    pub fn next_time(&self) -> Option<Time> {
        let Line::Input(next) = self.script.peek()? else { return Some(self.world.now()) };
        Some(match next.under(self.world.rules()) {
            Ok(Input::Advance(time) | Input::AdvanceUntilRespawn(time)) => {
                time.max(self.world.now())
            }
            _ => self.world.now(),
        })
    }

    /// The clients' intents that the last step carried out.
    #[doc(hidden)]
    pub fn intents_run(&self) -> &[IntentRun] {
        self.world().sim().scratch.intents_run.as_deref().unwrap_or_default()
    }

    /// Whether any intent has been received, and is still to run.
    #[doc(hidden)]
    pub fn has_waiting_intents(&self) -> bool {
        self.world().has_waiting_intents()
    }

    /// Plays the next input; `None` at the end.
    pub fn step(&mut self) -> Result<Option<Step>, StoredError> {
        let stored = match self.script.take() {
            None => return Ok(None),
            Some(Line::Input(stored)) => stored,
            Some(Line::Unreadable(error)) => return Err(error),
            Some(_) => return Err(StoredError::invalid("its entries are out of order")),
        };
        let input = stored.under(self.world.rules())?;
        let shown = self.changed.as_mut().map_or(&mut self.world, |changed| &mut changed.world);
        shown.sim_mut().scratch.intents_run = Some(Vec::new());
        let outcome = self.world.perform(&input)?;
        let response = self.verify_response(outcome, &input);
        let mut events = drain(&mut self.world);
        if matches!(input, Input::Restore(_)) {
            events.clear();
        }
        let difference = response.or(self.verify_state()?);
        match &mut self.changed {
            None => Ok(Some(Step { difference, ..Step::new(input, outcome, events) })),
            Some(changed) => {
                changed.step(&stored, (self.world.rules(), outcome, &events)).map(Some)
            }
        }
    }

    /// While the input's events are still to be polled.
    fn verify_response(&mut self, outcome: Outcome, input: &Input) -> Option<String> {
        let (rules, events) = (self.world.rules(), self.world.sim().out.raised_since(0));
        // At the end, its response may be what is missing.
        let (recorded, story) = match *self.script.peek()? {
            Line::OldResponse(it) => (it, events.map(|all| old_check::story(rules, all))),
            Line::Response(it) => (it, events.map(|all| check::story(rules, all))),
            _ => (Response::QUIET, events.map(|all| check::story(rules, all))),
        };
        if matches!(self.script.peek(), Some(Line::Response(_) | Line::OldResponse(_))) {
            self.script.take();
        }
        let replayed = Response::new(outcome, story);
        let words = |response: Response| match response.outcome {
            Ok((Some(made), _)) => format!("making {made}"),
            Ok((None, amount)) => format!("succeeding with an amount of {amount}"),
            Err(reason) => format!("being refused as {reason}"),
        };
        let stories = recorded.events.zip(replayed.events);
        if recorded.outcome != replayed.outcome {
            Some(format!(
                "it was recorded as {}, and replays as {}",
                words(recorded),
                words(replayed)
            ))
        } else {
            let differ = stories.is_some_and(|(recorded, replayed)| recorded != replayed);
            (differ && !matches!(input, Input::Restore(_)))
                .then(|| "its events are not those that were recorded".to_owned())
        }
    }

    fn verify_state(&mut self) -> Result<Option<String>, StoredError> {
        let mut first = None;
        let mut checker = std::mem::take(&mut self.checker);
        loop {
            let label = |handle| self.label(handle);
            let found = match self.script.peek() {
                Some(Line::Check(recorded)) => checker.difference(recorded, &self.world, label),
                Some(Line::OldCheck(body)) => {
                    let replayed = old_check::Check::of(&self.world);
                    decode::<old_check::Check>(body)?.difference(&replayed, label)
                }
                _ => break,
            };
            first = first.or(found);
            self.script.take();
        }
        self.checker = checker;
        Ok(first.map(|what| format!("the state is not as recorded, in {what}")))
    }
}

impl Changed {
    fn step(
        &mut self,
        stored: &StoredInput<Vec<u8>>,
        original: super::handle_map::Answer<'_>,
    ) -> Result<Step, StoredError> {
        let rules = self.world.rules().clone();
        let mut input = stored.under(&rules)?;
        self.redirect(&mut input);
        let mut outcome = Ok(Done::default());
        // The changed rules stay in force, whatever rules the host went on to.
        match &input {
            Input::Reload(_) => _ = self.world.disconnect_all(),
            Input::Restore(snapshot) => {
                (self.world, _) =
                    World::load_snapshot(snapshot, Some(original.0))?.under(rules.clone())?;
                self.handle_map = HandleMap::default();
                drain(&mut self.world);
            }
            input => outcome = self.world.perform(input)?,
        }
        let events = drain(&mut self.world);
        self.handle_map.learn(original, (&rules, outcome, &events));
        Ok(Step::new(input, outcome, events))
    }

    fn redirect(&self, input: &mut Input) {
        let handle_map = &self.handle_map;
        let point_intent = |entity: &mut Entity, intent: &mut Intent| {
            handle_map.redirect(entity);
            match intent {
                Intent::Activate(_, aim) => handle_map.redirect(aim),
                Intent::Interact(press) => handle_map.redirect(press),
                Intent::Claim(claim) => handle_map.redirect(claim),
                _ => {}
            }
        };
        match input {
            Input::Execute(request) | Input::Enqueue(request) => handle_map.redirect(request),
            Input::Intend(entity, intent) => point_intent(entity, intent),
            Input::Receive(_, entity, message) => {
                point_intent(entity, &mut message.intent);
                // The player would have known of any death that comes at another time now.
                let character = self.world.sim().state.find(*entity);
                message.stamp = character.map_or(message.stamp, |it| it.life_state.stamp());
            }
            Input::Control(_, Some(entity)) | Input::Import(entity, _) => {
                handle_map.redirect(entity)
            }
            Input::Control(_, None)
            | Input::Advance(_)
            | Input::AdvanceUntilRespawn(_)
            | Input::RunIntents(..)
            | Input::ObstructClaim(_)
            | Input::Connect
            | Input::Disconnect(_)
            | Input::ImportInteractions(_)
            | Input::Restore(_)
            | Input::Reload(_) => {}
        }
    }
}

fn call(input: Input) -> Call {
    match input {
        Input::Execute(request) => Call::Execute(request),
        Input::Enqueue(request) => Call::Enqueue(request),
        Input::Intend(entity, intent) => Call::Intend(entity, intent),
        Input::Receive(_, entity, message) => Call::Receive(entity, message.intent),
        Input::Advance(time) | Input::AdvanceUntilRespawn(time) | Input::RunIntents(_, time) => {
            Call::Advance(time)
        }
        Input::Connect | Input::Control(..) | Input::Disconnect(_) => Call::Connection,
        Input::Import(entity, _) => Call::Import(Some(entity)),
        Input::ImportInteractions(_) => Call::Import(None),
        Input::Restore(_) => Call::Restore,
        Input::Reload(_) => Call::Reload,
        Input::ObstructClaim(_) => Call::ObstructClaim,
    }
}

//! A world's side of recordings.

mod positions;

use tracing::{Span, debug_span};

use super::World;
use crate::inspect::log;
use crate::net::connections::hello;
use crate::persist;
use crate::persist::recording::{Input, Recorder};
use crate::sim::Sim;
use crate::sim::pass::Scratch;
use crate::sim::validator::is_known;
use crate::{Done, Handle, Keep, Outcome, Peer, StoredError};

impl World {
    /// Starts recording from this moment, in place of any recording under way. Until then,
    /// recording costs nothing.
    pub fn start_recording(&mut self, keep: Keep) {
        self.recorder = Some(Box::new(Recorder::new(self, keep)));
    }

    /// Stops recording, and forgets what was recorded.
    pub fn stop_recording(&mut self) {
        self.recorder = None;
    }

    /// Says what to call an entity, a pickup or a target in replays. It does nothing unless recording.
    pub fn name_in_recording(&mut self, subject: impl Into<Handle>, name: &str) {
        self.with_recorder(|recorder, world| recorder.name(world, subject.into(), name));
    }

    /// What has been kept so far, as a file for a [`Player`](crate::Player); `None` unless
    /// recording. It may be called after a panic in this world has been caught, and then ends with
    /// the input that panicked.
    pub fn recording(&self) -> Option<Vec<u8>> {
        Some(self.recorder.as_ref()?.file(self))
    }

    /// The next bytes to append to a file that grows as the world runs, and so outlives a crash of
    /// the process. The first call gives all that has been kept. `None` unless recording, and for
    /// good once twice [`Keep::bytes`] have been left waiting.
    pub fn poll_recording(&mut self) -> Option<Vec<u8>> {
        self.recorder.as_mut()?.poll()
    }

    pub(crate) fn unused_seed(&self) -> Option<u64> {
        self.sim.state.unused_seed().filter(|_| self.queue.is_empty())
    }

    pub(crate) fn has_subject(&self, handle: Handle) -> bool {
        handle.cast().is_some_and(|entity| self.entity(entity).is_ok())
            || handle.cast().is_some_and(|pickup| self.pickup(pickup).is_ok())
            || handle.cast().is_some_and(|target| self.interactions().target(target).is_ok())
    }

    /// Runs a call that changes the world, and records and logs it if either is wanted.
    #[inline(always)]
    pub(super) fn recorded<T>(
        &mut self,
        input: impl FnOnce() -> Input,
        call: impl FnOnce(&mut Self) -> T,
        outcome: impl Fn(&T) -> Outcome,
    ) -> T {
        if self.recorder.is_some() || log::is_on() {
            return self.observed(&input(), call, outcome);
        }
        call(self)
    }

    #[cold]
    #[inline(never)]
    fn observed<T>(
        &mut self,
        input: &Input,
        call: impl FnOnce(&mut Self) -> T,
        outcome: impl Fn(&T) -> Outcome,
    ) -> T {
        self.with_recorder(|recorder, world| recorder.before(world, input));
        let result = match self.is_logged().then(|| span(input)).flatten() {
            Some(span) => log::call(self, span, call, &outcome),
            None => call(self),
        };
        self.with_recorder(|recorder, world| recorder.after(world, input, outcome(&result)));
        result
    }

    fn is_logged(&self) -> bool {
        log::is_on() && !self.sim.scratch.is_silent
    }

    /// A copy that plays on as this would, for a recorder. It has no events waiting, no views, no
    /// history and no recording of its own, and it logs nothing.
    pub(crate) fn silent_copy(&self) -> Self {
        let (rules, state) = (self.sim.rules.clone(), self.sim.state.clone());
        let scratch = Scratch { is_silent: true, ..Scratch::default() };
        Self {
            sim: Sim { rules, state, out: Default::default(), scratch },
            queue: self.queue.clone(),
            last_ticket: self.last_ticket,
            connections: self.connections.clone(),
            replicator: Default::default(),
            moves: Default::default(),
            recorder: None,
        }
    }

    #[cold]
    fn with_recorder(&mut self, job: impl FnOnce(&mut Recorder, &Self)) {
        if let Some(mut recorder) = self.recorder.take() {
            job(&mut recorder, self);
            self.recorder = Some(recorder);
        }
    }

    /// Makes the call that an input stands for. Gives what `recorded` is given for it.
    pub(crate) fn perform(&mut self, input: &Input) -> Result<Outcome, StoredError> {
        match input {
            Input::Execute(request) => return Ok(self.execute(request)),
            Input::Enqueue(request) => return Ok(verdict(&self.enqueue(request.clone()))),
            Input::Intend(entity, intent) => return Ok(verdict(&self.intend(*entity, intent))),
            Input::Advance(time) => _ = self.advance_to(*time),
            Input::AdvanceUntilRespawn(time) => _ = self.advance_until_respawn(*time),
            Input::Connect => _ = self.connect(&hello(self.sim.rules.tables())),
            Input::Control(connection, entity) => _ = self.control(*connection, *entity),
            Input::Disconnect(connection) => _ = self.disconnect(*connection),
            Input::Receive(from, entity, message) => {
                // One that names what the rules lack could not have been decoded.
                let read = is_known(&self.sim.rules, message).then_some((*entity, *message));
                self.connections.receive(&self.sim.pass(), *from, read).ok();
            }
            Input::RunIntents(connection, _) => self.run_intents_of(*connection),
            Input::ObstructClaim(connection) => _ = self.obstruct_claim(*connection),
            Input::Import(entity, save) => _ = self.import_save(*entity, save),
            Input::ImportInteractions(save) => _ = self.import_targets(save),
            Input::Restore(snapshot) => self.restore_from(snapshot)?,
            Input::Reload(sources) => {
                self.reload(persist::load_rules(sources, Some(&self.sim.rules))?)?;
            }
        }
        Ok(nothing(&()))
    }
}

/// What the log calls an input; `None` if it logs itself, or is not worth a line.
fn span(input: &Input) -> Option<Span> {
    Some(match input {
        Input::Execute(request) => debug_span!("execute", ?request),
        Input::Enqueue(request) => debug_span!("enqueue", ?request),
        Input::Intend(entity, intent) => debug_span!("intend", %entity, ?intent),
        Input::Advance(to) | Input::AdvanceUntilRespawn(to) => debug_span!("advance", %to),
        Input::RunIntents(connection, _) => debug_span!("run_intents", %connection),
        _ => return None,
    })
}

/// The outcome of a call that makes nothing, and can be refused.
pub(super) fn verdict<T>(result: &Result<T, crate::Refusal>) -> Outcome {
    result.as_ref().map(|_| Done::default()).map_err(|refusal| *refusal)
}

/// The outcome of a call whose result shows in events and checks, if at all.
pub(super) fn nothing<T>(_: &T) -> Outcome {
    Ok(Done::default())
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use tribunal_rules::{Rules, Time};

    use super::*;
    use crate::{Call, Finish, Player};

    #[test]
    fn a_recording_ends_with_the_input_that_panicked() {
        let rules = Rules::parse("resources.Health = { max = 1, vital = true }").unwrap();
        let (mut world, time) = (World::new(rules, 0), Time::from_millis(5));
        world.start_recording(Keep::default());
        let advance =
            || world.recorded(|| Input::Advance(time), |_| panic!("a bug"), nothing::<()>);
        catch_unwind(AssertUnwindSafe(advance)).unwrap_err();

        let file = world.recording().unwrap();
        let mut player = Player::open(&file).unwrap();
        assert_eq!(player.finish(), Finish::Panicked);
        assert_eq!(player.step().unwrap().unwrap().call, Call::Advance(time));
        assert!(player.step().unwrap().is_none());
    }

    #[test]
    fn an_input_that_panicked_is_not_played_again_to_be_forgotten() {
        let rules = Rules::parse("resources.Health = { max = 1, vital = true }").unwrap();
        let mut world = World::new(rules, 0);
        world.start_recording(Keep { time: Time::from_millis(1_000), ..Keep::default() });
        let input = || Input::Advance(Time::from_millis(3_600_000));
        let advance = || world.recorded(input, |_| panic!("a bug"), nothing::<()>);
        catch_unwind(AssertUnwindSafe(advance)).unwrap_err();
        (1..=50).for_each(|tenth| _ = world.advance_to(Time::from_millis(100 * tenth)));

        let file = world.recording().unwrap();
        assert_eq!(Player::open(&file).unwrap().world().now(), Time::from_millis(4_000));
    }
}

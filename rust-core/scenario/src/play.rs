//! Plays a scenario's steps and judges them.

use std::ops::Range;

use tribunal_core::{Diagnostic, Focus, Handle, Reason, Request, Time};

use crate::steps::{Actor, Ask, Expectation, Handles, Seen, Step, What};
use crate::{
    Answer, Conditions, Host, HostError, HostResult, Log, Mismatch, Scenario, Session, Setup,
    Sighting, Spectator,
};

/// A scenario stops at this many failures.
const MAX_FAILURES: usize = 100;

/// How scenarios are played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The length of the frames that a wait is played in.
    pub frame: Time,
    /// Whether to keep the combat log.
    pub keeps_log: bool,
    /// The clients to feed and check. A scenario's own `[network]` wins over this.
    pub network: Option<Conditions>,
    /// Whether to record it.
    pub record: bool,
    /// Whether to replace the world by its restored snapshot after each step.
    pub snapshot_every_step: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            frame: Time::from_millis(16),
            keeps_log: false,
            network: None,
            record: false,
            snapshot_every_step: false,
        }
    }
}

/// How a scenario went. It passed if it has no failures.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// What was not as the scenario says, in order.
    pub failures: Vec<Failure>,
    /// What happened, if the options asked for it.
    pub log: Log,
    /// The time on the clock at the end.
    pub time: Time,
    /// Its recording, with the scenario's names, if the options asked for one.
    pub recording: Option<Vec<u8>>,
    /// The network that it was played on, if any.
    pub network: Option<Conditions>,
}

/// One thing that was not as the scenario says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// Where in the file, and all of it in words.
    pub diagnostic: Diagnostic,
    /// When.
    pub time: Time,
    /// The wanted and the actual value, unless the scenario could not be played on.
    pub difference: Option<(String, String)>,
    /// The client that was looked at or asked; 0 is the server.
    pub client: usize,
    /// What was looked at, if anything.
    pub subject: Option<Handle>,
    /// How many events, requests other than moves, local intents and restores the server had had.
    /// That places it in the recording.
    pub progress: u64,
}

impl Scenario {
    /// Plays it in a new world on `host`. A failed expectation is noted and the story goes on. A
    /// request with the wrong outcome ends it, since all that follows would be wrong too.
    pub fn play(&self, host: &mut dyn Host, options: &Options) -> Verdict {
        self.play_before(None, host, options)
    }

    /// The same, with a spectator.
    pub fn play_before(
        &self,
        spectator: Option<&mut dyn Spectator>,
        host: &mut dyn Host,
        options: &Options,
    ) -> Verdict {
        let options = Options { network: self.network.or(options.network), ..options.clone() };
        let mut session = match Session::open(host, Setup::new(&self.rules, self.seed), &options) {
            Ok(session) => session,
            Err(error) => {
                let failures = vec![self.failure(0..0, Time::ZERO, &error.0)];
                return Verdict { failures, ..Verdict::default() };
            }
        };
        if let Some(spectator) = spectator {
            session.seat_spectator(spectator);
        }
        let handles = Handles(vec![None; self.cast.len()]);
        let mut player =
            Player { scenario: self, session, handles, failures: Vec::new(), is_over: false };
        if let Err((span, error)) = player.play_all(&options) {
            player.add(self.failure(span, player.session.now(), &error.0));
        }
        let recording = player.session.recording().unwrap_or_else(|error| {
            player.add(self.failure(0..0, player.session.now(), &error.0));
            None
        });
        let Player { session, failures, .. } = player;
        let (time, network) = (session.now(), options.network);
        Verdict { failures, recording, time, network, log: session.into_log() }
    }

    fn failure(&self, span: Range<usize>, time: Time, message: &str) -> Failure {
        let diagnostic = self.source.error(span, message);
        Failure { diagnostic, time, difference: None, client: 0, subject: None, progress: 0 }
    }
}

struct Player<'s, 'h> {
    scenario: &'s Scenario,
    session: Session<'h>,
    handles: Handles,
    failures: Vec<Failure>,
    is_over: bool,
}

enum Prepared<'s> {
    /// For the server, with the name of what it makes.
    Request(Request, Option<&'s str>),
    /// It never reaches the server as a request.
    Answered(Answer),
}

impl<'s> Player<'s, '_> {
    /// The error says at which step the host went wrong.
    fn play_all(&mut self, options: &Options) -> Result<(), (Range<usize>, HostError)> {
        let mut span = 0..0;
        for step in &self.scenario.steps {
            span = step.span.clone();
            self.play(step).map_err(|error| (span.clone(), error))?;
            if options.snapshot_every_step {
                self.session.pass_through_snapshot().map_err(|error| (span.clone(), error))?;
            }
            if self.is_over {
                return Ok(());
            }
        }
        if options.network.is_some() {
            let mismatches = self.session.settle().map_err(|error| (span.clone(), error))?;
            for Mismatch { subject, wanted, actual, client, about } in mismatches {
                let subject = format!("after the last step, {subject}");
                self.fail(span.clone(), (client, about), &subject, wanted, actual);
            }
        }
        Ok(())
    }

    fn play(&mut self, step: &Step) -> HostResult<()> {
        match &step.what {
            What::Ask(_) | What::BadNumber => {
                let answer = match self.prepare(step)? {
                    Prepared::Request(request, name) => self.session.execute(request, name)?,
                    Prepared::Answered(answer) => {
                        self.session.wait(Time::ZERO)?;
                        answer
                    }
                };
                self.judge(step, answer);
            }
            What::Together(steps) => self.together(steps)?,
            What::Wait(span) => {
                self.session.wait(*span)?;
                self.judge(step, Ok(None));
            }
            What::Expect(expectation) => self.expect(expectation, step.client)?,
            What::Load(loaded) => {
                let name =
                    |(actor, it): &(Actor, Handle)| (*it, self.scenario.cast[actor.0].as_str());
                let names: Vec<_> = loaded.actors.iter().map(name).collect();
                self.session.load_world(&loaded.world, &names)?;
                loaded.actors.iter().for_each(|(actor, it)| self.handles.0[actor.0] = Some(*it));
            }
            What::Change(change) => {
                change(&mut self.session, &self.handles)?;
                self.session.wait(Time::ZERO)?;
            }
        }
        Ok(())
    }

    fn prepare(&mut self, step: &Step) -> HostResult<Prepared<'s>> {
        let What::Ask(Ask { build, binds }) = &step.what else {
            return Ok(Prepared::Answered(Err(Reason::InvalidNumber.into())));
        };
        let name = binds.map(|actor| self.scenario.cast[actor.0].as_str());
        Ok(match (build(&self.handles), step.client) {
            (None, _) => Prepared::Answered(Err(Reason::StaleHandle.into())),
            (Some(request), None) => Prepared::Request(request, name),
            (Some(request), Some(client)) => {
                Prepared::Answered(self.session.ask_as(client, &request)?)
            }
        })
    }

    fn together(&mut self, steps: &[Step]) -> HostResult<()> {
        let mut requests = Vec::new();
        let mut early = Vec::new();
        for step in steps {
            match self.prepare(step)? {
                Prepared::Request(request, name) => {
                    requests.push((request, name));
                    early.push(None);
                }
                Prepared::Answered(answer) => early.push(Some(answer)),
            }
        }
        let mut queued = self.session.together(requests)?.into_iter();
        for (step, early) in steps.iter().zip(early) {
            if let Some(answer) = early.or_else(|| queued.next()) {
                self.judge(step, answer);
            }
        }
        Ok(())
    }

    fn judge(&mut self, step: &Step, answer: Answer) {
        match (&answer, &step.what) {
            (Ok(made), What::Ask(Ask { binds: Some(actor), .. })) => {
                self.handles.0[actor.0] = *made
            }
            (Err(refused), _) => {
                self.session.note(format!("{} is refused as {}", step.title, refused.text));
            }
            _ => {}
        }
        if answer.as_ref().err().map(|refused| refused.reason) != step.refused {
            let refused_as = |why: &str| format!("refused as {why}");
            let wanted = step.refused.map_or("success".into(), |reason| refused_as(reason.name()));
            let actual =
                answer.map_or_else(|refused| refused_as(&refused.text), |_| "success".into());
            self.fail(
                step.span.clone(),
                (step.client.unwrap_or(0), None),
                &step.title,
                wanted,
                actual,
            );
            self.is_over = true;
        }
    }

    /// What a client knows of an actor, or with 0 the server.
    fn look_at(&mut self, actor: Actor, client: usize) -> HostResult<Seen<'s>> {
        let (session, handle) = (&mut self.session, self.handles.get::<Handle>(actor));
        let Sighting { character, pickup, target } =
            handle.map(|it| session.look(client, it)).transpose()?.unwrap_or_default();
        let counts = handle.and_then(Handle::cast).map(|entity| session.counts_on(client, entity));
        Ok(Seen {
            rules: &self.scenario.rules,
            character,
            pickup,
            target,
            prompt: Vec::new(),
            now: session.now(),
            counts: counts.unwrap_or_default(),
            is_on_client: client != 0,
        })
    }

    fn expect(&mut self, expectation: &Expectation, client: Option<usize>) -> HostResult<()> {
        // A listen server's player reads the world itself.
        let client = client.unwrap_or(0);
        let mut seen = self.look_at(expectation.actor, client)?;
        if let Some((viewer, point)) = expectation.prompt_for
            && let Some((entity, target)) =
                self.handles.get(viewer).zip(self.handles.get(expectation.actor))
        {
            seen.prompt = self.session.read_prompt(client, entity, Focus::new(target, point))?;
        }
        let viewer = if client == 0 { String::new() } else { format!("client {client}, ") };
        let name = &self.scenario.cast[expectation.actor.0];
        for check in &expectation.checks {
            let actual = (check.actual)(&seen);
            if actual != check.wanted {
                let subject = format!("{viewer}{name}, {}", check.subject);
                let place = (client, self.handles.get(expectation.actor));
                self.fail(check.span.clone(), place, &subject, check.wanted.clone(), actual);
            }
        }
        Ok(())
    }

    fn fail(
        &mut self,
        span: Range<usize>,
        (client, about): (usize, Option<Handle>),
        subject: &str,
        wanted: String,
        actual: String,
    ) {
        if self.failures.len() == MAX_FAILURES {
            self.is_over = true;
            return;
        }
        let time = self.session.now();
        let difference = format!("{subject}: wanted {wanted}, actual {actual}");
        let failure = self.scenario.failure(span, time, &format!("at {time}, {difference}"));
        self.session.note(format!("FAILED on line {}: {difference}", failure.diagnostic.line));
        self.add(Failure { difference: Some((wanted, actual)), client, subject: about, ..failure });
    }

    fn add(&mut self, failure: Failure) {
        let failure = Failure { progress: self.session.progress(), ..failure };
        self.session.show_failure(&failure);
        self.failures.push(failure);
    }
}

//! Plays a scenario's steps and judges them.

use std::ops::Range;

use tribunal_core::{Diagnostic, Reason, Request, Time};

use crate::steps::{Ask, Cast, Expectation, Seen, Step, What};
use crate::{Answer, Host, HostError, HostResult, Log, Scenario, Session, Setup};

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
}

impl Default for Options {
    fn default() -> Self {
        Self { frame: Time::from_millis(16), keeps_log: false }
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
}

impl Scenario {
    /// Plays it in a new world on `host`. A failed expectation is noted and the story goes on. A
    /// request with the wrong outcome ends it, since all that follows would be wrong too.
    pub fn play(&self, host: &mut dyn Host, options: &Options) -> Verdict {
        let session = match Session::open(host, Setup::new(&self.rules, self.seed), options) {
            Ok(session) => session,
            Err(error) => {
                let failures = vec![self.breakdown(0..0, Time::ZERO, &error)];
                return Verdict { failures, ..Verdict::default() };
            }
        };
        let cast = Cast(vec![None; self.cast.len()]);
        let mut player =
            Player { scenario: self, session, cast, failures: Vec::new(), is_over: false };
        player.play_all();
        let Player { session, failures, .. } = player;
        Verdict { failures, time: session.now(), log: session.into_log() }
    }

    fn breakdown(&self, span: Range<usize>, time: Time, error: &HostError) -> Failure {
        Failure { diagnostic: self.source.error(span, &error.0), time, difference: None }
    }
}

struct Player<'s, 'h> {
    scenario: &'s Scenario,
    session: Session<'h>,
    cast: Cast,
    failures: Vec<Failure>,
    is_over: bool,
}

impl<'s> Player<'s, '_> {
    fn play_all(&mut self) {
        for step in &self.scenario.steps {
            if let Err(error) = self.play(step) {
                let now = self.session.now();
                self.failures.push(self.scenario.breakdown(step.span.clone(), now, &error));
                return;
            }
            if self.is_over {
                return;
            }
        }
    }

    fn play(&mut self, step: &Step) -> HostResult<()> {
        match &step.what {
            What::Ask(_) | What::BadNumber => {
                let answer = match self.prepare(step) {
                    Ok((request, name)) => self.session.execute(request, name)?,
                    Err(answer) => answer,
                };
                self.judge(step, answer);
            }
            What::Together(steps) => self.together(steps)?,
            What::Wait(span) => {
                self.session.wait(*span)?;
                self.judge(step, Ok(None));
            }
            What::Expect(expectation) => self.expect(expectation)?,
        }
        Ok(())
    }

    /// The request for the server and the name of what it makes, or else the step's answer.
    fn prepare(&mut self, step: &Step) -> Result<(Request, Option<&'s str>), Answer> {
        let What::Ask(Ask { build, binds }) = &step.what else {
            return Err(Err(Reason::InvalidNumber.into()));
        };
        let request = build(&self.cast).ok_or(Err(Reason::StaleHandle.into()))?;
        Ok((request, binds.map(|actor| self.scenario.cast[actor.0].as_str())))
    }

    fn together(&mut self, steps: &[Step]) -> HostResult<()> {
        let mut requests = Vec::new();
        let mut early = Vec::new();
        for step in steps {
            early.push(self.prepare(step).map(|request| requests.push(request)).err());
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
            (Ok(made), What::Ask(Ask { binds: Some(actor), .. })) => self.cast.0[actor.0] = *made,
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
            self.fail(step.span.clone(), &step.title, wanted, actual);
            self.is_over = true;
        }
    }

    fn expect(&mut self, expectation: &Expectation) -> HostResult<()> {
        let scenario = self.scenario;
        let handle = self.cast.0[expectation.actor.0];
        let entity = self.cast.get(expectation.actor);
        let seen = Seen {
            rules: &scenario.rules,
            character: entity.map_or(Ok(None), |entity| self.session.read(entity))?,
            pickup: handle.map_or(Ok(None), |handle| self.session.read_pickup(handle))?,
            counts: entity.map(|entity| self.session.counts(entity)).unwrap_or_default(),
        };
        for check in &expectation.checks {
            let actual = (check.actual)(&seen);
            if actual != check.wanted {
                let subject = format!("{}, {}", scenario.cast[expectation.actor.0], check.subject);
                self.fail(check.span.clone(), &subject, check.wanted.clone(), actual);
            }
        }
        Ok(())
    }

    fn fail(&mut self, span: Range<usize>, subject: &str, wanted: String, actual: String) {
        if self.failures.len() == MAX_FAILURES {
            self.is_over = true;
            return;
        }
        let time = self.session.now();
        let difference = format!("{subject}: wanted {wanted}, actual {actual}");
        let diagnostic = self.scenario.source.error(span, format!("at {time}, {difference}"));
        self.session.note(format!("FAILED on line {}: {difference}", diagnostic.line));
        self.failures.push(Failure { diagnostic, time, difference: Some((wanted, actual)) });
    }
}

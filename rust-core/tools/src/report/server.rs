//! Plays a recording into the server's chart.

use std::collections::VecDeque;

use tribunal_core::{Call, Handle, Peer, Request, Step, Time};

use super::chart::{Chart, Pen};
use super::draft::{Draft, Scene};
use super::{Failure, Stretch};
use crate::playback::{Playback, ToolError};

pub struct Server<'a, 'f> {
    playback: Playback<'f>,
    draft: &'a mut Draft,
    chart: Chart,
    /// Those that are still to come, with their places in the page's list.
    failures: VecDeque<(usize, Failure)>,
    /// See [`Failure::progress`].
    progress: u64,
    has_clients: bool,
}

impl<'a, 'f> Server<'a, 'f> {
    pub fn new(
        playback: Playback<'f>,
        draft: &'a mut Draft,
        failures: VecDeque<(usize, Failure)>,
    ) -> Self {
        Self { playback, draft, chart: Chart::new(0), failures, progress: 0, has_clients: false }
    }

    pub fn draw(mut self, Stretch { from, to }: Stretch) -> Result<(), ToolError> {
        self.skip_to(from)?;
        self.chart.tick(self.now());
        self.draft.data.start = self.chart.on_page(self.now());
        self.with_pen(|pen| pen.begin());
        while self.now() <= to {
            self.mark_failures(to);
            let (before, Some(next)) = (self.now(), self.playback.next_time()) else { break };
            if next > before && before == to {
                break;
            }
            if self.draft.has_used(1) {
                let notice = format!("the page is full at {before}; see the rest with `--from`");
                self.draft.data.notices.push(notice);
                break;
            }
            let Some(step) = self.step()? else { break };
            self.take_in(&step, before);
        }
        self.with_pen(|pen| pen.read(true));

        let end = self.chart.on_page(self.now());
        let data = &mut self.draft.data;
        if self.has_clients && data.network.is_empty() {
            let notice = "this match had clients, but a recording holds only what the server did";
            data.notices.push(notice.to_owned());
        }
        data.end = end;
        data.notices.splice(..0, self.playback.notices().iter().cloned());
        data.machines.push(self.chart.finish());
        Ok(())
    }

    fn now(&self) -> Time {
        self.playback.world().now()
    }

    fn with_pen<T>(&mut self, draw: impl FnOnce(&mut Pen<'_>) -> T) -> T {
        let (world, name) = (self.playback.world(), |it: Handle| self.playback.name(it));
        let scene = Scene { peer: world, world: Some(world), on_server: &|it| it, name: &name };
        draw(&mut Pen { chart: &mut self.chart, draft: self.draft, scene: &scene })
    }

    fn skip_to(&mut self, from: Time) -> Result<(), ToolError> {
        if from == Time::ZERO {
            return Ok(());
        }
        while self.playback.next_time().is_some_and(|next| next < from)
            && let Some(step) = self.step()?
        {
            self.chart.pending.expect(&step.events);
            step.events.iter().for_each(|event| _ = self.chart.pending.answered_by(event));
        }
        if self.playback.next_time().is_none() {
            let end = self.now();
            return Err(ToolError::Call(format!("there is no {from}: the file ends at {end}")));
        }
        self.failures.retain(|(_, failure)| failure.time >= from);
        Ok(())
    }

    /// Plays the next input, and keeps count of what later steps will refer to.
    fn step(&mut self) -> Result<Option<Step>, ToolError> {
        let Some(step) = self.playback.step()? else { return Ok(None) };
        let pending = &mut self.chart.pending;
        match (&step.call, step.outcome) {
            (Call::Enqueue(request), Ok(_)) => pending.queue(request),
            (Call::Receive(entity, intent), _) => {
                pending.intend(*entity, step.intent, intent.to_request(*entity));
            }
            (Call::Execute(request @ Request::Activate(it)), Ok(done)) if done.handle.is_none() => {
                pending.intend(it.entity, 0, request.clone());
            }
            _ => {}
        }
        self.has_clients |= matches!(step.call, Call::Connection | Call::Receive(..));
        let counts = match &step.call {
            Call::Execute(request) => !matches!(request, Request::Move(..)),
            call => matches!(call, Call::Intend(..) | Call::Restore),
        };
        self.progress += step.events.len() as u64 + u64::from(counts);
        Ok(Some(step))
    }

    fn take_in(&mut self, step: &Step, before: Time) {
        let now = self.now();
        if matches!(step.call, Call::Restore | Call::Reload) {
            self.chart.break_off();
            if now < before {
                let notice = "a restore turns the world's clock back, and the page's runs on";
                let is_first = self.chart.shift == Time::ZERO;
                self.draft.data.notices.extend(is_first.then(|| format!("at {before} {notice}")));
                self.chart.shift = self.chart.shift + (before - now);
            }
            self.chart.tick(now);
            self.with_pen(|pen| pen.begin());
        }
        let request = match &step.call {
            Call::Execute(request) | Call::Enqueue(request) => Some(request.clone()),
            Call::Intend(entity, intent) => Some(intent.to_request(*entity)),
            _ => None,
        };
        self.with_pen(|pen| {
            pen.take_in(&step.events);
            match (&step.call, request, &step.outcome) {
                (_, Some(request), Err(refusal)) => pen.refuse(&request, refusal),
                (Call::Enqueue(_), ..) | (_, Some(Request::Move(..)), _) => {}
                (_, Some(request), Ok(_)) => {
                    if step.events.is_empty() {
                        pen.chart.step();
                    }
                    pen.chart.carry_out(&request);
                }
                (Call::Import(Some(entity)), ..) => pen.chart.reread((*entity).into()),
                _ => {}
            }
            pen.chart.tick(now);
            pen.read(false);
        });
    }

    fn mark_failures(&mut self, to: Time) {
        let (now, next, progress) = (self.now(), self.playback.next_time(), self.progress);
        let is_due = |(_, it): &mut (usize, Failure)| {
            let is_reached = |next| it.progress <= progress && (it.time <= now || it.time < next);
            it.time <= to && next.is_none_or(is_reached)
        };
        while let Some((place, failure)) = self.failures.pop_front_if(is_due) {
            self.chart.tick(failure.time);
            self.with_pen(|pen| pen.read(true));
            let name = |it| self.playback.name(it);
            let subject = failure.subject.and_then(|it| self.draft.place_named(it, || name(it)));
            self.chart.fail(self.draft, place, subject);
        }
    }
}

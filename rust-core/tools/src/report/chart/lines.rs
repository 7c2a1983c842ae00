//! The lines of a machine's log, with their explanations.

use std::collections::BTreeMap;

use tribunal_core::{
    Aim, Choice, Entity, Event, EventKind, Handle, Question, Refusal, Request, describe_event,
    describe_refusal,
};

use super::Pen;
use crate::report::data::{At, Detail, Word};
use crate::report::log::{self, DETAILS, means};
use crate::report::requests;

/// Finding a hit in history means passing all that came later. So of a step that has more events than
/// this, such as one very long frame, the earlier hits get their line of the log and no more.
const MAX_EXPLAINED: usize = 5_000;

impl Pen<'_> {
    fn add_line(
        &mut self,
        kind: &str,
        (subject, other): (Option<Handle>, Option<Handle>),
        text: &str,
        detail: Option<Detail>,
    ) {
        let [subject, other] = [subject, other].map(|it| self.draft.place(self.scene, it?));
        let (kind, text) = (self.word(kind), self.word(text));
        let (At(time, step), log) = (self.chart.at, &mut self.chart.machine.log);
        self.draft.lines += 1;
        self.draft.entries += detail.as_ref().map_or(0, |it| it.story.len());
        let (subject, other) = (subject.or(other), subject.and(other));
        log.push((time, step, kind, subject, other, text, detail.map(Box::new)));
    }

    /// A step of its own for a request that was refused.
    pub fn refuse(&mut self, request: &Request, refusal: &Refusal) {
        self.chart.step();
        let (scene, parties) = (self.scene, requests::parties(request));
        parties.0.into_iter().for_each(|subject| self.chart.touch(subject));
        let why = describe_refusal(scene.rules(), refusal);
        let mut detail = None;
        if let Request::Activate(it) = request {
            let rules = scene.rules();
            let abilities = match &it.choice {
                Choice::Ability(ability) => std::slice::from_ref(ability),
                Choice::Input(input) => {
                    rules.tables().inputs.get(*input).map_or(&[][..], |all| all)
                }
                _ => &[],
            };
            // The step may have gone on to change what stood in the way.
            let still = scene.peer.can_activate(it).err().is_some_and(|it| it == *refusal);
            let target = if let Aim::Entity(target) = it.aim { Some(target) } else { None };
            let story = match abilities {
                [only] if still => self.explain(it.entity, Question::Ability(*only, target)),
                _ => Vec::new(),
            };
            let abilities = abilities.iter().map(|id| self.word(rules.name(*id))).collect();
            detail =
                Some(Detail { story, verdict: Some((abilities, self.word(&why))), flow: None });
        }
        let text = format!("{} is refused as {why}", requests::describe(scene, request));
        self.add_line("refusals", parties, &text, detail);
    }

    /// The events of one step. A client's all count as of now, which is when it learns of them.
    pub fn take_in(&mut self, events: &[Event]) {
        // History is asked after the step, so a hit is found by how many came later.
        let is_hit = |event: &Event| matches!(event.kind, EventKind::Damaged(_));
        let mut later_hits: BTreeMap<Option<Entity>, usize> = BTreeMap::new();
        for event in events.iter().filter(|it| is_hit(it)) {
            *later_hits.entry(event.entity).or_default() += 1;
        }
        self.draft.entries += events.len();
        self.chart.pending.expect(events);
        for (place, event) in events.iter().enumerate() {
            if self.scene.world.is_some() {
                self.chart.tick(event.time);
            }
            let later = later_hits.get_mut(&event.entity).filter(|_| is_hit(event)).map(|count| {
                *count -= 1;
                *count
            });
            match (event.kind, self.chart.pending.answered_by(event)) {
                (
                    EventKind::IntentRefused { refusal, .. }
                    | EventKind::RequestDone { outcome: Err(refusal), .. },
                    Some(request),
                ) => self.refuse(&request, &refusal),
                (EventKind::RequestDone { .. }, Some(request)) => self.chart.carry_out(&request),
                _ => self.tell(
                    event,
                    place == 0,
                    later.filter(|_| events.len() - place <= MAX_EXPLAINED),
                ),
            }
        }
    }

    fn tell(&mut self, event: &Event, is_first: bool, later_hits: Option<usize>) {
        // What follows from an event comes straight after it, and is part of its step.
        let class = log::classify(event.kind);
        let is_cause = class.is_some_and(|(kind, _)| kind != DETAILS)
            || matches!(event.kind, EventKind::Ended { .. });
        if is_first || is_cause {
            self.chart.step();
        }
        self.follow_target(event);
        event.entity.into_iter().for_each(|entity| self.follow(entity, event.kind));
        let Some((kind, other)) = class else { return };

        let rules = self.scene.rules();
        let mut story_of = |question: Option<Question>| {
            event.entity.zip(question).map(|(it, question)| self.explain(it, question))
        };
        let (story, flow) = match event.kind {
            EventKind::Died { .. } => (Some(story_of(Some(Question::Death))), None),
            EventKind::Damaged(hit) => (
                Some(story_of(later_hits.map(Question::Hit))),
                Some((hit.cause, hit.absorbed + hit.lost)),
            ),
            EventKind::Restored { resource, amount, cause, .. }
                if resource == rules.tables().vital() =>
            {
                (Some(None), Some((cause, amount)))
            }
            _ => (None, None),
        };
        let flow = flow.map(|(cause, amount)| (self.word(&means(rules, cause)), amount.to_f64()));
        let detail = story.map(|it| Detail { story: it.unwrap_or_default(), flow, verdict: None });
        let text = describe_event(rules, event, self.scene.name);
        self.add_line(kind, (event.entity.map(Handle::from), other), &text, detail);
    }

    fn explain(&mut self, entity: Entity, about: Question) -> Vec<Word> {
        let call = |it: Entity| Some(self.scene.call(it));
        let answer = self.scene.world.and_then(|world| world.explain(entity, about, &call).ok());
        self.draft.data.words.add_lines(&answer.map(|it| it.to_string()).unwrap_or_default())
    }

    pub(super) fn word(&mut self, text: &str) -> Word {
        self.draft.data.words.add(text)
    }
}

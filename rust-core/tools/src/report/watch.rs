//! Follows one character or target on one machine: keeps its spans, and reads what events do not
//! tell, such as regeneration, the make-up of attributes and which abilities could start.

use std::collections::BTreeMap;

use tribunal_core::{
    AbilityId, Activate, Detail, Entity, EntityRef, Handle, Holder, Id, Peer, PointId, Reason,
    Refusal, ResourceId, Role, Rules, TagId, TargetInfo, TargetPart, Time, VariantId,
    describe_refusal,
};

use super::curve::Curve;
use super::data::{At, Lane, Place, Span, Subject, Word, Words, note};
use super::draft::{Draft, Scene};
use super::sheet::Sheet;

/// What a span is of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// An activation, an effect's instance, or the other party of an interaction.
    Of(Lane, Handle),
    Variant(PointId),
}

impl Key {
    fn lane(self) -> Lane {
        if let Self::Of(lane, _) = self { lane } else { Lane::Variants }
    }
}

/// Its ids are of the rules in play, so it is made anew when those change.
#[derive(Default)]
pub struct Watch {
    pub place: Place,
    pub subject: Subject,
    /// When it changed in more than a resource, if it has not been read since.
    pub changed: Option<At>,
    pub sheet: Sheet,
    /// As it was last read.
    pub role: Option<Role>,
    /// The place of each open span in its lane.
    open: BTreeMap<Key, usize>,
    /// Likewise of each activation that the server has yet to answer, which may have ended.
    predicted: BTreeMap<Key, usize>,
    /// By resource, the place in the subject's `resources`.
    curves: Vec<Option<usize>>,
    /// Each ability that it has had, with its last verdict once there is one.
    verdicts: BTreeMap<AbilityId, Option<Result<(), Refusal>>>,
}

/// Spans.
impl Watch {
    pub fn open(&mut self, key: Key, span: Span) {
        self.close(key, span.from, None);
        let spans = self.subject.lanes.entry(key.lane()).or_default();
        self.open.insert(key, spans.len());
        if span.prediction.is_some() {
            self.predicted.insert(key, spans.len());
        }
        spans.push(span);
    }

    pub fn is_open(&self, key: Key) -> bool {
        self.open.contains_key(&key)
    }

    pub fn close(&mut self, key: Key, at: At, remark: Option<Word>) {
        if let Some(span) = self.open.remove(&key).and_then(|place| self.span(key, place)) {
            (span.to, span.remark) = (Some(at), remark.or(span.remark));
        }
    }

    /// Closes every open span but for those that are `kept`.
    pub fn close_all(&mut self, at: At, kept: impl Fn(Key) -> bool) {
        let keys: Vec<_> = self.open.keys().copied().filter(|key| !kept(*key)).collect();
        keys.into_iter().for_each(|key| self.close(key, at, None));
    }

    pub fn answer_prediction(&mut self, key: Key, at: At, answer: &'static str) {
        if let Some(span) = self.predicted.remove(&key).and_then(|place| self.span(key, place)) {
            span.prediction = Some((answer, Some(at.0)));
        }
    }

    pub fn show_variant(&mut self, at: At, point: PointId, name: Word) {
        let key = Key::Variant(point);
        let shown = self.open.get(&key).copied().and_then(|place| self.span(key, place));
        if shown.is_none_or(|span| span.name != name) {
            self.open(key, Span { from: at, name, ..Span::default() });
        }
    }

    /// Ends all that is under way, and gives what there is to show.
    pub fn leave(mut self, at: At) -> Subject {
        self.close_all(at, |_| false);
        self.subject.resources.iter_mut().for_each(|curve| curve.stop(at));
        note(&mut self.subject.life, at, "gone");
        self.subject
    }

    fn span(&mut self, key: Key, place: usize) -> Option<&mut Span> {
        self.subject.lanes.get_mut(&key.lane())?.get_mut(place)
    }
}

/// Readings.
impl Watch {
    pub fn of(place: Place, subject: Subject, at: At) -> Self {
        Self { place, subject, changed: Some(at), ..Self::default() }
    }

    pub fn curve(&mut self, id: ResourceId) -> Option<&mut Curve> {
        self.subject.resources.get_mut((*self.curves.get(id.index())?)?)
    }

    pub fn read_character(
        &mut self,
        draft: &mut Draft,
        scene: &Scene<'_>,
        now: At,
        character: EntityRef<'_>,
    ) {
        let (rules, changed) = (scene.rules(), self.changed.take());
        if let Some(at) = changed {
            self.find_new(rules, character);
            self.sheet.read(draft, scene, &mut self.subject, at, character);
            let is_own = character.role() == Role::Owner;
            let control = is_own.then(|| draft.data.words.add("This client controls it."));
            note(&mut self.subject.facts, at, Vec::from_iter(control));
        }
        // What only time has changed was so before the instant's first step.
        let since = changed.unwrap_or(At(now.0, 0));
        for id in rules.ids::<ResourceId>() {
            match (self.curve(id), character.resource(id)) {
                (Some(curve), Some(info)) => {
                    let at = if !curve.is_running() && since.0 == now.0 { since } else { now };
                    draft.entries +=
                        usize::from(curve.add(at, info.value.to_f64(), info.max.to_f64()));
                }
                (Some(curve), None) => curve.stop(now),
                (None, _) => {}
            }
        }
        let words = &mut draft.data.words;
        for (id, last) in &mut self.verdicts {
            let verdict = match character.role() {
                Role::Observer => Err(Reason::NotGranted.into()),
                _ => verdict(scene.peer, character.handle(), *id),
            };
            if last.replace(verdict) != Some(verdict) {
                let why = verdict.err().map(|refusal| words.add(&describe(rules, refusal)));
                let track = self.subject.abilities.entry(words.add(rules.name(*id))).or_default();
                draft.entries += usize::from(note(track, since, why));
            }
        }
    }

    fn find_new(&mut self, rules: &Rules, character: EntityRef<'_>) {
        character.abilities().for_each(|info| _ = self.verdicts.entry(info.ability).or_default());
        let curves = &mut self.subject.resources;
        let place_of = |id: ResourceId| {
            curves.iter().position(|curve| curve.name == rules.name(id)).or_else(|| {
                character.resource(id)?;
                curves.push(Curve::new(rules.name(id), id == rules.tables().vital()));
                Some(curves.len() - 1)
            })
        };
        self.curves = rules.ids().map(place_of).collect();
    }

    pub fn read_target(&mut self, draft: &mut Draft, scene: &Scene<'_>, target: &TargetInfo) {
        let Some(at) = self.changed.take() else { return };
        let (rules, words) = (scene.rules(), &mut draft.data.words);
        for point in &target.points {
            self.show_variant(at, point.point, variant(words, rules, point.point, point.variant));
        }
        let part = |part: &TargetPart| match *part {
            TargetPart::Point(point) => rules.name(point).to_owned(),
            TargetPart::Command(point, id) => format!("{} ({})", rules.name(id), rules.name(point)),
            _ => "It".to_owned(),
        };
        let cooling = target.cooldowns.iter();
        let facts = (target.bearer.iter().map(|it| format!("It is on {}.", scene.call(*it))))
            .chain(target.allowed.iter().map(|it| format!("It is kept for {}.", scene.call(*it))))
            .chain(target.disabled.iter().map(|it| format!("{} is disabled.", part(it))))
            .chain(cooling.map(|(it, ends)| format!("{} has a cooldown until {ends}.", part(it))));
        let facts: Vec<_> = facts.map(|fact| words.add(&fact)).collect();
        draft.entries += facts.len();
        note(&mut self.subject.facts, at, facts);
    }
}

/// What the span of a point's variant is called.
pub fn variant(words: &mut Words, rules: &Rules, point: PointId, variant: VariantId) -> Word {
    words.add(&format!("{} ({})", rules.name(variant), rules.name(point)))
}

/// Whether it could start with a fitting aim, in a form that holds still while time passes: a time
/// left becomes a moment, and a shortfall loses its amount.
fn verdict(peer: &dyn Peer, entity: Entity, ability: AbilityId) -> Result<(), Refusal> {
    let Err(refusal) = peer.can_activate(&Activate::new(entity, ability)) else { return Ok(()) };
    Err(refusal.reason.with(match (refusal.reason, refusal.detail) {
        (Reason::InvalidTarget, _) => return Ok(()),
        (_, Detail::TimeLeft(left)) => Detail::TimeLeft(peer.now() + left),
        (_, Detail::Short(resource, _)) => Detail::Short(resource, 0.into()),
        (_, detail) => detail,
    }))
}

fn describe(rules: &Rules, verdict: Refusal) -> String {
    let by = |reason, holder, tag: TagId| format!("{reason} by {holder} ({})", rules.name(tag));
    match (verdict.reason, verdict.detail) {
        (Reason::AlreadyActive, Detail::TimeLeft(Time::NEVER) | Detail::None) => {
            "active".to_owned()
        }
        (Reason::AlreadyActive, Detail::TimeLeft(ends)) => format!("active until {ends}"),
        (reason, Detail::TimeLeft(ends)) => format!("{reason} until {ends}"),
        (reason, Detail::Short(id, _)) => format!("{reason} (too little {})", rules.name(id)),
        (reason, Detail::Tag(tag, Holder::Ability(id))) => by(reason, rules.name(id), tag),
        (reason, Detail::Tag(tag, Holder::Effect(id))) => by(reason, rules.name(id), tag),
        _ => describe_refusal(rules, &verdict),
    }
}

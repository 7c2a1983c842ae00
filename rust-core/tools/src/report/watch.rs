//! Follows one character, for what events do not tell: regeneration, the make-up of attributes, and
//! which abilities could start.

use std::collections::BTreeMap;

use tribunal_core::{
    AbilityId, Activate, AttributeId, Detail, Entity, EntityRef, Handle, Holder, Id, Peer,
    Question, Reason, Refusal, ResourceId, Rules, TagId, Time, World, describe_refusal,
};

use super::curve::Curve;
use super::data::{Character, Words, note};

/// Its ids are of the rules in play, so it is made anew when those change.
pub struct Watch {
    /// In the page's `characters`.
    pub place: usize,
    /// When it last changed in more than a resource, if it has not been read since.
    pub changed: Option<f64>,
    /// The places of its open spans, in `activations` or `effects`.
    pub open: BTreeMap<Handle, usize>,
    /// By resource, the place in the character's `resources`.
    curves: Vec<Option<usize>>,
    /// Each ability that it has had, with its last verdict once there is one.
    verdicts: BTreeMap<AbilityId, Option<Result<(), Refusal>>>,
}

/// The moment at which characters are read.
pub struct Moment<'a> {
    pub world: &'a World,
    pub time: f64,
    pub name: &'a dyn Fn(Entity) -> Option<String>,
}

impl Watch {
    pub fn new(place: usize, time: f64) -> Self {
        let (open, curves, verdicts) = Default::default();
        Self { place, changed: Some(time), open, curves, verdicts }
    }

    pub fn curve<'c>(&self, character: &'c mut Character, id: ResourceId) -> Option<&'c mut Curve> {
        character.resources.get_mut((*self.curves.get(id.index())?)?)
    }

    /// Gives how many entries that added to the page.
    pub fn read(
        &mut self,
        moment: &Moment<'_>,
        subject: EntityRef<'_>,
        character: &mut Character,
        words: &mut Words,
    ) -> usize {
        let (rules, changed) = (moment.world.rules(), self.changed.take());
        let mut added = 0;
        if let Some(time) = changed {
            self.find_new(rules, subject, character);
            let tags = subject.tags().map(|tag| words.add(rules.name(tag))).collect();
            added += usize::from(note(&mut character.tags, time, tags));
            for id in rules.ids::<AttributeId>().filter(|id| subject.attribute(*id).is_some()) {
                let answer =
                    moment.world.explain(subject.handle(), Question::Attribute(id), moment.name);
                let lines = words.add_lines(&answer.map(|it| it.to_string()).unwrap_or_default());
                let track = character.attributes.entry(rules.name(id).to_owned()).or_default();
                added += usize::from(note(track, time, lines));
            }
        }
        for id in rules.ids::<ResourceId>() {
            if let Some((curve, info)) = self.curve(character, id).zip(subject.resource(id)) {
                added +=
                    usize::from(curve.add(moment.time, info.value.to_f64(), info.max.to_f64()));
            }
        }
        for (id, last) in &mut self.verdicts {
            let verdict = verdict(moment.world, subject.handle(), *id);
            if last.replace(verdict) != Some(verdict) {
                let why = verdict.err().map(|refusal| words.add(&describe(rules, refusal)));
                let track = character.abilities.entry(rules.name(*id).to_owned()).or_default();
                added += usize::from(note(track, changed.unwrap_or(moment.time), why));
            }
        }
        added
    }

    fn find_new(&mut self, rules: &Rules, subject: EntityRef<'_>, character: &mut Character) {
        subject.abilities().for_each(|info| _ = self.verdicts.entry(info.ability).or_default());
        let curves = &mut character.resources;
        let place_of = |id: ResourceId| {
            let name = subject.resource(id).map(|_| rules.name(id))?;
            Some(curves.iter().position(|curve| curve.name == name).unwrap_or_else(|| {
                curves.push(Curve::new(name, id == rules.tables().vital()));
                curves.len() - 1
            }))
        };
        self.curves = rules.ids().map(place_of).collect();
    }
}

/// Whether it could start with a fitting aim, in a form that holds still while time passes: a time
/// left becomes a moment, and a shortfall loses its amount.
fn verdict(world: &World, entity: Entity, ability: AbilityId) -> Result<(), Refusal> {
    let Err(refusal) = world.can_activate(&Activate::new(entity, ability)) else { return Ok(()) };
    Err(refusal.reason.with(match (refusal.reason, refusal.detail) {
        (Reason::InvalidTarget, _) => return Ok(()),
        (_, Detail::TimeLeft(left)) => Detail::TimeLeft(world.now() + left),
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

//! One character's tags and attributes over time.
//!
//! Events give the values at each step. Explanations are worked out after the last, and only for the
//! attributes that may have a new one, since a studio's characters have hundreds.

use tribunal_core::{
    AttributeId, EffectId, Entity, EntityRef, EventKind, Id, Num, Question, Rules, TagId,
};

use super::data::{At, Subject, Words, note};
use super::draft::{Draft, Scene};

#[derive(Default)]
pub struct Sheet {
    /// By attribute: its value and its base, and the explanation that the page has for those.
    known: Vec<([Option<Num>; 2], String)>,
    is_forgotten: bool,
    tags: Vec<TagId>,
    paused: Vec<EffectId>,
    /// What has changed since the last reading. An explanation names all that it rests on.
    changed_names: Vec<String>,
    /// These may modify an attribute whose explanation does not name them yet.
    changed_effects: Vec<EffectId>,
}

impl Sheet {
    /// Has every attribute explained afresh, after a change that events do not spell out.
    pub fn forget(&mut self) {
        self.is_forgotten = true;
    }

    pub fn follow(
        &mut self,
        draft: &mut Draft,
        rules: &Rules,
        subject: &mut Subject,
        at: At,
        kind: EventKind,
    ) {
        let words = &mut draft.data.words;
        let name = match kind {
            EventKind::AttributeChanged { attribute, new, .. } => {
                let name = rules.name(attribute);
                let line = words.add(&format!("{name} is {new}"));
                note(subject.attributes.entry(words.add(name)).or_default(), at, vec![line]);
                name
            }
            EventKind::TagAdded { tag, .. } | EventKind::TagRemoved { tag, .. } => {
                self.tags.retain(|held| *held != tag);
                self.tags.extend(matches!(kind, EventKind::TagAdded { .. }).then_some(tag));
                draft.entries += self.note_tags(words, rules, subject, at);
                // A formula may ask for any of its parents.
                rules.name(tag).split('.').next().unwrap_or_default()
            }
            EventKind::EffectApplied { effect, .. }
            | EventKind::EffectStacked { effect, .. }
            | EventKind::EffectRemoved { effect, .. } => return self.changed_effects.push(effect),
            EventKind::LevelChanged { .. } | EventKind::Died { .. } | EventKind::Respawned => {
                return self.forget();
            }
            _ => return,
        };
        self.changed_names.push(name.to_owned());
    }

    pub fn read(
        &mut self,
        draft: &mut Draft,
        scene: &Scene<'_>,
        subject: &mut Subject,
        at: At,
        it: EntityRef<'_>,
    ) {
        let (rules, words) = (scene.rules(), &mut draft.data.words);
        if !it.tags().eq(self.tags.iter().copied()) {
            self.tags = it.tags().collect();
            draft.entries += self.note_tags(words, rules, subject, at);
        }
        let (names, modified) = self.take_changes(rules, it);
        let is_forgotten = std::mem::take(&mut self.is_forgotten);
        self.known.resize(rules.ids::<AttributeId>().len(), Default::default());
        for (id, (values, text)) in rules.ids::<AttributeId>().zip(&mut self.known) {
            let now = [it.attribute(id), it.base(id)];
            let is_stale = is_forgotten
                || modified.contains(&id)
                || names.iter().any(|name| text.contains(name));
            if std::mem::replace(values, now) == now && (now[0].is_none() || !is_stale) {
                continue;
            }
            *text = explain(scene, it, id);
            let (name, lines) = (words.add(rules.name(id)), words.add_lines(text));
            let (count, track) = (lines.len(), subject.attributes.entry(name).or_default());
            draft.entries += count * usize::from(note(track, at, lines));
        }
    }

    /// The names of all that has changed, and the attributes that changed effects modify.
    fn take_changes(
        &mut self,
        rules: &Rules,
        it: EntityRef<'_>,
    ) -> (Vec<String>, Vec<AttributeId>) {
        let mut effects = std::mem::take(&mut self.changed_effects);
        let paused: Vec<_> = it.effects().filter(|it| it.paused).map(|it| it.effect).collect();
        if paused != self.paused {
            effects.extend(self.paused.iter().chain(&paused));
            self.paused = paused;
        }
        let mut names = std::mem::take(&mut self.changed_names);
        names.extend(effects.iter().map(|id| rules.name(*id).to_owned()));
        names.sort_unstable();
        names.dedup();
        let modifiers = effects.iter().flat_map(|id| &rules.tables().effects[*id].modifiers);
        let mut modified: Vec<_> = modifiers.map(|it| it.attribute).collect();
        modified.sort_unstable();
        modified.dedup();
        (names, modified)
    }

    /// Gives how many entries that added to the page.
    fn note_tags(
        &mut self,
        words: &mut Words,
        rules: &Rules,
        subject: &mut Subject,
        at: At,
    ) -> usize {
        self.tags.sort_by_key(|tag| tag.index());
        let tags = self.tags.iter().map(|tag| words.add(rules.name(*tag))).collect();
        self.tags.len() * usize::from(note(&mut subject.tags, at, tags))
    }
}

/// A client can give only the value, and nothing for an attribute that it is not told.
fn explain(scene: &Scene<'_>, it: EntityRef<'_>, id: AttributeId) -> String {
    match (it.attribute(id), scene.world) {
        (None, _) => String::new(),
        (Some(value), None) => format!("{} is {value}", scene.rules().name(id)),
        (Some(_), Some(world)) => {
            let call = |entity: Entity| Some(scene.call(entity));
            let answer = world.explain(it.handle(), Question::Attribute(id), &call);
            answer.map(|it| it.to_string()).unwrap_or_default()
        }
    }
}

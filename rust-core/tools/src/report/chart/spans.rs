//! What events do to curves and spans.

use tribunal_core::{
    AbilityId, Activation, CommandId, EffectId, EffectInstance, Entity, Event, EventKind, Handle,
    Target,
};

use super::Pen;
use crate::report::data::{Lane, Span, note};
use crate::report::requests;
use crate::report::watch::{self, Key};

impl Pen<'_> {
    pub(super) fn follow(&mut self, entity: Entity, kind: EventKind) {
        use EventKind::*;
        if matches!(kind, Ready { .. }) {
            self.welcome(entity.into());
        }
        self.chart.touch(entity.into());
        let at = self.chart.at;
        let Some(watch) = self.chart.watches.get_mut(&entity.into()) else { return };
        watch.sheet.follow(self.draft, self.scene.rules(), &mut watch.subject, at, kind);
        let running = |activation: Activation| Key::Of(Lane::Abilities, activation.into());
        match kind {
            Despawned => self.chart.see_off(entity.into()),
            Revived | Respawned => _ = note(&mut watch.subject.life, at, "alive"),
            Died { .. } => _ = note(&mut watch.subject.life, at, "dead"),
            ResourceChanged { resource, old, new, max, .. } => {
                if let Some(curve) = watch.curve(resource) {
                    curve.jump(at, old.to_f64(), new.to_f64(), max.to_f64());
                }
            }
            Activated { ability, activation, predicted, .. } => {
                self.open_activation(entity, (ability, activation), predicted);
            }
            Ended { activation, ending, .. } => {
                let ending = self.draft.data.words.add(&requests::verb(&ending));
                watch.close(running(activation), at, Some(ending));
            }
            Confirmed { activation, .. } => {
                watch.answer_prediction(running(activation), at, "confirmed");
            }
            RolledBack { activation, .. } => {
                watch.answer_prediction(running(activation), at, "rolled back");
                watch.close(running(activation), at, None);
            }
            EffectApplied { effect, instance, .. } => {
                self.open_effect(entity, (effect, instance), 1)
            }
            EffectStacked { effect, instance, stacks, .. } => {
                self.open_effect(entity, (effect, instance), stacks);
            }
            EffectRemoved { instance, .. } => {
                watch.close(Key::Of(Lane::Effects, instance.into()), at, None);
            }
            InteractionStarted { target, command, .. } => self.open_hold(entity, target, command),
            InteractionEnded { target, ending, reason, .. } => {
                let why = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
                let remark = self.word(&(requests::verb(&ending) + &why));
                for (of, other) in [(entity.into(), target.into()), (target.into(), entity.into())]
                {
                    if let Some(watch) = self.chart.watches.get_mut(&of) {
                        watch.close(Key::Of(Lane::Interactions, other), at, Some(remark));
                    }
                }
            }
            _ => {}
        }
    }

    pub(super) fn follow_target(&mut self, event: &Event) {
        match event.kind {
            EventKind::TargetChanged { target, present: false, .. } => {
                self.chart.see_off(target.into())
            }
            EventKind::TargetChanged { target, .. } => {
                self.welcome(target.into());
                self.chart.touch(target.into());
            }
            EventKind::VariantChanged { target, point, variant, .. } => {
                let name =
                    watch::variant(&mut self.draft.data.words, self.scene.rules(), point, variant);
                if let Some(watch) = self.chart.watches.get_mut(&target.into()) {
                    watch.show_variant(self.chart.at, point, name);
                }
            }
            _ => {}
        }
    }

    pub(super) fn open_activation(
        &mut self,
        entity: Entity,
        (ability, activation): (AbilityId, Activation),
        is_predicted: bool,
    ) {
        let windows = self.scene.world.into_iter().flat_map(|world| world.windows(activation));
        let on_page = |time| self.chart.on_page(time);
        let span = Span {
            windows: windows.map(|it| (on_page(it.start), on_page(it.end))).collect(),
            prediction: is_predicted.then_some(("predicted", None)),
            ..Span::default()
        };
        let key = Key::Of(Lane::Abilities, activation.into());
        self.open(entity.into(), key, self.scene.rules().name(ability), span);
    }

    /// Each count of stacks is a span of its own.
    pub(super) fn open_effect(
        &mut self,
        entity: Entity,
        (effect, instance): (EffectId, EffectInstance),
        stacks: u32,
    ) {
        let remark = (stacks != 1).then(|| self.word(&format!("×{stacks}")));
        let (key, name) =
            (Key::Of(Lane::Effects, instance.into()), self.scene.rules().name(effect));
        self.open(entity.into(), key, name, Span { remark, ..Span::default() });
    }

    /// It is in the lanes of both.
    pub(super) fn open_hold(&mut self, entity: Entity, target: Target, command: CommandId) {
        let command = self.scene.rules().name(command);
        let (entity, target) = (Handle::from(entity), Handle::from(target));
        for (of, word, other) in [(entity, "at", target), (target, "by", entity)] {
            let name = format!("{command} {word} {}", self.scene.call(other));
            self.open(of, Key::Of(Lane::Interactions, other), &name, Span::default());
        }
    }

    fn open(&mut self, of: Handle, key: Key, name: &str, span: Span) {
        let span = Span { from: self.chart.at, name: self.word(name), ..span };
        if let Some(watch) = self.chart.watches.get_mut(&of) {
            watch.open(key, span);
        }
    }
}

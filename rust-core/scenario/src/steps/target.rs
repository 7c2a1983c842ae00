//! Steps that place, change, use and save targets of interaction.

use tribunal_core::{
    Interact, PlaceTarget, PointId, Request, Stop, TargetChange, TargetPart, VariantId,
};
use tribunal_rules::defs::TargetDef;
use tribunal_rules::syntax::keys::Form::{self, Name, Names, Other};
use tribunal_rules::syntax::keys::{Key, Noun, key};
use tribunal_rules::syntax::{Fields, quote};

use super::reader::{Part, verb};
use super::world::about;
use super::{Actor, Ask, Handles, Reader, StepKind, What, ask, request, step};
use crate::HostError;

pub(super) const POINT: Key = key("point", Name, "A point of the target.").naming(&[Noun::Point]);
pub(super) const COMMAND: Key =
    key("command", Name, "A command; of the first point unless given.").naming(&[Noun::Command]);
const FOR: Key = key("for", Name, "The one interactor that it concerns. All unless given.")
    .naming(&[Noun::Actor]);

pub const STEPS: &[StepKind] = &[
    request(
        &[
            key("interact", Name, "Presses a command of this target.").naming(&[Noun::Actor]),
            key("by", Name, "Who presses.").naming(&[Noun::Actor]),
            POINT,
            COMMAND,
            key("saw", Name, "The variant that the player saw. A client's own unless given.")
                .naming(&[Noun::Variant]),
            key("from", Other("point"), "Where the player's machine had the character."),
        ],
        interact,
    ),
    request(
        &[key("let_go", Name, "Releases this character's interaction.").naming(&[Noun::Actor])],
        |reader, step| {
            about(reader, step, |entity| Request::StopInteraction(entity, Stop::Release))
        },
    ),
    request(
        &[key("give_up", Name, "Cancels this character's interaction.").naming(&[Noun::Actor])],
        |reader, step| about(reader, step, |entity| Request::StopInteraction(entity, Stop::Cancel)),
    ),
    request(
        &[key("enable", Name, "Enables this target.").naming(&[Noun::Actor]), POINT, COMMAND, FOR],
        |reader, step| restrict(reader, step, TargetChange::Enable),
    ),
    request(
        &[
            key("disable", Name, "Disables this target.").naming(&[Noun::Actor]),
            POINT,
            COMMAND,
            FOR,
        ],
        |reader, step| restrict(reader, step, TargetChange::Disable),
    ),
    request(
        &[
            key("start_cooldown", Name, "Puts this target on cooldown.").naming(&[Noun::Actor]),
            key("duration", Form::Time(&[]), "For how long. 0 ends a cooldown."),
            POINT,
            COMMAND,
            FOR,
        ],
        |reader, step| {
            let length = step.required("duration").map(|field| reader.time(field))?;
            let change = move |part, only| TargetChange::Cooldown(part, only, length);
            restrict(reader, step, change)
        },
    ),
    request(
        &[
            key("switch", Name, "Overrides a variant of this target.").naming(&[Noun::Actor]),
            key("variant", Name, "The variant, or `auto` to end the override.")
                .naming(&[Noun::Variant])
                .or(&["auto"]),
            POINT,
        ],
        switch,
    ),
    request(
        &[
            key("allow", Name, "Keeps this target for some characters.").naming(&[Noun::Actor]),
            key("only", Names, "Those characters. With none, anybody may use it.")
                .naming(&[Noun::Actor]),
        ],
        allow,
    ),
    step(
        &[key("save_targets", Name, "Saves the targets' state under this name.")
            .naming(&[Noun::Text])],
        |_, step| {
            let slot = step.get("save_targets")?.new_name()?.to_owned();
            Some(What::Change(Box::new(move |session, _| session.save_targets(&slot))))
        },
    ),
    step(
        &[
            key("load_targets", Name, "Loads what `save_targets` saved under this name.")
                .naming(&[Noun::Text]),
            key("mismatches", Other("whole"), "How many entries must not match. 0 unless given."),
        ],
        load,
    ),
];

impl<'a> Reader<'a> {
    fn definition(&self, target: Actor) -> Option<&'a TargetDef> {
        Some(&self.rules?.tables().targets[*self.target_kinds.get(&target.0)?])
    }

    /// The point that a step names, or else the target's first.
    pub(super) fn point_of(&self, step: &Fields, target: Actor) -> Option<PointId> {
        match step.get("point") {
            Some(field) => self.id(field),
            None => Some(self.definition(target)?.points.first()?.id),
        }
    }

    /// The smallest part that a step names.
    pub(super) fn part_of(&self, step: &Fields, target: Actor) -> Option<TargetPart> {
        Some(match (step.get("point"), step.get("command")) {
            (None, None) => TargetPart::Whole,
            (_, None) => TargetPart::Point(self.point_of(step, target)?),
            (_, Some(command)) => {
                let (point, command) = self.point_of(step, target).zip(self.id(command))?;
                TargetPart::Command(point, command)
            }
        })
    }

    fn target(&self, step: &Fields) -> Option<Actor> {
        self.playing(step.get(verb(step))?, Part::Target)
    }
}

/// A `place` step that has a `target`.
pub(super) fn place(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let binds = reader.introduce(step.get("place")?, Part::Target);
    if let Some(field) = step.get("pickup") {
        field.key().error("this places a pickup or a target, not both");
    }
    let at = step.get("at").map(|field| reader.point(field)).unwrap_or_default();
    let bearer = reader.bystander(step, "on");
    let save_id = step.get("save_id").and_then(|field| field.new_name()).unwrap_or_default();
    let mut place = PlaceTarget::new(reader.named(step, "target")?, at);
    place.save_id = save_id.to_owned();
    reader.target_kinds.insert(binds?.0, place.kind);
    let build = move |handles: &Handles| {
        let mut place = place.clone();
        place.bearer = handles.optional(bearer)?;
        Some(place.into())
    };
    Some(What::Ask(Ask { binds, ..Ask::new(build) }))
}

pub(super) fn change(
    target: Actor,
    build: impl Fn(&Handles) -> Option<TargetChange> + 'static,
) -> Option<What> {
    ask(move |handles| Some(Request::ChangeTarget(handles.get(target)?, build(handles)?)))
}

fn interact(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let from = step.get("from").map(|field| reader.point(field));
    let (by, command) = (reader.character(step, "by"), reader.named(step, "command"));
    let target = reader.target(step)?;
    let (point, by, command) = (reader.point_of(step, target)?, by?, command?);
    let layout = match step.get("saw") {
        Some(field) => {
            let (seen, def) = (reader.id(field)?, reader.definition(target)?.point(point));
            let variant = def.and_then(|def| def.variant(seen));
            if variant.is_none() {
                field.error(format!("this point has no variant {}", quote(field.as_text()?)));
            }
            Some(variant?.layout)
        }
        None => None,
    };
    ask(move |handles| {
        let mut press = Interact::new(handles.get(target)?, point, command);
        (press.layout, press.from) = (layout, from);
        Some(Request::Interact(handles.get(by)?, press))
    })
}

fn restrict(
    reader: &Reader<'_>,
    step: &Fields,
    how: impl Fn(TargetPart, Option<tribunal_core::Entity>) -> TargetChange + 'static,
) -> Option<What> {
    let only = reader.bystander(step, "for");
    let target = reader.target(step)?;
    let part = reader.part_of(step, target)?;
    change(target, move |handles| Some(how(part, handles.optional(only)?)))
}

fn switch(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let (target, field) = reader.target(step).zip(step.required("variant"))?;
    let variant = if field.is_word("auto") { None } else { Some(reader.id::<VariantId>(field)?) };
    let point = reader.point_of(step, target)?;
    change(target, move |_| Some(TargetChange::Switch(point, variant)))
}

fn allow(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let named = step.required("only")?.items();
    let only: Vec<_> = named.iter().filter_map(|it| reader.playing(it, Part::Character)).collect();
    change(reader.target(step)?, move |handles| {
        only.iter().map(|actor| handles.get(*actor)).collect::<Option<_>>().map(TargetChange::Allow)
    })
}

fn load(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let wanted = step.get("mismatches").map_or(0, |field| reader.whole(field));
    let slot = step.get("load_targets")?.new_name()?.to_owned();
    Some(What::Change(Box::new(move |session, _| match session.load_targets(&slot)? {
        actual if actual as u64 == wanted => Ok(()),
        actual => Err(HostError(format!("mismatches: wanted {wanted}, actual {actual}"))),
    })))
}

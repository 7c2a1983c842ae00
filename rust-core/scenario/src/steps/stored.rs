//! Steps that save and load characters, and that load a whole world.

use std::path::Path;

use tribunal_core::{Handle, Peer, Rules, World};
use tribunal_rules::syntax::keys::Form::{Map, Name, Other};
use tribunal_rules::syntax::keys::{Noun, key};
use tribunal_rules::syntax::{Field, Fields, quote};

use super::network::unmade;
use super::reader::Part;
use super::{Actor, Reader, StepKind, What, step};
use crate::{HostError, files};

pub const STEPS: &[StepKind] = &[
    step(
        &[
            key("save_character", Name, "Saves a character's progress under this name.")
                .naming(&[Noun::Text]),
            key("from", Name, "Whose.").naming(&[Noun::Actor]),
        ],
        save_character,
    ),
    step(
        &[
            key("load_character", Name, "Loads what was saved under this name, or a save file.")
                .naming(&[Noun::Text]),
            key("to", Name, "Who gets it.").naming(&[Noun::Actor]),
            key("mismatches", Other("whole"), "How many things must not match. 0 unless given."),
        ],
        load_character,
    ),
    step(
        &[
            key("load_world", Name, "Replaces the world by this snapshot file, under these rules.")
                .naming(&[Noun::Text]),
            key("characters", Map(&Name), "Names for its characters, as in { hero = \"#0.1\" }.")
                .defining(&[Noun::Actor])
                .mapped_to(&[Noun::Text]),
            key("pickups", Map(&Name), "Likewise for its pickups.")
                .defining(&[Noun::Actor])
                .mapped_to(&[Noun::Text]),
            key("targets", Map(&Name), "Likewise for its targets.")
                .defining(&[Noun::Actor])
                .mapped_to(&[Noun::Text]),
        ],
        load_world,
    ),
];

/// A world to go on from, and the actors in it.
pub struct Loaded {
    pub world: World,
    pub actors: Vec<(Actor, Handle)>,
}

/// The file that `field` names, beside the scenario.
fn beside(field: &Field, name: &str) -> std::path::PathBuf {
    files::beside(Path::new(field.file_name()), name)
}

fn save_character(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let actor = reader.character(step, "from");
    let (slot, actor) = (step.get("save_character")?.new_name()?.to_owned(), actor?);
    Some(What::Change(Box::new(move |session, handles| {
        session.save_character(&slot, handles.get(actor).ok_or_else(unmade)?)
    })))
}

fn load_character(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let wanted = step.get("mismatches").map_or(0, |field| reader.whole(field));
    let (field, actor) = step.get("load_character").zip(reader.character(step, "to"))?;
    let slot = field.as_text().or_else(|| field.expected("a name or a path"))?.trim().to_owned();
    let path = beside(field, &slot);
    Some(What::Change(Box::new(move |session, handles| {
        let save = session.saved(&slot).or_else(|unsaved| {
            files::read(&path).map_err(|unreadable| HostError(format!("{unsaved}; {unreadable}")))
        })?;
        match session.load_character(handles.get(actor).ok_or_else(unmade)?, &save)? {
            actual if actual as u64 == wanted => Ok(()),
            actual => Err(HostError(format!("mismatches: wanted {wanted}, actual {actual}"))),
        }
    })))
}

fn load_world(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    reader.forget_cast();
    let parts =
        [("characters", Part::Character), ("pickups", Part::Pickup), ("targets", Part::Target)];
    let mut named = Vec::new();
    for (key, part) in parts {
        for field in step.named_values(key) {
            named.extend(reader.introduce(&field.key(), part).map(|actor| (actor, part, field)));
        }
    }
    let field = step.get("load_world")?;
    let path = beside(field, field.as_text().or_else(|| field.expected("a path"))?);
    let world = open(&path, reader.rules?).map_err(|why| field.error(why)).ok()?;

    let characters = world.entities();
    reader.keep_teams(characters.iter().filter_map(|it| Some(world.entity(*it).ok()?.team())));
    let mut actors = Vec::new();
    for (actor, part, field) in named {
        let all: Vec<Handle> = match part {
            Part::Character => characters.iter().map(|it| (*it).into()).collect(),
            Part::Pickup => world.pickups().iter().map(|it| it.pickup.into()).collect(),
            Part::Target => world.interactions().targets().into_iter().map(Into::into).collect(),
        };
        let wanted = field.as_text().unwrap_or_default();
        let Some(handle) = all.into_iter().find(|it| it.to_string() == wanted) else {
            field.error(format!("the snapshot has no {} that is {}", quote(wanted), part.noun()));
            continue;
        };
        if let Some(info) = handle.cast().and_then(|it| world.interactions().target(it).ok()) {
            reader.target_kinds.insert(actor.0, info.kind);
        }
        actors.push((actor, handle));
    }
    Some(What::Load(Box::new(Loaded { world, actors })))
}

/// The world in a snapshot file, carried over to `rules`, with no events from before.
fn open(path: &Path, rules: &Rules) -> Result<World, String> {
    let file = files::read_stored(path).map_err(|unreadable| unreadable.to_string())?;
    let mut world = World::from_snapshot(&file).map_err(|error| error.to_string())?;
    world.reload(rules.clone()).map_err(|error| error.to_string())?;
    while world.poll_event().is_some() {}
    Ok(world)
}

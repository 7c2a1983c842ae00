//! Steps that stand for the engine: spawning, moving, avatars, pickups, zones and time.

use tribunal_core::{
    AttributeId, Collect, Entity, Handle, Num, Place, Request, ResourceId, Spawn, TargetChange,
    Visit,
};
use tribunal_rules::syntax::Fields;
use tribunal_rules::syntax::keys::Form::{self, Formula, Map, Name, Other};
use tribunal_rules::syntax::keys::{Key, Noun, Shape, key};

use super::reader::{Either, Part, verb};
use super::{Ask, Handles, REFUSED, Reader, StepKind, What, ask, request, step, target};

pub(super) const PARAMS: Key =
    key("params", Map(&Other("number")), "Values for `param.Name` in formulas.")
        .naming(&[Noun::Param]);
const PARKED_AS: Key = key("key", Name, "What the state is kept under.").naming(&[Noun::Text]);
const TEAM: &str = "A name or a number. With none, it is nobody's ally and everybody's enemy.";

const VISIT: [Key; 4] = [
    key("by", Name, "Who enters or leaves. With `to`, whose aura it is.").naming(&[Noun::Actor]),
    key("to", Name, "Who enters or leaves.").naming(&[Noun::Actor]),
    key("source", Name, "Whose aura it is.").naming(&[Noun::Actor]),
    key("area", Other("whole"), "Tells apart two volumes of the same zone."),
];

const fn visit_keys(verb: Key) -> [Key; 5] {
    let [by, to, source, area] = VISIT;
    [verb, by, to, source, area]
}

pub const STEPS: &[StepKind] = &[
    request(
        &[
            key("spawn", Name, "Makes a character, and gives it this name.")
                .defining(&[Noun::Actor]),
            key("archetype", Name, "What it is made from.").naming(&[Noun::Archetype]),
            key("team", Formula, TEAM).naming(&[Noun::Text]),
            key("level", Other("number"), "1 unless given."),
            key("at", Other("point"), "Where it stands, in centimetres."),
            key("values", Map(&Formula), "Numbers, or \"max\", for this first life.")
                .naming(&[Noun::Resource, Noun::Attribute])
                .or(&["max"]),
            key("summoner", Name, "Who gets its kills and assists.").naming(&[Noun::Actor]),
        ],
        spawn,
    ),
    request(
        &[key("despawn", Name, "Removes this character, pickup or target.").naming(&[Noun::Actor])],
        despawn,
    ),
    request(
        &[
            key("move", Name, "Moves this character or target.").naming(&[Noun::Actor]),
            key("at", Other("point"), "Where to."),
            target::POINT,
        ],
        move_to,
    ),
    request(
        &[
            key("park", Name, "Keeps the state of this character, pickup or target.")
                .naming(&[Noun::Actor]),
            PARKED_AS,
        ],
        |reader, step| parking(reader, step, Request::Park),
    ),
    request(
        &[
            key("unpark", Name, "Gives this new one the state that is parked.")
                .naming(&[Noun::Actor]),
            PARKED_AS,
        ],
        |reader, step| parking(reader, step, Request::Unpark),
    ),
    request(
        &[key("attach", Name, "Gives this character a new avatar.").naming(&[Noun::Actor])],
        |reader, step| about(reader, step, |entity| Request::AttachAvatar(entity, 0)),
    ),
    request(
        &[
            key("set_team", Formula, TEAM).naming(&[Noun::Text]),
            key("to", Name, "Who changes team.").naming(&[Noun::Actor]),
        ],
        set_team,
    ),
    request(
        &[key("set_world", Map(&Other("number")), "Sets numbers of [world].")
            .naming(&[Noun::WorldValue])],
        |reader, step| {
            let values = reader.numbers(step, "set_world");
            ask(move |_| Some(Request::SetWorld(values.clone())))
        },
    ),
    request(
        &[
            key("place", Name, "Puts a pickup or a target in the world, and gives it this name.")
                .defining(&[Noun::Actor]),
            key("pickup", Name, "Its definition, if it is a pickup.").naming(&[Noun::Pickup]),
            key("target", Name, "Its definition, if it is a target.").naming(&[Noun::Target]),
            key("at", Other("point"), "Where a target stands, in centimetres."),
            key("on", Name, "The character that bears a target.").naming(&[Noun::Actor]),
            key("save_id", Name, "What a target is saved under.").naming(&[Noun::Text]),
        ],
        place,
    ),
    request(
        &[
            key("collect", Name, "Collects this pickup.").naming(&[Noun::Actor]),
            key("by", Name, "Who takes it.").naming(&[Noun::Actor]),
            PARAMS,
        ],
        collect,
    ),
    request(
        &visit_keys(key("enter", Name, "Enters this zone or aura.").naming(&[Noun::Zone])),
        |reader, step| visit(reader, step, Request::Enter),
    ),
    request(
        &visit_keys(key("leave", Name, "Leaves this zone or aura.").naming(&[Noun::Zone])),
        |reader, step| visit(reader, step, Request::Leave),
    ),
    StepKind {
        shape: Shape {
            keys: &[key("wait", Form::Time(&[]), "Lets this much time pass.")],
            shared: &[REFUSED],
        },
        read: |reader, step| Some(What::Wait(reader.time(step.get("wait")?))),
    },
    step(&[key("together", Other("steps"), "Requests queued for one pass.")], |reader, step| {
        Some(What::Together(reader.queued_steps(&step.items("together"))))
    }),
];

fn spawn(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let summoner = reader.bystander(step, "summoner");
    let binds = reader.introduce(step.get("spawn")?, Part::Character);
    if let Some(actor) = binds.filter(|_| step.get("refused").is_some()) {
        reader.free_name(actor);
    }
    let team = step.get("team").map_or(0, |field| reader.team(field));
    let level = step.get("level").map_or(Num::ONE, |field| reader.number(field));
    let at = step.get("at").map(|field| reader.point(field)).unwrap_or_default();
    let (mut attributes, mut resources) = (Vec::new(), Vec::new());
    for field in step.named_values("values") {
        let is_max = field.is_word("max");
        let value = if is_max { Num::MAX } else { reader.number(&field) };
        match reader.either::<ResourceId, AttributeId>(&field.key()) {
            Some(Either::First(resource)) => resources.push((resource, value)),
            Some(Either::Second(_)) if is_max => field.error("only a resource can be \"max\""),
            Some(Either::Second(attribute)) => attributes.push((attribute, value)),
            None => {}
        }
    }
    let mut spawn = Spawn::new(reader.named(step, "archetype")?);
    (spawn.team, spawn.level, spawn.at) = (team, level, at);
    (spawn.attributes, spawn.resources) = (attributes, resources);
    let build = move |handles: &Handles| {
        let mut spawn = spawn.clone();
        spawn.summoner = handles.optional(summoner)?;
        Some(spawn.into())
    };
    Some(What::Ask(Ask { binds, ..Ask::new(build) }))
}

fn despawn(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let (actor, part) = reader.actor(step.get("despawn")?)?;
    reader.free_name(actor);
    ask(move |handles| match part {
        Part::Character => handles.get(actor).map(Request::Despawn),
        Part::Pickup => handles.get(actor).map(Request::RemovePickup),
        Part::Target => handles.get(actor).map(Request::RemoveTarget),
    })
}

fn parking(
    reader: &Reader<'_>,
    step: &Fields,
    request: fn(Handle, String) -> Request,
) -> Option<What> {
    let field = step.required("key")?;
    let key = field.as_text().or_else(|| field.expected("text"))?.to_owned();
    let (actor, _) = reader.actor(step.get(verb(step))?)?;
    ask(move |handles| Some(request(handles.0[actor.0]?, key.clone())))
}

/// A request that names a character and nothing else.
pub(super) fn about(
    reader: &Reader<'_>,
    step: &Fields,
    request: fn(Entity) -> Request,
) -> Option<What> {
    let actor = reader.character(step, verb(step))?;
    ask(move |handles| handles.get(actor).map(request))
}

fn move_to(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let at = step.required("at").map(|field| reader.point(field));
    let field = step.get("move")?;
    if let (actor, Part::Target) = reader.actor(field)? {
        let point = step.get("point").and_then(|field| reader.id(field));
        return target::change(actor, move |_| Some(TargetChange::Move(point, at?)));
    }
    if let Some(key) = step.used("point") {
        key.error("only a target has points");
    }
    let (actor, at) = reader.playing(field, Part::Character).zip(at)?;
    ask(move |handles| Some(Request::Move(handles.get(actor)?, at)))
}

fn set_team(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let team = reader.team(step.get("set_team")?);
    let actor = reader.character(step, "to")?;
    ask(move |handles| Some(Request::SetTeam(handles.get(actor)?, team)))
}

fn place(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    if step.get("target").is_some() {
        return target::place(reader, step);
    }
    for key in ["at", "on", "save_id"].iter().filter_map(|key| step.used(key)) {
        key.error("only a target takes this");
    }
    let binds = reader.introduce(step.get("place")?, Part::Pickup);
    let kind = reader.named(step, "pickup")?;
    Some(What::Ask(Ask { binds, ..Ask::new(move |_| Some(Place::new(kind).into())) }))
}

fn collect(reader: &mut Reader<'_>, step: &Fields) -> Option<What> {
    let params = reader.params(step);
    let pickup = reader.playing(step.get("collect")?, Part::Pickup);
    let (pickup, by) = pickup.zip(reader.character(step, "by"))?;
    ask(move |handles| {
        let mut collect = Collect::new(handles.get(pickup)?, handles.get(by)?);
        collect.params = params.clone();
        Some(collect.into())
    })
}

fn visit(reader: &mut Reader<'_>, step: &Fields, request: fn(Visit) -> Request) -> Option<What> {
    let (visitor, source) = match (step.get("to"), step.get("by"), step.get("source")) {
        (Some(_), Some(by), Some(_)) => {
            by.key().error("with `to`, both `by` and `source` name the source; give one");
            return None;
        }
        (Some(_), Some(_), None) => ("to", "by"),
        (Some(_), None, _) => ("to", "source"),
        (None, ..) => ("by", "source"),
    };
    let source = reader.bystander(step, source);
    let area = step.get("area").map_or(0, |field| reader.whole(field));
    let (zone, visitor) = reader.named(step, verb(step)).zip(reader.character(step, visitor))?;
    ask(move |handles| {
        let mut visit = Visit::new(handles.get(visitor)?, zone);
        (visit.source, visit.area) = (handles.optional(source)?, area);
        Some(request(visit))
    })
}

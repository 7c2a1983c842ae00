//! Targets, as actors with a Tribunal Target component.

use serde_json::{Value, json};
use tribunal_core::{
    Entity, Focus, Interact, PlaceTarget, Reason, Request, Target, TargetChange, TargetPart, Time,
};
use tribunal_engine_stand_in::{Object, node};
use tribunal_scenario::{Answer, HostError, HostResult, LineReading, TargetReading};

use crate::event::seconds;
use crate::reading::{count, id, number};
use crate::request::{answer, logged, no_node, refusal};
use crate::stage::{Stage, actor_of, enrol, vector};

const NODES: &str = "UTribunalInteractions";

/// `None` once its actor has been destroyed.
fn component(target: Target) -> Option<Object> {
    let actor = Some(actor_of(target)).filter(|actor| actor.is_valid())?;
    Some(actor.component("UTribunalTargetComponent"))
}

pub fn execute(stage: &Stage, request: &Request) -> HostResult<Answer> {
    let stale = Ok(Err(Reason::StaleHandle.into()));
    match request {
        Request::PlaceTarget(it) => place(stage, it),
        Request::ChangeTarget(target, it) => {
            component(*target).map_or(stale, |component| change(stage, component, it))
        }
        Request::RemoveTarget(target) if component(*target).is_none() => stale,
        Request::RemoveTarget(target) => {
            actor_of(*target).ask("Destroy");
            Ok(Ok(None))
        }
        Request::Interact(entity, it) => {
            let arguments = json!({ "Actor": actor_of(*entity), "Press": press(stage, it) });
            Ok(answer(&node(NODES, "Interact", arguments)))
        }
        Request::StopInteraction(entity, how) => {
            let arguments = json!({ "Actor": actor_of(*entity), "How": format!("{how:?}") });
            Ok(answer(&node(NODES, "StopInteraction", arguments)))
        }
        _ => Err(no_node(request)),
    }
}

fn place(stage: &Stage, place: &PlaceTarget) -> HostResult<Answer> {
    let component = json!({
        "Kind": stage.name(place.kind),
        "SaveId": place.save_id,
        "bOnCharacter": place.bearer.is_some(),
    });
    let defaults = json!({
        "StandInLocation": vector(place.at),
        "Owner": place.bearer.map(actor_of),
        "UTribunalTargetComponent": component,
    });
    stage.engine.take_log();
    let actor = stage.engine.spawn(stage.world, "AActor", defaults);
    match enrol(actor) {
        Some(target) => Ok(Ok(Some(target))),
        None => logged(stage.engine.take_log().join("\n")),
    }
}

fn pins(stage: &Stage, part: TargetPart, only: Option<Entity>) -> Value {
    json!({
        "Point": part.point().map(|point| stage.name(point)),
        "Command": part.command().map(|command| stage.name(command)),
        "OnlyFor": only.map(actor_of),
    })
}

fn change(stage: &Stage, component: Object, change: &TargetChange) -> HostResult<Answer> {
    let (function, arguments) = match *change {
        TargetChange::Enable(part, only) | TargetChange::Disable(part, only) => {
            let mut arguments = pins(stage, part, only);
            arguments["bEnabled"] = json!(matches!(change, TargetChange::Enable(..)));
            ("SetPartEnabled", arguments)
        }
        TargetChange::Cooldown(part, only, length) => {
            let mut arguments = pins(stage, part, only);
            arguments["Seconds"] = json!(length.micros() as f64 / 1e6);
            ("SetPartCooldown", arguments)
        }
        TargetChange::Switch(point, variant) => {
            let variant = variant.map(|variant| stage.name(variant));
            ("SwitchVariant", json!({ "Point": stage.name(point), "Variant": variant }))
        }
        TargetChange::Allow(ref allowed) => {
            let actors: Vec<_> = allowed.iter().map(|entity| actor_of(*entity)).collect();
            ("AllowOnly", json!({ "Characters": actors }))
        }
        TargetChange::Move(point, to) => {
            let actor = tribunal_engine_stand_in::object(&component.ask("GetOwner"));
            if let Some(point) = point {
                let (to, origin) = (vector(to), actor.get("StandInLocation"));
                let offset =
                    [0, 1, 2].map(|axis| (number(&to[axis]) - number(&origin[axis])).to_f64());
                let mut offsets = component.get("PointOffsets");
                offsets[stage.rules.name(point)] = json!(offset);
                component.set(json!({ "PointOffsets": offsets }));
            } else {
                actor.set(json!({ "StandInLocation": vector(to) }));
            }
            component.ask("ReportLocation");
            return Ok(Ok(None));
        }
        _ => return Err(no_node(change)),
    };
    Ok(answer(&component.call(function, arguments)))
}

fn press(stage: &Stage, press: &Interact) -> Value {
    json!({
        "Target": component(press.target),
        "Point": stage.name(press.point),
        "Command": stage.name(press.command),
        "Layout": press.layout.unwrap_or(0),
        "bHasFrom": press.from.is_some(),
        "From": vector(press.from.unwrap_or_default()),
    })
}

pub fn read(stage: &Stage, target: Target) -> Option<TargetReading> {
    let (rules, component) = (&stage.rules, component(target)?);
    let mut parts = vec![TargetPart::Whole];
    for point in &rules.tables().targets.get(id(rules, &component.get("Kind"))?)?.points {
        parts.push(TargetPart::Point(point.id));
        parts.extend(point.commands.iter().map(|it| TargetPart::Command(point.id, it.id)));
    }
    let mut reading = TargetReading::default();
    for part in parts {
        let mut arguments = pins(stage, part, None);
        arguments.as_object_mut()?.remove("OnlyFor");
        let info = component.call("GetPart", arguments)["ReturnValue"].take();
        if info["bKnown"] != true {
            return None;
        }
        if let TargetPart::Point(point) = part {
            reading.variants.insert(point, id(rules, &info["Variant"])?);
            reading.interactors.insert(point, count(&info["Interactors"]) as usize);
        }
        reading.disabled.extend((info["bEnabled"] == false).then_some(part));
        let left = Some(seconds(&info["CooldownLeft"])).filter(|left| *left > Time::ZERO);
        reading.cooldowns.extend(left.map(|left| (part, stage.now + left)));
    }
    Some(reading)
}

pub fn prompt(stage: &Stage, entity: Entity, focus: Focus) -> Vec<LineReading> {
    let (target, point) = (component(focus.target), stage.name(focus.point));
    let arguments = json!({ "Actor": actor_of(entity), "Target": target, "Point": point });
    let prompt = node(NODES, "GetPromptFor", arguments)["ReturnValue"].take();
    let read = |line: &Value| {
        Some(LineReading {
            command: id(&stage.rules, &line["Press"]["Command"])?,
            refusal: (line["bAvailable"] == false).then(|| refusal(&line["Refusal"]).reason),
            failure_text: line["FailureText"].as_str()?.to_owned(),
            cooldown_left: seconds(&line["CooldownLeft"]),
            progress: number(&line["Progress"]),
            participants: line["Participants"].as_array()?.len(),
        })
    };
    prompt["Lines"].as_array().into_iter().flatten().filter_map(read).collect()
}

/// The outputs of a node that must succeed.
fn succeed(function: &str, arguments: Value) -> HostResult<Value> {
    let outputs = node("UTribunalSaves", function, arguments);
    answer(&outputs).map(|_| outputs).map_err(|refused| HostError(refused.text))
}

pub fn export(stage: &Stage) -> HostResult<Vec<u8>> {
    let mut outputs = succeed("ExportInteractions", json!({ "WorldContextObject": stage.world }))?;
    serde_json::from_value(outputs["Save"].take()).map_err(|error| HostError(error.to_string()))
}

pub fn import(stage: &Stage, save: &[u8]) -> HostResult<usize> {
    let arguments = json!({ "WorldContextObject": stage.world, "Save": save });
    let outputs = succeed("ImportInteractions", arguments)?;
    Ok(outputs["Mismatches"].as_array().map_or(0, Vec::len))
}

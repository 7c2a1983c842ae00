//! Each of the core's requests, as the node that a Blueprint would use.

use serde_json::{Value, json};
use tribunal_core::{
    Act, Action, Aim, Choice, Entity, Handle, Hit, Id, Num, Params, Reason, Request, Visit, Weapon,
};
use tribunal_engine_stand_in::node;
use tribunal_scenario::{Answer, HostError, HostResult, Refused};

use crate::stage::{Stage, actor_of, read, vector};

pub fn execute(stage: &mut Stage, request: &Request) -> HostResult<Answer> {
    let (function, arguments) = match request {
        Request::Act(act) => return action(stage, act),
        Request::SetTeam(entity, team) => {
            ("SetTeam", json!({ "Target": actor_of(*entity), "Team": team }))
        }
        Request::Respawn(entity) => ("StartRespawn", json!({ "Target": actor_of(*entity) })),
        Request::Activate(activate) => {
            let names = ["ActivateAbility", "ActivateByInput"];
            let (function, mut arguments) = choose(stage, activate.entity, activate.choice, names)?;
            arguments["Aim"] = aim(activate.aim);
            arguments["Params"] = params(stage, &activate.params);
            (function, arguments)
        }
        Request::Stop(entity, choice, how) => {
            let names = ["StopAbility", "StopByInput"];
            let (function, mut arguments) = choose(stage, *entity, *choice, names)?;
            arguments["How"] = json!(format!("{how:?}"));
            (function, arguments)
        }
        Request::Hit(hit) => return report_hit(stage, hit),
        Request::Enter(stay) => ("EnterZone", visit(stage, stay)),
        Request::Leave(stay) => ("LeaveZone", visit(stage, stay)),
        Request::PlaceTarget(_)
        | Request::ChangeTarget(..)
        | Request::RemoveTarget(_)
        | Request::Interact(..)
        | Request::StopInteraction(..) => return crate::target::execute(stage, request),
        _ => return move_actors(stage, request),
    };
    Ok(answer(&node("UTribunalRequests", function, arguments)))
}

/// The requests that a game makes by doing something to an actor.
fn move_actors(stage: &mut Stage, request: &Request) -> HostResult<Answer> {
    let subject: Handle = match request {
        Request::Spawn(spawn) => {
            return stage.spawn(spawn).map_or_else(logged, |it| Ok(Ok(Some(it))));
        }
        Request::Place(place) => return Ok(Ok(stage.place(place))),
        Request::Despawn(entity)
        | Request::Move(entity, _)
        | Request::AttachAvatar(entity, _)
        | Request::DetachAvatar(entity) => (*entity).into(),
        Request::RemovePickup(pickup) => (*pickup).into(),
        Request::Collect(collect) => collect.pickup.into(),
        _ => return Err(no_node(request)),
    };
    let actor = actor_of(subject);
    if !actor.is_valid() {
        return Ok(Err(Reason::StaleHandle.into()));
    }
    let character = subject.cast().and_then(|entity| stage.character(entity));
    let player = character.and_then(|it| Some((it.controller?, it.at)));
    match (request, player) {
        (Request::Collect(collect), _) => {
            let pickup = actor.component("UTribunalPickupComponent");
            pickup.set(json!({ "Params": params(stage, &collect.params) }));
            return Ok(answer(
                &pickup.call("Collect", json!({ "Collector": actor_of(collect.by) })),
            ));
        }
        (Request::Move(entity, at), _) => stage.move_to(*entity, *at),
        (Request::AttachAvatar(..), Some((controller, at))) => {
            stage.possess_new_pawn(controller, at)
        }
        (Request::DetachAvatar(_), Some((controller, _))) => drop(controller.ask("UnPossess")),
        (Request::Despawn(_) | Request::RemovePickup(_), _) => {
            player.map_or(actor, |(controller, _)| controller).ask("Destroy");
        }
        _ => return Err(HostError("in the plugin, an enemy is always its own avatar".to_owned())),
    }
    Ok(Ok(None))
}

fn action(stage: &Stage, act: &Act) -> HostResult<Answer> {
    let (function, mut arguments) = action_node(stage, &act.action)?;
    arguments["Target"] = json!(actor_of(act.target));
    arguments["Context"] = json!({
        "Instigator": act.source.map(actor_of),
        // The plugin reads 0 as no id, where a scenario leaves it out.
        "HitId": act.hit_id.map_or(0, |id| id.wrapping_add(1).cast_signed()),
        "Params": params(stage, &act.params),
    });
    Ok(answer(&node("UTribunalActions", function, arguments)))
}

fn action_node(stage: &Stage, action: &Action) -> HostResult<(&'static str, Value)> {
    let some_of = |resource, amount: &Num| json!({ "Resource": stage.name(resource), "Amount": amount.to_f64() });
    Ok(match action {
        Action::Damage(amount, kind) => {
            let kind = kind.map(|kind| stage.name(kind));
            ("DealDamage", json!({ "Amount": amount.to_f64(), "DamageType": kind }))
        }
        Action::Restore(resource, amount) | Action::Overfill(resource, amount) => {
            let mut arguments = some_of(*resource, amount);
            arguments["bOverfill"] = json!(matches!(action, Action::Overfill(..)));
            ("RestoreResource", arguments)
        }
        Action::Drain(resource, amount) => ("DrainResource", some_of(*resource, amount)),
        Action::Spend(cost) => ("SpendResources", json!({ "Cost": numbers(stage, cost) })),
        Action::Apply(effect) => ("ApplyEffect", json!({ "Effect": stage.name(*effect) })),
        Action::ApplyWith(effect, modifiers) => {
            let modifiers = modifiers.iter().map(|it| {
                let (attribute, op) = (stage.name(it.attribute), format!("{:?}", it.op));
                json!({ "Attribute": attribute, "Op": op, "Value": it.value.to_f64() })
            });
            let modifiers: Value = modifiers.collect();
            ("ApplyEffect", json!({ "Effect": stage.name(*effect), "Modifiers": modifiers }))
        }
        Action::Remove(removal) => (
            "RemoveEffect",
            json!({
                "Effect": stage.name(removal.effect),
                "Stacks": removal.stacks,
                "bOnlyFromInstigator": removal.from_source,
            }),
        ),
        Action::Dispel(tag) => ("Dispel", json!({ "Tag": stage.name(*tag) })),
        Action::ChangeBase(attribute, op, value) => {
            let (attribute, op) = (stage.name(*attribute), format!("{op:?}"));
            ("ChangeBase", json!({ "Attribute": attribute, "Op": op, "Value": value.to_f64() }))
        }
        Action::Cue(tag) => ("PlayCue", json!({ "Cue": stage.name(*tag) })),
        Action::AddTag(tag) => ("AddTag", json!({ "Tag": stage.name(*tag) })),
        Action::RemoveTag(tag) => ("RemoveTag", json!({ "Tag": stage.name(*tag) })),
        Action::SetLevel(level) => ("SetCharacterLevel", json!({ "Level": level.to_f64() })),
        Action::Grant(ability, rank) => (
            "GrantAbility",
            json!({ "Ability": stage.name(*ability), "Rank": rank.map(Num::to_f64) }),
        ),
        Action::Revoke(ability) => ("RevokeAbility", json!({ "Ability": stage.name(*ability) })),
        Action::Revive(amount) => ("Revive", json!({ "Amount": amount.to_f64() })),
        Action::Launch(kind, at) => {
            ("LaunchPayload", json!({ "Kind": stage.name(*kind), "Aim": aim(*at) }))
        }
        Action::ReduceCooldown(ability, time) => {
            let seconds = time.micros() as f64 / 1e6;
            ("ReduceCooldown", json!({ "Ability": stage.name(*ability), "Seconds": seconds }))
        }
        Action::Perform(action) => ("PerformAction", json!({ "Action": stage.name(*action) })),
        _ => return Err(no_node(action)),
    })
}

/// The first of the two nodes for an ability, and the second for an input.
fn choose(
    stage: &Stage,
    entity: Entity,
    choice: Choice,
    [by_name, by_input]: [&'static str; 2],
) -> HostResult<(&'static str, Value)> {
    let actor = actor_of(entity);
    match choice {
        Choice::Ability(id) => Ok((by_name, json!({ "Actor": actor, "Ability": stage.name(id) }))),
        Choice::Input(id) => Ok((by_input, json!({ "Actor": actor, "Input": stage.name(id) }))),
        _ => Err(no_node(&choice)),
    }
}

fn report_hit(stage: &Stage, hit: &Hit) -> HostResult<Answer> {
    let report = |function, mut arguments: Value| {
        arguments["Target"] = json!(actor_of(hit.target));
        arguments["Params"] = params(stage, &hit.params);
        answer(&node("UTribunalRequests", function, arguments))
    };
    match hit.with {
        Weapon::Ability(attacker, ability) => Ok(report(
            "ReportHit",
            json!({ "Attacker": actor_of(attacker), "Ability": stage.name(ability) }),
        )),
        Weapon::Launched(source, kind) => {
            // A game knows which projectile hit. A scenario means the oldest that has not yet.
            let mut outcome = Err(Reason::NotActive.into());
            for payload in stage.inbox.launched(source, &stage.name(kind)) {
                match report("ReportPayloadHit", json!({ "Payload": payload })) {
                    Err(refused) if refused.reason == Reason::NotActive => {}
                    Err(refused) if refused.reason == Reason::Duplicate => outcome = Err(refused),
                    decided => return Ok(decided),
                }
            }
            Ok(outcome)
        }
        _ => Err(no_node(&hit.with)),
    }
}

fn visit(stage: &mut Stage, stay: &Visit) -> Value {
    json!({
        "Target": actor_of(stay.entity),
        "Zone": stage.name(stay.zone),
        "Area": stage.area(stay.area),
        "Source": stay.source.map(actor_of),
    })
}

fn aim(aim: Aim) -> Value {
    match aim {
        Aim::Entity(entity) => json!({ "Kind": "Actor", "Actor": actor_of(entity) }),
        Aim::At(point) => read("AimAtVector", json!({ "Vector": vector(point) })),
        _ => json!({}),
    }
}

fn params(stage: &Stage, params: &Params) -> Value {
    numbers(stage, params.all())
}

fn numbers<I: Id>(stage: &Stage, pairs: &[(I, Num)]) -> Value {
    pairs.iter().map(|(id, value)| stage.entry(*id, *value)).collect()
}

pub fn answer(outputs: &Value) -> Answer {
    let result = &outputs["Result"];
    if outputs["ReturnValue"] != "Succeeded" {
        return Err(refusal(&result["Refusal"]));
    }
    Ok(result["Handle"]["Bits"].as_i64().and_then(|bits| Handle::from_bits(bits.cast_unsigned())))
}

/// By the name of the plugin's enum value, so that a wrong number in it shows.
pub fn refusal(refusal: &Value) -> Refused {
    let reason = Reason::ALL.iter().find(|reason| refusal["Reason"] == format!("{reason:?}"));
    let reason = *reason.unwrap_or_else(|| panic!("ETribunalReason lacks {}", refusal["Reason"]));
    Refused { reason, text: refusal["Message"].as_str().unwrap_or_default().to_owned() }
}

/// A component that cannot begin its character gives the reason in the log alone.
pub fn logged(log: String) -> HostResult<Answer> {
    match Reason::ALL.iter().find(|reason| log.contains(&format!(": {reason}"))) {
        Some(reason) => Ok(Err(Refused { reason: *reason, text: log })),
        None => Err(HostError(log)),
    }
}

pub fn no_node(what: &dyn std::fmt::Debug) -> HostError {
    HostError(format!("the plugin's scenario host has no node for {what:?}"))
}

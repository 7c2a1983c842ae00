//! Hands each request to the feature that owns it.

use crate::gameplay::{
    ability, action, claim, effect, interaction, life, parking, payload, pickup, world_values, zone,
};
use crate::net::intent;
use crate::protocol::fields::known;
use crate::sim::pass::Pass;
use crate::{Hit, Outcome, Request, Weapon};

#[inline(always)]
pub(super) fn dispatch(p: &mut Pass<'_>, request: &Request) -> Outcome {
    request.check_fields(p.rules)?;
    match *request {
        Request::Spawn(ref spawn) => life::spawn(p, spawn),
        Request::Despawn(entity) => life::despawn(p, entity),
        Request::Move(entity, to) => {
            claim::note_move(p, entity, to);
            life::move_to(p, entity, to)
        }
        Request::SetTeam(entity, team) => life::set_team(p, entity, team),
        Request::AttachAvatar(entity, avatar) => life::attach_avatar(p, entity, avatar),
        Request::DetachAvatar(entity) => life::detach_avatar(p, entity),
        Request::Respawn(entity) => life::request_respawn(p, entity),
        Request::Act(ref act) => action::act(p, act),
        Request::RemoveInstance(instance) => effect::remove_instance(p, instance),
        Request::Activate(ref activate) => ability::activate(p, activate, 0),
        Request::Stop(entity, choice, how) => ability::stop(p, entity, choice, how, false),
        Request::StopActivation(activation, how) => ability::stop_activation(p, activation, how),
        Request::Hit(ref report) => hit(p, report),
        Request::EndPayload(flight) => payload::end(p, flight),
        Request::Place(ref place) => pickup::place(p, place),
        Request::Collect(ref collect) => pickup::collect(p, collect),
        Request::RemovePickup(placed) => pickup::remove(p, placed),
        Request::Enter(ref visit) => zone::enter(p, visit),
        Request::Leave(ref visit) => zone::leave(p, visit),
        Request::PlaceTarget(ref place) => interaction::place(p, place),
        Request::ChangeTarget(target, ref change) => interaction::change(p, target, change),
        Request::RemoveTarget(target) => interaction::remove(p, target),
        Request::Interact(entity, ref press) => interaction::press(p, entity, press, false),
        Request::StopInteraction(entity, how) => interaction::stop(p, entity, how),
        Request::SetWorld(ref values) => world_values::set(p, values),
        Request::SetRoundTrip(entity, time) => intent::set_round_trip(p, entity, time),
        Request::SetCapsule(entity, radius, half) => claim::set_capsule(p, entity, radius, half),
        Request::Claim(entity, ref claimed) => claim::judge(p, entity, claimed),
        Request::Kill(entity) => life::kill(p, entity),
        Request::Park(subject, ref key) => parking::park(p, subject, key),
        Request::Unpark(subject, ref key) => parking::unpark(p, subject, key),
    }
}

fn hit(p: &mut Pass<'_>, hit: &Hit) -> Outcome {
    hit.params.all().iter().try_for_each(|(param, _)| known(p.rules, *param))?;
    match hit.with {
        Weapon::Ability(owner, id) => ability::hit(p, ability::activation_of(p, owner, id)?, hit),
        Weapon::Activation(activation) => ability::hit(p, activation, hit),
        Weapon::Payload(flight) => payload::hit(p, flight, hit),
        Weapon::Launched(source, kind) => payload::hit_launched(p, source, kind, hit),
    }
}

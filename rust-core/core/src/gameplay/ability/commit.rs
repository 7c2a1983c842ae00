//! Starting an activation: cost, cooldown, and all that it holds while it lasts.

use tribunal_rules::defs::TriggerEvent;
use tribunal_rules::{AbilityId, CooldownId, Time};

use super::gate::{Admitted, choose};
use super::{Abilities, Active, Refund, Running, Start, again, context, is_active, press};
use super::{suspended, timeline, upkeep};
use crate::gameplay::effect::Bond;
use crate::gameplay::effect::trigger::{self, Occasion};
use crate::gameplay::resource::Emptied;
use crate::gameplay::settle::{Change, settle};
use crate::gameplay::{action, effect, resource};
use crate::protocol::handle::Typed;
use crate::sim::context::Context;
use crate::sim::pass::Pass;
use crate::sim::timer::{Alarm, TimerOwner};
use crate::{
    Activate, Activation, Aim, Done, Ending, Entity, EventKind, IntentNumber, Outcome, Params,
};

/// Starts an ability, or lets the press wait if it is early and the ability has a `buffer`.
#[inline(never)]
pub(crate) fn activate(p: &mut Pass<'_>, request: &Activate, intent: IntentNumber) -> Outcome {
    match choose(p.query(), request) {
        Ok(ref admitted) => {
            press::supersede(p, request);
            let activation = commit(p, request.entity, admitted, &request.params, intent, None);
            Ok(Done::with_handle(activation))
        }
        Err(refusal) => press::buffer(p, request, intent, refusal)
            .inspect_err(|refusal| crate::gameplay::history::note_refusal(p, request, *refusal)),
    }
}

pub(super) fn commit(
    p: &mut Pass<'_>,
    owner: Entity,
    admitted: &Admitted,
    params: &Params,
    intent: IntentNumber,
    resumed: Option<bool>,
) -> Activation {
    let Admitted { ability, rank, aim, rate, ref cost, ref upkeep, again } = *admitted;
    if let Some(activation) = again.map(|serial| p.state.held_by(owner, serial)) {
        again::press(p, activation);
        return activation;
    }
    let (def, now) = (&p.rules.abilities[ability], p.state.now);
    let context = context(owner, ability, rank, &aim, params);
    let serial = if p.predicting { super::intent_serial(intent) } else { p.next_serial(owner) };
    let activation = p.state.held_by(owner, serial);
    let start = Start { ability, serial, intent, time: now, rate, aim };
    let spare = p.scratch.spare_activations.0.pop();
    let mut active = spare.unwrap_or_else(|| Active::reusable(start));
    (active.start, active.rank, active.hit_count, active.cues_played) = (start, rank, 0, 0);
    active.hits.clear();
    (active.finishing, active.resumed) = (None, resumed);
    active.params.copy_from(params);
    active.upkeep.clear();
    upkeep.iter().for_each(|part| active.upkeep.push(*part));
    active.target_stamp =
        if let Aim::Entity(target) = aim { p.state[target].life_state.stamp() } else { 0 };
    active.plan.lay_out(p.query(), def, &start, &context);
    let charge = start_cooldowns(p, owner, &start, &context);
    active.refund = def.refund_on_fail.then(|| Refund { cost: cost.clone(), charge });
    // Set now, so that everything on its timeline takes its place in the order from here.
    active.alarm = p.state.timers.set(TimerOwner::Activation(owner.index()), Alarm::OFF.due);
    if p.rules.has_live_abilities && !p.predicting {
        p.state.tethers.set(p.rules, owner, &active, true);
    }
    p.state[owner].abilities.active.push(active);
    if def.resume {
        suspended::release(p, owner, |it| it.ability == ability);
    }
    let predicted = p.predicting;
    p.emit(owner, EventKind::Activated { ability, activation, aim, rate, intent, predicted });

    let mut emptied = Emptied::new();
    for part in cost {
        resource::lose(p, owner, *part, &mut emptied);
    }
    if !upkeep.is_empty() {
        upkeep::refresh(p, owner, upkeep);
    }
    if !def.cancels.is_empty() {
        let rules = p.rules;
        suspended::end_where(p, owner, Ending::Canceled, Some(serial), |_, other| {
            let tags = &rules.abilities[other.start.ability].tags;
            other.start.serial != serial && rules.first_match(tags, &def.cancels).is_some()
        });
    }
    let tags = !def.grants.is_empty() || !def.phases.is_empty();
    settle(p, owner, Change { tags, abilities: false });
    if !emptied.is_empty() {
        resource::run_on_empty(p, &context, owner, &emptied);
    }
    if p.rules.trigger_events.has(TriggerEvent::Activated) {
        trigger::fire(p, TriggerEvent::Activated, owner, context.target, &Occasion::of(&context));
    }
    for bound in &def.effects {
        if is_active(p.state, activation) {
            let outcome = effect::apply(p, &context, owner, *bound, Bond::Activation(serial), &[]);
            action::report(p, &context, Some(owner), outcome);
        }
    }
    timeline::play(p, &Running { owner, activation, start, rank, params: params.clone() });
    activation
}

/// Gives whether a charge was taken.
#[inline]
fn start_cooldowns(p: &mut Pass<'_>, owner: Entity, start: &Start, context: &Context<'_>) -> bool {
    let (def, now) = (&p.rules.abilities[start.ability], p.state.now);
    for (cooldown, span) in &def.shared_cooldowns {
        let ends = now + p.query().span(span, context);
        p.state[owner].abilities.start_shared(*cooldown, ends, now);
    }
    !def.cools_from_end && take_charge(p, owner, start.ability, context)
}

/// Starts an ability's own cooldown. Gives whether it has one.
#[inline(always)]
pub(super) fn take_charge(
    p: &mut Pass<'_>,
    owner: Entity,
    ability: AbilityId,
    context: &Context<'_>,
) -> bool {
    let (length, now) =
        (p.query().span(&p.rules.abilities[ability].cooldown, context), p.state.now);
    if length > Time::ZERO {
        p.state[owner].abilities.change_charges(ability, now, |it, clock| it.take(clock, length));
    }
    length > Time::ZERO
}

impl Abilities {
    pub(super) fn start_shared(&mut self, cooldown: CooldownId, ends: Time, now: Time) {
        self.shared.retain(|(other, other_ends)| *other != cooldown && *other_ends > now);
        self.shared.push((cooldown, ends));
    }
}

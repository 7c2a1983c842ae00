//! Lists of actions from the rules: conditions, chance, `let`, `then`, and the bounds on a chain.

use std::hint::cold_path;

use smallvec::SmallVec;
use tribunal_rules::defs::{ActionDef, Verb};
use tribunal_rules::formula::{Formula, Party};
use tribunal_rules::{ActionId, Num};

use super::{perform, resolve};
use crate::gameplay::effect::trigger;
use crate::gameplay::{ability, cue, interaction};
use crate::limits::MAX_DEPTH;
use crate::sim::context::Context;
use crate::sim::pass::Pass;
use crate::sim::state::Character;
use crate::{
    Activation, Done, Entity, EventKind, Outcome, Params, Reason, Refusal, Skipped, Warning,
};

/// Runs a list as the next link of a chain.
#[inline]
pub(crate) fn run(p: &mut Pass<'_>, actions: &[ActionDef], context: &Context<'_>) {
    if !actions.is_empty() {
        run_link(p, actions, context);
    }
}

#[inline(never)]
fn run_link(p: &mut Pass<'_>, actions: &[ActionDef], context: &Context<'_>) {
    if p.predicting && !context.in_timeline {
        cold_path();
        return;
    }
    if p.depth >= MAX_DEPTH {
        cold_path();
        return p.overran(Warning::ChainTooDeep);
    }
    p.depth += 1;
    _ = run_each(p, actions, context, false);
    p.depth -= 1;
}

/// Whether the list runs under an activation that is over.
#[inline(always)]
fn has_ended(p: &Pass<'_>, context: &Context<'_>) -> bool {
    #[inline(never)]
    fn is_active(p: &Pass<'_>, activation: Activation) -> bool {
        ability::is_active(p.state, activation)
    }
    context.activation.is_some_and(|activation| !is_active(p, activation))
}

/// Names in the log what is left of a list whose activation has ended.
#[cold]
fn skip(p: &mut Pass<'_>, actions: &[ActionDef], context: &Context<'_>) {
    let Some(ability) = context.cause.ability.filter(|_| !p.predicting) else { return };
    for action in actions.iter().filter(|action| !matches!(action.verb, Verb::Let(_))) {
        let warning = Warning::ActionSkipped(Skipped::new(ability, action));
        p.out.emit(p.state.now, None, EventKind::Warning(warning));
    }
}

/// Runs an entry of `[actions]` for an action of the rules, as the next link of a chain.
fn run_entry(
    p: &mut Pass<'_>,
    def: &ActionDef,
    entry: ActionId,
    outer: &Context<'_>,
    target: Option<Entity>,
) -> Outcome {
    if p.depth >= MAX_DEPTH {
        p.overran(Warning::ChainTooDeep);
        return Ok(Done::default());
    }
    let own = def.params.iter().map(|(param, value)| (*param, p.query().eval(value, outer)));
    let (params, by) = (outer.params_with(own), outer.by(p.state, def.by));
    let context = Context { target, params: params.all(), locals: &[], in_timeline: false, ..by };
    p.depth += 1;
    let outcome = run_list(p, &p.rules.actions[entry].actions, &context, true);
    p.depth -= 1;
    if outcome.is_ok_and(|done| !done.is_called_off) {
        run_then(p, def, outer);
    }
    outcome
}

/// Runs an entry of `[actions]`. Its first action stands for the request: that gives the outcome,
/// and if it is refused nothing else runs.
pub(super) fn run_named(p: &mut Pass<'_>, actions: &[ActionDef], context: &Context<'_>) -> Outcome {
    p.budget += 1;
    run_list(p, actions, context, true)
}

#[inline(never)]
fn run_list(
    p: &mut Pass<'_>,
    actions: &[ActionDef],
    context: &Context<'_>,
    named: bool,
) -> Outcome {
    run_each(p, actions, context, named)
}

/// With `named`, the first action gives the outcome.
#[inline(always)]
fn run_each(p: &mut Pass<'_>, actions: &[ActionDef], outer: &Context<'_>, named: bool) -> Outcome {
    let mut first: Option<Done> = None;
    let mut rest = actions;
    while let [action, later @ ..] = rest {
        let from_here = std::mem::replace(&mut rest, later);
        if has_ended(p, outer) {
            skip(p, from_here, outer);
            break;
        }
        if p.predicting {
            cold_path();
            if !is_plain_cue(action) {
                continue;
            }
        }
        if !action.is_bare && matches!(action.verb, Verb::Let(_)) {
            let rest = run_with_locals(p, from_here, outer, named && first.is_none())?;
            return Ok(first.unwrap_or(rest));
        }
        if p.budget == 0 {
            cold_path();
            p.overran(Warning::TooManyActions);
            break;
        }
        p.budget -= 1;
        let to = match action.on {
            Party::Target => outer.target,
            other => {
                cold_path();
                outer.other_party(p.state, other)
            }
        };
        let outcome = if action.is_bare {
            run_bare(p, &action.verb, outer, to)
        } else {
            cold_path();
            run_keyed(p, action, outer, to)
        };
        if named && first.is_none() {
            first = Some(outcome?);
        }
        report(p, outer, to, outcome);
    }
    Ok(first.unwrap_or_default())
}

#[inline(always)]
fn run_bare(p: &mut Pass<'_>, verb: &Verb, context: &Context<'_>, to: Option<Entity>) -> Outcome {
    let to = to.ok_or(Reason::InvalidTarget)?;
    p.state.check(to)?;
    resolve(
        p,
        verb,
        context,
        #[inline(always)]
        |p, action| perform(p, context, to, action),
    )
}

/// The one kind of action that a client foresees.
fn is_plain_cue(action: &ActionDef) -> bool {
    matches!(action.verb, Verb::Cue(_, None | Some(Formula::Constant(_))))
        && (action.condition.is_none() && action.chance.is_none())
        && (matches!(action.on, Party::Source | Party::Target) && action.by == Party::Source)
}

/// Runs the rest of a list that has come to a `let`.
#[cold]
fn run_with_locals(
    p: &mut Pass<'_>,
    actions: &[ActionDef],
    outer: &Context<'_>,
    named: bool,
) -> Outcome {
    let mut locals: SmallVec<[Num; 8]> = SmallVec::from_slice(outer.locals);
    let mut first: Option<Done> = None;
    for action in actions {
        let context = Context { locals: &locals, ..*outer };
        if let Verb::Let(value) = &action.verb {
            let value = p.query().eval(value, &context);
            locals.push(value);
        } else {
            let done =
                run_list(p, std::slice::from_ref(action), &context, named && first.is_none())?;
            first.get_or_insert(done);
        }
    }
    Ok(first.unwrap_or_default())
}

/// An action that its `if` or `chance` passes over is not refused, but its `then` does not run.
#[inline(never)]
fn run_keyed(
    p: &mut Pass<'_>,
    def: &ActionDef,
    context: &Context<'_>,
    to: Option<Entity>,
) -> Outcome {
    if context.in_timeline && matches!(def.verb, Verb::Cue(..)) && !is_plain_cue(def) {
        return run_keyed(p, def, &Context { in_timeline: false, ..*context }, to);
    }
    if def.condition.is_some() {
        if !p.query().holds(def.condition.as_ref(), context) {
            return Ok(Done::default());
        }
        // The ability's plan knows beforehand of those that have no `if`.
        if let Some(activation) = context.activation.filter(|_| def.acts()) {
            ability::note_acted(p.state, activation);
        }
    }
    if let Some(chance) = &def.chance {
        let probability = p.query().eval(chance, context);
        if !p.state.roll(probability) {
            return Ok(Done::default());
        }
    }
    if let Verb::Target(verb) = &def.verb {
        let done = interaction::act(p, verb, context)?;
        run_then(p, def, context);
        return Ok(done);
    }
    if matches!(def.verb, Verb::Prevent(_) | Verb::Negate) {
        return intervene(p, def, context);
    }
    if let Verb::Perform(entry) = def.verb {
        return run_entry(p, def, entry.action, context, to);
    }
    let to = to.ok_or(Reason::InvalidTarget)?;
    p.state.check(to)?;
    let done = if let Verb::Cue(id, Some(magnitude)) = &def.verb {
        let magnitude = p.query().eval(magnitude, context);
        cue::play(p, &context.by(p.state, def.by), to, *id, Some(magnitude))
    } else {
        resolve(
            p,
            &def.verb,
            context,
            #[inline(never)]
            |p, action| {
                let own =
                    def.params.iter().map(|(id, value)| (*id, p.query().eval(value, context)));
                let own = (!def.params.is_empty()).then(|| context.params_with(own));
                let params = own.as_ref().map_or(context.params, Params::all);
                perform(p, &Context { params, ..context.by(p.state, def.by) }, to, action)
            },
        )?
    };
    if !done.is_called_off {
        run_then(p, def, context);
    }
    Ok(done)
}

/// Runs a `prevent` or a `negate`, which act on what their trigger comes before.
fn intervene(p: &mut Pass<'_>, def: &ActionDef, context: &Context<'_>) -> Outcome {
    let mut locals: SmallVec<[Num; 8]> = SmallVec::from_slice(context.locals);
    let done = if let Verb::Prevent(amount) = &def.verb {
        let done = trigger::prevent(p, p.query().eval(amount, context))?;
        locals.push(done.amount);
        done
    } else {
        trigger::negate(p)
    };
    run_then(p, def, &Context { locals: &locals, ..*context });
    Ok(done)
}

#[inline]
fn run_then(p: &mut Pass<'_>, def: &ActionDef, context: &Context<'_>) {
    if !def.then.is_empty() {
        run(p, &def.then, &Context { in_timeline: false, ..*context });
    }
}

/// Tells of a refused action of the rules.
#[inline(always)]
pub(crate) fn report(
    p: &mut Pass<'_>,
    context: &Context<'_>,
    to: Option<Entity>,
    outcome: Outcome,
) {
    #[cold]
    #[inline(never)]
    fn tell(p: &mut Pass<'_>, context: &Context<'_>, to: Option<Entity>, refusal: Refusal) {
        p.out.emit(p.state.now, to, EventKind::ActionRefused { refusal, cause: context.cause });
    }
    if let Err(refusal) = outcome {
        tell(p, context, to, refusal);
    }
}

/// Whether a hit with these actions counts on this character: the dead take only a revival.
pub(crate) fn can_reach(character: &Character, actions: &[ActionDef]) -> bool {
    character.is_alive() || actions.iter().any(ActionDef::is_revival)
}

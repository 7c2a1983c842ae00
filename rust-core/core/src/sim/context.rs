//! The situation in which formulas are read and actions run.

use std::hint::cold_path;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use tribunal_rules::defs::{Needs, Relation};
use tribunal_rules::formula::{Formula, Party, Read, Scope, Var};
use tribunal_rules::{Num, ParamId, Time};

use crate::gameplay::effect::{Muted, Reserves};
use crate::sim::lazy::Lazy;
use crate::sim::pass::Query;
use crate::sim::state::{State, refused};
use crate::sim::validator::Validator;
use crate::{
    Activation, Aim, Cause, Detail, Entity, HostId, Modifier, Params, Reason, Refusal, Rolls,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Context<'a> {
    pub(crate) cause: Cause,
    pub(crate) target: Option<Entity>,
    /// Who bears the effect or trigger whose list this is.
    pub(crate) bearer: Option<Entity>,
    /// Who applied that effect.
    pub(crate) caster: Option<Entity>,
    /// The source's summoner, for when the source itself is gone.
    pub(crate) summoner: Option<Entity>,
    /// The source's team, for when the source itself is gone.
    pub(crate) source_team: u32,
    /// Values of the source that were read earlier. Any other is read live.
    pub(crate) captured: &'a [(Read, Num)],
    pub(crate) params: &'a [(ParamId, Num)],
    pub(crate) locals: &'a [Num],
    pub(crate) rank: Num,
    pub(crate) amount: Num,
    pub(crate) stacks: u32,
    pub(crate) hit_index: u32,
    /// When the ability started.
    pub(crate) started: Time,
    pub(crate) rolls: Rolls,
    /// Where payloads go.
    pub(crate) aim: &'a Aim,
    /// The list stops when this ends.
    pub(crate) activation: Option<Activation>,
    /// Directly in a timeline entry, where the owner's client foresees plain cues. No list that
    /// an action sets off inherits it.
    pub(crate) in_timeline: bool,
    /// The activation behind it, even once that has ended, and through its payloads. One who has
    /// negated it is spared all that comes from it.
    pub(crate) origin: Option<Activation>,
    /// Whether a tick caused it.
    pub(crate) periodic: bool,
    /// The triggers that it does not fire, because one set it off. Lasting things remember this,
    /// so it stays empty under `procs_trigger`.
    pub(crate) from_trigger: Muted,
}

impl<'a> Context<'a> {
    #[inline]
    pub(crate) fn new(source: Option<Entity>, target: Option<Entity>) -> Self {
        Self {
            cause: Cause { source, ..Cause::default() },
            target,
            bearer: None,
            caster: None,
            summoner: None,
            source_team: 0,
            captured: &[],
            params: &[],
            locals: &[],
            rank: Num::ONE,
            amount: Num::ZERO,
            stacks: 1,
            hit_index: 0,
            started: Time::ZERO,
            rolls: Rolls::default(),
            aim: &Aim::None,
            activation: None,
            in_timeline: false,
            origin: None,
            periodic: false,
            from_trigger: Muted::NONE,
        }
    }

    /// An entity acting on itself.
    #[inline]
    pub(crate) fn of(entity: Entity) -> Self {
        Self::new(Some(entity), Some(entity))
    }

    /// This context with what a lasting thing remembered.
    #[inline]
    pub(crate) fn recalling(self, captures: Option<&'a Captures>) -> Self {
        let Some(captures) = captures else { return self };
        let (captured, params) = (&captures.captured, captures.params.all());
        Self { captured, params, rank: captures.rank, summoner: captures.summoner, ..self }
    }

    /// For a call that most hits never make. While nothing takes the original's address, a request
    /// does not have to write it to memory.
    #[inline(always)]
    pub(crate) fn copied(&self) -> Self {
        *self
    }

    /// The context for another definition's own lists.
    #[inline]
    pub(crate) fn handed_on(&self) -> Self {
        Self { locals: &[], activation: None, in_timeline: false, stacks: 1, ..*self }
    }

    /// Who `party` is here. That character may have left the world since.
    #[inline]
    pub(crate) fn party(&self, state: &State, party: Party) -> Option<Entity> {
        match party {
            Party::Source => self.cause.source,
            Party::Target => self.target,
            Party::Bearer => self.bearer,
            Party::Caster => self.caster,
            Party::Summoner => {
                let source = self.cause.source.and_then(|source| state.find(source));
                source.map_or(self.summoner, |source| source.combat.made()?.summoner())
            }
        }
    }

    /// The same, kept out of a caller's loop.
    #[inline(never)]
    pub(crate) fn other_party(&self, state: &State, party: Party) -> Option<Entity> {
        self.party(state, party)
    }

    /// This context with another source, or with none if that party is absent.
    pub(crate) fn by(&self, state: &State, party: Party) -> Self {
        let source = self.party(state, party);
        if source == self.cause.source {
            return *self;
        }
        let source = source.filter(|source| state.find(*source).is_some());
        let cause = Cause { source, ..self.cause };
        Self { cause, summoner: None, source_team: 0, captured: &[], ..*self }
    }

    /// This context's parameters, overlaid with `more`.
    pub(crate) fn params_with(&self, more: impl IntoIterator<Item = (ParamId, Num)>) -> Params {
        self.params.iter().copied().chain(more).collect()
    }

    /// Refuses unless every one of `needed` was given.
    #[inline]
    pub(crate) fn require(&self, needed: &[ParamId]) -> Result<(), Refusal> {
        if needed.is_empty() {
            return Ok(());
        }
        cold_path();
        match needed.iter().find(|param| self.param(**param).is_none()) {
            Some(missing) => Err(Reason::MissingParam.with(Detail::Param(*missing))),
            None => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn team(&self, state: &State) -> u32 {
        let source = self.cause.source.and_then(|source| state.find(source));
        source.map_or(self.source_team, |source| source.team)
    }

    /// Whether `other` is the source, or of its team.
    #[inline(always)]
    pub(crate) fn is_ally(&self, state: &State, other: Entity) -> bool {
        let team = state[other].team;
        self.cause.source == Some(other) || (team != 0 && team == self.team(state))
    }

    /// Whether `other` stands so to the source.
    #[inline]
    pub(crate) fn relates(&self, state: &State, other: Entity, relation: Relation) -> bool {
        match relation {
            Relation::Any => true,
            Relation::Ally => self.is_ally(state, other),
            Relation::Enemy => !self.is_ally(state, other),
        }
    }

    fn param(&self, param: ParamId) -> Option<Num> {
        self.params.iter().find(|(given, _)| *given == param).map(|(_, value)| *value)
    }
}

/// What a lasting effect or a payload keeps of the moment it began.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Captures {
    pub(crate) rank: Num,
    pub(crate) causer: HostId,
    /// Whether a trigger caused it, and what that mutes besides the triggers of damage.
    pub(crate) from_trigger: bool,
    #[serde(default, skip_serializing_if = "Muted::is_none")]
    pub(crate) also_muted: Muted,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) summoner: Option<Entity>,
    pub(crate) captured: SmallVec<[(Read, Num); 8]>,
    pub(crate) params: Params,
    /// The modifiers that code passed with an effect.
    pub(crate) modifiers: Vec<Modifier>,
    /// What an instance uses up: its shield, and its triggers' cooldowns.
    #[serde(default, skip_serializing_if = "Lazy::is_unmade")]
    pub(crate) reserves: Lazy<Reserves>,
    /// On a replica, the values of the definition's modifiers, as the server worked them out.
    #[serde(skip)]
    pub(crate) told: Vec<Num>,
}

impl Captures {
    #[inline]
    pub(crate) fn muted(&self) -> Muted {
        if self.from_trigger { self.also_muted.and(Muted::DAMAGE) } else { Muted::NONE }
    }

    /// Whether there is anything to keep.
    #[inline]
    pub(crate) fn is_needed(state: &State, needs: &Needs, context: &Context<'_>) -> bool {
        !needs.source.is_empty() || Self::is_needed_for(state, context)
    }

    /// The same, for what reads nothing of its source.
    #[inline(always)]
    pub(crate) fn is_needed_for(state: &State, context: &Context<'_>) -> bool {
        !context.params.is_empty()
            || context.rank != Num::ONE
            || context.cause.causer != 0
            || !context.from_trigger.is_none()
            || context.party(state, Party::Summoner).is_some()
    }

    pub(crate) fn validate(&mut self, validator: &Validator<'_>) {
        self.captured.retain(|value| validator.knows(value));
        self.params = self.params.all().iter().copied().filter(|it| validator.knows(it)).collect();
        self.modifiers.retain(|modifier| validator.knows(modifier));
    }

    /// Becomes all of `other` that actions read.
    pub(crate) fn copy_for_actions(&mut self, other: &Self) {
        (self.rank, self.causer, self.from_trigger) =
            (other.rank, other.causer, other.from_trigger);
        (self.summoner, self.also_muted) = (other.summoner, other.also_muted);
        self.captured.clear();
        self.captured.extend_from_slice(&other.captured);
        self.params.copy_from(&other.params);
    }

    pub(crate) fn capture(query: Query<'_>, needs: &Needs, context: &Context<'_>) -> Self {
        let afresh = &Context { captured: &[], ..*context };
        let capture = |read: &Read| {
            let context = if read.is_of_source_alone() { context } else { afresh };
            (*read, Reading { query, context }.read(Party::Source, *read))
        };
        Self {
            rank: context.rank,
            causer: context.cause.causer,
            from_trigger: !context.from_trigger.is_none(),
            also_muted: context.from_trigger.but_damage(),
            summoner: context.party(query.state, Party::Summoner),
            captured: needs.source.iter().map(capture).collect(),
            params: context.params_with([]),
            ..Self::default()
        }
    }
}

/// Gives formulas their values.
pub(crate) struct Reading<'a> {
    pub(crate) query: Query<'a>,
    pub(crate) context: &'a Context<'a>,
}

impl Reading<'_> {
    /// With `present`, an attribute that follows a moving resource is worked out for this moment.
    #[inline]
    pub(crate) fn read_with(&self, party: Party, read: Read, present: bool) -> Num {
        let Query { rules, state, .. } = self.query;
        let entity = match party {
            Party::Target => self.context.target,
            Party::Source => match self.context.captured.iter().find(|(kept, _)| *kept == read) {
                Some((_, value)) => return *value,
                None => self.context.cause.source,
            },
            _ => self.context.party(state, party),
        };
        let Some((entity, character)) = entity.and_then(|it| Some((it, state.find(it)?))) else {
            return Num::ZERO;
        };
        match read {
            Read::Attribute(_) | Read::Max(_) if present && character.motion.drifts() => {
                character.sheet.present_value(self.query, entity, read)
            }
            Read::Attribute(attribute) => character.sheet.value(attribute),
            Read::Resource(resource) => character.pools.value(resource, state.now),
            Read::Level => character.sheet.level(),
            Read::Has(tag) => character.tags.has(rules, tag).into(),
            Read::HasExact(tag) => character.tags.held().contains(&tag).into(),
            Read::Shield => character.shield(rules),
            Read::Max(resource) => character.pools.max(resource),
            Read::Stacks(effect, by) => character.effects.stacks(effect, self.applier(by)),
            Read::TimeLeft(effect, by) => {
                character.effects.time_left(effect, self.applier(by), state.now)
            }
        }
    }

    fn applier(&self, by: Option<Party>) -> Option<Option<Entity>> {
        by.map(|party| self.context.party(self.query.state, party))
    }

    fn distance(&self) -> Option<Num> {
        let position = |entity: Option<Entity>| self.query.state.find(entity?)?.position.get();
        Some(position(self.context.cause.source)?.distance(position(self.context.target)?))
    }

    fn are_allied(&self) -> bool {
        let state = self.query.state;
        let target = self.context.target.filter(|target| state.find(*target).is_some());
        target.is_some_and(|target| self.context.is_ally(state, target))
    }
}

impl Scope for Reading<'_> {
    #[inline]
    fn read(&self, party: Party, read: Read) -> Num {
        self.read_with(party, read, !self.query.rules.live.resource_readers.is_empty())
    }

    #[inline]
    fn var(&self, var: Var) -> Num {
        let context = self.context;
        match var {
            Var::Stacks => context.stacks.into(),
            Var::Amount => context.amount,
            Var::Rank => context.rank,
            Var::HitIndex => context.hit_index.into(),
            Var::Elapsed => (self.query.state.now - context.started).seconds(),
            Var::Param(param) => context.param(param).unwrap_or_default(),
            Var::World(id) => {
                self.query.state.world_values.get(self.query.rules, id).unwrap_or_default()
            }
            Var::Roll(roll) => context.rolls.has(roll).into(),
            Var::Local(place) => {
                context.locals.get(usize::from(place)).copied().unwrap_or_default()
            }
            Var::Distance => self.distance().unwrap_or(Num::MAX),
            Var::Allied => self.are_allied().into(),
        }
    }

    fn random(&self, call: &Formula, bounds: [Num; 2]) -> Num {
        self.query.notes.draw(self.query.state, call, bounds)
    }

    fn divided_by_zero(&self) {
        self.query.notes.divided_by_zero.set(true);
    }
}

/// Refuses a negative amount.
#[inline]
pub(crate) fn not_negative(amount: Num) -> Result<(), Refusal> {
    if amount >= Num::ZERO { Ok(()) } else { Err(refused(Reason::InvalidNumber)) }
}

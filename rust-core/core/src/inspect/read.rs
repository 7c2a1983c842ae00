//! Reading one character, the same way on a server and on a client.

use tribunal_rules::defs::{Audience, SentValues, Tables};
use tribunal_rules::formula::Formula;
use tribunal_rules::{
    AbilityId, ArchetypeId, AttributeId, EffectId, Kind, Num, ResourceId, TagId, Time, Visibility,
};

use crate::gameplay::{ability, claim};
use crate::sim::context::Context;
use crate::sim::notes::Notes;
use crate::sim::pass::Query;
use crate::sim::state::{Character, State, ViewPart};
use crate::{
    AbilityInfo, ActivationInfo, Damage, EffectInfo, Entity, HostId, Life, Params, Point, Reason,
    Refusal, ResourceInfo, Role, Tally, WindowInfo,
};

/// A character at one moment. What the reader is not told, or the character lacks, is `None` or
/// left out.
#[derive(Clone, Copy, Debug)]
pub struct EntityRef<'a> {
    pub(super) rules: &'a Tables,
    pub(super) state: &'a State,
    pub(super) character: &'a Character,
    entity: Entity,
    now: Time,
}

impl<'a> EntityRef<'a> {
    #[inline]
    pub(crate) fn new(
        rules: &'a Tables,
        state: &'a State,
        entity: Entity,
        now: Time,
    ) -> Result<Self, Refusal> {
        let character = state.characters.get(entity).ok_or(Reason::StaleHandle)?;
        Ok(Self { rules, state, character, entity, now })
    }

    /// Its handle.
    pub fn handle(self) -> Entity {
        self.entity
    }

    /// How much of it the reader knows.
    pub fn role(self) -> Role {
        self.character.role
    }

    /// Whether the view that it came from was cut at the cap, so that more is left out.
    pub fn is_partial(self) -> bool {
        self.character.is_partial()
    }

    /// What it was spawned as.
    pub fn archetype(self) -> ArchetypeId {
        self.character.archetype
    }

    /// Player or enemy.
    pub fn kind(self) -> Kind {
        self.rules.archetypes[self.character.archetype].kind
    }

    /// Its level.
    pub fn level(self) -> Num {
        self.character.sheet.level()
    }

    /// Its team; 0 is none.
    pub fn team(self) -> u32 {
        self.character.team
    }

    /// What it belongs to; 0 if the host named nothing.
    pub fn owner(self) -> HostId {
        self.character.life_state.hosts()[0]
    }

    /// Its body; 0 if it has none, or the host named none.
    pub fn avatar(self) -> HostId {
        self.character.life_state.hosts()[1]
    }

    /// Where the host last said it was.
    pub fn position(self) -> Option<Point> {
        self.character.position.get()
    }

    /// The round trip to its client, as the host [reported](crate::Request::SetRoundTrip) it. Only
    /// the server knows.
    pub fn round_trip(self) -> Time {
        self.character.inbox.round_trip()
    }

    /// The radius and the half height of its capsule. Only the server knows, and only while some
    /// ability has `claims`.
    pub fn capsule(self) -> Option<(Num, Num)> {
        let is_kept = self.rules.has_claims && self.role() == Role::Authority;
        is_kept
            .then(|| claim::capsule(self.state, self.entity))
            .map(|it| (it.radius, it.half_height))
    }

    /// Its stage of life.
    pub fn life(self) -> Life {
        self.character.life_state.life()
    }

    /// Whether it is alive.
    pub fn is_alive(self) -> bool {
        self.character.is_alive()
    }

    /// When the respawn delay ends, while it runs.
    pub fn respawns_at(self) -> Option<Time> {
        self.character.life_state.alarm().time().filter(|_| self.life() == Life::Waiting)
    }

    /// What has happened to it.
    pub fn tally(self) -> Tally {
        self.character.life_state.tally()
    }

    /// The latest hit that it took, and when, if that is among the world's
    /// [`RECENT_HITS`](crate::limits::RECENT_HITS). Only the server knows.
    pub fn last_damage(self) -> Option<(Time, Damage)> {
        self.state.recent_hits.last_on(self.entity)
    }

    /// An attribute, modifiers included.
    #[inline]
    pub fn attribute(self, attribute: AttributeId) -> Option<Num> {
        self.character.sheet.find(attribute)
    }

    /// An attribute before its modifiers and bounds. Observers are not told.
    pub fn base(self, attribute: AttributeId) -> Option<Num> {
        let sheet = &self.character.sheet;
        (sheet.has(attribute) && self.role() != Role::Observer).then(|| sheet.base(attribute))
    }

    /// A resource, with regeneration and upkeep up to this moment.
    #[inline]
    pub fn resource(self, resource: ResourceId) -> Option<ResourceInfo> {
        let pool = self.character.pools.get(resource)?;
        Some(ResourceInfo { value: pool.at(self.now), max: pool.max() })
    }

    /// What the shields of its effects can still absorb. Everyone is told.
    pub fn shield(self) -> Num {
        self.character.shield(self.rules)
    }

    /// Whether it is known to hold this tag or one below it.
    pub fn has_tag(self, tag: TagId) -> bool {
        self.character.tags.has(self.rules, tag)
    }

    /// As [`Self::has_tag`], but `None` if the tag may be among what a cut view left out.
    pub fn known_tag(self, tag: TagId) -> Option<bool> {
        Some(self.has_tag(tag)).filter(|has| *has || self.character.has_all(ViewPart::Tags))
    }

    /// The tags that it holds exactly, without their parents.
    pub fn tags(self) -> impl Iterator<Item = TagId> + use<'a> {
        self.character.tags.held().iter().copied()
    }

    /// Its lasting effects, oldest first.
    pub fn effects(self) -> impl Iterator<Item = EffectInfo> + use<'a> {
        let awake = self.character.effects.all().iter().filter(|it| !it.is_dormant());
        awake.map(move |it| it.info(self.state.held_by(self.entity, it.serial())))
    }

    /// An effect's stacks, over all the instances that the reader is told of.
    pub fn stacks(self, effect: EffectId) -> u32 {
        let instances = self.effects().filter(|info| info.effect == effect);
        instances.fold(0, |sum, info| sum.saturating_add(info.stacks))
    }

    /// As [`Self::stacks`], but `None` unless the reader is told of that effect. Of one that is
    /// `visible` to its source, a client counts what its own character has applied.
    pub fn known_stacks(self, effect: EffectId) -> Option<u32> {
        let is_visible =
            self.rules.effects.get(effect).is_some_and(|it| it.visible > Audience::Owner);
        let is_told = (self.role() != Role::Observer || is_visible)
            && self.character.has_all(ViewPart::Effects);
        is_told.then(|| self.stacks(effect))
    }

    /// Its granted abilities.
    pub fn abilities(self) -> impl Iterator<Item = AbilityInfo> + use<'a> {
        self.character.abilities.granted().filter_map(move |(ability, _)| self.ability(ability))
    }

    /// One ability, if it is granted.
    pub fn ability(self, ability: AbilityId) -> Option<AbilityInfo> {
        let (rules, state) = (self.rules, self.state);
        let reads_values = rules.abilities.get(ability)?.charges.constant().is_none();
        if reads_values && !self.character.has_all(ViewPart::Attributes) {
            return None;
        }
        let query = Query { rules, state, notes: &Notes::default() };
        ability::info(query, self.entity, ability, self.now)
    }

    /// A formula as one of its abilities would read it. For Tribunal's own tools.
    #[doc(hidden)]
    pub fn evaluate(
        self,
        formula: &Formula,
        ability: AbilityId,
        target: Entity,
        params: &Params,
    ) -> Num {
        let query = Query { rules: self.rules, state: self.state, notes: &Notes::default() };
        let rank = self.ability(ability).map_or(Num::ONE, |info| info.rank);
        let parties = Context::new(Some(self.entity), Some(target));
        query.eval(formula, &Context { rank, params: params.all(), ..parties })
    }

    /// The hit windows that are open now. Its owner's client predicts them, and others are not told.
    pub fn open_windows(self) -> impl Iterator<Item = WindowInfo> + use<'a> {
        ability::open_windows(self.rules, self.state, self.entity, self.now)
    }

    /// Its active abilities, oldest first.
    pub fn activations(self) -> impl Iterator<Item = ActivationInfo> + use<'a> {
        let active = self.character.abilities.active();
        active.map(move |start| start.info(self.state.held_by(self.entity, start.serial)))
    }
}

impl Role {
    /// Whether one in this role is told a value of this visibility.
    pub fn sees(self, visibility: Visibility) -> bool {
        match self {
            Self::Authority => true,
            Self::Owner => visibility >= Visibility::Owner,
            Self::Observer => visibility >= Visibility::All,
        }
    }

    /// What a client in this role is sent.
    pub(crate) fn sent(self, rules: &Tables) -> &SentValues {
        if self == Self::Owner { &rules.sent_to_owner } else { &rules.sent_to_others }
    }
}

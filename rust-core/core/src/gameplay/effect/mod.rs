//! Effects: instances on a character, and what they do to it while they last.

mod apply;
mod end;
pub(crate) mod gear;
pub(crate) mod glimpse;
mod origin;
mod pause;
mod reads;
mod reserves;
pub(crate) mod shield;
mod stored;
pub(crate) mod trigger;
pub(crate) mod view;

use std::hint::cold_path;

pub(crate) use apply::{admit, apply, apply_inline};
pub(crate) use end::{dispel, remove, remove_instance, remove_where, strip, wake};
pub(crate) use glimpse::Applied;
pub(crate) use origin::{Idle, Origin, origins};
pub(crate) use pause::{pause_under, scan_while, test_while};
pub(crate) use reads::follow_team;
pub(crate) use reserves::Reserves;
use serde::{Deserialize, Serialize};
pub(crate) use stored::follow_rules;
use tribunal_rules::defs::{ActionDef, EffectDef, ModifierDef, Stacking, Tables};
use tribunal_rules::{AbilityId, AttributeId, EffectId, GroupId, Id, ModifierOp, Num, TagId, Time};
pub(crate) use trigger::{Muted, Pending};

use crate::gameplay::action;
use crate::gameplay::attribute::{DirtyValues, Live};
use crate::gameplay::motion::Scan;
use crate::gameplay::settle::Change;
use crate::sim::context::{Captures, Context};
use crate::sim::pass::Pass;
use crate::sim::timer::Alarm;
use crate::{Cause, EffectInfo, EffectInstance, Entity, Holder, Modifier};

/// What an instance lasts no longer than.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Bond {
    /// Nothing: it is the one that further applications stack on.
    Free,
    /// Nothing, but it has modifiers of its own, so nothing stacks on it.
    Apart,
    /// The activation with this serial.
    Activation(u32),
    /// The stay in a zone with this serial.
    Stay(u32),
}

/// A [`Bond`] in four bytes. Instances are most of a world's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Bond", into = "Bond")]
struct PackedBond(u32);

impl From<Bond> for PackedBond {
    #[inline]
    fn from(bond: Bond) -> Self {
        Self(match bond {
            Bond::Free => 0,
            Bond::Apart => 1,
            Bond::Activation(serial) => serial << 2 | 2,
            Bond::Stay(serial) => serial << 2 | 3,
        })
    }
}

impl From<PackedBond> for Bond {
    #[inline]
    fn from(PackedBond(bits): PackedBond) -> Self {
        [Self::Free, Self::Apart, Self::Activation(bits >> 2), Self::Stay(bits >> 2)]
            [bits as usize % 4]
    }
}

/// An ability or none, in two bytes. No rules have an id as large as the one that stands for none.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(from = "Option<AbilityId>", into = "Option<AbilityId>")]
struct PackedAbility(AbilityId);

impl From<Option<AbilityId>> for PackedAbility {
    #[inline]
    fn from(ability: Option<AbilityId>) -> Self {
        Self(ability.unwrap_or(AbilityId::at(u16::MAX)))
    }
}

impl From<PackedAbility> for Option<AbilityId> {
    #[inline]
    fn from(PackedAbility(ability): PackedAbility) -> Self {
        (ability != AbilityId::at(u16::MAX)).then_some(ability)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Instance {
    effect: EffectId,
    serial: u32,
    stacks: u32,
    bond: PackedBond,
    paused: bool,
    /// Its `while` is false, or has not been tested yet. It is then paused.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    unmet: bool,
    /// Bound, and beyond the stacking limit: it waits for another instance to go.
    dormant: bool,
    source: Option<Entity>,
    source_team: u32,
    /// The ability that set it going.
    ability: PackedAbility,
    started: Time,
    end: Alarm,
    tick: Alarm,
    #[serde(rename = "memory")]
    captures: Option<Box<Captures>>,
}

impl Instance {
    pub(crate) fn effect(&self) -> EffectId {
        self.effect
    }

    pub(crate) fn serial(&self) -> u32 {
        self.serial
    }

    pub(crate) fn bond(&self) -> Bond {
        self.bond.into()
    }

    pub(crate) fn is_dormant(&self) -> bool {
        self.dormant
    }

    pub(crate) fn info(&self, instance: EffectInstance) -> EffectInfo {
        EffectInfo {
            instance,
            effect: self.effect,
            source: self.source,
            stacks: self.stacks,
            started: self.started,
            ends: self.end.time(),
            paused: self.paused,
        }
    }

    #[inline]
    fn works(&self) -> bool {
        !self.paused && !self.dormant
    }

    #[inline]
    fn cause(&self, captures: Option<&Captures>) -> Cause {
        let causer = captures.map_or(0, |captures| captures.causer);
        Cause {
            source: self.source,
            causer,
            effect: Some(self.effect),
            ability: self.ability.into(),
        }
    }

    /// The context of its formulas and actions, given its captures or a copy of them.
    #[inline(always)]
    fn context<'a>(&self, bearer: Entity, captures: Option<&'a Captures>) -> Context<'a> {
        Context {
            cause: self.cause(captures),
            bearer: Some(bearer),
            caster: self.source,
            source_team: self.source_team,
            stacks: self.stacks,
            from_trigger: captures.map_or(Muted::NONE, Captures::muted),
            ..Context::new(None, Some(bearer)).recalling(captures)
        }
    }

    /// The modifiers that code passed with it.
    #[inline]
    fn own_modifiers(&self) -> &[Modifier] {
        self.captures.as_ref().map_or(&[], |captures| &captures.modifiers)
    }

    /// Marks the attributes it modifies, and gives what else its coming or going touches.
    #[inline(always)]
    fn mark(&self, rules: &Tables, marks: &mut DirtyValues) -> Change {
        let def = &rules.effects[self.effect];
        marks.mark_each(&def.nodes);
        for own in self.own_modifiers() {
            marks.mark(rules.attributes[own.attribute].node);
        }
        Change { tags: def.touches_tags, abilities: !def.abilities.is_empty() }
    }
}

/// A character's instances, oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Effects(Vec<Instance>);

impl Effects {
    #[inline]
    pub(crate) fn all(&self) -> &[Instance] {
        &self.0
    }

    pub(crate) fn has_from(&self, effect: EffectId, source: Entity) -> bool {
        self.0.iter().any(|it| it.effect == effect && it.source == Some(source))
    }

    /// When each of an activation's effects next ticks that would tick at once if applied anew.
    pub(crate) fn opening_ticks(&self, rules: &Tables, serial: u32) -> impl Iterator<Item = Time> {
        let bound = self.0.iter().filter(move |it| it.bond() == Bond::Activation(serial));
        bound.filter(|it| rules.effects[it.effect].tick_on_apply).map(|it| it.tick.due)
    }

    pub(crate) fn alarms(&self) -> impl Iterator<Item = Alarm> {
        self.0.iter().flat_map(|instance| [instance.end, instance.tick])
    }

    /// Makes room first, so that the instance is written straight to its place.
    #[inline(always)]
    fn add(&mut self, make: impl FnOnce() -> Instance) {
        while self.0.len() == self.0.capacity() {
            cold_path();
            self.0.reserve(1);
        }
        self.0.push(make());
    }

    /// `base` with the attribute's working modifiers, unless one does more than add a number.
    #[inline(always)]
    pub(crate) fn add_to(&self, rules: &Tables, attribute: AttributeId, base: Num) -> Option<Num> {
        let mut total = base.steps();
        for instance in self.0.iter().filter(|instance| instance.works()) {
            if !instance.own_modifiers().is_empty() {
                return None;
            }
            for (modified, added) in &rules.effects[instance.effect].additions {
                if *modified == attribute {
                    total = total.checked_add(added.filter(|_| instance.stacks == 1)?.steps())?;
                }
            }
        }
        Some(Num::from_steps(total))
    }

    /// The place of the instance whose tick or end this alarm is. The oldest are mostly those that
    /// last, so the search starts with the newest.
    #[inline]
    pub(crate) fn wakes_by(&self, alarm: Alarm) -> Option<usize> {
        self.0.iter().rposition(|instance| instance.tick == alarm || instance.end == alarm)
    }

    /// The first moment at which one runs out.
    pub(crate) fn next_end(&self) -> Time {
        self.0.iter().map(|instance| instance.end.due).min().unwrap_or(Time::NEVER)
    }

    pub(crate) fn grants(&self, rules: &Tables) -> impl Iterator<Item = (TagId, Holder)> {
        self.working(rules).flat_map(|(instance, def)| {
            def.grants.iter().map(|tag| (*tag, Holder::Effect(instance.effect)))
        })
    }

    /// The abilities that they grant.
    pub(crate) fn lent_abilities(&self, rules: &Tables) -> impl Iterator<Item = AbilityId> {
        self.working(rules).flat_map(|(_, def)| def.abilities.iter().copied())
    }

    #[inline]
    fn working<'r>(&self, rules: &'r Tables) -> impl Iterator<Item = (&Instance, &'r EffectDef)> {
        let working = self.0.iter().filter(|instance| instance.works());
        working.map(|instance| (instance, &rules.effects[instance.effect]))
    }

    #[inline]
    fn place_of(&self, serial: u32) -> Option<usize> {
        self.0.iter().position(|instance| instance.serial == serial)
    }

    /// Lets only as many bound instances work as the stacking limit has room for. So two auras do
    /// not add up, and yet neither strips the other.
    #[inline]
    fn share_limit(&mut self, rules: &Tables, effect: EffectId, marks: &mut DirtyValues) {
        if let Some(stacking) = rules.effects[effect].stacking {
            self.share(rules, effect, stacking, marks);
        }
    }

    fn share(
        &mut self,
        rules: &Tables,
        effect: EffectId,
        stacking: Stacking,
        marks: &mut DirtyValues,
    ) {
        let Some(limit) = stacking.limit else { return };
        for place in 0..self.0.len() {
            let this = &self.0[place];
            if this.effect != effect || matches!(this.bond(), Bond::Free | Bond::Apart) {
                continue;
            }
            let ahead = self.0.iter().enumerate().filter(|(other_place, other)| {
                let same_source = !stacking.per_source || other.source == this.source;
                let first = *other_place < place || other.bond() == Bond::Free;
                other.effect == effect && other.bond() != Bond::Apart && same_source && first
            });
            let dormant =
                ahead.map(|(_, other)| u64::from(other.stacks)).sum::<u64>() >= limit.into();
            if dormant != this.dormant {
                this.mark(rules, marks);
                self.0[place].dormant = dormant;
            }
        }
    }
}

/// One modifier of one instance, with its value worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contribution {
    pub(crate) op: ModifierOp,
    pub(crate) value: Num,
    pub(crate) group: Option<GroupId>,
    pub(crate) copies: u32,
    pub(crate) channel: u8,
}

/// Visits every working modifier of an attribute, oldest first.
#[inline(always)]
pub(crate) fn for_each_modifier(
    live: Live<'_>,
    entity: Entity,
    attribute: AttributeId,
    mut visit: impl FnMut(Contribution),
) {
    for (instance, def) in live.query.state[entity].effects.working(live.query.rules) {
        let copies = instance.stacks;
        for (place, modifier) in def.modifiers.iter().enumerate() {
            if modifier.attribute == attribute {
                let constant = modifier.value.constant();
                let value =
                    constant.unwrap_or_else(|| modifier_value(live, entity, instance, place));
                let ModifierDef { op, group, channel, .. } = *modifier;
                visit(Contribution { op, value, group, copies, channel });
            }
        }
        for own in instance.own_modifiers() {
            if own.attribute == attribute {
                visit(Contribution {
                    op: own.op,
                    value: own.value,
                    group: None,
                    copies,
                    channel: 0,
                });
            }
        }
    }
}

#[inline(never)]
fn modifier_value<'a>(
    live: impl Into<Live<'a>>,
    bearer: Entity,
    instance: &Instance,
    place: usize,
) -> Num {
    let live: Live<'_> = live.into();
    let formula = &live.query.rules.effects[instance.effect].modifiers[place].value;
    formula.constant().unwrap_or_else(|| {
        let captures = instance.captures.as_deref();
        let told = captures.and_then(|captures| captures.told.get(place).copied());
        told.unwrap_or_else(|| live.eval(formula, &instance.context(bearer, captures)))
    })
}

/// Shows `scan` the value of each working modifier of an attribute.
pub(crate) fn scan_modifiers(scan: &mut Scan<'_>, attribute: AttributeId) {
    let (query, bearer) = (scan.query, scan.entity);
    for (instance, def) in query.state[bearer].effects.working(query.rules) {
        for modifier in def.modifiers.iter().filter(|it| it.attribute == attribute) {
            scan.formula(&modifier.value, &instance.context(bearer, instance.captures.as_deref()));
        }
    }
}

/// Runs one of an instance's lists, if the instance is still there.
#[inline(always)]
fn run_list(p: &mut Pass<'_>, bearer: Entity, serial: u32, actions: &[ActionDef]) {
    #[inline(never)]
    fn run(p: &mut Pass<'_>, bearer: Entity, serial: u32, actions: &[ActionDef]) {
        if let Some(place) = p.state[bearer].effects.place_of(serial) {
            run_at(p, bearer, place, actions, false);
        }
    }
    if !actions.is_empty() {
        cold_path();
        run(p, bearer, serial, actions);
    }
}

fn run_at(p: &mut Pass<'_>, bearer: Entity, place: usize, actions: &[ActionDef], periodic: bool) {
    in_context(p, bearer, place, |p, it| action::run(p, actions, &Context { periodic, ..it }));
}

/// Hands `job` a context that outlasts the instance, since its actions may remove that.
#[inline(always)]
fn in_context(
    p: &mut Pass<'_>,
    bearer: Entity,
    place: usize,
    job: impl FnOnce(&mut Pass<'_>, Context<'_>),
) {
    let instance = &p.state[bearer].effects.0[place];
    let captures = instance.captures.as_deref().map(|captures| p.scratch.copy_of(captures));
    let context = instance.context(bearer, captures.as_deref());
    job(p, context);
    p.scratch.recycle(captures);
}

/// Runs `on_tick`, unless the instance is paused or its bearer dead.
#[inline(never)]
fn tick(p: &mut Pass<'_>, bearer: Entity, place: usize) {
    let character = &p.state[bearer];
    let instance = &character.effects.0[place];
    if instance.works() && character.is_alive() {
        run_at(p, bearer, place, &p.rules.effects[instance.effect].on_tick, true);
    }
}

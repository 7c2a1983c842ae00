//! Abilities: what a character is granted, and each activation from its gates to its one end.

mod again;
mod charges;
mod claimed;
mod commit;
mod end;
mod gate;
mod grant;
mod interval;
mod pace;
mod press;
pub(crate) mod saved;
mod stop;
mod stored;
mod suspended;
mod sustain;
mod timeline;
mod upkeep;
pub(crate) mod view;
mod window;

pub(crate) use claimed::{Opening, find_opening, hit_opening, next_opening};
pub(crate) use commit::activate;
pub(crate) use end::{abandon, forget_answered, interrupt_all};
pub(crate) use gate::{candidates, choose, ready_at, told};
pub(crate) use grant::{grant, reduce_cooldown, revoke};
pub(crate) use press::{wake as wake_press, would_buffer};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
pub(crate) use stop::{admit_cancel, cancel_opens_at, interrupt_held, stop, stop_activation};
pub(crate) use stored::follow_rules;
pub(crate) use suspended::wake as wake_suspended;
pub(crate) use sustain::{Tethers, follow_tethers, tug};
pub(crate) use timeline::{next_cue, wake};
use tribunal_rules::defs::Tables;
use tribunal_rules::{AbilityId, CooldownId, Num, TagId, Time};
pub(crate) use upkeep::wake as wake_upkeep;
pub(crate) use window::{activation_of, hit, open_windows, windows_of};

use self::charges::Charges;
use self::pace::Pace;
use self::press::Press;
use self::suspended::Suspended;
use crate::gameplay::motion::Scan;
use crate::gameplay::resource::Amounts;
use crate::gameplay::settle::Change;
use crate::protocol::handle::Typed;
use crate::sim::context::Context;
use crate::sim::lazy::{Lazy, empty_by_default};
use crate::sim::pass::{Pass, Query};
use crate::sim::slab::SERIAL_MASK;
use crate::sim::state::{Character, State};
use crate::sim::timer::{Alarm, TimerOwner};
use crate::{
    AbilityInfo, Activation, ActivationInfo, Aim, Ending, Entity, Holder, IntentNumber, Params,
    Reason, Refusal,
};

/// How many ended activations are remembered, for an owner that skipped the views they were in.
const REMEMBERED: usize = 8;

/// The same for any other client, and so for a character that no player has played.
const REMEMBERED_BY_OTHERS: usize = 2;

/// An ability that is or once was granted. It is kept when revoked, and so is its cooldown.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Slot {
    ability: AbilityId,
    /// Granted outright.
    own: bool,
    /// Granted by an effect.
    lent: bool,
    rank: Num,
    charges: Charges,
}

impl Slot {
    fn is_granted(&self) -> bool {
        self.own || self.lent
    }
}

/// What anyone may know of an activation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Start {
    pub(crate) ability: AbilityId,
    pub(crate) serial: u32,
    pub(crate) intent: IntentNumber,
    pub(crate) time: Time,
    pub(crate) rate: Num,
    pub(crate) aim: Aim,
}

/// An activation that has ended.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ended {
    pub(crate) start: Start,
    pub(crate) ending: Ending,
    pub(crate) ended: Time,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Active {
    start: Start,
    rank: Num,
    params: Params,
    /// The target's life, so that one who died and came back still counts as lost.
    target_stamp: u32,
    plan: timeline::Schedule,
    alarm: Alarm,
    /// Sorted: each window's targets, and when it last acted on them.
    hits: Vec<(u32, Entity, Time)>,
    hit_count: u32,
    cues_played: u32,
    upkeep: Amounts,
    /// What a refund would give back. Emptied once anything has acted.
    refund: Option<Refund>,
    /// It has been let go of, and ends so when its interval is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    finishing: Option<Ending>,
    /// If it has started again by itself: whether a player first pressed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    resumed: Option<bool>,
}

impl Active {
    /// With nothing planned, paid or hit.
    fn new(start: Start) -> Self {
        Self {
            start,
            rank: Num::ONE,
            params: Params::default(),
            target_stamp: 0,
            plan: timeline::Schedule::ending_at(Time::NEVER),
            alarm: Alarm::OFF,
            hits: Vec::new(),
            hit_count: 0,
            cues_played: 0,
            upkeep: Amounts::new(),
            refund: None,
            finishing: None,
            resumed: None,
        }
    }

    /// One that will serve other abilities after this one, so it has room for what most of them need.
    #[cold]
    fn reusable(start: Start) -> Box<Self> {
        let mut active = Box::new(Self::new(start));
        active.plan.make_room();
        active.hits.reserve(1);
        active
    }

    fn is_players(&self) -> bool {
        self.resumed.unwrap_or(self.start.intent != 0)
    }

    #[inline]
    fn context(&self, owner: Entity) -> Context<'_> {
        let own = context(owner, self.start.ability, self.rank, &self.start.aim, &self.params);
        Context { started: self.start.time, ..own }
    }
}

/// Ended activations, whose memory the next ones take over while it is still in the cache.
#[derive(Clone, Debug, Default)]
#[expect(clippy::vec_box, reason = "the boxes are what is being reused")]
pub(crate) struct SpareActivations(Vec<Box<Active>>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Refund {
    cost: Amounts,
    charge: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Abilities {
    slots: Vec<Slot>,
    /// Oldest first.
    active: SmallVec<[Box<Active>; 2]>,
    /// Oldest first.
    past: Vec<Ended>,
    /// When each shared cooldown ends.
    shared: Vec<(CooldownId, Time)>,
    #[serde(default, skip_serializing_if = "Lingering::is_empty")]
    lingering: Lazy<Lingering>,
    press: Option<Box<Press>>,
    /// When the first upkeep runs dry.
    upkeep_alarm: Alarm,
}

empty_by_default!(Abilities);

/// What only some abilities leave behind them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Lingering {
    /// When the interval is over of each ability that ended in the middle of one.
    intervals: Vec<(AbilityId, Time)>,
    /// For each cooldown that runs at another rate than 1, or has done so.
    paces: Vec<(AbilityId, Pace)>,
    /// Oldest first.
    suspended: Vec<Suspended>,
    /// When those are next tried.
    alarm: Alarm,
    /// The last activation of each ability whose windows take claims, which may come late.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    spent: Vec<Active>,
}

empty_by_default!(Lingering);

impl Lingering {
    fn is_empty(&self) -> bool {
        let Self { intervals, paces, suspended, alarm, spent } = self;
        (intervals.is_empty() && paces.is_empty() && spent.is_empty())
            && (suspended.is_empty() && *alarm == Alarm::OFF)
    }
}

impl Abilities {
    pub(crate) fn alarms(&self, index: u32) -> impl Iterator<Item = (Alarm, TimerOwner)> {
        let active = self.active.iter().map(move |it| (it.alarm, TimerOwner::Activation(index)));
        let press = self.press.iter().map(move |press| (press.alarm(), TimerOwner::Press(index)));
        active.chain(press).chain([
            (self.upkeep_alarm, TimerOwner::Upkeep(index)),
            (self.lingering.alarm, TimerOwner::Suspended(index)),
        ])
    }

    pub(crate) fn grants(&self, rules: &Tables) -> impl Iterator<Item = (TagId, Holder)> {
        self.active.iter().flat_map(|active| {
            let def = &rules.abilities[active.start.ability];
            let phases = def.phases.iter().zip(active.plan.open_phases());
            let phased = phases.filter(|(_, open)| *open).flat_map(|(phase, _)| &phase.grants);
            def.grants.iter().chain(phased).map(|tag| (*tag, Holder::Ability(active.start.ability)))
        })
    }

    /// Each granted ability, with its rank.
    pub(crate) fn granted(&self) -> impl Iterator<Item = (AbilityId, Num)> {
        self.slots.iter().filter(|slot| slot.is_granted()).map(|slot| (slot.ability, slot.rank))
    }

    pub(crate) fn active(&self) -> impl Iterator<Item = &Start> {
        self.active.iter().map(|active| &active.start)
    }

    pub(crate) fn past(&self) -> &[Ended] {
        &self.past
    }

    /// Whether an ability is active, or waits to resume.
    pub(crate) fn is_under_way(&self, ability: AbilityId) -> bool {
        self.activation_of(ability).is_some()
            || self.lingering.suspended.iter().any(|it| it.ability == ability)
    }

    /// The intent whose press waits in a buffer.
    pub(crate) fn buffered(&self) -> Option<IntentNumber> {
        self.press.as_ref().map(|press| press.intent())
    }

    #[inline]
    fn slot(&self, ability: AbilityId) -> Option<&Slot> {
        self.slots.iter().find(|slot| slot.ability == ability && slot.is_granted())
    }

    fn slot_mut(&mut self, ability: AbilityId) -> Option<&mut Slot> {
        self.slots.iter_mut().find(|slot| slot.ability == ability)
    }

    #[inline]
    fn activation_of(&self, ability: AbilityId) -> Option<&Active> {
        self.active.iter().map(Box::as_ref).find(|active| active.start.ability == ability)
    }

    #[inline]
    fn find(&self, serial: u32) -> Option<&Active> {
        self.active.iter().map(Box::as_ref).find(|active| active.start.serial == serial)
    }

    #[inline]
    fn find_mut(&mut self, serial: u32) -> Option<&mut Active> {
        self.active.iter_mut().map(Box::as_mut).find(|active| active.start.serial == serial)
    }
}

impl Start {
    pub(crate) fn info(&self, activation: Activation) -> ActivationInfo {
        let Self { ability, intent, time: started, rate, aim, .. } = *self;
        ActivationInfo { activation, ability, started, rate, aim, intent }
    }
}

/// The serial that a replica gives the activation of an intent, so that its handle is the same
/// before and after the server confirms it.
pub(crate) fn intent_serial(intent: IntentNumber) -> u32 {
    (intent & SERIAL_MASK) | (SERIAL_MASK + 1)
}

/// The context of an ability's formulas and actions. Unless it is aimed at a character, its owner
/// is its target.
#[inline]
fn context<'a>(
    owner: Entity,
    ability: AbilityId,
    rank: Num,
    aim: &'a Aim,
    params: &'a Params,
) -> Context<'a> {
    let target = if let Aim::Entity(target) = aim { *target } else { owner };
    let mut context = Context::new(Some(owner), Some(target));
    context.cause.ability = Some(ability);
    Context { rank, aim, params: params.all(), ..context }
}

/// A copy of what actions under an activation need, since they may end it.
pub(crate) struct Running {
    pub(crate) owner: Entity,
    activation: Activation,
    start: Start,
    rank: Num,
    params: Params,
}

impl Running {
    #[inline]
    pub(crate) fn find(state: &State, activation: Activation) -> Result<Self, Refusal> {
        let owner = state.characters.holder_of(activation.into());
        let active = owner.and_then(|owner| state[owner].abilities.find(activation.serial()));
        let Some((owner, Active { start, rank, params, .. })) = owner.zip(active) else {
            let foreign = crate::Handle::from(activation).salt() != state.salt;
            return Err(if foreign { Reason::StaleHandle } else { Reason::NotActive }.into());
        };
        Ok(Self { owner, activation, start: *start, rank: *rank, params: params.clone() })
    }

    #[inline]
    pub(crate) fn context(&self) -> Context<'_> {
        let own = context(self.owner, self.start.ability, self.rank, &self.start.aim, &self.params);
        let activation = Some(self.activation);
        Context { activation, origin: activation, started: self.start.time, ..own }
    }
}

/// Notes that something has happened under an activation. That rules out a refund, and its
/// player's cancel.
pub(crate) fn note_acted(state: &mut State, activation: Activation) {
    let (now, owner) = (state.now, state.characters.holder_of(activation.into()));
    if let Some(active) = owner.and_then(|it| state[it].abilities.find_mut(activation.serial())) {
        active.refund = None;
        active.plan.note_acted(now);
    }
}

#[inline(always)]
pub(crate) fn is_active(state: &State, activation: Activation) -> bool {
    let Some((_, owner)) = state.characters.at(activation.index()) else { return false };
    owner.abilities.find(activation.serial()).is_some()
}

/// An ability as it stands, given its owner's formulas.
pub(crate) fn info(
    query: Query<'_>,
    owner: Entity,
    ability: AbilityId,
    now: Time,
) -> Option<AbilityInfo> {
    let abilities = &query.state[owner].abilities;
    let slot = abilities.slot(ability)?;
    let params = Params::default();
    let max_charges =
        gate::max_charges(query, &context(owner, ability, slot.rank, &Aim::None, &params), ability);
    let (pace, charges) = (abilities.pace(ability), abilities.charges(slot, now));
    let active = abilities.activation_of(ability);
    Some(AbilityInfo {
        ability,
        rank: slot.rank,
        charges: charges.ready(max_charges),
        max_charges,
        cooldown_left: gate::cooldown_left(query.rules, abilities, slot, max_charges, now),
        recharge_left: pace.until(charges.next, now),
        recharge_total: pace.stretch(charges.length),
        active: active.map(|active| query.state.held_by(owner, active.start.serial)),
    })
}

/// Answers a change to the owner: grants follow effects, tags interrupt, upkeep is timed again, and
/// a waiting press gets another try.
#[inline(always)]
pub(crate) fn react(p: &mut Pass<'_>, owner: Entity, change: Change) {
    if change.abilities {
        grant::follow_effects(p, owner);
    }
    if is_busy(&p.state[owner], change) {
        react_while_busy(p, owner, change);
    }
    if p.rules.has_live_abilities {
        sustain::check(p, owner);
        sustain::tug_others(p, owner);
        pace::follow(p, owner);
        suspended::nudge(p, owner);
    }
}

/// Shows `scan` the formulas of abilities that a character's moving resources bear on.
pub(crate) fn scan_tests(scan: &mut Scan<'_>) {
    if scan.query.rules.has_live_abilities {
        sustain::scan(scan);
        pace::scan(scan);
        suspended::scan(scan);
    }
}

/// Whether [`react`] may have anything to do.
#[inline(always)]
pub(crate) fn may_react(rules: &Tables, character: &Character, change: Change) -> bool {
    change.abilities || rules.has_live_abilities || is_busy(character, change)
}

/// Whether it has a waiting press, or an activation that the change may concern.
#[inline(always)]
fn is_busy(character: &Character, change: Change) -> bool {
    let Some(all) = character.abilities.made() else { return false };
    all.press.is_some() || all.active.iter().any(|it| change.tags || !it.upkeep.is_empty())
}

fn react_while_busy(p: &mut Pass<'_>, owner: Entity, change: Change) {
    if change.tags {
        let rules = p.rules;
        suspended::end_where(p, owner, Ending::Interrupted, None, |character, active| {
            let interrupted_by = &rules.abilities[active.start.ability].interrupted_by;
            rules.first_match(character.tags.held(), interrupted_by).is_some()
        });
    }
    if p.state[owner].abilities.active.iter().any(|active| !active.upkeep.is_empty()) {
        upkeep::retime(p, owner);
    }
    press::nudge(p, owner);
}

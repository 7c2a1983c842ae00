//! What a fighter does when the balance file gives it no priorities.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use tribunal_core::{AbilityId, EffectId, ResourceId, TagId, Time};
use tribunal_rules::defs::{
    AbilityDef, AbilityDuration, ActionDef, EffectDuration, Relation, Tables, Targeting, Verb,
};
use tribunal_rules::formula::{Party, Span};

/// What must be so for an ability to be worth using.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Always,
    /// Whom it heals has at most half of its vital resource.
    Hurt,
    /// The fighter has too little of this for one of its abilities.
    Short(ResourceId),
    /// Whom it is aimed at, or else the fighter, can take more of this.
    Lacking(EffectId),
}

/// The `abilities` that are worth using without a player's timing, in the order to try them.
pub fn choose(
    tables: &Tables,
    abilities: impl Iterator<Item = AbilityId>,
) -> Vec<(AbilityId, Need)> {
    let mut chosen = Vec::new();
    for ability in abilities {
        let def = &tables.abilities[ability];
        let purpose = Purpose::of(tables, def);
        let Some(need) = purpose.need(def) else { continue };
        let urgency = (need == Need::Hurt, !matches!(need, Need::Short(_)));
        // A follow-up can start only for a moment, so it comes before what opens it.
        let order = (urgency, cooldown(def), purpose.harms, !def.requires.is_empty());
        chosen.push((Reverse(order), ability, need));
    }
    chosen.sort_by_key(|(order, ..)| *order);
    chosen.into_iter().map(|(_, ability, need)| (ability, need)).collect()
}

/// Whether it restores or revives, and damages nobody.
pub fn is_kind(tables: &Tables, ability: AbilityId) -> bool {
    let it = Purpose::of(tables, &tables.abilities[ability]);
    (it.heals || it.revives || it.refills.is_some()) && !it.harms && !it.harms_later
}

/// Whether starting `next` throws away `running`. A follow-up that one of its phases opens does not,
/// and nor does ending a toggle to act, since that has no end to wait for.
pub fn cuts_short(tables: &Tables, next: AbilityId, running: AbilityId) -> bool {
    let [next, running] = [next, running].map(|it| &tables.abilities[it]);
    let meets = |held: &[TagId], wanted: &[TagId]| tables.first_match(held, wanted).is_some();
    let bound = next.effects.iter().map(|effect| &tables.effects[*effect].grants);
    let mut grants = next.phases.iter().map(|it| &it.grants).chain(bound).chain([&next.grants]);
    let ends =
        meets(&running.tags, &next.cancels) || grants.any(|it| meets(it, &running.interrupted_by));
    let is_follow_up = running.phases.iter().any(|phase| meets(&phase.grants, &next.requires));
    ends && !is_follow_up && (is_toggle(next) || !is_toggle(running))
}

pub fn is_toggle(def: &AbilityDef) -> bool {
    matches!(def.duration, AbilityDuration::Toggle)
}

/// One that depends on the fighter counts as the longest.
fn cooldown(def: &AbilityDef) -> Time {
    match &def.cooldown {
        Span::Fixed(time) => *time,
        Span::Seconds(formula) => formula.constant().map_or(Time::NEVER, Time::from_seconds),
    }
}

/// What an ability's actions are for.
#[derive(Default)]
struct Purpose {
    harms: bool,
    /// Through a lasting effect.
    harms_later: bool,
    heals: bool,
    revives: bool,
    /// It does something else that lasts.
    changes: bool,
    refills: Option<ResourceId>,
    /// A lasting effect.
    applies: Option<EffectId>,
}

/// Whom a list's `target` is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Whom {
    Friend,
    Enemy,
    Either,
}

impl From<Relation> for Whom {
    fn from(relation: Relation) -> Self {
        match relation {
            Relation::Ally => Self::Friend,
            Relation::Enemy => Self::Enemy,
            Relation::Any => Self::Either,
        }
    }
}

impl Purpose {
    fn of(tables: &Tables, def: &AbilityDef) -> Self {
        let aimed_at = match def.target {
            Targeting::Entity(relation) => relation.into(),
            _ => Whom::Friend,
        };
        // With each list, whom it acts on, and whether it runs at once or in a lasting effect.
        let mut lists: Vec<(&Vec<ActionDef>, Whom, bool)> = Vec::new();
        lists.extend(def.lists().map(|list| (list, aimed_at, true)));
        lists.extend(def.windows.iter().map(|it| (&it.actions, it.affects.into(), true)));
        lists.extend(
            def.effects.iter().map(|it| (&tables.effects[*it].on_tick, Whom::Friend, true)),
        );

        let (mut purpose, mut seen) = (Self::default(), BTreeSet::new());
        while let Some((list, target, at_once)) = lists.pop() {
            // Effects and payloads may set each other off in a ring.
            if !seen.insert((std::ptr::from_ref(list), target, at_once)) {
                continue;
            }
            for action in list {
                let on = if action.on == Party::Target { target } else { Whom::Friend };
                lists.push((&action.then, target, at_once));
                match action.verb {
                    Verb::Damage { .. } | Verb::DamageParts(_) => {
                        purpose.harms |= at_once && on != Whom::Friend;
                        purpose.harms_later |= !at_once && on != Whom::Friend;
                    }
                    Verb::Restore { .. } if on == Whom::Enemy => {}
                    Verb::Restore { resource, .. } if resource == tables.vital() => {
                        purpose.heals = true
                    }
                    Verb::Restore { resource, .. } => purpose.refills = Some(resource),
                    Verb::Apply(effect) => {
                        let it = &tables.effects[effect];
                        let is_instant = matches!(it.duration, EffectDuration::Instant);
                        if !is_instant && at_once {
                            purpose.applies.get_or_insert(effect);
                        }
                        lists.extend(
                            [&it.on_apply, &it.on_tick].map(|it| (it, on, at_once && is_instant)),
                        );
                    }
                    Verb::Launch(payload) => {
                        let it = &tables.payloads[payload];
                        lists.push((&it.actions, it.affects.into(), at_once));
                    }
                    Verb::Perform(entry) => {
                        lists.push((&tables.actions[entry.action].actions, on, at_once))
                    }
                    Verb::Revive(_) => purpose.revives = true,
                    Verb::Drain { .. } => purpose.changes |= on != Whom::Friend,
                    Verb::ChangeBase { .. }
                    | Verb::Grant { .. }
                    | Verb::ReduceCooldown { .. }
                    | Verb::SetLevel(_) => purpose.changes = true,
                    _ => {}
                }
            }
        }
        purpose
    }

    /// `None` for what only pays when it is timed, such as a dodge, a block or a dispel.
    fn need(&self, def: &AbilityDef) -> Option<Need> {
        let is_rationed = cooldown(def) > Time::ZERO;
        let is_timed = matches!(def.duration, AbilityDuration::For(_));
        let is_stance = !def.effects.is_empty() && (is_toggle(def) || is_timed && is_rationed);
        if self.harms || self.revives {
            Some(Need::Always)
        } else if self.heals && !self.harms_later {
            Some(Need::Hurt)
        } else if let Some(resource) = self.refills.filter(|_| !self.harms_later) {
            Some(Need::Short(resource))
        } else if def.target == Targeting::Entity(Relation::Any) && !self.harms_later {
            // It may be a blessing or a curse.
            None
        } else if let Some(effect) = self.applies {
            Some(Need::Lacking(effect))
        } else {
            (is_stance || self.changes && is_rationed).then_some(Need::Always)
        }
    }
}

//! The kinds of action on a character: the keys of each, and how they are read.

use super::actions::costs;
use crate::defs::{MAX_DAMAGE_PARTS, MAX_KNOCKBACK_TIME, TriggerEvents, Verb};
use crate::diagnostic::quote;
use crate::formula::{self, Span};
use crate::id::Table;
use crate::load::Loader;
use crate::load::formula::Context;
use crate::load::keys::Form::{Either, Flag, Formula, Name, Word};
use crate::load::keys::{self, BASE_OPS, FORMULAS, FROM_SOURCE, Key, Noun, Shape, TIME, key};
use crate::load::syntax::{Field, Fields};
use crate::load::tags::TagUse;
use crate::{AttributeId, Id, Num, Severity, Time};

/// Each reads every key before giving up on any, so that each can report.
pub const VERBS: &[VerbKind] = &[
    verb(
        &[
            key(
                "damage",
                Either(&Formula, &FORMULAS),
                "Deals this much damage, or so much of each type.",
            )
            .naming(&[Noun::DamageType]),
            key("type", Name, "The damage type. Unmitigated unless given.")
                .naming(&[Noun::DamageType]),
        ],
        |it| {
            if it.main.is_table() {
                return it.damage_parts();
            }
            let types = &it.loader.tables.damage_types;
            let damage_type = it.fields.get("type").and_then(|field| field.find(types));
            Some(Verb::Damage { amount: it.amount(it.main)?, damage_type })
        },
    ),
    verb(
        &[
            key("restore", Name, "Adds to this resource.").naming(&[Noun::Resource]),
            key("amount", Formula, "How much is added."),
            key("overfill", Flag, "Whether it may pass the maximum."),
        ],
        |it| {
            let (amount, overfill) = (it.required_amount(), it.fields.flag("overfill"));
            Some(Verb::Restore {
                resource: it.loader.resource(it.main)?,
                amount: amount?,
                overfill,
            })
        },
    ),
    verb(
        &[
            key("drain", Name, "Takes from this resource, down to 0. Not the vital one.")
                .naming(&[Noun::Resource]),
            key("amount", Formula, "How much is taken."),
        ],
        |it| {
            let (amount, help) = (it.required_amount(), "use `damage`, or `spend` for a price");
            let resource = it.loader.resource_but_vital(it.main, help)?;
            Some(Verb::Drain { resource, amount: amount? })
        },
    ),
    verb(
        &[key("spend", FORMULAS, "Takes these resources, all or nothing.")
            .naming(&[Noun::Resource])],
        |it| Some(Verb::Spend(costs(it.loader, it.fields, "spend", it.context))),
    ),
    verb(&[key("apply", Name, "Applies this effect.").naming(&[Noun::Effect])], |it| {
        it.find(&it.loader.tables.effects).map(Verb::Apply)
    }),
    verb(
        &[
            key("remove", Name, "Removes this effect.").naming(&[Noun::Effect]),
            key("stacks", Formula, "How many stacks go. All unless given."),
            key("from", Word(&FROM_SOURCE), "Whose instances go. Anyone's unless given."),
        ],
        |it| {
            let stacks = it.fields.get("stacks").and_then(|field| it.amount(field));
            let from_source = it.fields.word("from", &FROM_SOURCE);
            let effect = it.main.find(&it.loader.tables.effects)?;
            Some(Verb::Remove { effect, stacks, from_source })
        },
    ),
    verb(
        &[key("dispel", Name, "Removes effects whose tags or grants match this tag.")
            .naming(&[Noun::Tag])],
        |it| it.loader.tag(it.main, TagUse::Matched).map(Verb::Dispel),
    ),
    verb(
        &[
            key("change_base", Name, "Changes this attribute's base value.")
                .naming(&[Noun::Attribute]),
            key("op", Word(&BASE_OPS), "How the value is combined with the base."),
            key("value", Formula, "What is added, multiplied by or set."),
        ],
        |it| {
            let op = it.fields.required("op").and_then(|field| field.word(&BASE_OPS));
            let value = it.fields.required("value").and_then(|f| it.loader.formula(f, it.context));
            let attribute = with_base(it.loader, it.main)?;
            Some(Verb::ChangeBase { attribute, op: op?, value: value? })
        },
    ),
    verb(
        &[
            key("cue", Name, "Raises this tag for sounds and visuals.").defining(&[Noun::Tag]),
            key("magnitude", Formula, "A number that goes with it to every client."),
        ],
        |it| {
            let magnitude = it.fields.get("magnitude").and_then(|field| it.shown(field));
            Some(Verb::Cue(it.loader.tag(it.main, TagUse::Declared)?, magnitude))
        },
    ),
    verb(&[key("set_level", Formula, "Sets the level. Values that read it follow.")], |it| {
        it.amount(it.main).map(Verb::SetLevel)
    }),
    verb(
        &[
            key("grant", Name, "Grants this ability.").naming(&[Noun::Ability]),
            key("rank", Formula, "Its rank. 1 unless given."),
        ],
        |it| {
            let rank = it.fields.get("rank").and_then(|field| it.amount(field));
            Some(Verb::Grant { ability: it.find(&it.loader.tables.abilities)?, rank })
        },
    ),
    verb(&[key("revoke", Name, "Takes this ability away.").naming(&[Noun::Ability])], |it| {
        it.main.find(&it.loader.tables.abilities).map(Verb::Revoke)
    }),
    verb(&[key("revive", Formula, "Raises the dead in place, with this much vitality.")], |it| {
        it.amount(it.main).map(Verb::Revive)
    }),
    verb(&[key("perform", Name, "Runs this entry of [actions].").naming(&[Noun::Action])], |it| {
        let action = it.find(&it.loader.tables.actions)?;
        super::named::read(it.loader, action, it.main).map(Verb::Perform)
    }),
    verb(&[key("launch", Name, "Starts this payload.").naming(&[Noun::Payload])], |it| {
        it.find(&it.loader.tables.payloads).map(Verb::Launch)
    }),
    verb(
        &[
            key("reduce_cooldown", Name, "Shortens this ability's running cooldown.")
                .naming(&[Noun::Ability]),
            key("amount", TIME, "By how long."),
        ],
        |it| {
            let amount = it.fields.required("amount").and_then(|f| it.loader.span(f, it.context));
            let ability = it.main.find(&it.loader.tables.abilities)?;
            Some(Verb::ReduceCooldown { ability, amount: amount? })
        },
    ),
    verb(&[key("prevent", Formula, "Takes up to this much off the hit or the restore.")], |it| {
        it.only_in(TriggerEvents::PREVENTABLE, "a `before_damage` or `before_restore` trigger");
        it.amount(it.main).map(Verb::Prevent)
    }),
    verb(&[key("negate", Flag, "Calls off what the trigger comes before.")], |it| {
        it.only_in(TriggerEvents::FIRST, "a trigger whose event starts with `before_`");
        if !it.main.flag()? {
            it.main.error_with("this must be `true`", "use `if` to negate only sometimes");
        }
        Some(Verb::Negate)
    }),
    verb(
        &[
            key("knockback", Formula, "Pushes this many centimetres away from the source."),
            key("duration", TIME, "How long the push takes."),
        ],
        |it| {
            let duration = it.fields.required("duration").and_then(|field| {
                let span = it.loader.span(field, it.context)?;
                let bounds = Time::MILLISECOND..=MAX_KNOCKBACK_TIME;
                if matches!(span, Span::Fixed(time) if !bounds.contains(&time)) {
                    field.error(format!("a knockback takes from 1ms to {MAX_KNOCKBACK_TIME}"));
                }
                Some(span)
            });
            Some(Verb::Knockback { distance: it.amount(it.main)?, duration: duration? })
        },
    ),
];

pub struct VerbKind {
    /// Its first key names it.
    pub shape: Shape,
    pub(super) read: fn(&mut Written<'_>) -> Option<Verb>,
}

const fn verb(keys: &'static [Key], read: fn(&mut Written<'_>) -> Option<Verb>) -> VerbKind {
    VerbKind { shape: keys::verb(keys), read }
}

/// One action, as the rules write it.
pub(super) struct Written<'a> {
    pub loader: &'a mut Loader,
    /// The value of its first key.
    pub main: &'a Field,
    pub fields: &'a Fields,
    pub context: &'a Context,
}

impl Written<'_> {
    /// What it sets off. A name of another kind leads to the action that takes that kind.
    fn find<I: Id, D>(&self, table: &Table<I, D>) -> Option<I> {
        let (all, name) = (&self.loader.tables, self.main.as_text().unwrap_or_default().trim());
        let kinds = [
            (all.effects.find(name).is_some(), "effects", "apply"),
            (all.actions.find(name).is_some(), "actions", "perform"),
            (all.payloads.find(name).is_some(), "payloads", "launch"),
            (all.abilities.find(name).is_some(), "abilities", "grant"),
        ];
        let other = kinds.iter().find(|(has, ..)| *has).filter(|_| table.find(name).is_none());
        let Some((_, section, verb)) = other else { return self.main.find(table) };
        let help = || Some(format!("{} is in `[{section}]`, so use `{verb}`", quote(name)));
        self.main.undefined_with(I::KIND, name, help);
        None
    }

    /// A formula whose value the core refuses if it is negative.
    fn amount(&mut self, field: &Field) -> Option<formula::Formula> {
        let formula = self.loader.formula(field, self.context)?;
        if formula.constant().is_some_and(|value| value < Num::ZERO) && !field.is_generated() {
            field.warn("this is negative, so the action will always be refused");
        }
        Some(formula)
    }

    /// A formula whose value clients are told.
    fn shown(&mut self, field: &Field) -> Option<formula::Formula> {
        let formula = self.loader.formula(field, self.context)?;
        self.loader.shown.push((field.clone(), self.context.reads_behind(&formula)));
        Some(formula)
    }

    fn damage_parts(&mut self) -> Option<Verb> {
        if let Some(key) = self.fields.used("type") {
            key.error("the table in `damage` already names the types");
        }
        let written = self.main.named_values()?;
        if !(1..=MAX_DAMAGE_PARTS).contains(&written.len()) {
            self.main.error(format!("a hit has from 1 to {MAX_DAMAGE_PARTS} types"));
        }
        let part = |field: &Field| {
            field.key().find(&self.loader.tables.damage_types).zip(self.amount(field))
        };
        Some(Verb::DamageParts(written.iter().filter_map(part).collect()))
    }

    /// Checks an action that acts on what a trigger comes before, rather than on a party.
    fn only_in(&self, events: TriggerEvents, place: &str) {
        let name = quote(self.main.name());
        if !self.context.trigger.is_some_and(|event| events.has(event)) {
            self.main.key().error(format!("{name} can stand only in {place}"));
        }
        for key in ["on", "by", "params"].iter().filter_map(|key| self.fields.used(key)) {
            key.warn(format!("this does nothing, since {name} acts on no party"));
        }
    }

    fn required_amount(&mut self) -> Option<formula::Formula> {
        self.amount(self.fields.required("amount")?)
    }
}

fn with_base(loader: &Loader, field: &Field) -> Option<AttributeId> {
    let attribute = loader.attribute(field)?;
    if loader.tables.attributes[attribute].derived.is_some() {
        let name = quote(loader.tables.attributes.name(attribute));
        let help = || Some("change what it is derived from, or use a modifier".to_owned());
        field.say(
            Severity::Error,
            &format!("{name} is derived, so it has no base to change"),
            help,
        );
    }
    Some(attribute)
}

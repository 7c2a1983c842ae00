//! The top level of a file, and the small definitions.

use super::Form::{self, *};
use super::{ABILITY, AFFECTS, ARCHETYPE, ATTRIBUTE, EFFECT, PAYLOAD, RESOURCE, TARGET};
use super::{Choices, EXTENDS, FORMULAS, META, Noun, Shape, TIME, key, shape};
use crate::Kind;

pub const COLLECTORS: Choices<Option<Kind>> =
    Choices(&[("player", Some(Kind::Player)), ("enemy", Some(Kind::Enemy)), ("any", None)]);

pub const FILE: Shape = shape(&[
    key("format", Count, "The version of the rules format, which sets some defaults. Write 2."),
    key("include", Names, "More rule files, and folders of them, relative to this file.")
        .naming(&[Noun::Path]),
    key("constants", FORMULAS, "Names for numbers, which any formula can use.")
        .defining(&[Noun::Constant]),
    key("tags", Names, "Tags that game code adds, so that testing them draws no warning.")
        .defining(&[Noun::Tag]),
    key("imports", Map(&Name), "Unreal's curve tables, data tables and tag files, by path.")
        .defining(&[Noun::Import])
        .mapped_to(&[Noun::Path]),
    key("curves", Map(&Form::Curve), "Lists of [x, y] keys, for `curve('Name', x)`.")
        .defining(&[Noun::Curve]),
    key("attributes", Map(&Table(&ATTRIBUTE)), "Numbers that effects modify.")
        .defining(&[Noun::Attribute]),
    key("resources", Map(&Table(&RESOURCE)), "Pools that are spent and restored.")
        .defining(&[Noun::Resource]),
    key("archetypes", Map(&Table(&ARCHETYPE)), "What characters are spawned from.")
        .defining(&[Noun::Archetype]),
    key("damage", Map(&Table(&DAMAGE_TYPE)), "Damage types.").defining(&[Noun::DamageType]),
    key("damage_scale", Formula, "Multiplies all damage, typed or not."),
    key(
        "kill_credit",
        TIME,
        "How long hurting counts towards a kill or an assist. 10s in format 2.",
    ),
    key(
        "procs_trigger",
        Flag,
        "Whether what a trigger causes later fires triggers. True in format 2.",
    ),
    key("world", Map(&Formula), "Numbers that server code sets, read as `world.Name`.")
        .defining(&[Noun::WorldValue]),
    key("effects", Map(&Table(&EFFECT)), "Buffs, debuffs, gear and instant effects.")
        .defining(&[Noun::Effect]),
    key("abilities", Map(&Table(&ABILITY)), "What characters can do.").defining(&[Noun::Ability]),
    key("payloads", Map(&Table(&PAYLOAD)), "Projectiles and blasts, which outlive their launcher.")
        .defining(&[Noun::Payload]),
    key("pickups", Map(&Table(&PICKUP)), "Things that are collected.").defining(&[Noun::Pickup]),
    key("zones", Map(&Table(&ZONE)), "Areas and auras: effects that last while one is inside.")
        .defining(&[Noun::Zone]),
    key("targets", Map(&Table(&TARGET)), "Doors, levers, chests: what characters interact with.")
        .defining(&[Noun::Target]),
    key("actions", Map(&Actions), "Actions that the rules and game code perform by name.")
        .defining(&[Noun::Action]),
    key("redirects", Map(&Name), "Old names and their new ones, so that old saves still open.")
        .defining(&[Noun::Redirect])
        .mapped_to(Noun::REDIRECTED),
]);

pub const DAMAGE_TYPE: Shape = shape(&[
    EXTENDS,
    META,
    key("formula", Formula, "The damage after mitigation, from `amount`. Below 0 counts as 0."),
    key("blocked_by", Names, "A target with any of these tags is immune.").naming(&[Noun::Tag]),
    key("absorbed_by", Names, "Resources that take the damage, in order, before the vital one.")
        .naming(&[Noun::Resource]),
    key(
        "friendly_fire",
        Either(&Flag, &Formula),
        "Whether it can hurt teammates. False unless given.",
    ),
    key("rolls", FORMULAS, "Probabilities rolled once a hit, and read as `roll.Name`.")
        .defining(&[Noun::Roll]),
]);

pub const PICKUP: Shape = shape(&[
    META,
    key("do", Actions, "What happens to the collector."),
    key("collected_by", Word(&COLLECTORS), "Who can collect it. Players unless given."),
    key("respawn_after", TIME, "When it comes back. Never unless given."),
]);

pub const ZONE: Shape = shape(&[
    META,
    key("effects", Names, "Lasting effects on whoever is inside.").naming(&[Noun::Effect]),
    AFFECTS,
    key("requires", Names, "Tags that the zone's source must hold for its effects to be on.")
        .naming(&[Noun::Tag]),
    key(
        "needs_living_source",
        Flag,
        "Whether it is off while its source is dead. True in format 2.",
    ),
]);

//! Validates decoded state against the rules, for a restore and for a reload alike.
//!
//! State is stored as its types derive it, with every id as a name. What comes back may name things
//! that the rules lack, and may have been made by hand, so each feature has a `validate` that
//!
//! - drops what holds an unknown id (see [`Validator::knows`]) or no longer has its definition's
//!   shape, and
//! - [requires](Validator::require) whatever the feature's code would panic or loop without.
//!
//! New state that holds plain numbers, or handles that are checked before use, needs nothing. An
//! unknown id that a `validate` overlooks is found afterwards and fails the whole, so it is never
//! indexed.

use serde::Serialize;
use tribunal_rules::defs::Tables;
use tribunal_rules::naming::{self, UnknownName};
use tribunal_rules::{Id, Rules, Time};

use crate::protocol::handle::{Salt, Typed};
use crate::sim::outbox::Outbox;
use crate::{Cause, Entity, EventKind, Mismatches};

pub(crate) struct Validator<'a> {
    pub(crate) rules: &'a Tables,
    pub(crate) now: Time,
    pub(crate) salt: Salt,
    named: &'a Rules,
    out: &'a mut Outbox,
    has_unknown_names: bool,
    fault: Option<&'static str>,
    report: Mismatches,
}

impl<'a> Validator<'a> {
    /// `unknown_names` are those that decoding met.
    pub(crate) fn new(
        rules: &'a Rules,
        (now, salt): (Time, Salt),
        out: &'a mut Outbox,
        unknown_names: &[UnknownName],
    ) -> Self {
        let mut report = Mismatches::default();
        for UnknownName { kind, name } in
            unknown_names.iter().filter(|unknown| !unknown.name.is_empty())
        {
            report.add(None, kind, name, "is not in the rules, and is gone from the world");
        }
        let has_unknown_names = !unknown_names.is_empty();
        Self {
            rules: rules.tables(),
            now,
            salt,
            named: rules,
            out,
            has_unknown_names,
            fault: None,
            report,
        }
    }

    /// Whether every id anywhere in `value` is of the rules.
    pub(crate) fn knows(&self, value: &impl Serialize) -> bool {
        !self.has_unknown_names || is_known(self.named, value)
    }

    /// Keeps of a cause what the rules still have.
    pub(crate) fn cause(&self, cause: &mut Cause) {
        cause.effect = cause.effect.filter(|id| self.knows(id));
        cause.ability = cause.ability.filter(|id| self.knows(id));
    }

    /// Fails the whole unless something `holds`, naming `what` is inconsistent.
    pub(crate) fn require(&mut self, holds: bool, what: &'static str) {
        if !holds {
            self.fault.get_or_insert(what);
        }
    }

    /// Reports something that the rules still have, but that cannot go on as it was.
    pub(crate) fn report<I: Id>(&mut self, entity: Option<Entity>, id: I, why: &'static str) {
        self.report.add(entity, I::KIND, self.named.name(id), why);
    }

    /// Tells the host of something that was dropped. The event may hold an unknown id.
    pub(crate) fn emit(&mut self, entity: Option<Entity>, kind: EventKind) {
        self.out.emit(self.now, entity, kind);
    }

    /// A handle for an effect instance or an activation of `entity`.
    pub(crate) fn held_by<H: Typed>(&self, entity: Entity, serial: u32) -> H {
        H::new(self.salt, entity.index(), serial)
    }

    /// Gives what was dropped if `validated` is now safe to run, or else what is inconsistent.
    pub(crate) fn finish(mut self, validated: &impl Serialize) -> Result<Mismatches, &'static str> {
        self.require(self.knows(validated), "the names");
        self.fault.map_or(Ok(self.report), Err)
    }
}

/// Whether every id anywhere in `value` is of these rules. Writing it by name visits them all.
pub(crate) fn is_known(rules: &Rules, value: &impl Serialize) -> bool {
    naming::by_name(rules, || rmp_serde::encode::write_named(&mut Vec::new(), value)).1.is_empty()
}

/// Whether no two of `items` are equal.
pub(crate) fn are_distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = std::collections::BTreeSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

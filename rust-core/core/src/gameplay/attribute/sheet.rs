//! A character's level and attributes in memory. Under large rules it shares its archetype's
//! values, and keeps only those that differ.

use std::hint::cold_path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tribunal_rules::{AttributeId, Id, Num};

/// Up to this many attributes, a copy of them all is small, and quicker to read than to share.
pub(super) const MAX_UNSHARED: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Attribute {
    pub(super) base: Num,
    pub(super) value: Num,
}

/// An `Option<Attribute>` in the room of an `Attribute`: no number has as few steps as the base of
/// [`Packed::NONE`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Packed {
    base: i64,
    value: Num,
}

impl Packed {
    pub(super) const NONE: Self = Self { base: i64::MIN, value: Num::ZERO };

    #[inline]
    pub(super) fn get(self) -> Option<Attribute> {
        let Self { base, value } = self;
        (base != Self::NONE.base).then(|| Attribute { base: Num::from_steps(base), value })
    }
}

impl From<Option<Attribute>> for Packed {
    #[inline]
    fn from(attribute: Option<Attribute>) -> Self {
        attribute.map_or(Self::NONE, |it| Self { base: it.base.steps(), value: it.value })
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shared {
    /// By id. The character lacks those beyond its end, unless they are in `own`.
    defaults: Arc<[Packed]>,
    /// Those that differ, in order of id.
    pub(super) own: Vec<(AttributeId, Packed)>,
}

impl Shared {
    fn default_of(&self, id: AttributeId) -> Packed {
        self.defaults.get(id.index()).copied().unwrap_or(Packed::NONE)
    }

    fn find(&self, id: AttributeId) -> Result<usize, usize> {
        self.own.binary_search_by_key(&id, |(own, _)| *own)
    }
}

/// An attribute that the character lacks reads as 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "super::stored::StoredSheet", into = "super::stored::StoredSheet")]
pub(crate) struct Sheet {
    pub(super) level: Num,
    /// One for each attribute of the rules, or none at all.
    pub(super) all: Box<[Packed]>,
    /// Stands in for `all`.
    pub(super) shared: Option<Box<Shared>>,
}

impl Sheet {
    /// One that shares nothing, with a place for each of so many attributes, which it lacks.
    pub(super) fn with_places(level: Num, count: usize) -> Self {
        Self { level, all: vec![Packed::NONE; count].into(), shared: None }
    }

    /// One that has just these values.
    pub(super) fn sharing(level: Num, defaults: Arc<[Packed]>) -> Self {
        let shared = Some(Box::new(Shared { defaults, own: Vec::new() }));
        Self { level, all: Box::default(), shared }
    }

    #[inline]
    pub(crate) fn level(&self) -> Num {
        self.level
    }

    #[inline]
    pub(crate) fn value(&self, attribute: AttributeId) -> Num {
        self.packed(attribute).value
    }

    pub(crate) fn base(&self, attribute: AttributeId) -> Num {
        self.get(attribute).unwrap_or_default().base
    }

    #[inline]
    pub(crate) fn has(&self, attribute: AttributeId) -> bool {
        self.get(attribute).is_some()
    }

    /// The value, unless the character lacks the attribute.
    #[inline]
    pub(crate) fn find(&self, attribute: AttributeId) -> Option<Num> {
        self.get(attribute).map(|it| it.value)
    }

    #[inline]
    pub(super) fn get(&self, id: AttributeId) -> Option<Attribute> {
        self.packed(id).get()
    }

    #[inline]
    fn packed(&self, id: AttributeId) -> Packed {
        self.all.get(id.index()).copied().unwrap_or_else(|| {
            cold_path();
            self.get_shared(id)
        })
    }

    #[inline(never)]
    fn get_shared(&self, id: AttributeId) -> Packed {
        let Some(shared) = &self.shared else { return Packed::NONE };
        shared.find(id).map_or_else(|_| shared.default_of(id), |place| shared.own[place].1)
    }

    /// The same for all sheets that share the same values, while any of them is there.
    pub(crate) fn shared_address(&self) -> Option<usize> {
        self.shared.as_ref().map(|shared| shared.defaults.as_ptr().addr())
    }

    /// How much a wrapping sum of `term` over its values is above that over those that it shares.
    pub(crate) fn excess(&self, term: impl Fn(AttributeId, Num) -> u64) -> u64 {
        let Some(shared) = &self.shared else { return 0 };
        let term = |id, packed: Packed| packed.get().map_or(0, |it| term(id, it.value));
        let excess = |&(id, own): &_| term(id, own).wrapping_sub(term(id, shared.default_of(id)));
        shared.own.iter().map(excess).fold(0, u64::wrapping_add)
    }

    /// As [`Self::get`] with no search, for a caller that asks in order of id.
    #[inline]
    pub(super) fn in_order(&self) -> impl FnMut(AttributeId) -> Option<Attribute> {
        let (rest, mut own) = match &self.shared {
            Some(shared) => (&shared.defaults[..], &shared.own[..]),
            None => (&self.all[..], &[][..]),
        };
        move |id| {
            while own.first().is_some_and(|(passed, _)| *passed < id) {
                own = &own[1..];
            }
            let own = own.first().filter(|(next, _)| *next == id).map(|(_, it)| it);
            own.or(rest.get(id.index()))?.get()
        }
    }

    #[inline]
    pub(super) fn set(&mut self, id: AttributeId, attribute: Option<Attribute>) {
        match self.all.get_mut(id.index()) {
            Some(place) => *place = attribute.into(),
            None => {
                cold_path();
                self.set_shared(id, attribute.into());
            }
        }
    }

    #[inline(never)]
    fn set_shared(&mut self, id: AttributeId, new: Packed) {
        let shared = self.shared.get_or_insert_default();
        let (found, is_default) = (shared.find(id), new == shared.default_of(id));
        let own = &mut shared.own;
        match (found, is_default) {
            (Ok(place), false) => own[place].1 = new,
            (Err(place), false) => own.insert(place, (id, new)),
            (Err(_), true) => {}
            (Ok(place), true) => {
                own.remove(place);
                // A new level makes many differ for a moment. A buff that comes and goes keeps its room.
                if own.capacity() > 4 * own.len() + 16 {
                    own.shrink_to(2 * own.len());
                }
            }
        }
    }

    /// Gives the character the attribute if it lacks it. The value is still to be recomputed.
    pub(super) fn set_base(&mut self, id: AttributeId, base: Num) {
        self.set(id, Some(Attribute { base, value: self.value(id) }));
    }

    /// Keeps from now on what differs from `defaults`. No value changes.
    pub(super) fn share(&mut self, defaults: Arc<[Packed]>) {
        if self.shared.as_ref().is_some_and(|it| Arc::ptr_eq(&it.defaults, &defaults)) {
            return;
        }
        let (ids, mut get) = ((0..u16::MAX).map(AttributeId::at), self.in_order());
        let differs =
            |(id, default)| Some((id, Packed::from(get(id)))).filter(|it| it.1 != default);
        let own = ids.zip(defaults.iter().copied()).filter_map(differs).collect();
        drop(get);
        (self.all, self.shared) = (Box::default(), Some(Box::new(Shared { defaults, own })));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn attribute(number: i32) -> Option<Attribute> {
        (number > 0).then(|| Attribute { base: number.into(), value: (number % 2).into() })
    }

    proptest! {
        #[test]
        fn one_that_shares_reads_as_one_that_does_not(
            steps in prop::collection::vec((0..40u8, 0..60u16, 0..4i32), 0..400)
        ) {
            let (mut whole, mut sharing) = (Sheet::with_places(Num::ONE, 60), Sheet::default());
            for (step, id, number) in steps {
                if step == 0 {
                    sharing.share((0..60).map(|n| attribute((n + number) % 4).into()).collect());
                } else {
                    whole.set(AttributeId::at(id), attribute(number));
                    sharing.set(AttributeId::at(id), attribute(number));
                }
                let mut in_order = sharing.in_order();
                for id in (0..61).map(AttributeId::at).step_by(usize::from(step) % 3 + 1) {
                    prop_assert_eq!([sharing.get(id), in_order(id)], [whole.get(id); 2]);
                }
                let is_lean = |it: &Shared| it.own.iter().all(|own| own.1 != it.default_of(own.0));
                prop_assert!(sharing.shared.as_deref().is_none_or(is_lean));
            }
        }
    }
}

//! A loaded rule set.

use std::sync::Arc;

use crate::Id;
use crate::defs::Tables;

/// Checked and compiled rules. Cloning is cheap, and any number of worlds may share them.
#[derive(Clone, Debug)]
pub struct Rules(Arc<Tables>);

impl Rules {
    #[doc(hidden)]
    pub fn from_tables(tables: Tables) -> Self {
        Self(Arc::new(tables))
    }

    /// The id of `name`, in any letter case.
    pub fn find<I: Id>(&self, name: &str) -> Option<I> {
        I::names(&self.0).find(name).map(I::at)
    }

    /// The name as first declared, or `?` for an id of other rules.
    pub fn name<I: Id>(&self, id: I) -> &str {
        I::names(&self.0).all().get(id.index()).map_or("?", |name| name)
    }

    /// Every id of one kind, in the order declared.
    pub fn ids<I: Id>(&self) -> impl ExactSizeIterator<Item = I> + use<I> {
        (0..I::names(&self.0).all().len() as u16).map(I::at)
    }

    /// The id whose [`Id::index`] is `index`, if there is one.
    #[inline]
    pub fn id_at<I: Id>(&self, index: usize) -> Option<I> {
        (index < I::names(&self.0).all().len()).then(|| I::at(index as u16))
    }

    #[doc(hidden)]
    #[inline]
    pub fn tables(&self) -> &Tables {
        &self.0
    }
}

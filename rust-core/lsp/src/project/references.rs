//! Every place that means the same thing as one mention.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use tribunal_rules::fold;
use tribunal_rules::syntax::Purpose;
use tribunal_rules::syntax::keys::Noun;

use super::{Project, Scope, Site};
use crate::meaning::{Mention, Within};

/// One thing that has a name, as the cursor found it.
#[derive(Clone, Copy)]
pub struct Symbol<'a> {
    pub noun: Noun,
    pub site: Site<'a>,
}

impl<'a> Scope<'a> {
    pub fn symbol_at(&self, offset: usize) -> Option<Symbol<'a>> {
        let site = self.site_at(offset)?;
        Some(Symbol { noun: self.namesakes(&site.mention.folded).identity(site.mention)?, site })
    }
}

impl Symbol<'_> {
    /// Whether `other` is in the same `let`'s scope, or the same import, if that matters.
    pub fn is_with(&self, other: &Site<'_>) -> bool {
        match (&self.site.mention.within, &other.mention.within) {
            (Within::Let(one), Within::Let(two)) => one == two && self.site.shares_section(other),
            (Within::Import(one), Within::Import(two)) => fold(one) == fold(two),
            (Within::Row(one, _), Within::Row(two, _)) => fold(one) == fold(two),
            _ => true,
        }
    }
}

impl Project {
    /// The mentions of `symbol`'s kind whose folded names pass `is_named`, in the files that share
    /// rules with its own. Rule sets that share a file which mentions it are taken together.
    pub fn references<'a>(
        &'a self,
        symbol: &Symbol<'a>,
        is_named: impl Fn(&str) -> bool,
    ) -> Vec<Site<'a>> {
        let (mut found, mut namesakes) = (BTreeMap::<&Path, Vec<Site>>::new(), BTreeMap::new());
        for (path, document) in &self.documents {
            let named = Site::all(path, document, true).filter(|it| is_named(&it.mention.folded));
            let mut sites: Vec<_> = named.filter(|site| symbol.is_with(site)).collect();
            if sites.is_empty() {
                continue;
            }
            let scope = self.scope(path);
            // The rule files of one set all see the same names.
            let viewer = (document.purpose != Purpose::Rules).then_some(path);
            let mut identity = |mention: &'a Mention| match mention.nouns {
                [only] if *only != Noun::Fighter => Some(*only),
                _ => {
                    let known = namesakes.entry((viewer, Arc::as_ptr(&scope.set), &mention.folded));
                    // It keeps the set, so that no other comes to have its address.
                    let find = || (scope.set.clone(), scope.namesakes(&mention.folded));
                    known.or_insert_with(find).1.identity(mention)
                }
            };
            sites.retain(|site| identity(site.mention) == Some(symbol.noun));
            sites.sort_by_key(|site| site.span().start);
            found.extend((!sites.is_empty()).then_some((&**path, sites)));
        }

        let mut joined = BTreeSet::new();
        let mut next = vec![symbol.site.path];
        while !next.is_empty() {
            for path in next {
                let scope = self.scope(path);
                joined.insert(path);
                joined.extend(
                    scope.set.files.iter().filter_map(|it| Some(*found.get_key_value(&**it)?.0)),
                );
            }
            let sees_them =
                |path: &&Path| self.home(path).files.iter().any(|it| joined.contains(&**it));
            next =
                found.keys().copied().filter(|it| !joined.contains(it)).filter(sees_them).collect();
        }
        found.into_iter().filter(|(path, _)| joined.contains(path)).flat_map(|it| it.1).collect()
    }
}

//! Go to definition, and references.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};
use tribunal_rules::fold;
use tribunal_rules::syntax::keys::Noun;

use crate::meaning::Within;
use crate::project::{Scope, Site, Symbol, follow};
use crate::text::Range;

/// Where `symbol` is defined. Targets may have parts of the same name, so its own target's win.
pub fn definitions<'a>(scope: &Scope<'a>, symbol: &Symbol<'a>) -> Vec<Site<'a>> {
    let mut sites = scope.definitions(symbol.noun, &symbol.site.mention.folded);
    sites.retain(|site| symbol.is_with(site));
    let is_part = matches!(symbol.noun, Noun::Point | Noun::Variant | Noun::Command | Noun::Roll);
    if is_part && sites.iter().any(|site| site.shares_section(&symbol.site)) {
        sites.retain(|site| site.shares_section(&symbol.site));
    }
    // Later headers repeat the name that the first one gave.
    let is_key = |site: &Site<'_>| matches!(site.mention.within, Within::Extent(_));
    if sites.iter().any(is_key) {
        let mut files = BTreeSet::new();
        sites.retain(|site| is_key(site) && (files.insert(site.path) || is_part));
    }
    sites
}

pub fn definition(scope: &Scope<'_>, offset: usize) -> Option<Value> {
    let site = scope.site_at(offset)?;
    let mention = site.mention;
    let namesakes = scope.namesakes(&mention.folded);
    let noun = if mention.defines { namesakes.identity(mention) } else { namesakes.noun(mention) }?;
    let at = |path: &Path, range| json!({ "uri": scope.project.uri(path), "range": range });
    let mut places: Vec<_> = match (noun, &mention.within) {
        (Noun::Path, _) => {
            let files = scope.project.files_at(&follow(scope.path, mention));
            files.iter().map(|path| at(path, Range::default())).collect()
        }
        (Noun::Row, Within::Import(import)) => {
            let (path, table) = scope.table(import)?;
            let row = table.row(&mention.name)?;
            vec![at(path, table.find(&row.name, row.line - 1))]
        }
        (Noun::Column, Within::Row(import, row)) => {
            let (path, table) = scope.table(import)?;
            let column = table.column(&mention.name)?;
            // JSON names the column in each row, and CSV above them all.
            let in_row =
                table.row(row).filter(|_| table.text.all.trim_start().starts_with(['[', '{']));
            vec![at(path, table.find(column, in_row.map_or(0, |row| row.line - 1)))]
        }
        _ => definitions(scope, &Symbol { noun, site })
            .iter()
            .map(|it| at(it.path, it.range()))
            .collect(),
    };
    for (_, path, table) in scope.tables().filter(|_| noun == Noun::Tag) {
        let tag = table.contents.tags.iter().find(|tag| fold(tag) == mention.folded);
        places.splice(..0, tag.map(|tag| at(path, table.find(tag, 0))));
    }
    Some(places.into())
}

pub fn references(scope: &Scope<'_>, offset: usize, with_definitions: bool) -> Option<Value> {
    let symbol = scope.symbol_at(offset)?;
    let sites = scope.project.references(&symbol, |name| name == symbol.site.mention.folded);
    // A tag is defined by whatever grants it, and that is a use too.
    let is_use = |site: &&Site<'_>| {
        !site.mention.defines || site.mention.nouns != [symbol.noun] || symbol.noun == Noun::Tag
    };
    let wanted = sites.iter().filter(|site| with_definitions || is_use(site));
    Some(
        wanted
            .map(|it| json!({ "uri": scope.project.uri(it.path), "range": it.range() }))
            .collect(),
    )
}

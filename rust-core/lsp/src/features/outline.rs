//! A file's definitions and steps.

use std::iter::Peekable;

use serde_json::{Value, json};
use tribunal_rules::syntax::keys::Noun;

use super::icons;
use crate::meaning::{Within, label};
use crate::project::{Scope, Site};
use crate::text::{Span, Text, shift};

struct Item {
    name: String,
    detail: String,
    icon: u8,
    extent: Span,
    selection: Span,
}

/// As a tree, or as a list for an editor that takes no other.
pub fn of(scope: &Scope<'_>, as_tree: bool) -> Value {
    let mut items: Vec<_> = definitions(scope).chain(steps(scope)).collect();
    items.retain(|item| !item.name.trim().is_empty());
    items.sort_by_key(|item| (item.extent.start, item.selection.start));
    let text = &scope.document.text;
    if as_tree {
        return tree(&mut items.into_iter().peekable(), usize::MAX, text);
    }
    let uri = scope.project.uri(scope.path);
    let flat = |Item { name, detail, icon, extent, .. }| {
        let location = json!({ "uri": uri, "range": text.range(extent) });
        json!({ "name": name, "kind": icon, "containerName": detail, "location": location })
    };
    items.into_iter().map(flat).collect()
}

/// The next items, as long as they lie before `end`.
fn tree(items: &mut Peekable<impl Iterator<Item = Item>>, end: usize, text: &Text) -> Value {
    let mut symbols = Vec::new();
    while let Some(item) = items.next_if(|item| item.extent.end <= end) {
        let children = tree(items, item.extent.end, text);
        let (range, selection) = (text.range(item.extent), text.range(item.selection));
        let mut symbol = json!({
            "name": item.name, "detail": item.detail, "kind": item.icon,
            "range": range, "selectionRange": selection,
        });
        if children.get(0).is_some() {
            symbol["children"] = children;
        }
        symbols.push(symbol);
    }
    symbols.into()
}

fn definitions<'a>(scope: &Scope<'a>) -> impl Iterator<Item = Item> {
    Site::all(scope.path, scope.document, false).filter_map(|site| {
        let (Within::Extent(extent), &[noun]) = (&site.mention.within, site.mention.nouns) else {
            return None;
        };
        (noun != Noun::Cooldown).then(|| Item {
            name: site.mention.name.clone(),
            detail: label(noun),
            icon: icons(noun).1,
            extent: shift(extent, site.start),
            selection: site.span(),
        })
    })
}

fn steps<'a>(scope: &Scope<'a>) -> impl Iterator<Item = Item> {
    let lists = scope.document.top_level().filter(|(_, entry)| entry.is("steps"));
    lists.flat_map(|(start, list)| {
        list.node.items().iter().filter_map(move |step| {
            let names_it = |name: &str| {
                tribunal_scenario::keys::steps()
                    .any(|it| it.keys[0].name.eq_ignore_ascii_case(name))
            };
            let verb = step.entries().iter().find(|entry| names_it(&entry.key.text))?;
            let object = verb.node.word().map_or("", |word| &word.text);
            Some(Item {
                name: format!("{} {object}", verb.key.text).trim_end().to_owned(),
                detail: "step".to_owned(),
                icon: icons(Noun::Event).1,
                extent: shift(&step.span, start),
                selection: shift(&verb.key.span, start),
            })
        })
    })
}

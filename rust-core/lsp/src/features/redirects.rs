//! The entries of `[redirects]` that go with a rename.

use std::collections::BTreeMap;

use tribunal_rules::fold;
use tribunal_rules::syntax::{Purpose, quote};

use super::rename::{Edit, Edits};
use crate::document::Document;
use crate::meaning::Within;
use crate::project::{Project, Scope, Site};
use crate::syntax::as_key;
use crate::text::{Span, shift};

/// `renamed` has a mention of each old name, and its new name. `sites` are all the mentions.
pub fn add<'a>(
    project: &'a Project,
    sites: &[Site<'a>],
    renamed: Vec<(Site<'a>, String)>,
    edits: &mut Edits<'a>,
) -> Result<(), String> {
    // No save holds a name that only a scenario has.
    let in_rules = sites.iter().filter(|site| site.document.purpose == Purpose::Rules);
    let Some(home) = in_rules.min_by_key(|site| !site.mention.defines) else { return Ok(()) };
    let scope = project.scope(home.path);
    let entries = scope.sites(false).filter(|site| site.mention.key.name == "redirects");
    let entries: BTreeMap<_, _> = entries.map(|site| (site.mention.folded.clone(), site)).collect();
    let leads_to = |name: &String| Some(fold(&entries.get(name)?.node()?.word()?.text));

    let mut added = Vec::new();
    for (old, new) in renamed {
        // A thing that gets an earlier name back must lose the redirect from it.
        if let Some(entry) = entries.get(&fold(&new)) {
            let chain = std::iter::successors(Some(fold(&new)), leads_to);
            if !chain.take(entries.len() + 1).any(|name| name == old.mention.folded) {
                return Err(format!(
                    "{} is the old name of something else in [redirects]",
                    quote(&new)
                ));
            }
            let (span, own) = (whole(entry), edits.entry(entry.path).or_default());
            own.retain(|edit| !span.contains(&edit.span.start));
            own.push(Edit { span, text: String::new(), is_redirect: false });
        }
        if !entries.contains_key(&old.mention.folded) {
            added.push(format!("{} = \"{new}\"", as_key(&old.mention.name)));
        }
    }
    if !added.is_empty() {
        let (path, at, text) = insertion(&scope, &added);
        edits.entry(path).or_default().push(Edit { span: at..at, text, is_redirect: true });
    }
    Ok(())
}

/// An entry with its comma, or with its line if it has that to itself.
fn whole(entry: &Site<'_>) -> Span {
    let text = &entry.document.text;
    let Within::Extent(extent) = &entry.mention.within else { return entry.span() };
    let extent = shift(extent, entry.start);
    let line = text.position(extent.start).line;
    let (start, after) = (text.line(line).start, text.all[extent.end..].trim_start_matches(' '));
    if let Some(rest) = after.strip_prefix(',') {
        extent.start..text.all.len() - rest.len()
    } else if after.starts_with('}') || text.all[start..extent.start].contains('{') {
        extent
    } else {
        start..text.line(line + 1).start.max(extent.end)
    }
}

/// At the top of the rule set's `[redirects]`, or in a new one at the end of the scope's own file.
fn insertion<'a>(scope: &Scope<'a>, entries: &[String]) -> (&'a std::path::Path, usize, String) {
    let existing = scope.documents().find_map(|(path, document)| {
        let (at, text) = in_existing(document, entries)?;
        Some((path, at, text))
    });
    existing.unwrap_or_else(|| {
        let (all, end) = (&scope.document.text.all, scope.document.text.line_ending());
        let gap = end.repeat(if all.ends_with('\n') { 1 } else { 2 });
        (scope.path, all.len(), format!("{gap}[redirects]{end}{}{end}", entries.join(end)))
    })
}

fn in_existing(document: &Document, entries: &[String]) -> Option<(usize, String)> {
    let (text, end) = (&document.text, document.text.line_ending());
    let (start, table) = document.top_level().find(|(_, entry)| entry.is("redirects"))?;
    let (opening, line) =
        (start + table.node.span.start, text.position(start + table.key.span.start).line);
    let after_key = text.all[start + table.key.outer.end..].trim_start();
    if after_key.starts_with(']') {
        let next = text.line(line + 1).start;
        let gap = if next == text.line(line).end { end } else { "" };
        Some((next, format!("{gap}{}{end}", entries.join(end))))
    } else if text.all[opening..].starts_with('{') {
        let comma = if table.node.entries().is_empty() { "" } else { "," };
        Some((opening + 1, format!(" {}{comma}", entries.join(", "))))
    } else if text.all[opening..].starts_with('[') {
        Some((opening, format!("[redirects]{end}{}{end}", entries.join(end))))
    } else {
        Some((
            text.line(line).start,
            entries.iter().map(|it| format!("redirects.{it}{end}")).collect(),
        ))
    }
}

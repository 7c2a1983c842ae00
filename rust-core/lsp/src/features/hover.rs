//! A key's help, or a definition's numbers.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value as Json, json};
use tribunal_core::{Num, one_line};
use tribunal_rules::fold;
use tribunal_rules::syntax::keys::{Key, Noun};
use tribunal_rules::syntax::{FUNCTIONS, Token, lenient_tokens};

use super::navigation::definitions;
use crate::meaning::{What, Within, keywords, label};
use crate::project::{Scope, Site, Symbol};
use crate::syntax::{Node, Value, as_key};
use crate::text::Span;

const MAX_LINES: usize = 60;
const MAX_WIDTH: usize = 400;

/// What the constants came to when the rules were last loaded, by folded name.
pub type Constants = BTreeMap<String, Num>;

struct Hover {
    span: Span,
    /// Lines of TOML.
    code: Vec<String>,
    help: String,
}

pub fn at(scope: &Scope<'_>, offset: usize, constants: &Constants, as_markdown: bool) -> Json {
    let found = of_name(scope, offset, constants).or_else(|| of_word(scope, offset));
    let Some(Hover { span, mut code, help }) = found else { return Json::Null };
    if code.len() > MAX_LINES {
        let more = code.drain(MAX_LINES..).count();
        code.push(format!("# and {more} more"));
    }
    let shorten = |line: &String| match line.char_indices().nth(MAX_WIDTH) {
        Some((cut, _)) => one_line(format!("{} ...", &line[..cut])),
        None => one_line(line),
    };
    let mut code = code.iter().map(shorten).collect::<Vec<_>>().join("\n");
    if as_markdown {
        // The user's text must not be able to end the block.
        let longest = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest.max(2) + 1);
        code = format!("{fence}toml\n{code}\n{fence}");
    }
    let kind = if as_markdown { "markdown" } else { "plaintext" };
    let contents = json!({ "kind": kind, "value": format!("{code}\n\n{help}").trim_end() });
    json!({ "contents": contents, "range": scope.document.text.range(span) })
}

fn of_word(scope: &Scope<'_>, offset: usize) -> Option<Hover> {
    let mut spots = scope.document.meanings(offset..offset).spots;
    spots.sort_by_key(|spot| spot.span.len());
    spots.into_iter().find_map(|spot| {
        let of_key = |key: &Key| {
            let words: Vec<_> = keywords(key).iter().map(|word| format!("`{word}`")).collect();
            let keywords = format!("\n\nKeywords: {}", words.join(", "));
            (key.name, key.help.to_owned() + if words.is_empty() { "" } else { &keywords })
        };
        let (code, help) = match &spot.what {
            What::Key(key, _) => of_key((*key)?),
            What::Value(key, _) => of_key(key),
            What::Operand(_) => {
                let (written, after) =
                    scope.document.text.all[spot.span.start..].split_at(spot.span.len());
                let function =
                    FUNCTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(written));
                (function.filter(|_| after.trim_start().starts_with('('))?.1, String::new())
            }
        };
        Some(Hover { span: spot.span, code: vec![code.to_owned()], help })
    })
}

fn of_name(scope: &Scope<'_>, offset: usize, constants: &Constants) -> Option<Hover> {
    let site = scope.site_at(offset)?;
    let mention = site.mention;
    let noun = scope.namesakes(&mention.folded).noun(mention)?;
    let facts = match (noun, &mention.within) {
        (Noun::Row, Within::Import(import)) => cells(scope, import, &mention.name, None)?,
        (Noun::Column, Within::Row(import, row)) => cells(scope, import, row, Some(&mention.name))?,
        (Noun::Tag | Noun::Param, _) => lines(&definitions(scope, &Symbol { noun, site })),
        _ => {
            let sites = definitions(scope, &Symbol { noun, site });
            let first = sites.first()?;
            match noun {
                _ if first.node().is_none() => lines(&sites),
                // These belong to a target or a damage type, and others may have the name too.
                Noun::Point | Noun::Variant | Noun::Command | Noun::Roll => facts(&[*first]),
                _ => facts(&scope.lineage(noun, &mention.folded)),
            }
        }
    };
    let mut code = vec![format!("# {} {}", label(noun), mention.name)];
    let values = constants_in(&facts, constants);
    code.extend(facts.into_iter().chain(values));
    Some(Hover { span: site.span(), code, help: String::new() })
}

/// Each key of a definition and of those that it extends, but for what is overridden.
fn facts(lineage: &[Site<'_>]) -> Vec<String> {
    let (mut lines, mut seen) = (Vec::new(), BTreeSet::new());
    for site in lineage {
        let (mut pairs, name) = (Vec::new(), &site.mention.name);
        if let Some(node) = site.node() {
            flatten(site.source(), "", node, &mut pairs);
        }
        let is_own = site.mention.folded == lineage[0].mention.folded;
        let origin = if is_own { String::new() } else { format!("  # from {name}") };
        for (key, value) in pairs {
            let key = if key.is_empty() { as_key(name) } else { key };
            if seen.insert(fold(&key)) || key.ends_with(".add") {
                lines.push(format!("{key} = {value}{origin}"));
            }
        }
    }
    lines
}

fn flatten(source: &str, path: &str, node: &Node, pairs: &mut Vec<(String, String)>) {
    let Value::Table(entries) = &node.value else {
        return pairs.push((path.to_owned(), inline(source, node)));
    };
    let dot = if path.is_empty() { "" } else { "." };
    for entry in entries.iter().take(MAX_LINES) {
        flatten(source, &format!("{path}{dot}{}", as_key(&entry.key.text)), &entry.node, pairs);
    }
}

fn inline(source: &str, node: &Node) -> String {
    let join = |parts: &mut dyn Iterator<Item = String>| {
        parts.take(MAX_WIDTH).collect::<Vec<_>>().join(", ")
    };
    match &node.value {
        Value::Word(word) => {
            source[word.outer.clone()].split_whitespace().collect::<Vec<_>>().join(" ")
        }
        Value::List(items) => format!("[{}]", join(&mut items.iter().map(|it| inline(source, it)))),
        Value::Table(entries) => {
            let mut pairs = entries
                .iter()
                .map(|it| format!("{} = {}", as_key(&it.key.text), inline(source, &it.node)));
            format!("{{ {} }}", join(&mut pairs))
        }
        Value::Missing => String::new(),
    }
}

/// For what has no table of its own, the first few lines that declare it.
fn lines(sites: &[Site<'_>]) -> Vec<String> {
    let line = |site: &Site<'_>| {
        let (text, number) = (&site.document.text, site.range().start.line);
        let file = site.path.file_name().unwrap_or_default().display();
        format!("{}  # {file}:{}", text.all[text.line(number)].trim(), number + 1)
    };
    sites.iter().take(5).map(line).collect()
}

fn cells(scope: &Scope<'_>, import: &str, row: &str, only: Option<&str>) -> Option<Vec<String>> {
    let (_, table) = scope.table(import)?;
    let cells = table.row(row)?.cells.iter();
    let column = only.and_then(|path| table.column(path));
    let cells = cells.filter(|(own, _)| only.is_none() || Some(&**own) == column);
    Some(cells.map(|(column, text)| format!("{} = {text}", as_key(column))).collect())
}

fn constants_in(facts: &[String], constants: &Constants) -> Vec<String> {
    let text = facts.join(" ").replace(['"', '\''], " ");
    let mut seen = BTreeSet::new();
    let value = |(token, _)| {
        let Token::Name(name) = token else { return None };
        let value = constants.get(&fold(name)).filter(|_| seen.insert(fold(name)))?;
        let line = format!("{name} = {value}");
        (!facts.contains(&line)).then(|| format!("# {line}"))
    };
    lenient_tokens(&text).into_iter().filter_map(value).collect()
}

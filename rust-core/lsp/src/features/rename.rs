//! Renames a thing wherever it is meant, or says why that would break something.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::{Map, Value, json};
use tribunal_rules::fold;
use tribunal_rules::syntax::keys::Noun;
use tribunal_rules::syntax::{is_name, quote, words};

use super::completion::DEAD;
use super::redirects;
use crate::check;
use crate::meaning::{Written, keywords, label};
use crate::project::{Project, Scope, Site, Symbol};
use crate::text::Span;

/// Formulas read all of these by their bare names.
const VALUES: [Noun; 3] = [Noun::Attribute, Noun::Resource, Noun::Constant];

pub struct Edit {
    pub span: Span,
    pub text: String,
    /// Whether it adds to `[redirects]`.
    pub is_redirect: bool,
}

pub type Edits<'a> = BTreeMap<&'a Path, Vec<Edit>>;

/// The forms of edit that the editor takes.
#[derive(Clone, Copy, Default)]
pub struct Takes {
    pub versions: bool,
    pub annotations: bool,
}

/// What is at the cursor, if that can be renamed.
pub fn prepare<'a>(scope: &Scope<'a>, offset: usize) -> Result<Option<Symbol<'a>>, String> {
    let Some(symbol) = scope.symbol_at(offset) else { return Ok(None) };
    let (noun, mention) = (symbol.noun, symbol.site.mention);
    let is_meant = |tag: &str| is_or_is_under(noun, &fold(tag), &mention.folded);
    let why_not = match noun {
        Noun::Path => return Ok(None),
        Noun::Row | Noun::Column => "comes from an imported table",
        Noun::Refusal | Noun::Event => "is built in",
        Noun::Tag if is_meant(DEAD) => "is built in",
        Noun::Tag
            if scope.tables().any(|it| it.2.contents.tags.iter().any(|tag| is_meant(tag))) =>
        {
            "is imported: rename it in Unreal, whose redirect the rules follow"
        }
        Noun::Tag | Noun::Param => return Ok(Some(symbol)),
        _ if scope.definitions(noun, &mention.folded).is_empty() => "is not defined",
        _ => return Ok(Some(symbol)),
    };
    Err(format!("{} {why_not}", quote(&mention.name)))
}

pub fn rename(scope: &Scope<'_>, offset: usize, new: &str, takes: Takes) -> Result<Value, String> {
    let symbol = prepare(scope, offset)?.ok_or("there is no name here")?;
    let (project, noun, old) = (scope.project, symbol.noun, symbol.site.mention);
    let sites = project.references(&symbol, |name| is_or_is_under(noun, name, &old.folded));
    check_spelling(&sites, new)?;
    if fold(new) != old.folded {
        check_is_free(project, noun, &sites, new)?;
    }

    let (mut edits, mut renamed) = (Edits::new(), BTreeMap::new());
    for site in &sites {
        // What a tag has after the part that is renamed.
        let rest = site.mention.name.split('.').skip(old.name.split('.').count());
        let name = [new].into_iter().chain(rest).collect::<Vec<_>>().join(".");
        let text = site.mention.spell(&name).ok_or_else(|| {
            format!("{} is spread over several keys; write it as one, in quotes", place(site))
        })?;
        edits.entry(site.path).or_default().push(Edit {
            span: site.span(),
            text,
            is_redirect: false,
        });
        let known = renamed.entry(&*site.mention.folded).or_insert((*site, name.clone()));
        if site.mention.defines && !known.0.mention.defines {
            *known = (*site, name);
        }
    }
    if Noun::REDIRECTED.contains(&noun) && fold(new) != old.folded {
        redirects::add(project, &sites, renamed.into_values().collect(), &mut edits)?;
    }
    edits.values_mut().for_each(|edits| edits.sort_by_key(|edit| (edit.span.start, edit.span.end)));
    check_loads(scope, &edits)?;
    Ok(workspace_edit(project, &edits, takes))
}

/// Whether `name` is `parent`, or a tag below it. Both are folded.
fn is_or_is_under(noun: Noun, name: &str, parent: &str) -> bool {
    let rest = name.strip_prefix(parent);
    rest.is_some_and(|rest| rest.is_empty() || (noun == Noun::Tag && rest.starts_with('.')))
}

fn place(site: &Site<'_>) -> String {
    let file = site.path.file_name().unwrap_or_default().display();
    format!("{} at {file}:{}", quote(&site.mention.name), site.range().start.line + 1)
}

fn check_spelling(sites: &[Site<'_>], new: &str) -> Result<(), String> {
    let is_awkward = |it: char| it.is_control() || matches!(it, '"' | '\'' | '\\');
    if new.is_empty() || new.trim() != new || new.contains(is_awkward) {
        return Err(
            "a name cannot be empty, start or end with a space, or hold a quote or a backslash"
                .into(),
        );
    }
    let is_new = |word: &str| word.eq_ignore_ascii_case(new);
    for site in sites {
        let is_operand = site.mention.written == Written::Operand;
        if is_operand && (!is_name(new) || words().any(is_new)) {
            return Err(format!(
                "a formula reads {}, and could not read {}",
                place(site),
                quote(new)
            ));
        } else if !site.mention.defines && keywords(site.mention.key).into_iter().any(is_new) {
            return Err(format!("{} would be a keyword in place of {}", quote(new), place(site)));
        }
    }
    Ok(())
}

/// Refuses a name that would make some mention mean another thing than it does.
fn check_is_free(
    project: &Project,
    noun: Noun,
    sites: &[Site<'_>],
    new: &str,
) -> Result<(), String> {
    let ambiguous =
        sites.iter().map(|site| site.mention.nouns).filter(|it| *it != Noun::REDIRECTED);
    let mut rivals: BTreeSet<_> = ambiguous.flatten().copied().collect();
    if VALUES.contains(&noun) || noun == Noun::Local {
        rivals.extend(VALUES);
    }
    let (edited, new) = (sites.iter().map(|site| site.path).collect::<BTreeSet<_>>(), fold(new));
    let seen: Vec<_> = edited.iter().map(|path| project.home(path)).collect();
    for (path, document) in &project.documents {
        let named = Site::all(path, document, true)
            .filter(|it| is_or_is_under(noun, &it.mention.folded, &new));
        let mut named = named.peekable();
        if named.peek().is_none() {
            continue;
        }
        let scope = project.scope(path);
        if !edited.iter().any(|it| scope.has(it))
            && !seen.iter().any(|set| set.files.contains(path))
        {
            continue;
        }
        let namesakes = scope.namesakes(&new);
        let clashes = |other: &Site<'_>| match other.mention.nouns {
            [Noun::Local] => {
                rivals.contains(&Noun::Constant) && sites.iter().any(|it| it.shares_section(other))
            }
            [only @ (Noun::Tag | Noun::Param)] => *only == noun,
            [only] => other.mention.defines && rivals.contains(only),
            Noun::REDIRECTED => false,
            nouns => nouns.contains(&noun) && namesakes.noun(other.mention).is_some(),
        };
        if let Some(other) = named.find(clashes) {
            let kind = namesakes.noun(other.mention).unwrap_or(noun);
            return Err(format!("that name is taken: see the {} {}", label(kind), place(&other)));
        }
    }
    Ok(())
}

/// The loader has the last word on what may be a name.
fn check_loads(scope: &Scope<'_>, edits: &Edits<'_>) -> Result<(), String> {
    let (project, mut texts) = (scope.project, scope.project.unsaved());
    for (path, edits) in edits {
        let (old, mut new, mut done) = (&project.documents[*path].text.all, String::new(), 0);
        for Edit { span, text, .. } in edits {
            new.extend([&old[done..span.start], text]);
            done = span.end;
        }
        texts.insert(path.to_path_buf(), (new + &old[done..]).into());
    }
    let Err(after) = check::load(scope, texts) else { return Ok(()) };
    let before = check::load(scope, project.unsaved()).err().unwrap_or_default();
    let is_new =
        |it: &&tribunal_core::Diagnostic| before.iter().all(|old| old.message != it.message);
    match after.iter().find(is_new).filter(|_| after.len() > before.len()) {
        Some(error) => Err(format!("the rules would not load: {}", error.message)),
        None => Ok(()),
    }
}

fn workspace_edit(project: &Project, edits: &Edits<'_>, takes: Takes) -> Value {
    const ANNOTATION: &str = "redirect";
    let is_annotated = |edit: &Edit| edit.is_redirect && takes.versions && takes.annotations;
    let (mut by_uri, mut by_version) = (Map::new(), Vec::new());
    for (path, edits) in edits {
        let text_edit = |edit: &Edit| {
            let range = project.documents[*path].text.range(edit.span.clone());
            let mut json = json!({ "range": range, "newText": edit.text });
            if is_annotated(edit) {
                json["annotationId"] = json!(ANNOTATION);
            }
            json
        };
        let (uri, edits) = (project.uri(path), edits.iter().map(text_edit).collect::<Value>());
        if takes.versions {
            let version = project.editor.open.get(*path).map(|open| open.version);
            by_version.push(
                json!({ "textDocument": { "uri": uri, "version": version }, "edits": edits }),
            );
        } else {
            by_uri.insert(uri, edits);
        }
    }
    let mut whole = if takes.versions {
        json!({ "documentChanges": by_version })
    } else {
        json!({ "changes": by_uri })
    };
    if edits.values().flatten().any(is_annotated) {
        let description = "Saves and game code that use the old name keep working.";
        whole["changeAnnotations"] =
            json!({ ANNOTATION: { "label": "Add to [redirects]", "description": description } });
    }
    whole
}

//! Puts the name that a diagnostic suggests in place of the one that is written.

use serde_json::{Value, json};
use tribunal_rules::fold;

use crate::check::Finding;
use crate::meaning::What;
use crate::project::Scope;
use crate::text::Span;

/// How the loader's help begins when it goes on to names in backticks.
const OPENINGS: [&str; 4] =
    ["did you mean `", "the nearest is `", "the only one is `", "the choices are `"];

pub fn of(scope: &Scope<'_>, finding: &Finding) -> Vec<Value> {
    let help =
        finding.help.as_deref().filter(|it| OPENINGS.iter().any(|start| it.starts_with(start)));
    let names: Vec<_> = help.unwrap_or_default().split('`').skip(1).step_by(2).collect();
    let fix = |name: &&str| {
        let (span, text) = replacement(scope, finding, name)?;
        let edit = json!({ "range": scope.document.text.range(span), "newText": text });
        Some(json!({
            "title": format!("Change to `{name}`"),
            "kind": "quickfix",
            "diagnostics": [finding.to_json()],
            "isPreferred": names.len() == 1,
            "edit": { "changes": { scope.project.uri(scope.path): [edit] } },
        }))
    };
    names.iter().filter_map(fix).collect()
}

/// A diagnostic may mark more than the name: its quotes, `target.`, or a whole step.
fn replacement(scope: &Scope<'_>, finding: &Finding, name: &str) -> Option<(Span, String)> {
    let text = &scope.document.text;
    let marked = text.span(finding.range);
    let meanings = scope.document.meanings(marked.clone());
    let names =
        meanings.mentions.iter().filter_map(|it| Some((&it.span, &*it.name, it.spell(name)?)));
    let words = meanings.spots.iter().filter(|spot| match &spot.what {
        What::Key(known, _) => known.is_none(),
        What::Value(_, words) => words.contains(&name),
        What::Operand(_) => true,
    });
    let words = words.map(|spot| (&spot.span, &text.all[spot.span.clone()], name.to_owned()));
    let blamed = names.chain(words).filter(|(span, written, _)| {
        span.start < marked.end && span.end > marked.start && finding.message.contains(written)
    });
    let others = blamed.filter(|(_, written, _)| fold(written) != fold(name));
    let nearest =
        others.min_by_key(|(_, written, _)| strsim::osa_distance(&fold(written), &fold(name)));
    nearest.map(|(span, _, text)| (span.clone(), text))
}

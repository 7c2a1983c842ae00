//! What the loaders say of the open files, and what playing scenarios shows. Both are slow, so both
//! have threads of their own.

pub mod checker;
pub mod player;
mod published;

use std::path::{Path, PathBuf};

pub use published::Published;
use serde_json::{Value, json};
use tribunal_core::{Diagnostic, Diagnostics, RuleSources, Rules};
use tribunal_rules::syntax::Purpose;
use tribunal_rules::{Severity, SourceText};
use tribunal_scenario::files::{self, Unsaved};
use tribunal_scenario::{Scenario, rule_files};
use tribunal_tools::balance::Plan;

use crate::project::{Project, Scope};
use crate::text::{Range, Text};

/// The protocol's `DiagnosticSeverity`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Error = 1,
    Warning = 2,
    Information = 3,
}

/// A diagnostic, placed as the editor counts.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub path: PathBuf,
    pub range: Range,
    pub level: Level,
    pub message: String,
    pub help: Option<String>,
}

impl Finding {
    fn new(project: &Project, diagnostic: &Diagnostic) -> Self {
        let path = files::normal(Path::new(&diagnostic.file));
        let mark = |text: &Text| {
            text.range(text.marked(diagnostic.line, diagnostic.column, diagnostic.width()))
        };
        Self {
            range: project.documents.get(&path).map(|it| mark(&it.text)).unwrap_or_default(),
            path,
            level: if diagnostic.severity == Severity::Error {
                Level::Error
            } else {
                Level::Warning
            },
            message: diagnostic.message.clone(),
            help: diagnostic.help.clone(),
        }
    }

    pub fn to_json(&self) -> Value {
        let help = self.help.as_ref().map(|help| format!("\n{help}")).unwrap_or_default();
        let message = format!("{}{help}", self.message);
        json!({ "range": self.range, "severity": self.level as u8, "source": "tribunal", "message": message })
    }
}

/// Loads a file with its rules, as the command line would if `texts` were saved. Gives the rules and
/// the warnings, or else the errors.
pub fn load(scope: &Scope<'_>, texts: Unsaved) -> Result<(Rules, Diagnostics), Diagnostics> {
    let path = scope.path;
    let unreadable = |path: &Path, why: files::Unreadable| {
        Diagnostics::from_iter([
            SourceText::new(path.to_string_lossy(), "").error(0..0, why.to_string())
        ])
    };
    let with_imports = |mut sources: RuleSources| {
        files::add_imports(&mut sources);
        Rules::load(&sources)
    };
    files::with_unsaved(texts, || match scope.document.purpose {
        Purpose::Rules => {
            let mut sources = RuleSources::new();
            for file in &scope.set.given {
                let bytes = files::read(file).map_err(|why| unreadable(file, why))?;
                sources.add_rules(file.to_string_lossy(), bytes);
            }
            with_imports(sources).map(|rules| (rules.clone(), rules.warnings().clone()))
        }
        Purpose::Scenario => {
            Scenario::load(path).map(|it| (it.rules().clone(), it.warnings().clone()))
        }
        Purpose::Balance => {
            let bytes = files::read(path).map_err(|why| unreadable(path, why))?;
            let plan = Plan::read(&path.to_string_lossy(), &bytes, |file| {
                rule_files(path, Some(file.required("rules")?)).map(with_imports)
            });
            plan.map(|plan| (plan.rules, plan.warnings))
        }
    })
}

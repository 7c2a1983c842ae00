//! Errors and warnings about a file, shown as a compiler would show them.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

use crate::printable::one_line;

/// The most diagnostics kept; the rest are only counted.
pub(crate) const MAX_DIAGNOSTICS: usize = 200;
/// The most characters of a source line shown before a mark, within it, and after it.
const EXCERPT_REACH: usize = 60;
/// Messages wider than this are wrapped.
const WRAP_WIDTH: usize = 200;

/// Whether a diagnostic stops rules from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The rules do not load.
    Error,
    /// The rules load, but probably do not say what was meant.
    Warning,
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the rules from loading.
    pub severity: Severity,
    /// The name that the file was added under.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// What is wrong, and in which definition and key. Control characters are escaped.
    pub message: String,
    /// How to mend it, such as the nearest valid name.
    pub help: Option<String>,
    #[serde(skip)]
    excerpt: Excerpt,
    #[serde(skip)]
    width: usize,
}

/// The part of a line that is shown, and the bytes of it that are marked.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    text: String,
    mark: Range<usize>,
}

impl Diagnostic {
    #[doc(hidden)]
    #[must_use]
    pub fn with_help(mut self, help: impl Into<Option<String>>) -> Self {
        self.help = help.into().as_deref().map(one_line);
        self
    }

    /// How many characters of its line it is about.
    #[doc(hidden)]
    pub fn width(&self) -> usize {
        self.width
    }

    /// An object with the public fields, under their names.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!(self)
    }

    /// The message with its source line, with ANSI colours if `coloured`.
    pub fn render(&self, coloured: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let Excerpt { text, mark } = &self.excerpt;
        let path = one_line(&self.file);
        let line = Snippet::source(text).path(&path).line_start(self.line);
        let mut group = Group::with_title(level.primary_title(wrap(&self.message)))
            .element(line.annotation(AnnotationKind::Primary.span(mark.clone())));
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(wrap(help)));
        }
        let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
        // The renderer counts the column in the excerpt, which may be cut short or escaped.
        let place = |column| format!("{path}:{}:{column}\n", self.line);
        let counted = place(text[..mark.start].chars().count() + 1);
        renderer.term_width(WRAP_WIDTH).render(&[group]).replacen(&counted, &place(self.column), 1)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// Errors or warnings, in the order of their files and lines.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    pub(crate) omitted: usize,
}

impl Diagnostics {
    /// Each one that was kept.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.kept.iter()
    }

    /// How many were kept: at most 200.
    pub fn len(&self) -> usize {
        self.kept.len()
    }

    /// Whether there is nothing to report.
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    /// How many more were found than were kept.
    pub fn omitted(&self) -> usize {
        self.omitted
    }

    /// An array of [`Diagnostic::to_json`].
    pub fn to_json(&self) -> serde_json::Value {
        self.iter().map(Diagnostic::to_json).collect()
    }

    /// All of them as text, with ANSI colours if `coloured`.
    pub fn render(&self, coloured: bool) -> String {
        let mut parts: Vec<_> = self.iter().map(|one| one.render(coloured)).collect();
        if self.omitted > 0 {
            parts.push(format!("... and {} more", self.omitted));
        }
        parts.join("\n\n")
    }

    #[doc(hidden)]
    pub fn push(&mut self, diagnostic: Diagnostic) {
        if self.kept.len() < MAX_DIAGNOSTICS {
            self.kept.push(diagnostic);
        } else {
            self.omitted += 1;
        }
    }

    /// These, and then `more`.
    #[doc(hidden)]
    #[must_use]
    pub fn and(mut self, more: Self) -> Self {
        more.kept.into_iter().for_each(|diagnostic| self.push(diagnostic));
        self.omitted += more.omitted;
        self
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// The same as `Display`, so that `unwrap` and `?` in `main` print something readable.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

#[doc(hidden)]
impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<T: IntoIterator<Item = Diagnostic>>(all: T) -> Self {
        let mut diagnostics = Self::default();
        all.into_iter().for_each(|diagnostic| diagnostics.push(diagnostic));
        diagnostics
    }
}

/// A file's text, from which diagnostics about it are made.
#[derive(Clone, Debug)]
pub struct SourceText {
    name: String,
    text: String,
    line_starts: Vec<usize>,
}

impl SourceText {
    /// The file called `name`, already decoded.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let text = text.into();
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        Self { name: name.into(), line_starts: std::iter::once(0).chain(breaks).collect(), text }
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line, counted from 1, that holds the byte at `offset`.
    pub fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
    }

    /// An error about the bytes `span`.
    pub fn error(&self, span: Range<usize>, message: impl AsRef<str>) -> Diagnostic {
        self.diagnostic(Severity::Error, span, message.as_ref())
    }

    /// A diagnostic about the bytes `span`, of which the first line is shown.
    pub fn diagnostic(&self, severity: Severity, span: Range<usize>, message: &str) -> Diagnostic {
        let start = self.text.floor_char_boundary(span.start);
        let line = self.line(start);
        let before = &self.text[self.line_starts[line - 1]..start];
        let rest = self.text[start..].lines().next().unwrap_or_default();
        let (marked, after) = rest.split_at(rest.floor_char_boundary(span.len()));
        Diagnostic {
            severity,
            file: self.name.clone(),
            line,
            column: before.chars().count() + 1,
            message: one_line(message),
            help: None,
            excerpt: Excerpt::new(before, marked, after),
            width: marked.chars().count(),
        }
    }
}

impl Excerpt {
    fn new(before: &str, marked: &str, after: &str) -> Self {
        let shown = |part: &str| one_line(part.replace('\t', "    "));
        let mut text = match before.char_indices().nth_back(EXCERPT_REACH) {
            Some((cut, _)) => format!("...{}", shown(&before[cut..])),
            None => shown(before),
        };
        let start = text.len();
        text += &shown(&shorten(marked, EXCERPT_REACH));
        let mark = start..text.len();
        text += &shown(&shorten(after, EXCERPT_REACH));
        Self { text, mark }
    }
}

/// `text` in backticks, cut short if it is longer than any sensible name.
pub fn quote(text: &str) -> String {
    format!("`{}`", shorten(text, 100))
}

/// Each of `names` quoted, with commas between.
pub(crate) fn quote_all<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().map(quote).collect::<Vec<_>>().join(", ")
}

pub(crate) fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

fn wrap(text: &str) -> String {
    let mut wrapped = String::with_capacity(text.len());
    let mut width = 0;
    for word in text.split_inclusive(' ') {
        let length = word.chars().count();
        if width > 0 && width + length > WRAP_WIDTH {
            wrapped.truncate(wrapped.trim_end().len());
            wrapped.push('\n');
            width = 0;
        }
        wrapped += word;
        width += length;
    }
    wrapped
}

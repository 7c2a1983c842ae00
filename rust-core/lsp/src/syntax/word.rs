//! A key or a plain value, and where each of its characters is written.

use toml_parser::lexer::TokenKind;

use crate::text::Span;

pub struct Word {
    /// Without its quotes and escapes.
    pub text: String,
    /// Within its quotes.
    pub span: Span,
    /// With its quotes.
    pub outer: Span,
    /// Where each byte of `text` is written, and its end. Empty if it has no escapes.
    places: Vec<usize>,
}

impl Word {
    /// The token at `outer` of `source`. A closing quote may be missing.
    pub fn new(source: &str, kind: TokenKind, outer: Span) -> Self {
        let (quote, has_escapes) = match kind {
            TokenKind::BasicString => ("\"", true),
            TokenKind::MlBasicString => ("\"\"\"", true),
            TokenKind::LiteralString => ("'", false),
            TokenKind::MlLiteralString => ("'''", false),
            _ => ("", false),
        };
        let start = outer.start + quote.len();
        let rest = &source[start..outer.end];
        let written = rest.strip_suffix(quote).unwrap_or_else(|| rest.trim_end_matches('\r'));
        let (text, places) = if has_escapes && written.contains('\\') {
            unescape(written, start)
        } else {
            (written.to_owned(), Vec::new())
        };
        Self { text, span: start..start + written.len(), outer, places }
    }

    pub fn is_quoted(&self) -> bool {
        self.span.start != self.outer.start
    }

    /// Where the bytes `part` of its text are written.
    pub fn place(&self, part: Span) -> Span {
        let at = |offset| self.places.get(offset).copied().unwrap_or(self.span.start + offset);
        at(part.start)..at(part.end)
    }
}

fn unescape(written: &str, start: usize) -> (String, Vec<usize>) {
    let (mut text, mut places, mut rest) = (String::new(), Vec::new(), written);
    while let Some(first) = rest.chars().next() {
        let escaped = rest.strip_prefix('\\').and_then(escape);
        let (letter, length) = escaped.unwrap_or((first, first.len_utf8()));
        text.push(letter);
        places.resize(text.len(), start + written.len() - rest.len());
        rest = &rest[length..];
    }
    places.push(start + written.len());
    (text, places)
}

/// What a backslash before `rest` stands for, and how many bytes it takes with it. Any that gives
/// a space or a control character only parts two names, so a space will do.
fn escape(rest: &str) -> Option<(char, usize)> {
    let digits = match rest.chars().next()? {
        letter @ ('"' | '\\') => return Some((letter, 2)),
        'x' => 2,
        'u' => 4,
        'U' => 8,
        other => return Some((' ', 1 + other.len_utf8())),
    };
    let code = u32::from_str_radix(rest.get(1..=digits)?, 16).ok()?;
    Some((char::from_u32(code)?, 2 + digits))
}

/// `name` as a key: in quotes, if it needs them.
pub fn as_key(name: &str) -> String {
    let is_bare = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    if name.bytes().all(is_bare) { name.to_owned() } else { serde_json::json!(name).to_string() }
}

//! Splits a formula into tokens.

use std::ops::Range;

use crate::Num;
use crate::diagnostic::quote;
use crate::load::syntax::hints;

/// Bounds the depth of a compiled formula, which is walked by recursion.
const MAX_TOKENS: usize = 1_000;
/// Longer ones first.
const SYMBOLS: [&str; 13] = ["<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "(", ")", ","];

/// One part of a formula.
#[derive(Clone, Copy, PartialEq)]
#[allow(missing_docs, reason = "their names say it")]
pub enum Token<'a> {
    Number(Num),
    /// With its dots.
    Name(&'a str),
    Quoted(&'a str),
    Symbol(&'static str),
    End,
}

/// Why a formula cannot be parsed.
pub struct SyntaxError {
    pub span: Range<usize>,
    pub problem: String,
    pub help: Option<String>,
}

/// The tokens of `text` with their bytes. The last is [`Token::End`].
pub fn tokens(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, SyntaxError> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let (length, token) = next_token(rest, first);
        let span = start..start + length;
        let error = |(problem, help)| SyntaxError { span: span.clone(), problem, help };
        if tokens.len() == MAX_TOKENS {
            let problem =
                format!("a formula can have at most {MAX_TOKENS} names, numbers and signs");
            return Err(error((problem, None)));
        }
        tokens.push((token.map_err(error)?, span));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

/// The tokens of a formula that may be half typed, less what is none. A quote may be left open.
pub fn lenient_tokens(text: &str) -> Vec<(Token<'_>, Range<usize>)> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next().filter(|_| tokens.len() < MAX_TOKENS) {
        let (start, (length, token)) = (text.len() - rest.len(), next_token(rest, first));
        let open_quote = || rest.strip_prefix(['\'', '"']).map(Token::Quoted);
        tokens.extend(token.ok().or_else(open_quote).map(|it| (it, start..start + length)));
        rest = rest[length..].trim_start();
    }
    tokens
}

/// Whether a formula would take all of `text` for one name.
pub fn is_name(text: &str) -> bool {
    text.chars().next().is_some_and(|first| next_token(text, first).1 == Ok(Token::Name(text)))
}

/// A problem and its help.
type Problem = (String, Option<String>);

/// The length of the token that `rest` starts with, and the token.
fn next_token(rest: &str, first: char) -> (usize, Result<Token<'_>, Problem>) {
    if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
        return (symbol.len(), Ok(Token::Symbol(symbol)));
    }
    match first {
        '\'' | '"' => match rest[1..].split_once(first) {
            Some((inside, _)) => (inside.len() + 2, Ok(Token::Quoted(inside))),
            None => (rest.len(), Err(("this quote is never closed".to_owned(), None))),
        },
        '0'..='9' | '.' => number(rest),
        _ if is_name_char(first) => {
            let name = word(rest);
            (name.len(), Ok(Token::Name(name)))
        }
        _ => {
            let problem = format!("a formula cannot contain {}", quote(&first.to_string()));
            (first.len_utf8(), Err((problem, instead_of(first).map(str::to_owned))))
        }
    }
}

fn number(rest: &str) -> (usize, Result<Token<'_>, Problem>) {
    let mut length = word(rest).len();
    if rest[..length].ends_with(['e', 'E']) && rest[length..].starts_with(['+', '-']) {
        length += 1 + word(&rest[length + 1..]).len();
    }
    let text = &rest[..length];
    let complaint = |_| {
        let number = text.trim_end_matches(char::is_alphabetic);
        let help = hints::without_unit(number, &text[number.len()..]);
        (format!("{} is not a number", quote(text)), help)
    };
    (length, text.replace('_', "").parse().map(Token::Number).map_err(complaint))
}

fn word(rest: &str) -> &str {
    rest.split(|c| c != '.' && !is_name_char(c)).next().unwrap_or_default()
}

/// Any script's letters and marks, but not the signs and quotes that word processors put in.
fn is_name_char(c: char) -> bool {
    let is_sign = matches!(c, '\0'..='\u{bf}' | '×' | '÷' | '\u{2010}'..='\u{2bff}')
        || matches!(c, '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ff65}');
    c == '_' || c.is_alphanumeric() || !(is_sign || c.is_whitespace())
}

fn instead_of(sign: char) -> Option<&'static str> {
    Some(match sign {
        '=' => "compare with `==`",
        '&' => "write `and`",
        '|' => "write `or`",
        '!' => "write `not`",
        '%' => "write a percentage as a fraction, such as 0.25",
        '^' => "write `pow(x, y)`",
        '?' => "write `if(condition, a, b)`",
        '×' => "multiply with `*`",
        '÷' => "divide with `/`",
        '−' | '–' => "subtract with a plain `-`",
        '‘' | '’' | '“' | '”' => "use plain quotes",
        _ => return None,
    })
}

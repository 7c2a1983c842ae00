//! Reads one section, and guesses where a list or a table that is still open was meant to end.

use toml_parser::Source;
use toml_parser::lexer::TokenKind::{self, *};
use toml_parser::lexer::{Lexer, Token};

use super::{Entry, Node, Value, Word};
use crate::text::Span;

/// What nests deeper is left out, so that walking the tree cannot exhaust the stack.
const MAX_NESTING: usize = 64;

/// The section that `text` starts with, as a top-level table, and its length. A section is what
/// comes before the first header, or a run of headers that are all about one definition.
pub fn section(text: &str) -> (Vec<Entry>, usize) {
    let mut parser = Parser { text, lexer: Source::new(text).lex(), tokens: Vec::new(), next: 0 };
    if !text.starts_with('[') {
        let root = parser.assignments();
        return (root, parser.start());
    }
    let (mut root, mut subject) = (Vec::new(), None);
    while parser.peek(0) != Eof {
        let start = parser.start();
        let is_list = parser.eat(LeftSquareBracket) && parser.eat(LeftSquareBracket);
        let keys = parser.keys();
        let names = || keys.iter().map(|key| key.text.clone());
        let shared = if is_list && keys.len() == 1 { 1 } else { 2 };
        let subject: &Vec<_> = subject.get_or_insert_with(|| names().take(shared).collect());
        let goes_on = names().take(subject.len()).eq(subject.iter().cloned());
        if start > 0 && (subject.is_empty() || !goes_on) {
            return (root, start);
        }
        parser.skip_line();
        let header_end = parser.end();
        let entries = parser.assignments();
        let span = start..entries.last().map_or(header_end, |last| last.extent().end);
        attach(&mut root, keys.into_iter(), is_list, span, entries);
    }
    (root, text.len())
}

/// Puts `body` where its header's `keys` lead.
fn attach(
    table: &mut Vec<Entry>,
    mut keys: std::vec::IntoIter<Word>,
    is_list: bool,
    span: Span,
    body: Vec<Entry>,
) {
    let Some(key) = keys.next() else { return table.extend(body) };
    let adds_item = is_list && keys.len() == 0;
    let can_hold = |it: &Entry| matches!(it.node.value, Value::List(_) | Value::Table(_));
    let place = table.iter().rposition(|it| it.key.text == key.text && can_hold(it));
    match place {
        Some(place) => table[place].repeats.push(key),
        None => {
            let value = if adds_item { Value::List(Vec::new()) } else { Value::Table(Vec::new()) };
            table.push(Entry {
                key,
                repeats: Vec::new(),
                node: Node { span: span.clone(), value },
            });
        }
    }
    let place = place.unwrap_or(table.len() - 1);
    let mut node = &mut table[place].node;
    node.span.end = span.end;
    if matches!(node.value, Value::List(_)) {
        let Value::List(items) = &mut node.value else { return };
        if adds_item {
            items.push(Node { span: span.clone(), value: Value::Table(Vec::new()) });
        }
        let Some(last) = items.last_mut() else { return };
        last.span.end = span.end;
        node = last;
    }
    if let Value::Table(inner) = &mut node.value {
        attach(inner, keys, is_list, span, body);
    }
}

struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    /// As far as it has looked, without spaces and comments.
    tokens: Vec<Token>,
    next: usize,
}

fn is_word(kind: TokenKind) -> bool {
    matches!(kind, Atom | BasicString | LiteralString | MlBasicString | MlLiteralString)
}

impl Parser<'_> {
    /// The lines up to the next header.
    fn assignments(&mut self) -> Vec<Entry> {
        let mut entries = Vec::new();
        loop {
            self.skip_newlines();
            if matches!(self.peek(0), Eof | LeftSquareBracket) {
                return entries;
            }
            entries.extend(self.entry(0));
            self.skip_line();
        }
    }

    fn keys(&mut self) -> Vec<Word> {
        let mut keys = Vec::new();
        while is_word(self.peek(0)) {
            keys.push(self.word());
            if !self.eat(Dot) {
                break;
            }
        }
        keys.truncate(MAX_NESTING);
        keys
    }

    fn entry(&mut self, depth: usize) -> Option<Entry> {
        let mut keys = self.keys();
        let key = keys.pop()?;
        let node = if self.eat(Equals) {
            self.value(depth + keys.len() + 1)
        } else {
            Node { span: key.outer.end..key.outer.end, value: Value::Missing }
        };
        let nest = |inner: Entry, key| {
            let node = Node { span: inner.extent(), value: Value::Table(vec![inner]) };
            Entry { key, repeats: Vec::new(), node }
        };
        Some(keys.into_iter().rev().fold(Entry { key, repeats: Vec::new(), node }, nest))
    }

    fn value(&mut self, depth: usize) -> Node {
        let start = self.start();
        let value = match self.peek(0) {
            Atom | Dot => self.bare(),
            kind if is_word(kind) => Value::Word(self.word()),
            LeftSquareBracket if depth < MAX_NESTING => self.list(depth + 1),
            LeftCurlyBracket if depth < MAX_NESTING => self.table(depth + 1),
            _ => Value::Missing,
        };
        Node { span: start.min(self.end())..self.end(), value }
    }

    /// A number, a flag, or text that lacks its quotes.
    fn bare(&mut self) -> Value {
        let start = self.start();
        self.next += 1;
        while matches!(self.peek(0), Atom | Dot) && self.start() == self.end() {
            self.next += 1;
        }
        Value::Word(Word::new(self.text, Atom, start..self.end()))
    }

    fn list(&mut self, depth: usize) -> Value {
        let mut items = Vec::new();
        self.next += 1;
        loop {
            let before = self.next;
            let is_new_line = self.skip_newlines();
            if self.eat(RightSquareBracket) {
                return Value::List(items);
            }
            let is_cut_short = matches!(self.peek(0), Eof | RightCurlyBracket);
            if is_cut_short || (is_new_line && (self.is_at_header() || self.is_at_assignment())) {
                self.next = before;
                return Value::List(items);
            }
            match self.value(depth) {
                Node { value: Value::Missing, .. } => self.next += 1,
                item => items.push(item),
            }
        }
    }

    fn table(&mut self, depth: usize) -> Value {
        let (mut entries, mut wants_key) = (Vec::new(), true);
        self.next += 1;
        loop {
            let before = self.next;
            let is_new_line = self.skip_newlines();
            if self.eat(RightCurlyBracket) {
                return Value::Table(entries);
            }
            let kind = self.peek(0);
            let goes_on = !is_new_line || kind == Comma || (wants_key && is_word(kind));
            if !goes_on || matches!(kind, Eof | RightSquareBracket) {
                self.next = before;
                return Value::Table(entries);
            }
            wants_key = kind == Comma;
            match self.entry(depth) {
                Some(entry) => entries.push(entry),
                None => self.next += 1,
            }
        }
    }

    fn is_at_header(&mut self) -> bool {
        let brackets = (0..2).take_while(|ahead| self.peek(*ahead) == LeftSquareBracket).count();
        brackets > 0 && self.peek(brackets) == Atom && {
            let word = &self.text[self.span(brackets)];
            word.starts_with(char::is_alphabetic)
                && !["true", "false", "inf", "nan"].contains(&word)
        }
    }

    fn is_at_assignment(&mut self) -> bool {
        let is_key = |kind| kind == Dot || is_word(kind);
        let keys = (0..).take_while(|ahead| is_key(self.peek(*ahead))).count();
        keys > 0 && self.peek(keys) == Equals
    }

    fn word(&mut self) -> Word {
        let word = Word::new(self.text, self.peek(0), self.span(0));
        self.next += 1;
        // What is typed right after a closing quote starts nothing.
        if self.peek(0) == Atom && self.start() == self.end() {
            self.next += 1;
        }
        word
    }

    fn skip_newlines(&mut self) -> bool {
        let before = self.next;
        while self.eat(Newline) {}
        self.next > before
    }

    fn skip_line(&mut self) {
        while !matches!(self.peek(0), Newline | Eof) {
            self.next += 1;
        }
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        let is_next = self.peek(0) == kind;
        self.next += usize::from(is_next);
        is_next
    }

    fn peek(&mut self, ahead: usize) -> TokenKind {
        while self.tokens.len() <= self.next + ahead {
            match self.lexer.next() {
                Some(token) if matches!(token.kind(), Whitespace | Comment) => {}
                Some(token) => self.tokens.push(token),
                None => return Eof,
            }
        }
        self.tokens[self.next + ahead].kind()
    }

    fn span(&mut self, ahead: usize) -> Span {
        if self.peek(ahead) == Eof {
            return self.text.len()..self.text.len();
        }
        let span = self.tokens[self.next + ahead].span();
        span.start()..span.end()
    }

    /// Where the next token starts.
    fn start(&mut self) -> usize {
        self.span(0).start
    }

    /// Where the last token ended.
    fn end(&self) -> usize {
        self.next.checked_sub(1).map_or(0, |last| self.tokens[last].span().end())
    }
}

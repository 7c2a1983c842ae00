//! The names in formulas, and in the `{formula}`s of text.

use tribunal_rules::syntax::keys::{Key, Noun, PARTIES, Words};
use tribunal_rules::syntax::{Token, lenient_tokens};

use super::walk::Walker;
use super::{Mention, What, Within, Written};
use crate::syntax::Word;
use crate::text::{Span, shift};

/// The functions whose arguments without quotes are parties.
const OF_A_PARTY: [&str; 6] = ["has", "has_exact", "stacks", "time_left", "max_of", "shield"];

/// An open bracket.
#[derive(Default)]
struct Call<'a> {
    /// In lower case. Empty if the bracket only groups.
    function: String,
    /// The import and the row that it has named.
    row: Option<(&'a str, &'a str)>,
}

impl Walker<'_> {
    /// Text in which braces hold formulas, and a doubled brace stands for one.
    pub fn prose(&mut self, word: &Word, key: &'static Key) {
        let mut next = 0;
        while let Some(brace) = word.text[next..].find('{') {
            let start = next + brace + 1;
            if word.text[start..].starts_with('{') {
                next = start + 1;
            } else {
                next = word.text[start..].find('}').map_or(word.text.len(), |end| start + end);
                self.formula(word, start..next, key);
            }
        }
    }

    /// The formula in the bytes `part` of `word`.
    pub fn formula(&mut self, word: &Word, part: Span, key: &'static Key) {
        let tokens = lenient_tokens(&word.text[part.clone()]);
        let (mut calls, mut function) = (Vec::new(), String::new());
        for (place, (token, span)) in tokens.iter().enumerate() {
            let span = shift(span, part.start);
            let is_call = tokens.get(place + 1).is_some_and(|next| next.0 == Token::Symbol("("));
            let takes_party = |call: &Call| OF_A_PARTY.contains(&&*call.function);
            match *token {
                Token::Symbol("(") => {
                    calls.push(Call { function: std::mem::take(&mut function), row: None });
                }
                Token::Symbol(")") => _ = calls.pop(),
                Token::Name(name) if is_call => {
                    function = name.to_ascii_lowercase();
                    self.spot(word.place(span), false, |_| What::Operand(Vec::new()));
                }
                Token::Name(_) if calls.last().is_some_and(takes_party) => {
                    self.spot(word.place(span), false, |_| What::Value(key, PARTIES.words()));
                }
                Token::Name(name) => self.operand(word, name, span, key),
                Token::Quoted(name) => {
                    if let Some(call) = calls.last_mut() {
                        self.argument(word, name, span.start + 1, call, key);
                    }
                }
                _ => {}
            }
        }
    }

    fn operand(&mut self, word: &Word, name: &str, span: Span, key: &'static Key) {
        let (prefix, rest) = name.split_once('.').unwrap_or_default();
        let after_dot = word.place(span.end - rest.len()..span.end);
        let prefix = prefix.to_ascii_lowercase();
        let mut mention = Mention::new(rest, after_dot.clone(), &[], key);
        mention.nouns = match &*prefix {
            "param" => &[Noun::Param],
            "world" => &[Noun::WorldValue],
            "roll" => &[Noun::Roll],
            _ if PARTIES.0.iter().any(|(party, _)| *party == prefix) => {
                self.spot(after_dot, false, |_| What::Value(key, vec!["level"]));
                &[Noun::Attribute, Noun::Resource]
            }
            _ => {
                let locals = |it: &Self| it.locals.iter().map(|(name, _)| name.clone()).collect();
                self.spot(word.place(span.clone()), !word.is_quoted(), |it| {
                    What::Operand(locals(it))
                });
                mention = Mention::new(name, word.place(span), &[], key);
                match self.local(name) {
                    Some(place) => {
                        mention.within = Within::Let(place);
                        &[Noun::Local]
                    }
                    None => &[Noun::Constant, Noun::Attribute, Noun::Resource],
                }
            }
        };
        let is_whole = mention.span == word.outer;
        mention.written = if is_whole { Written::BareValue } else { Written::Operand };
        self.mention(mention);
    }

    /// A name in quotes, which starts at the byte `start` of `word`.
    fn argument<'a>(
        &mut self,
        word: &Word,
        name: &'a str,
        start: usize,
        call: &mut Call<'a>,
        key: &'static Key,
    ) {
        let mut mention = |text: &str, start: usize, nouns, within| {
            let start = start + text.len() - text.trim_start().len();
            let span = word.place(start..start + text.trim().len());
            self.mention(Mention { within, ..Mention::new(text.trim(), span, nouns, key) });
        };
        let nouns: &[Noun] = match (&*call.function, call.row, name.split_once('/')) {
            ("has" | "has_exact", ..) => &[Noun::Tag],
            ("stacks" | "time_left", ..) => &[Noun::Effect],
            ("max_of", ..) => &[Noun::Resource],
            ("table", Some((import, row)), _) => {
                let within = Within::Row(import.to_owned(), row.to_owned());
                return mention(name, start, &[Noun::Column], within);
            }
            ("curve" | "table", _, Some((import, row))) => {
                call.row = Some((import.trim(), row.trim()));
                mention(import, start, &[Noun::Import], Within::Nothing);
                let within = Within::Import(import.trim().to_owned());
                return mention(row, start + import.len() + 1, &[Noun::Row], within);
            }
            ("curve", ..) => &[Noun::Curve, Noun::Import],
            ("table", ..) => &[Noun::Import],
            _ => return,
        };
        mention(name, start, nouns, Within::Nothing);
    }
}

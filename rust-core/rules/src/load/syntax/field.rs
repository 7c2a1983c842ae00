//! One value of the rules, and the ways to read it.
//!
//! A method that gives `None` has reported why. Its caller carries on without the value and makes
//! no check that depends on it, so that one mistake gives one error.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::report::File;
use super::tree::{self, Entry, Location, Node, Value};
use super::{Report, hints};
use crate::diagnostic::{quote, quote_all, shorten};
use crate::id::Table;
use crate::load::keys::{Choices, Words};
use crate::{Id, Num, Severity, SourceText, decimal, fold, nearest, suggest};

/// The longest name, in characters.
const MAX_NAME: usize = 256;

/// A value, with the definition and key that it stands under.
#[derive(Clone)]
pub struct Field {
    entry: Entry,
    /// Such as ``effect `Burning` ``; empty outside definitions.
    subject: Rc<str>,
    /// The keys from the definition down, with dots between.
    path: Rc<str>,
    report: Rc<Report>,
}

/// Where it stands.
impl Field {
    pub(super) fn root(node: Node, report: &Rc<Report>) -> Self {
        let entry = Entry { key: "".into(), key_at: node.at, node };
        Self { entry, subject: "".into(), path: "".into(), report: report.clone() }
    }

    /// The top-level table of one file, unless it is too broken, and the report on that file.
    pub fn parse(source: SourceText) -> (Option<Self>, Rc<Report>) {
        let (root, faults) = tree::parse(0, source.text());
        let report = Rc::new(Report::new(vec![File { source, origin: None }]));
        for (span, problem) in faults {
            report.add(Severity::Error, Location::new(0, span), "", &problem, || None);
        }
        (root.map(|root| Self::root(root, &report)), report)
    }

    /// The bytes of its file that the value takes up.
    pub fn span(&self) -> Range<usize> {
        self.entry.node.at.start..self.entry.node.at.end
    }

    /// The value as inline TOML.
    pub fn to_toml(&self) -> String {
        self.entry.node.to_toml()
    }

    /// This without the keys that lead to it, which would only clutter its errors.
    pub fn standing_alone(self) -> Self {
        Self { entry: Entry { key: "".into(), ..self.entry }, path: "".into(), ..self }
    }

    /// Its key, as written.
    pub fn name(&self) -> &str {
        &self.entry.key
    }

    /// Its key as a value, to be read as a name or blamed.
    pub fn key(&self) -> Self {
        self.with_node(Node { value: Value::Text(self.entry.key.clone()), at: self.entry.key_at })
    }

    /// This as the definition of a `kind` that its key names.
    pub fn defining(self, kind: &str) -> Self {
        Self { subject: format!("{kind} {}", quote(self.name())).into(), path: "".into(), ..self }
    }

    /// This as part of the definition that `heir` belongs to.
    pub fn within(&self, heir: &Self) -> Self {
        Self { subject: heir.subject.clone(), ..self.clone() }
    }

    /// Its key as a part of `table`, for a complaint that spells the key out.
    pub fn key_in(&self, table: &Self) -> Self {
        Self { path: table.path.clone(), ..self.key() }
    }

    /// The bytes `span` of its text, if they can be found in the file; else all of it.
    pub fn part(&self, span: Range<usize>) -> Self {
        let Node { value, at } = &self.entry.node;
        let has_no_escapes =
            matches!(value, Value::Text(text) if text.len() + 2 == at.end - at.start);
        if !has_no_escapes {
            return self.clone();
        }
        let at = Location::new(at.file, at.start + 1 + span.start..at.start + 1 + span.end);
        self.with_node(Node { value: value.clone(), at })
    }

    /// `text`, as if it stood here.
    pub fn with_text(&self, text: &str) -> Self {
        self.with_node(Node { value: Value::Text(text.into()), at: self.entry.node.at })
    }

    /// This table with what `base` has and it lacks.
    pub fn over(&self, base: &Self) -> Self {
        self.with_node(self.entry.node.over(&base.entry.node))
    }

    /// The list `base` with what this adds to it, if this is `{ add = ... }`.
    pub fn after(&self, base: &Self) -> Self {
        self.with_node(self.entry.node.after(&base.entry.node))
    }

    /// This table without `key`, and what it has there.
    pub fn split_off(&self, key: &str) -> (Self, Option<Self>) {
        let Value::Table(entries) = &self.entry.node.value else { return (self.clone(), None) };
        let (taken, rest): (Vec<_>, Vec<_>) =
            entries.iter().cloned().partition(|entry| entry.key.eq_ignore_ascii_case(key));
        let rest = Node { value: Value::Table(rest.into()), at: self.entry.node.at };
        (self.with_node(rest), Self::distinct(taken.iter().map(|it| self.child(it))).pop())
    }

    pub fn weight(&self) -> usize {
        self.entry.node.weight()
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    pub fn file_name(&self) -> &str {
        self.report.file(self.entry.node.at.file).source.name()
    }

    /// Whether it was made from a scenario's step.
    pub fn is_generated(&self) -> bool {
        self.report.file(self.entry.node.at.file).origin.is_some()
    }

    fn with_node(&self, node: Node) -> Self {
        Self { entry: Entry { node, ..self.entry.clone() }, ..self.clone() }
    }

    fn child(&self, entry: &Entry) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        let path = format!("{}{dot}{}", self.path, shorten(&entry.key, 40)).into();
        Self { entry: entry.clone(), path, ..self.clone() }
    }
}

/// Complaints.
impl Field {
    pub fn error(&self, problem: impl AsRef<str>) {
        self.say(Severity::Error, problem.as_ref(), || None);
    }

    pub fn error_with(&self, problem: impl AsRef<str>, help: impl Into<String>) {
        self.say(Severity::Error, problem.as_ref(), || Some(help.into()));
    }

    pub fn warn(&self, problem: impl AsRef<str>) {
        self.say(Severity::Warning, problem.as_ref(), || None);
    }

    pub fn say(&self, severity: Severity, problem: &str, help: impl FnOnce() -> Option<String>) {
        // What was generated for a step has names that its author never wrote.
        let subject = if self.is_generated() { "" } else { &self.subject };
        let context = match (subject, &*self.path) {
            ("", "") => String::new(),
            ("", path) => format!("key {}: ", quote(path)),
            (subject, "") => format!("{subject}: "),
            (subject, path) => format!("{subject}, key {}: ", quote(path)),
        };
        self.report.add(severity, self.entry.node.at, &context, problem, help);
    }

    /// Reports that no `kind` is called `name`, unless a file that could not be read may define it.
    pub fn undefined<'a>(&self, kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) {
        self.undefined_with(kind, name, || suggest(name, known));
    }

    pub fn undefined_with(&self, kind: &str, name: &str, help: impl FnOnce() -> Option<String>) {
        if !self.report.has_lost_definitions() {
            self.say(Severity::Error, &format!("unknown {kind} {}", quote(name)), help);
        }
    }

    /// Reports that `first` already has this one's name.
    pub fn repeats(&self, first: &Self) {
        let place = self.report.describe(first.entry.key_at);
        let mut help = format!("{} is first defined at {place}", quote(first.name()));
        if first.name() != self.name() {
            help += "; names are compared without regard to case";
        }
        self.key().error_with(format!("{} is defined twice", quote(self.name())), help);
    }

    /// Reports a value of the wrong type.
    pub fn expected<T>(&self, wanted: &str) -> Option<T> {
        let found = match &self.entry.node.value {
            Value::Text(text) => format!("the text {}", quote(text)),
            Value::Number(number) => format!("the number {}", quote(number)),
            Value::Flag(flag) => format!("`{flag}`"),
            Value::Date => "a date".to_owned(),
            Value::List(_) => "a list".to_owned(),
            Value::Table(_) => "a table".to_owned(),
        };
        let problem = format!("expected {wanted}, found {found}");
        self.say(Severity::Error, &problem, || hints::for_value(self, wanted));
        None
    }
}

/// Questions, which report nothing.
impl Field {
    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.entry.node.value { Some(text) } else { None }
    }

    pub fn as_digits(&self) -> Option<&str> {
        if let Value::Number(digits) = &self.entry.node.value { Some(digits) } else { None }
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.as_text().is_some_and(|text| text.trim().eq_ignore_ascii_case(word))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.entry.node.value, Value::List(_))
    }

    pub fn is_table(&self) -> bool {
        matches!(self.entry.node.value, Value::Table(_))
    }

    /// Whether it is `[]` or `false`, with which an heir switches off what it inherits.
    pub fn is_nothing(&self) -> bool {
        match &self.entry.node.value {
            Value::List(items) => items.is_empty(),
            Value::Flag(flag) => !flag,
            _ => false,
        }
    }

    /// The items of a list. Anything else stands for a list of one.
    pub fn items(&self) -> Vec<Self> {
        self.entry.node.items().iter().map(|item| self.with_node(item.clone())).collect()
    }
}

/// Readings.
impl Field {
    pub fn flag(&self) -> Option<bool> {
        match self.entry.node.value {
            Value::Flag(flag) => Some(flag),
            _ => self.expected("`true` or `false`"),
        }
    }

    pub fn number(&self) -> Option<Num> {
        let number = self.as_digits().and_then(|digits| digits.parse().ok());
        if number == Some(Num::ZERO) {
            self.check_zero(self.as_digits()?, Num::STEP);
        }
        number.or_else(|| self.expected("a finite number"))
    }

    /// Warns if `written`, which has been read as 0, is something less than half of `step`.
    pub fn check_zero(&self, written: &str, step: impl std::fmt::Display) {
        if !decimal::spells_zero(written) && !self.is_generated() {
            self.warn(format!("{} rounds to 0, since the smallest step is {step}", quote(written)));
        }
    }

    /// A whole number from 1 up.
    pub fn count(&self) -> Option<u32> {
        let number = self.as_digits().and_then(|digits| digits.parse::<Num>().ok());
        let whole = number.filter(|number| *number >= Num::ONE && number.floor() == *number);
        let count = whole.map(|whole| (whole.steps() / Num::SCALE).try_into().unwrap_or(u32::MAX));
        count.or_else(|| self.expected(hints::COUNT))
    }

    pub fn word<T: Copy + Sync>(&self, choices: &Choices<T>) -> Option<T> {
        if let Some((_, meaning)) = choices.0.iter().find(|(word, _)| self.is_word(word)) {
            return Some(*meaning);
        }
        let all = format!("one of {}", quote_all(choices.words()));
        let text = self.as_text().or_else(|| self.expected(&all))?;
        self.say(Severity::Error, &format!("{} is not {all}", quote(text)), || {
            nearest(text, choices.words()).map(|near| format!("did you mean `{near}`?"))
        });
        None
    }

    /// Text that is fit to be a name.
    pub fn new_name(&self) -> Option<&str> {
        let name = self.as_text().or_else(|| self.expected("a name"))?;
        let fault = if name.is_empty() {
            "it is empty".to_owned()
        } else if name.trim() != name {
            "it starts or ends with a space".to_owned()
        } else if name.contains(char::is_control) {
            "it has a control character".to_owned()
        } else if name.chars().count() > MAX_NAME {
            format!("it is longer than {MAX_NAME} characters")
        } else {
            return Some(name);
        };
        self.error(format!("{} cannot be a name: {fault}", quote(name)));
        None
    }

    /// The id of the definition that it names.
    pub fn find<I: Id, D>(&self, table: &Table<I, D>) -> Option<I> {
        let name = self.as_text().or_else(|| self.expected("a name"))?;
        let id = table.find(name.trim());
        if id.is_none() {
            self.undefined(I::KIND, name, table.names().iter());
        }
        id
    }

    /// The id of the name that it declares or repeats.
    pub fn intern<I: Id, D: Default>(&self, table: &mut Table<I, D>) -> Option<I> {
        self.intern_as(self.new_name()?, table)
    }

    pub fn intern_as<I: Id, D: Default>(&self, name: &str, table: &mut Table<I, D>) -> Option<I> {
        let id = table.intern(name);
        if id.is_none() {
            self.error(format!("the rules have more than {} {} names", table.count(), I::KIND));
            self.report.lose_definitions();
        }
        id
    }

    /// The entries of a table as they are written, even those that differ only in case.
    pub fn raw_entries(&self) -> Option<Vec<Self>> {
        match &self.entry.node.value {
            Value::Table(entries) => Some(entries.iter().map(|entry| self.child(entry)).collect()),
            _ => self.expected("a table"),
        }
    }

    /// The entries of a table from names to plain values. TOML takes a dotted name without quotes
    /// for nested tables, which here can only mean that name.
    pub fn named_values(&self) -> Option<Vec<Self>> {
        let mut pending = self.raw_entries()?;
        pending.reverse();
        let mut values = Vec::new();
        while let Some(field) = pending.pop() {
            match &field.entry.node.value {
                Value::Table(inner) if !inner.is_empty() => {
                    pending.extend(inner.iter().rev().map(|entry| {
                        let key = format!("{}.{}", shorten(field.name(), MAX_NAME), entry.key);
                        self.child(&Entry { key: key.into(), ..entry.clone() })
                    }));
                }
                _ => values.push(field),
            }
        }
        Some(Self::distinct(values))
    }

    /// The first of `fields` under each name. The others are reported.
    pub fn distinct(fields: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut places = BTreeMap::new();
        let mut kept = Vec::new();
        for field in fields {
            let place = *places.entry(fold(field.name())).or_insert(kept.len());
            match kept.get(place) {
                Some(first) => field.repeats(first),
                None => kept.push(field),
            }
        }
        kept
    }
}

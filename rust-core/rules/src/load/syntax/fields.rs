//! A table whose keys have been checked against its shape.

use std::collections::BTreeSet;

use super::{Budget, Field, hints};
use crate::diagnostic::{quote, quote_all};
use crate::load::keys::{Choices, Form, Key, Shape};
use crate::{Id, Severity, nearest};

/// The known keys of one table.
#[derive(Clone)]
pub struct Fields {
    /// The table itself.
    pub whole: Field,
    /// False if an error has hidden some of its keys, so that their absence means nothing.
    pub is_complete: bool,
    shape: &'static Shape,
    given: Vec<Given>,
}

#[derive(Clone)]
struct Given {
    key: &'static Key,
    field: Field,
    is_inherited: bool,
}

impl Fields {
    /// Reports the keys of `whole` that `shape` lacks. One that is plainly misspelt is then read as
    /// it was meant, so that its absence sets off nothing more.
    pub fn new(whole: &Field, shape: &'static Shape) -> Self {
        let entries = whole.raw_entries();
        let is_complete = entries.is_some();
        let mut fields = Self { whole: whole.clone(), is_complete, shape, given: Vec::new() };
        let mut unknown = Vec::new();
        for field in Field::distinct(entries.unwrap_or_default()) {
            match shape.key(field.name()) {
                Some(key) => fields.given.push(Given { key, field, is_inherited: false }),
                None => unknown.push(field),
            }
        }
        for field in unknown {
            let hint = hints::for_key(field.name(), shape);
            let near = nearest(field.name(), shape.names()).filter(|_| hint.is_none());
            let meant = near.and_then(|near| shape.key(near));
            fields.report_unknown(&field, hint, meant);
            if let Some(key) = meant.filter(|key| fields.get(key.name).is_none()) {
                fields.given.push(Given { key, field, is_inherited: false });
            } else if meant.is_none() {
                fields.is_complete = false;
            }
        }
        fields
    }

    fn report_unknown(&self, field: &Field, hint: Option<String>, meant: Option<&Key>) {
        let help = || {
            let meant = meant.map(|key| format!("did you mean `{}`?", key.name));
            hint.or(meant).or_else(|| {
                let mut help = format!("the keys here are {}", quote_all(self.shape.names()));
                if field.is_table() && !self.whole.name().is_empty() {
                    let dotted = quote(&format!("\"{}.{}\"", self.whole.name(), field.name()));
                    help += &format!("; a name with a dot needs quotes, as in {dotted}");
                }
                Some(help)
            })
        };
        let problem = format!("unknown key {}", quote(field.name()));
        field.key_in(&self.whole).say(Severity::Error, &problem, help);
    }

    /// Takes over what `parent` has: tables merge, additions follow its lists, and other keys count
    /// only if they are absent.
    pub fn inherit(&mut self, parent: &Self, budget: &mut Budget) {
        let weight = || parent.given.iter().map(|given| given.field.weight()).sum();
        if budget.is_spent() || !budget.spend(weight(), &self.whole.key()) {
            self.is_complete = false;
            return;
        }
        self.is_complete &= parent.is_complete;
        for inherited in &parent.given {
            match self.given.iter_mut().find(|own| own.key.name == inherited.key.name) {
                Some(own) if matches!(own.key.form, Form::Table(_) | Form::Map(_)) => {
                    own.field = own.field.over(&inherited.field);
                }
                Some(own) if own.key.form.is_list() => {
                    own.field = own.field.after(&inherited.field)
                }
                Some(_) => {}
                None => self.given.push(Given { is_inherited: true, ..inherited.clone() }),
            }
        }
    }

    pub fn get(&self, key: &str) -> Option<&Field> {
        debug_assert!(self.shape.key(key).is_some(), "`{key}` is missing from its shape");
        self.given.iter().find(|given| given.key.name == key).map(|given| &given.field)
    }

    pub fn shape(&self) -> &'static Shape {
        self.shape
    }

    /// Every known key that is given, with its value.
    pub fn given(&self) -> impl Iterator<Item = (&'static Key, &Field)> {
        self.given.iter().map(|given| (given.key, &given.field))
    }

    pub fn is_inherited(&self, key: &str) -> bool {
        self.given.iter().any(|given| given.key.name == key && given.is_inherited)
    }

    pub fn required(&self, key: &str) -> Option<&Field> {
        let field = self.get(key);
        if field.is_none() && self.is_complete {
            self.whole.error(format!("`{key}` is missing"));
        }
        field
    }

    /// The key, to be blamed, if it is given and not switched off.
    pub fn used(&self, key: &str) -> Option<Field> {
        let field = self.get(key).filter(|field| !field.is_nothing())?;
        Some(field.key().within(&self.whole))
    }

    /// The first of `keys` that is given, or else the table's own name, to be blamed.
    pub fn blame(&self, keys: &[&str]) -> Field {
        keys.iter().find_map(|key| self.used(key)).unwrap_or_else(|| self.whole.key())
    }

    /// False unless given.
    pub fn flag(&self, key: &str) -> bool {
        self.get(key).and_then(Field::flag).unwrap_or(false)
    }

    /// The first choice unless given.
    pub fn word<T: Copy + Sync>(&self, key: &str, choices: &Choices<T>) -> T {
        self.get(key).and_then(|field| field.word(choices)).unwrap_or(choices.0[0].1)
    }

    /// None unless given.
    pub fn items(&self, key: &str) -> Vec<Field> {
        self.get(key).map(Field::items).unwrap_or_default()
    }

    /// What `resolve` makes of each item under `key`, without repeats.
    pub fn ids<I: Id>(&self, key: &str, resolve: impl FnMut(&Field) -> Option<I>) -> Vec<I> {
        let mut seen = BTreeSet::new();
        self.items(key).iter().filter_map(resolve).filter(|id| seen.insert(*id)).collect()
    }

    /// None unless given.
    pub fn named_values(&self, key: &str) -> Vec<Field> {
        self.get(key).and_then(Field::named_values).unwrap_or_default()
    }

    /// The table under `key`, or each of the list of them, checked against the key's shape.
    pub fn tables(&self, key: &str) -> Vec<Self> {
        let (tables, shape) = match self.shape.key(key).map(|key| &key.form) {
            Some(Form::Table(shape)) => (self.get(key).cloned().into_iter().collect(), shape),
            Some(Form::Tables(shape)) => (self.items(key), shape),
            _ => return Vec::new(),
        };
        tables.iter().map(|table| Self::new(table, shape)).collect()
    }
}

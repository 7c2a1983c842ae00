//! Gives a constant another value, as a designer would: in the text of the file that defines it.

use std::ops::Range;

use tribunal_core::{Diagnostics, Num, RuleSources, Rules};
use tribunal_rules::syntax::{Field, Purpose};
use tribunal_rules::{SourcePart, SourceText, fold, quote, suggest, text};

pub struct Constant {
    /// As the rules spell it.
    pub name: String,
    /// What the rules give it.
    pub value: Num,
    rules: Rules,
    /// The name and the text of its file, and where its value is written.
    file: String,
    text: String,
    span: Range<usize>,
}

impl Constant {
    pub fn find(rules: &Rules, name: &str) -> Result<Self, String> {
        let mut known = Vec::new();
        for (_, file, bytes) in rules.sources().parts() {
            let text = text::decode(bytes).map(|decoded| decoded.text).unwrap_or_default();
            // An included folder may hold scenarios, which have constants of their own.
            for field in constants(file, &text) {
                let value = rules.tables().meta.constants.get(&fold(field.name()));
                let is_wanted =
                    fold(field.name()) == fold(name) && Purpose::of(bytes) == Purpose::Rules;
                match value {
                    Some(value) if is_wanted => {
                        let (name, file) = (field.name().into(), file.into());
                        return Ok(Self {
                            name,
                            value: *value,
                            rules: rules.clone(),
                            file,
                            text,
                            span: field.span(),
                        });
                    }
                    _ => known.extend(value.map(|_| field.name().to_owned())),
                }
            }
        }
        let help = suggest(name, known.iter().map(String::as_str));
        let help = help.unwrap_or_else(|| {
            "define it under `[constants]`, and use it in the number's place".to_owned()
        });
        Err(format!("the rules have no constant {}; {help}", quote(name)))
    }

    /// The rules, with `value` for it.
    pub fn set(&self, value: Num) -> Result<Rules, Diagnostics> {
        let mut text = self.text.clone();
        text.replace_range(self.span.clone(), &value.to_string());
        let mut sources = RuleSources::new();
        for (part, name, bytes) in self.rules.sources().parts() {
            let bytes = if name == self.file { text.as_bytes() } else { bytes };
            match part {
                SourcePart::Import => sources.add_import(name, bytes),
                SourcePart::Scenario => sources.add_scenario(name, bytes),
                SourcePart::Rules | SourcePart::Generated => sources.add_rules(name, bytes),
            }
        }
        Rules::load(&sources)
    }
}

/// Those of one file. A table or a listing of a folder has none.
fn constants(file: &str, text: &str) -> Vec<Field> {
    let (root, _) = Field::parse(SourceText::new(file, text));
    let sections = root.and_then(|root| root.raw_entries()).unwrap_or_default();
    let sections = sections.iter().filter(|section| fold(section.name()) == "constants");
    sections.filter_map(Field::named_values).flatten().collect()
}

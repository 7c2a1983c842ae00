//! The JSON Schema describes what the loader reads.

use serde_json::Value;
use tribunal_rules::Rules;

use crate::on_sheet;

/// A key of the schema.
pub struct Key {
    pub name: String,
    pub schema: Value,
    /// Rules in which the key's value is `VALUE`.
    rules: String,
}

pub fn keys() -> Vec<Key> {
    let schema = tribunal_rules::schema();
    let mut keys = Vec::new();
    collect(&schema, "KEYS", &mut keys);
    for action in schema["definitions"]["action"]["anyOf"].as_array().unwrap() {
        let verb = action["required"][0].as_str().unwrap();
        let first = keys.len();
        collect(action, &format!("actions.X = {{ {verb} = 'X', KEYS }}"), &mut keys);
        keys[first].rules = format!("actions.X = {{ {verb} = VALUE }}");
    }
    keys
}

/// Adds the keys of the table `object`, which stands for `KEYS` in `rules`, and all below them.
fn collect(object: &Value, rules: &str, keys: &mut Vec<Key>) {
    for (name, schema) in object["properties"].as_object().into_iter().flatten() {
        let with = |value: &str| rules.replace("KEYS", &format!("{name} = {value}"));
        keys.push(Key { name: name.clone(), schema: schema.clone(), rules: with("VALUE") });
        collect(schema, &with("{ KEYS }"), keys);
        collect(&schema["additionalProperties"], &with("{ X = { KEYS } }"), keys);
        collect(&schema["anyOf"][0]["items"], &with("[{ KEYS }]"), keys);
    }
}

/// The errors about the value when it is `value`.
fn complaints(key: &Key, value: &str) -> Vec<String> {
    let column = key.rules.find("VALUE").unwrap() + 1;
    let errors =
        Rules::load(&on_sheet(&key.rules.replace("VALUE", value))).err().unwrap_or_default();
    errors.iter().filter(|error| error.column == column).map(|e| e.message.clone()).collect()
}

#[test]
fn every_key_has_help_and_is_read_by_the_loader() {
    let keys = keys();
    assert!(keys.len() > 200, "{}", keys.len());
    for key in keys {
        assert!(key.schema["description"].as_str().unwrap().ends_with('.'), "{}", key.name);
        let complaints = complaints(&key, "2001-02-03");
        let is_refused = matches!(&complaints[..], [only] if only.ends_with("found a date"));
        assert!(is_refused, "{}: {complaints:?}", key.rules);
    }
}

#[test]
fn every_keyword_is_accepted_in_any_letter_case() {
    for key in keys() {
        for word in key.schema["enum"].as_array().into_iter().flatten() {
            let complaints = complaints(&key, &word.to_string().to_uppercase());
            assert!(complaints.is_empty(), "{complaints:?}");
        }
    }
}

//! Stored files taken apart, as a tool that knows only their documented layout would.

use std::collections::BTreeSet;

pub use rmpv::Value;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const HEADER_BYTES: usize = 24;

fn decode(mut bytes: &[u8]) -> Value {
    rmpv::decode::read_value(&mut bytes).unwrap()
}

fn encode(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, value).unwrap();
    bytes
}

pub fn body(file: &[u8]) -> Value {
    decode(&file[HEADER_BYTES..])
}

/// The world in a snapshot.
pub fn world_of(snapshot: &[u8]) -> Value {
    decode(body(snapshot)["world"].as_slice().unwrap())
}

/// A well-formed file like `file`, with another body.
pub fn with_body(file: &[u8], body: &Value) -> Vec<u8> {
    let body = encode(body);
    let mut file = [&file[..16], &(body.len() as u64).to_le_bytes(), &body].concat();
    file.extend(xxh3_64(&file).to_le_bytes());
    file
}

/// A well-formed snapshot like `snapshot`, with another world.
pub fn with_world(snapshot: &[u8], world: &Value) -> Vec<u8> {
    let rules = body(snapshot)["rules"].clone();
    let parts = vec![("rules".into(), rules), ("world".into(), encode(world).into())];
    with_body(snapshot, &Value::Map(parts))
}

/// The path of every named field and variant.
pub fn fields(value: &Value) -> BTreeSet<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(fields).collect(),
        Value::Map(pairs) => {
            let below = |(key, value): &(Value, Value)| {
                let key = key.as_str().unwrap_or("*").to_owned();
                let inner: Vec<_> = fields(value).iter().map(|it| format!("{key}.{it}")).collect();
                inner.into_iter().chain([key])
            };
            pairs.iter().flat_map(below).collect()
        }
        _ => BTreeSet::new(),
    }
}

/// What might stand in for a value in a file that was made by hand.
fn substitutes(value: &Value) -> Vec<Value> {
    match value {
        Value::Boolean(flag) => vec![(!flag).into()],
        Value::String(_) => vec!["Sprint".into(), "Removed".into()],
        Value::Integer(number) => {
            // Adding this to a handle points it at the next slot.
            let next_slot = number.as_u64().unwrap_or(0).wrapping_add(1 << 28);
            vec![0.into(), next_slot.into(), u32::MAX.into(), i64::MIN.into(), u64::MAX.into()]
        }
        Value::Array(items) => {
            let with = |more: Option<Value>| items.iter().cloned().chain(more).collect();
            let shorter = items.iter().skip(1).cloned().collect();
            vec![with(items.first().cloned().or(Some(0.into()))), shorter, Value::Nil]
        }
        Value::Map(_) => vec![Value::Map(Vec::new())],
        _ => Vec::new(),
    }
}

fn child(value: &mut Value, place: usize) -> Option<&mut Value> {
    match value {
        Value::Array(items) => items.get_mut(place),
        Value::Map(pairs) => pairs.get_mut(place).map(|(_, value)| value),
        _ => None,
    }
}

fn node<'a>(root: &'a mut Value, path: &[usize]) -> Option<&'a mut Value> {
    path.iter().try_fold(root, |value, place| child(value, *place))
}

/// Visits each tree that differs from `root` in one place: a number, flag, name or list's length.
pub fn for_each_mutation(mut root: Value, mut visit: impl FnMut(&Value)) {
    let mut paths = vec![Vec::new()];
    while let Some(path) = paths.pop() {
        let here = node(&mut root, &path).unwrap();
        let places = (0..).take_while(|place| child(here, *place).is_some());
        paths.extend(places.map(|place| [&path[..], &[place]].concat()));
        for substitute in substitutes(here) {
            let original = std::mem::replace(node(&mut root, &path).unwrap(), substitute);
            visit(&root);
            *node(&mut root, &path).unwrap() = original;
        }
    }
}

/// A well-formed recording with the entries of `recording`, and the rules of `snapshot`.
pub fn with_rules_of(recording: &[u8], snapshot: &[u8]) -> Vec<u8> {
    let start = body(recording);
    let parts = [("rules", &body(snapshot)), ("world", &start)];
    let parts = parts.map(|(key, from)| (key.into(), from[key].clone()));
    let mut file = with_body(recording, &Value::Map(parts.into()));
    let mut rest = &recording[HEADER_BYTES + encode(&start).len() + 8..];
    while let Some(length) = rest.first_chunk().map(|it| u32::from_le_bytes(*it) as usize) {
        let seed = u64::from_le_bytes(*file.last_chunk().unwrap());
        file.extend(&rest[..5 + length]);
        file.extend(xxh3_64_with_seed(&rest[5..5 + length], seed).to_le_bytes());
        rest = &rest[5 + length + 8..];
    }
    file
}

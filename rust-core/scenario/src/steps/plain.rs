//! The steps that the tables of requests and actions give: one key for each field.

use tribunal_core::{Action, Request, action_table, request_table};
use tribunal_rules::syntax::keys::{BASE_OPS, Form, Noun, key};

use super::action::{act, step_like};
use super::{StepKind, ask, request};

/// Reads a field by its slot. A character is read as an actor, whose handle comes later.
#[rustfmt::skip]
macro_rules! read {
    (entity, $reader:ident, $step:ident, $key:expr) => { $reader.character($step, $key) };
    (id, $reader:ident, $step:ident, $key:expr) => { $reader.named($step, $key) };
    (tag, $reader:ident, $step:ident, $key:expr) => { $reader.tag($step, $key) };
    (amount, $reader:ident, $step:ident, $key:expr) => { $reader.amount($step, $key) };
    (optional_amount, $reader:ident, $step:ident, $key:expr) => {
        Some($step.get($key).map(|field| $reader.number(field)))
    };
    (time_us, $reader:ident, $step:ident, $key:expr) => {
        $step.required($key).map(|field| $reader.time(field))
    };
    (op, $reader:ident, $step:ident, $key:expr) => {
        $step.required($key).and_then(|field| field.word(&BASE_OPS))
    };
}

/// What a key looks like in the schema.
#[rustfmt::skip]
macro_rules! form {
    (amount) => { Form::Other("number") };
    (optional_amount) => { Form::Other("number") };
    (time_us) => { Form::Time(&[]) };
    (op) => { Form::Word(&BASE_OPS) };
    ($other:ident) => { Form::Name };
}

/// What a key names.
#[rustfmt::skip]
macro_rules! nouns {
    (entity) => { &[Noun::Actor] };
    (tag) => { &[Noun::Tag] };
    ($other:ident) => { &[] };
}

/// The value of a field once the scenario plays.
#[rustfmt::skip]
macro_rules! value {
    (entity, $handles:ident, $read:ident) => { $handles.get($read)? };
    ($other:ident, $handles:ident, $read:ident) => { $read };
}

macro_rules! steps {
    (Action: $(
        $name:ident($first:ident: $type:ty => $slot:ident $(, $field:ident: $t:ty => $s:ident)*)
        = $verb:literal $doc:tt;
    )*) => {
        pub const ACTIONS: &[StepKind] = &[$(step_like($verb, |reader, step| {
            act(reader, step, |reader, step| {
                let $first = read!($slot, reader, step, $verb);
                $(let $field = read!($s, reader, step, stringify!($field));)*
                Some(Action::$name($first?, $($field?),*))
            })
        })),*];
    };
    (Request: $(
        $name:ident($first:ident: $type:ty => $slot:ident $(, $field:ident: $t:ty => $s:ident)*)
        = $verb:literal [$($doc:literal)*];
    )*) => {
        pub const REQUESTS: &[StepKind] = &[$({
            const HELP: &str = concat!($($doc),*).trim_ascii();
            request(
                &[
                    key($verb, form!($slot), HELP).naming(nouns!($slot)),
                    $(key(stringify!($field), form!($s), HELP).naming(nouns!($s))),*
                ],
                |reader, step| {
                    let $first = read!($slot, reader, step, $verb);
                    $(let $field = read!($s, reader, step, stringify!($field));)*
                    let ($first, $($field),*) = ($first?, $($field?),*);
                    ask(move |handles| {
                        let $first = value!($slot, handles, $first);
                        Some(Request::$name($first, $(value!($s, handles, $field)),*))
                    })
                },
            )
        }),*];
    };
}

action_table!(steps => steps);
request_table!(steps => steps);

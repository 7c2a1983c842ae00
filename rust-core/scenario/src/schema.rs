//! The JSON Schema of rules, with scenarios added.

use serde_json::{Map, Value, json};
use tribunal_core::Reason;
use tribunal_rules::syntax::schema_of;

use crate::Happened;
use crate::scenario::SCENARIO;
use crate::steps::{self, StepKind};

/// One schema, in draft 7, for rule files and scenarios alike.
pub fn schema() -> Value {
    let mut schema = tribunal_rules::schema();
    schema["title"] = json!("Tribunal rules and scenarios");
    extend(&mut schema["properties"], schema_of(&SCENARIO)["properties"].take());

    let step = |kind: &StepKind| {
        let mut step = schema_of(&kind.shape);
        step["required"] = json!([kind.verb()]);
        step
    };
    let whole = json!({ "type": "integer" });
    let counts: Map<_, _> =
        Happened::COUNTED.iter().map(|(name, _)| ((*name).to_owned(), whole.clone())).collect();
    let definitions = json!({
        "step": { "anyOf": steps::kinds().map(step).collect::<Value>() },
        "steps": { "type": "array", "items": { "$ref": "#/definitions/step" } },
        "whole": whole,
        "character": { "anyOf": [{ "type": "string" }, { "const": false }] },
        "number": { "type": "number" },
        "point": { "type": "array", "items": { "type": "number" }, "minItems": 3, "maxItems": 3 },
        "reason": { "enum": Reason::ALL.iter().map(|reason| reason.name()).collect::<Value>() },
        "events": { "type": "object", "properties": counts, "additionalProperties": false },
    });
    extend(&mut schema["definitions"], definitions);
    schema
}

fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}

//! The schemas of the types that have a hand-written `Deserialize`, or that data writes as text.

use crate::content::expr::{Condition, Effects, Template, Weight};
use crate::content::values::{Color, Glyph, Num, NumberRange, Ref, Scalar};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use std::borrow::Cow;

/// Writes the body of an `impl JsonSchema` whose schema is fixed.
macro_rules! fixed_schema {
    ($schema:tt) => {
        fn schema_name() -> Cow<'static, str> {
            std::any::type_name::<Self>().into()
        }

        fn json_schema(_: &mut SchemaGenerator) -> Schema {
            json_schema!($schema)
        }
    };
}

impl<T> JsonSchema for Ref<T> {
    fixed_schema!({ "type": "string" });
}

impl<const MIN: i32, const MAX: i32> JsonSchema for Num<MIN, MAX> {
    fixed_schema!({ "type": "integer" });
}

impl JsonSchema for NumberRange {
    fixed_schema!({
        "type": ["integer", "array"],
        "items": { "type": "integer" },
        "minItems": 2,
        "maxItems": 2,
    });
}

impl JsonSchema for Scalar {
    fixed_schema!({ "type": ["string", "integer", "boolean"] });
}

impl JsonSchema for Glyph {
    fixed_schema!({ "type": "string" });
}

impl JsonSchema for Color {
    fixed_schema!({ "type": "string" });
}

impl JsonSchema for Condition {
    fixed_schema!({ "type": "string" });
}

impl JsonSchema for Effects {
    fixed_schema!({ "type": "string" });
}

impl JsonSchema for Template {
    fixed_schema!({ "type": "string" });
}

impl JsonSchema for Weight {
    fixed_schema!({ "type": ["string", "integer"] });
}

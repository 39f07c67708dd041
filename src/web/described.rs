//! Puts the crates' types into the OpenAPI document.
//!
//! The crates know nothing of OpenAPI: their types derive `JsonSchema`. A feature gives each one that its API uses an
//! alias in its `schemas.rs`, and names the alias wherever utoipa needs the type:
//!
//! ```text
//! pub type Card = Described<parlour_cards::Card>;
//!
//! #[schema(value_type = Vec<schemas::Card>)]
//! hand: Vec<Card>,
//! ```
//!
//! Without the alias, utoipa would see a generic type and call the schema `Described_Card`.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value, json};
use utoipa::openapi::path::{Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::{self, RefOr, Required};
use utoipa::{IntoParams, PartialSchema, ToSchema};

const COMPONENTS: &str = "#/components/schemas/";

/// Stands for `T` in the OpenAPI document.
///
/// `T` is described as it is serialized, so a field is required unless it can be skipped. A type that clients also send
/// lists its own required fields, with `#[schemars(extend("required" = [..]))]`.
pub struct Described<T>(PhantomData<T>);

impl<T: JsonSchema> PartialSchema for Described<T> {
    fn schema() -> RefOr<openapi::Schema> {
        to_utoipa(&definitions::<T>()[T::schema_name().as_ref()])
    }
}

impl<T: JsonSchema> ToSchema for Described<T> {
    fn name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn schemas(components: &mut Vec<(String, RefOr<openapi::Schema>)>) {
        for (name, schema) in definitions::<T>() {
            components.push((name, to_utoipa(&schema)));
        }
    }
}

/// Each field of `T` is a query parameter, which is optional if the field is an `Option`.
impl<T: JsonSchema> IntoParams for Described<T> {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let definitions = definitions::<T>();
        let fields = definitions[T::schema_name().as_ref()]["properties"].as_object();
        let fields = fields.expect("query parameters are the fields of a struct");
        fields.iter().map(|(name, field)| query_parameter(name, field, &definitions)).collect()
    }
}

fn query_parameter(name: &str, field: &Value, definitions: &Map<String, Value>) -> Parameter {
    // A query has no null: an optional parameter is left out instead.
    let (mut schema, required) = match without_null(field) {
        Some(schema) => (schema, Required::False),
        None => (field.clone(), Required::True),
    };
    let description = schema["description"].take();

    // A parameter cannot add a component to the document, so a named type is written out in place.
    if let Some(component) = schema["$ref"].as_str().and_then(|path| path.strip_prefix(COMPONENTS)) {
        schema = definitions[component].clone();
    }
    ParameterBuilder::new()
        .name(name)
        .parameter_in(ParameterIn::Query)
        .description(description.as_str())
        .required(required)
        .schema(Some(to_utoipa(&schema)))
        .build()
}

/// What an `Option` holds, or `None` if the schema is not that of an `Option`.
fn without_null(schema: &Value) -> Option<Value> {
    if schema["oneOf"][1]["type"] == "null" {
        return Some(schema["oneOf"][0].clone());
    }
    if schema["type"][1] == "null" {
        let mut inner = schema.clone();
        inner["type"] = schema["type"][0].clone();
        return Some(inner);
    }
    None
}

/// The schemas of `T` and of every named type within it, by name.
fn definitions<T: JsonSchema>() -> Map<String, Value> {
    let mut settings = SchemaSettings::draft2020_12().for_serialize();
    settings.definitions_path = COMPONENTS.trim_end_matches('/').into();
    let mut generator = settings.with_transform(RecursiveTransform(restyle)).into_generator();
    generator.subschema_for::<T>();
    generator.take_definitions(true)
}

fn to_utoipa(schema: &Value) -> RefOr<openapi::Schema> {
    serde::Deserialize::deserialize(schema).expect("the crates use only schemas that utoipa can hold")
}

/// Rewrites a schema as utoipa would have written it, so that generated clients treat all types alike.
fn restyle(schema: &mut Schema) {
    // utoipa reads "any value" only as a type of null, which it leaves out when it writes.
    if schema.as_bool() == Some(true) {
        *schema = schemars::json_schema!({"type": null});
    }
    let Some(schema) = schema.as_object_mut() else { return };
    // Some generators take a field with a default to be always present.
    schema.remove("default");
    restyle_integer(schema);
    restyle_char(schema);
    restyle_enum(schema);
    restyle_option(schema);
}

/// OpenAPI's only integer formats are `int32` and `int64`.
fn restyle_integer(schema: &mut Map<String, Value>) {
    match schema.get("format").and_then(Value::as_str) {
        Some("int8" | "uint8" | "int16" | "uint16") => {
            schema["format"] = json!("int32");
            schema.remove("maximum");
        }
        Some("uint32") => schema["format"] = json!("int32"),
        Some("uint64") => schema["format"] = json!("int64"),
        Some("int" | "uint") => {
            schema.remove("format");
        }
        _ => {}
    }
}

/// A `char` is a plain string.
fn restyle_char(schema: &mut Map<String, Value>) {
    let is_char = schema.get("maxLength").is_some_and(|length| length == 1);
    if is_char {
        schema.remove("minLength");
        schema.remove("maxLength");
    }
}

/// schemars gives each variant with a comment a schema of its own. Generators want one list of names.
fn restyle_enum(schema: &mut Map<String, Value>) {
    let Some(Value::Array(variants)) = schema.get("oneOf") else { return };
    let mut names = Vec::new();
    for variant in variants {
        match (variant.get("const"), variant.get("enum")) {
            (Some(name), _) => names.push(name.clone()),
            (_, Some(Value::Array(uncommented))) => names.extend_from_slice(uncommented),
            _ => return,
        }
    }
    schema.remove("oneOf");
    schema.insert("type".into(), json!("string"));
    schema.insert("enum".into(), Value::Array(names));
}

/// An `Option` of a named type is `oneOf` that type and null, with the field's comment on the first.
fn restyle_option(schema: &mut Map<String, Value>) {
    let is_option = schema.get("anyOf").is_some_and(|choices| choices[1]["type"] == "null");
    if !is_option {
        return;
    }
    let mut choices = schema.remove("anyOf").unwrap_or_default();
    if let Some(description) = schema.remove("description") {
        choices[0]["description"] = description;
    }
    schema.insert("oneOf".into(), choices);
}

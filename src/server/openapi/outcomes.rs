//! What the OpenAPI document says alike of every route: its bodies, its refusals and its answers' headers.

use serde_json::{Value, json};

use crate::web::problem::PROBLEM_JSON;

/// The media type of a file that is sent or fetched as it is.
const FILE: &str = "application/octet-stream";

/// Completes every operation of a document.
pub fn describe(document: &mut Value) {
    let header = |kind: &str, description: &str| json!({"description": description, "schema": {"type": kind}});
    document["components"]["headers"] = json!({
        "X-Request-Id": header("string", "What the server's log calls this request."),
        "Location": header("string", "Where what has been made can be fetched."),
        "Retry-After": header("integer", "How many seconds to wait, if the same request may work then."),
        "WWW-Authenticate": header("string", "`Bearer`, with status 401."),
    });
    let schemas = document["components"]["schemas"].clone();
    flatten(&mut document["components"]["schemas"], &schemas);
    let paths = document["paths"].as_object_mut().into_iter().flat_map(|paths| paths.values_mut());
    for operation in paths.filter_map(Value::as_object_mut).flat_map(|methods| methods.values_mut()) {
        describe_operation(operation);
    }
}

fn describe_operation(operation: &mut Value) {
    if let Some(body) = operation.get_mut("requestBody") {
        correct_body(body);
    }
    operation["responses"]["4XX"] = problem("Refused. `detail` says why.");
    operation["responses"]["503"] = problem("Try again after `Retry-After`.");
    operation["responses"]["500"] = problem("A fault in the server.");
    for (status, response) in operation["responses"].as_object_mut().into_iter().flatten() {
        for name in headers_for(status) {
            response["headers"][name] = json!({"$ref": format!("#/components/headers/{name}")});
        }
        correct_body(response);
    }
}

fn problem(description: &str) -> Value {
    let content = json!({PROBLEM_JSON: {"schema": {"$ref": "#/components/schemas/Problem"}}});
    json!({"description": description, "content": content})
}

fn headers_for(status: &str) -> &'static [&'static str] {
    match status {
        "201" => &["Location", "X-Request-Id"],
        "4XX" => &["Retry-After", "WWW-Authenticate", "X-Request-Id"],
        "503" => &["Retry-After", "X-Request-Id"],
        _ => &["X-Request-Id"],
    }
}

/// The reference in a schema that says "this named schema, or null".
fn nullable_reference(schema: &Value) -> Option<&Value> {
    schema["oneOf"].as_array()?.iter().find(|choice| choice["$ref"].is_string())
}

/// Mends what comes of flattened structs. Generators lose the parts of a part, so those are lifted. And fields that an
/// object has all or none of come out as "those, or null", which no object is, so those are made optional.
fn flatten(schema: &mut Value, named: &Value) {
    let children: Vec<&mut Value> = match schema {
        Value::Object(fields) => fields.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => return,
    };
    for child in children {
        flatten(child, named);
    }

    let Some(parts) = schema.get_mut("allOf").and_then(Value::as_array_mut) else { return };
    for part in std::mem::take(parts) {
        if let Some(name) = nullable_name(&part) {
            parts.push(json!({"type": "object", "properties": named[name]["properties"]}));
        } else if let Some(inner_parts) = part["allOf"].as_array() {
            parts.extend_from_slice(inner_parts);
        } else {
            parts.push(part);
        }
    }
}

/// The name in a schema that says "this named schema, or null".
fn nullable_name(schema: &Value) -> Option<&str> {
    let reference = nullable_reference(schema)?["$ref"].as_str()?;
    reference.rsplit('/').next()
}

/// Says two things of a body that the handlers' own descriptions cannot.
fn correct_body(body: &mut Value) {
    let contents = body.get_mut("content").and_then(Value::as_object_mut).into_iter().flatten();
    for (media, content) in contents {
        let Some(schema) = content.get_mut("schema") else { continue };
        // A body that may be left out is not one that may be null.
        if let Some(named) = nullable_reference(schema) {
            *schema = named.clone();
        } else if media == FILE || media.starts_with("image/") {
            *schema = json!({"type": "string", "format": "binary"});
        }
    }
}

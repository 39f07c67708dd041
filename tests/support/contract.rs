//! Checks every request that a test sends to the API, and every answer, against the OpenAPI document.

use std::collections::HashMap;
use std::sync::LazyLock;

use boon::{Compiler, SchemaIndex, Schemas};
use reqwest::blocking::Request;
use serde_json::Value;

use super::Reply;

/// Longer bodies are of the same shapes, and take too long.
const MAX_BYTES: usize = 200_000;

/// The document as it was last reviewed. Another test makes sure that it is the one that is served.
pub static DOCUMENT: LazyLock<Value> = LazyLock::new(|| {
    let path = "tests/site/snapshots/site__compatibility__the_openapi_document_is_as_it_was.snap";
    let snapshot = std::fs::read_to_string(path).unwrap();
    serde_json::from_str(&snapshot[snapshot.find("\n{").unwrap()..]).unwrap()
});

static BODY_SCHEMAS: LazyLock<BodySchemas> = LazyLock::new(|| BodySchemas::compile(&DOCUMENT));

/// The schema of each JSON body in the document.
struct BodySchemas {
    compiled: Schemas,
    by_pointer: HashMap<String, SchemaIndex>,
}

impl BodySchemas {
    fn compile(document: &Value) -> Self {
        let mut compiler = Compiler::new();
        compiler.enable_format_assertions();
        compiler.add_resource("urn:openapi", document.clone()).unwrap();

        let mut compiled = Schemas::new();
        let mut by_pointer = HashMap::new();
        let mut waiting = vec![("/paths".to_owned(), &document["paths"])];
        while let Some((pointer, value)) = waiting.pop() {
            if pointer.ends_with("json/schema") {
                let location = format!("urn:openapi#{}", pointer.replace('{', "%7B").replace('}', "%7D"));
                by_pointer.insert(pointer, compiler.compile(&location, &mut compiled).unwrap());
            } else if let Value::Object(children) = value {
                for (key, child) in children {
                    waiting.push((format!("{pointer}/{}", escape(key)), child));
                }
            }
        }
        Self { compiled, by_pointer }
    }

    /// Panics if there is a schema at the pointer, and the body does not fit it.
    fn validate(&self, pointer: &str, body: &Value, context: &str) {
        let Some(&schema) = self.by_pointer.get(pointer) else { return };
        if let Err(error) = self.compiled.validate(body, schema) {
            panic!("{context}: {error:#}");
        }
    }
}

/// A key as it is written in a JSON pointer.
fn escape(key: &str) -> String {
    key.replace('/', "~1")
}

fn matches_pattern(path: &str, pattern: &str) -> bool {
    let given: Vec<_> = path.split('/').collect();
    let wanted: Vec<_> = pattern.split('/').collect();
    given.len() == wanted.len()
        && given.iter().zip(&wanted).all(|(given, wanted)| given == wanted || wanted.starts_with('{'))
}

/// The pattern in the document that a path fits. One with fewer variables is the better fit.
fn pattern_of(path: &str) -> Option<&'static str> {
    let patterns = DOCUMENT["paths"].as_object().unwrap().keys().map(String::as_str);
    patterns.filter(|pattern| matches_pattern(path, pattern)).min_by_key(|pattern| pattern.matches('{').count())
}

/// Panics if the document would mislead a client about this exchange.
pub fn check(request: &Request, reply: &Reply) {
    let Some(start) = request.url().path().find("/api/v1/") else { return };
    let path = &request.url().path()[start..];
    let method = request.method().as_str().to_lowercase();
    let context = format!("{method} {path} gave {}", reply.status);
    let is_accepted = reply.status < 300;

    let operation = format!("/paths/{}/{method}", escape(pattern_of(path).unwrap_or_default()));
    if DOCUMENT.pointer(&operation).is_none() {
        let is_implied = method == "head" || method == "options";
        assert!(!is_accepted || is_implied, "{context}, and is not in the document");
        return;
    }
    check_reply(&operation, reply, &context);
    // What the server has accepted, the document must allow.
    if is_accepted {
        check_request(&operation, request, &context);
    }
}

fn check_reply(operation: &str, reply: &Reply, context: &str) {
    let status = if (400..500).contains(&reply.status) { "4XX".to_owned() } else { reply.status.to_string() };
    let pointer = format!("{operation}/responses/{status}");
    let Some(declared) = DOCUMENT.pointer(&pointer) else { panic!("{context}, which is not declared") };
    for header in ["Location", "Retry-After", "X-Request-Id", "WWW-Authenticate"] {
        let is_declared = declared["headers"].get(header).is_some();
        assert!(reply.header(header).is_empty() || is_declared, "{context}, with {header}");
    }
    let media = reply.header("content-type").split(';').next().unwrap();
    assert!(media.is_empty() || declared["content"].get(media).is_some(), "{context}, as {media}");

    let is_compressed = !reply.header("content-encoding").is_empty();
    if media.ends_with("json") && reply.text.len() <= MAX_BYTES && !is_compressed {
        let body = serde_json::from_str(&reply.text).unwrap();
        BODY_SCHEMAS.validate(&format!("{pointer}/content/{}/schema", escape(media)), &body, context);
    }
}

fn check_request(operation: &str, request: &Request, context: &str) {
    let Some(bytes) = request.body().and_then(|body| body.as_bytes()) else { return };
    if bytes.len() <= MAX_BYTES
        && let Ok(body) = serde_json::from_slice(bytes)
    {
        BODY_SCHEMAS.validate(&format!("{operation}/requestBody/content/application~1json/schema"), &body, context);
    }
}

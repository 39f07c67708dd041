//! Holds every request that a test sends to the API, and every answer, against the OpenAPI document.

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

static SCHEMAS: LazyLock<Compiled> = LazyLock::new(|| Compiled::of(&DOCUMENT));

/// The schema of each JSON body, by its JSON pointer.
struct Compiled(Schemas, HashMap<String, SchemaIndex>);

impl Compiled {
    fn of(document: &Value) -> Self {
        let (mut compiler, mut compiled) = (Compiler::new(), Self(Schemas::new(), Default::default()));
        compiler.enable_format_assertions();
        compiler.add_resource("urn:openapi", document.clone()).unwrap();
        let mut waiting = vec![("/paths".to_owned(), &document["paths"])];
        while let Some((pointer, value)) = waiting.pop() {
            if pointer.ends_with("json/schema") {
                let location = format!("urn:openapi#{}", pointer.replace('{', "%7B").replace('}', "%7D"));
                let index = compiler.compile(&location, &mut compiled.0).unwrap();
                compiled.1.insert(pointer, index);
            } else {
                let children = value.as_object().into_iter().flatten();
                waiting.extend(children.map(|(key, child)| (format!("{pointer}/{}", key.replace('/', "~1")), child)));
            }
        }
        compiled
    }
}

/// Why a body does not fit the schema at a pointer, if it does not.
fn misfit(pointer: &str, body: &Value) -> Option<String> {
    let Compiled(schemas, indices) = &*SCHEMAS;
    schemas.validate(body, *indices.get(pointer)?).err().map(|error| format!("{error:#}"))
}

/// The pattern in the document that a path fits. One with fewer variables is the better fit.
fn pattern_of(path: &str) -> Option<&'static str> {
    let fits = |pattern: &&String| {
        let (wanted, given) = (pattern.split('/'), path.split('/'));
        wanted.clone().count() == given.clone().count()
            && wanted.zip(given).all(|it| it.0 == it.1 || it.0.starts_with('{'))
    };
    let patterns = DOCUMENT["paths"].as_object().unwrap().keys();
    patterns.filter(fits).min_by_key(|pattern| pattern.matches('{').count()).map(String::as_str)
}

/// Panics if the document would mislead a client about this exchange.
pub fn check(request: &Request, reply: &Reply) {
    let (method, path) = (request.method().as_str().to_lowercase(), request.url().path());
    let Some(path) = path.find("/api/v1/").map(|start| &path[start..]) else { return };
    let (context, is_accepted) = (format!("{method} {path} gave {}", reply.status), reply.status < 300);
    let pointer = format!("/paths/{}/{method}", pattern_of(path).unwrap_or_default().replace('/', "~1"));
    let Some(operation) = DOCUMENT.pointer(&pointer) else {
        return assert!(
            !is_accepted || matches!(&*method, "head" | "options"),
            "{context}, and is not in the document"
        );
    };

    let exact = reply.status.to_string();
    let status = if (400..500).contains(&reply.status) { "4XX" } else { &exact };
    let response = operation["responses"].get(status).unwrap_or_else(|| panic!("{context}, which is not declared"));
    for header in ["Location", "Retry-After", "X-Request-Id", "WWW-Authenticate"] {
        assert!(
            reply.header(header).is_empty() || response["headers"].get(header).is_some(),
            "{context}, with {header}"
        );
    }
    let media = reply.header("content-type").split(';').next().unwrap();
    assert!(media.is_empty() || response["content"].get(media).is_some(), "{context}, as {media}");
    if media.ends_with("json") && reply.text.len() <= MAX_BYTES && reply.header("content-encoding").is_empty() {
        let pointer = format!("{pointer}/responses/{status}/content/{}/schema", media.replace('/', "~1"));
        assert_eq!(misfit(&pointer, &serde_json::from_str(&reply.text).unwrap()), None, "{context}");
    }

    // What the server has accepted, the document must allow.
    if is_accepted {
        let body = request.body().and_then(|body| body.as_bytes()).filter(|body| body.len() <= MAX_BYTES);
        let pointer = format!("{pointer}/requestBody/content/application~1json/schema");
        let sent = body.and_then(|body| serde_json::from_slice(body).ok());
        assert_eq!(sent.and_then(|sent| misfit(&pointer, &sent)), None, "{context}");
    }
}

//! Reading bodies and queries, with errors that name the field at fault.

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest, web};
use futures_util::future::{LocalBoxFuture, Ready, ready};
use serde::de::{DeserializeOwned, IgnoredAny};

use super::body;
use crate::base::failure::{Failure, Kind, Result};

/// The one variable part of a path.
pub type Id = web::Path<String>;

/// A body read as JSON whatever its content type, so that a bare `curl -d` works. An empty one is `{}`.
pub struct Body<T>(pub T);

/// A query string.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequest for Body<T> {
    type Error = Failure;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let body = body::ordinary(request.clone(), payload.take());
        Box::pin(async move { Ok(Self(from_json(&body.await?)?)) })
    }
}

impl<T: DeserializeOwned> FromRequest for Query<T> {
    type Error = Failure;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        // A form sends the fields that were left blank.
        let is_blank = |pair: &str| pair.split_once('=').is_some_and(|(_, value)| value.is_empty());
        let filled_in: Vec<&str> = request.query_string().split('&').filter(|pair| !is_blank(pair)).collect();
        ready(from_pairs(filled_in.join("&").as_bytes()).map(Self))
    }
}

/// Reads a JSON object.
pub fn from_json<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body).trim_ascii();
    let body = if body.is_empty() { b"{}" } else { body };
    // Serde would read an array as the fields in order.
    let is_object = body.starts_with(b"{");
    if is_object && let Ok(value) = serde_json::from_slice(body) {
        return Ok(value);
    }
    // The body is wrong. It is read again, more slowly, to find out how.
    if let Err(error) = serde_json::from_slice::<IgnoredAny>(body) {
        return Err(Failure::new(Kind::Unreadable, "not_json", format!("The body is not JSON: {error}.")));
    }
    if !is_object {
        return Err(Failure::invalid("The body must be a JSON object."));
    }
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(body)).map_err(wrong_value)
}

/// Reads `a=1&b=2`.
pub fn from_pairs<T: DeserializeOwned>(pairs: &[u8]) -> Result<T> {
    let deserializer = serde_urlencoded::Deserializer::new(form_urlencoded::parse(pairs));
    serde_path_to_error::deserialize(deserializer).map_err(wrong_value)
}

fn wrong_value<E: std::fmt::Display>(error: serde_path_to_error::Error<E>) -> Failure {
    const MAX_DETAIL_CHARS: usize = 600;
    let path = error.path().to_string();
    let cause = error.inner().to_string();
    let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
    let detail =
        if path == "." { format!("The request is wrong: {cause}.") } else { format!("`{path}` is wrong: {cause}.") };
    Failure::invalid(detail.chars().take(MAX_DETAIL_CHARS).collect::<String>())
}

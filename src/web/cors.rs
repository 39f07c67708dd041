//! Requests from other sites' pages. They may call the API with a token, and a cookie never speaks for them.
//!
//! `actix-cors` would replace only the few lines that write headers. The rule about cookies would stay, and every move
//! would pass through one more boxed layer, which would have to stand outside the one that rewrites errors.

use actix_web::http::Method;
use actix_web::http::header::{self, HeaderMap, HeaderValue};
use actix_web::{HttpRequest, HttpResponse};

use super::cookies;
use super::site::Site;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::Message;

/// The token that a request gives in its header. Any other scheme there is a proxy's own business.
pub fn bearer_token(request: &HttpRequest) -> Option<&str> {
    let authorization = request.headers().get(header::AUTHORIZATION)?.to_str().ok()?;
    let (scheme, token) = authorization.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

/// Whether another site's page is calling the API.
pub fn is_foreign_call(request: &HttpRequest) -> bool {
    is_for_the_api(request) && Site::of(request).settings.is_cross_site(request)
}

/// Answers a browser that asks whether it may call, and refuses a change that another site would make by a cookie.
pub fn check_request(request: &HttpRequest) -> Result<Option<HttpResponse>> {
    let is_preflight = request.method() == Method::OPTIONS && request.headers().contains_key(header::ORIGIN);
    if is_preflight && is_for_the_api(request) {
        return Ok(Some(preflight_answer()));
    }
    if request.method().is_safe() || !Site::of(request).settings.is_cross_site(request) {
        return Ok(None);
    }
    if is_for_the_api(request) && !relies_on_cookie(request) {
        return Ok(None);
    }
    Err(Failure::translatable(Kind::Forbidden, "cross_site", Message::new("error-cross-site")))
}

fn relies_on_cookie(request: &HttpRequest) -> bool {
    bearer_token(request).is_none() && !cookies::token(request).is_empty()
}

fn preflight_answer() -> HttpResponse {
    const MAX_AGE_SECONDS: u32 = 7200;
    HttpResponse::NoContent()
        .insert_header((header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PUT, PATCH, DELETE"))
        .insert_header((header::ACCESS_CONTROL_ALLOW_HEADERS, "Authorization, Content-Type, *"))
        .insert_header((header::ACCESS_CONTROL_MAX_AGE, MAX_AGE_SECONDS))
        .finish()
}

/// Lets any page read the API's answer. A browser never grants that to a request that had cookies.
pub fn add_headers(request: &HttpRequest, answer: &mut HeaderMap) {
    const EXPOSED: &str = "Location, Retry-After, X-Request-Id, Content-Disposition";
    if is_for_the_api(request) {
        answer.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
    }
    if is_foreign_call(request) {
        answer.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static(EXPOSED));
    }
}

/// It goes by the path as the router reads it.
fn is_for_the_api(request: &HttpRequest) -> bool {
    let path = request.match_info().as_str();
    path.starts_with("/api/v1/") || path == "/api/openapi.json"
}

//! Requests from other sites' pages. They may call the API with a token, and a cookie never speaks for them.

use actix_web::http::Method;
use actix_web::http::header::{self, HeaderMap, HeaderValue};
use actix_web::{HttpRequest, HttpResponse};

use super::cookies;
use super::site::Site;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::Message;

/// The token that a request gives in its header. Any other scheme there is a proxy's own business.
pub fn bearer_token(request: &HttpRequest) -> Option<&str> {
    let (scheme, token) = request.headers().get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

/// Whether another site's page is calling the API.
pub fn is_foreign_call(request: &HttpRequest) -> bool {
    is_for_the_api(request) && Site::of(request).settings.is_cross_site(request)
}

/// Answers a browser that asks whether it may call, and refuses a change that another site would make by a cookie.
pub fn screen(request: &HttpRequest) -> Result<Option<HttpResponse>> {
    let is_asking = request.method() == Method::OPTIONS && request.headers().contains_key(header::ORIGIN);
    if is_asking && is_for_the_api(request) {
        let mut leave = HttpResponse::NoContent();
        leave.insert_header((header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PUT, PATCH, DELETE"));
        leave.insert_header((header::ACCESS_CONTROL_ALLOW_HEADERS, "Authorization, Content-Type, *"));
        return Ok(Some(leave.insert_header((header::ACCESS_CONTROL_MAX_AGE, 7200)).finish()));
    }
    let is_harmless = request.method().is_safe() || !Site::of(request).settings.is_cross_site(request);
    if is_harmless || is_for_the_api(request) && (bearer_token(request).is_some() || cookies::token(request).is_empty())
    {
        return Ok(None);
    }
    Err(Failure::said(Kind::Forbidden, "cross_site", Message::new("error-cross-site")))
}

/// Lets any page read the API's answer. A browser never grants that to a request that had cookies.
pub fn share(request: &HttpRequest, answer: &mut HeaderMap) {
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

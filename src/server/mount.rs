//! Standing under a path. It is taken off each request here, so that routes and handlers never see it.

use actix_web::HttpResponse;
use actix_web::dev::ServiceRequest;
use actix_web::http::{Uri, header};

use crate::base::failure::{Failure, Result};
use crate::web::links::Links;

/// These are for whoever runs the server. They stay at the root, where a proxy does not pass them on.
pub const AT_THE_ROOT: [&str; 2] = ["/healthz", "/metrics"];

/// Takes the site's path off a request. One for the front page by another address is answered at once.
pub fn enter(links: &Links, request: &mut ServiceRequest) -> Result<Option<HttpResponse>> {
    if links.is_at_root() || AT_THE_ROOT.contains(&request.path()) {
        return Ok(None);
    }
    // Cookies are not sent to the path without its slash.
    if request.path() == "/" || request.path() == links.to("") {
        return Ok(Some(HttpResponse::TemporaryRedirect().insert_header((header::LOCATION, links.to("/"))).finish()));
    }
    let inside = request.uri().path_and_query().and_then(|asked| links.path_in(asked.as_str()));
    let Some(Ok(inside)) = inside.map(str::parse::<Uri>) else { return Err(Failure::not_found("page")) };
    request.match_info_mut().get_mut().update(&inside);
    request.head_mut().uri = inside;
    // This is the path as the router reads it, with its escapes undone.
    if AT_THE_ROOT.contains(&request.match_info().as_str()) { Err(Failure::not_found("route")) } else { Ok(None) }
}

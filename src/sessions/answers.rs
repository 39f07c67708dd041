//! The API's responses that hold a session.

use std::fmt::Display;

use actix_web::http::header::{Accept, Header};
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, mime};
use serde::Serialize;

use super::hosted::Hosted;
use super::session::{Session, SessionView};
use crate::base::failure::Result;
use crate::web::answers::created;
use crate::web::site::Site;

/// Begins a 201 response, with the new session's URL as its `Location`.
pub fn started<G: Hosted>(site: &Site, session: &Session<G>) -> HttpResponseBuilder {
    created(site, &format!("/{}/sessions/{}", G::ID, session.id))
}

/// A session's view as JSON, or as the terminal's text if that is what the request would rather have.
pub fn show<G: Hosted<View: Serialize + Display>>(
    mut response: HttpResponseBuilder,
    request: &HttpRequest,
    session: &Session<G>,
) -> Result<HttpResponse> {
    let view: SessionView<G::View> = session.view()?;
    let wants_text = Accept::parse(request).is_ok_and(|accept| accept.preference().essence_str() == mime::TEXT_PLAIN);
    if wants_text {
        return Ok(response.content_type(mime::TEXT_PLAIN_UTF_8).body(view.view.to_string()));
    }
    Ok(response.json(view))
}

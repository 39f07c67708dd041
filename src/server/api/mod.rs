//! The JSON API: one file for each resource. Each handler's doc comment is its entry in the OpenAPI document.

mod export;
mod fiction;
mod hangman;
mod invaders;
mod lists;
mod manual;
mod operations;
mod paging;
mod players;
mod scores;
mod sessions;
mod stories;
mod tokens;

use std::fmt::Display;

use actix_web::http::header::{self, Accept, ContentDisposition, Header};
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, mime, web};
use serde::Serialize;
use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

pub use invaders::play_ticks;
pub use manual::{describe, refuse_unrouted};

use crate::play::SessionView;

type Site = web::Data<super::Site>;
type Id = web::Path<String>;

/// Adds every route for programs but [`play_ticks`].
pub fn routes(config: &mut ServiceConfig) {
    let resources = [
        invaders::routes,
        hangman::routes,
        fiction::routes,
        sessions::routes,
        lists::routes,
        stories::routes,
        players::routes,
        tokens::routes,
        scores::routes,
    ];
    config.service(resources.into_iter().fold(scope("/api/v1"), |scope, routes| scope.configure(routes)));
    config.configure(operations::routes).service(manual::get_openapi);
}

/// 201, with the new thing's place under `/api/v1`.
fn created(path: &str) -> HttpResponseBuilder {
    let mut response = HttpResponse::Created();
    response.insert_header((header::LOCATION, format!("/api/v1{path}")));
    response
}

/// 201, with a new session's place.
fn started<View>(view: &SessionView<View>) -> HttpResponseBuilder {
    created(&format!("/{}/sessions/{}", view.game.id(), view.id))
}

/// A view as JSON, or as the terminal's text if that is what the request would rather have.
fn show<View: Serialize + Display>(
    mut response: HttpResponseBuilder,
    request: &HttpRequest,
    view: &SessionView<View>,
) -> HttpResponse {
    if Accept::parse(request).is_ok_and(|accept| accept.preference().essence_str() == mime::TEXT_PLAIN) {
        response.content_type(mime::TEXT_PLAIN_UTF_8).body(view.view.to_string())
    } else {
        response.json(view)
    }
}

/// A file to save. Its name is fixed, so that no user's text reaches a header.
pub fn download(name: &str, media: mime::Mime, body: impl Into<web::Bytes>) -> HttpResponse {
    HttpResponse::Ok().content_type(media).insert_header(ContentDisposition::attachment(name)).body(body.into())
}

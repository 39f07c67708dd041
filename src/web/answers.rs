//! The kinds of answer that many routes give.

use actix_web::http::header;
use actix_web::{HttpResponse, HttpResponseBuilder};

use super::site::Site;

/// The head of a 201 answer, with the new thing's place under `/api/v1`.
pub fn created(site: &Site, path: &str) -> HttpResponseBuilder {
    let mut response = HttpResponse::Created();
    response.insert_header((header::LOCATION, site.settings.links.api(path)));
    response
}

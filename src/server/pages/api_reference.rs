//! The API's reference. Its script lays out the OpenAPI document, with a form to try each route.

use actix_web::{HttpResponse, get, web};
use askama::Template;

use crate::base::failure::Result;
use crate::web::frame::{Frame, render};

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_reference);
}

#[derive(Template)]
#[template(path = "server/api_reference.html")]
struct ReferencePage<'a> {
    frame: &'a Frame,
}

#[get("/api/docs")]
async fn show_reference(frame: Frame) -> Result<HttpResponse> {
    render(&frame, &ReferencePage { frame: &frame })
}

//! The API's manual. Its script lays out the OpenAPI document, with a form to try each route.

use actix_web::{HttpResponse, get, web};
use askama::Template;

use super::{Frame, render};
use crate::failure::Result;
use crate::server::identity::Visitor;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_manual);
}

#[derive(Template)]
#[template(path = "manual.html")]
struct ManualPage<'a> {
    frame: &'a Frame,
}

#[get("/api/docs")]
async fn show_manual(visitor: Visitor) -> Result<HttpResponse> {
    let frame = &Frame::new("", visitor.0);
    render(frame, &ManualPage { frame })
}

//! The user's manual. Its pages are the files of `docs`, which `build/manual.rs` has turned into HTML.

use actix_web::{HttpResponse, get, mime, web};
use askama::Template;

use crate::base::failure::{Failure, Result};
use crate::web::extract::Id;
use crate::web::frame::{Frame, render};

static PAGES: &[Page] = include!(concat!(env!("OUT_DIR"), "/manual.rs"));

struct Page {
    /// The last part of its path. The front page's is empty.
    name: &'static str,
    title: &'static str,
    html: &'static str,
}

#[derive(Template)]
#[template(path = "server/manual.html")]
struct ManualPage<'a> {
    frame: &'a Frame,
    page: &'a Page,
}

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_front_page).service(get_picture).service(show_page);
}

#[get("/manual")]
async fn show_front_page(frame: Frame) -> Result<HttpResponse> {
    show(&frame, "")
}

#[get("/manual/{name}")]
async fn show_page(frame: Frame, name: Id) -> Result<HttpResponse> {
    show(&frame, &name)
}

#[get("/manual/{name}.png")]
async fn get_picture(name: Id) -> Result<HttpResponse> {
    let picture: &[u8] = match name.as_str() {
        "gradebook" => include_bytes!("../../../docs/gradebook.png"),
        "lesson" => include_bytes!("../../../docs/lesson.png"),
        _ => return Err(Failure::not_found("picture")),
    };
    Ok(HttpResponse::Ok().content_type(mime::IMAGE_PNG).body(picture))
}

fn show(frame: &Frame, name: &str) -> Result<HttpResponse> {
    let page = PAGES.iter().find(|page| page.name == name).ok_or_else(|| Failure::not_found("page"))?;
    render(frame, &ManualPage { frame, page })
}
